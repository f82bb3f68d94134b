# The search for a win: a best-first queue for each stage of the game, swept in order, taking
# more from each at every sweep. It may skip what it likes, so its failure proves nothing.

cdef enum:
    CROWDS = 1 << 13


cdef struct Node:  # a position that has been expanded; its packed cards follow it
    Node* parent
    Move move
    int length


cdef struct Lead:  # a move to a position that waits its turn
    Node* parent
    Move move
    int cost
    u32 shape
    u32 crowd  # how much crowding its cost already counts


cdef struct Finder:
    Arena arena
    State* state
    Node* node  # the one that `state` stands at
    Seen seen
    Journal journal
    Judge* judge
    Buffer* queues
    u8* crowds  # how often each shape has been expanded at this visit to the stage
    int stages
    int stage
    u64 width
    u64 turns  # left to this stage
    u64 waiting
    Move winning


cdef inline void enqueue(Buffer* queue, Lead lead) noexcept nogil:
    cdef Lead* heap = <Lead*>queue.data
    cdef size_t at = queue.used // sizeof(Lead)
    queue.used += sizeof(Lead)
    while at and lead.cost <= heap[(at - 1) // 2].cost:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = lead


cdef inline Lead dequeue(Buffer* queue) noexcept nogil:
    cdef Lead* heap = <Lead*>queue.data
    cdef Lead best = heap[0]
    cdef Lead last = (<Lead*>retract(queue, sizeof(Lead)))[0]
    cdef size_t at = 0, child = 1, count = queue.used // sizeof(Lead)
    while child < count:
        child += child + 1 < count and heap[child + 1].cost < heap[child].cost
        if last.cost < heap[child].cost:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return best


cdef Result open_finder(
    Effort* effort, Finder* finder, const Rules* rules, const Tactics* tactics, const u8* root
) noexcept nogil:
    cdef Purse* purse = &effort.purse
    cdef int at
    finder.state = new_state(purse, &finder.arena, rules)
    finder.judge = <Judge*>carve(purse, &finder.arena, sizeof(Judge))
    finder.queues = <Buffer*>carve(purse, &finder.arena, STAGES * sizeof(Buffer))
    finder.crowds = <u8*>carve(purse, &finder.arena, CROWDS)
    if not (finder.state and finder.judge and finder.queues and finder.crowds):
        return NO_MEMORY
    if not open_seen(purse, &finder.seen):
        return NO_MEMORY
    for at in range(OUTLOOKS):
        finder.judge.outlooks[at].heights = 0
    memset(finder.judge.surveys, 0, sizeof(finder.judge.surveys))
    finder.stage = -1
    finder.width = 16 * tactics.width
    unpack(finder.state, root)
    remember(purse, &finder.seen, fingerprint(finder.state))
    return expand(effort, finder, tactics, NULL, Move(BACK, 0, 0, 0), 0)


cdef void close_finder(Purse* purse, Finder* finder) noexcept nogil:
    cdef int stage
    for stage in range(finder.stages):
        release(purse, &finder.queues[stage])
    raze(purse, &finder.arena)
    close_seen(purse, &finder.seen)
    close_journal(purse, &finder.journal)
    memset(finder, 0, sizeof(Finder))


cdef inline int moves_in(const State* state, Move move) noexcept nogil:
    """How many of a player's moves this one stands for."""
    cdef const Rules* rules = state.rules
    cdef int step = rules.actions[DRAW].number
    if move.kind == DIG:
        return 1 + (move.count - state.size[rules.waste] + step - 1) // step
    if move.kind == DIG_AGAIN:
        return 2 + (state.size[rules.stock] + step - 1) // step + (move.count + step - 1) // step
    return 1 + (move.kind == SHIFT)


cdef Result expand(
    Effort* effort, Finder* finder, const Tactics* tactics, Node* parent, Move move, int length
) noexcept nogil:
    """Keep the position that the finder stands at, and queue what follows from it."""
    cdef Purse* purse = &effort.purse
    cdef State* state = finder.state
    cdef Node* node = <Node*>carve(purse, &finder.arena, sizeof(Node) + packed_size(state.rules))
    cdef int at, new, stage, count
    cdef u64 shape
    cdef Lead lead
    if not node:
        return NO_MEMORY
    node.parent = parent
    node.move = move
    node.length = length
    pack(state, <u8*>(node + 1))
    finder.node = node
    lead.parent = node
    lead.crowd = 0
    count = list_moves(state, effort.moves)
    effort.work += 3 * count + 8
    for at in range(count):
        lead.move = move = effort.moves[at]
        length = node.length + moves_in(state, move)
        while True:
            if not play(purse, &finder.journal, state, move):
                return NO_MEMORY
            if not safe_move(state, &move):
                break
        new = remember(purse, &finder.seen, fingerprint(state))
        if new < 0:
            return NO_MEMORY
        if new:
            if effort.positions >= effort.most_positions:
                return NO_POSITIONS
            effort.positions += 1
            if is_won(state):
                finder.winning = lead.move
                return WON
            lead.cost = cost_of(state, tactics, finder.judge, &shape) + tactics.length * length
            lead.shape = stir(shape) % CROWDS
            stage = stage_of(state, tactics)
            while finder.stages <= stage:
                finder.queues[finder.stages] = Buffer(NULL, 0, 0)
                finder.stages += 1
            if not reserve(purse, &finder.queues[stage], sizeof(Lead)):
                return NO_MEMORY
            enqueue(&finder.queues[stage], lead)
            finder.waiting += 1
        while finder.journal.made.used:
            take_back(&finder.journal, state)
    return GOING


cdef inline void next_stage(Finder* finder, const Tactics* tactics) noexcept nogil:
    while True:
        finder.stage += 1
        if finder.stage >= finder.stages:
            finder.stage = 0
            finder.width = min(finder.width + finder.width * tactics.growth // 100, bit(24))
        if finder.queues[finder.stage].used:
            break
    finder.turns = finder.width // 16
    if tactics.crowd:
        memset(finder.crowds, 0, CROWDS)


cdef Result find(Effort* effort, Finder* finder, const Tactics* tactics, u64 until) noexcept nogil:
    cdef Result result = GOING
    cdef Lead lead
    cdef Move move
    cdef u32 crowd
    cdef int length
    while result == GOING and effort.work < until:
        if not finder.waiting:
            return EXHAUSTED
        if not (finder.turns and finder.queues[finder.stage].used):
            next_stage(finder, tactics)
        lead = dequeue(&finder.queues[finder.stage])
        if tactics.crowd:
            # Without this, the shufflings of one good position would take every turn.
            crowd = 0
            while finder.crowds[lead.shape] >> crowd:
                crowd += 1
            if crowd > lead.crowd:
                lead.cost += tactics.crowd * <int>(crowd - lead.crowd)
                lead.crowd = crowd
                enqueue(&finder.queues[finder.stage], lead)
                effort.work += 1
                continue
            finder.crowds[lead.shape] += finder.crowds[lead.shape] < 255
        finder.turns -= 1
        finder.waiting -= 1
        if lead.parent != finder.node:
            unpack(finder.state, <u8*>(lead.parent + 1))
        length = lead.parent.length + moves_in(finder.state, lead.move)
        make(finder.state, lead.move)
        while safe_move(finder.state, &move):
            make(finder.state, move)
        result = expand(effort, finder, tactics, lead.parent, lead.move, length)
    return result


cdef bint found_line(Purse* purse, Finder* finder, Buffer* line) noexcept nogil:
    """The nodes hold only the moves that were chosen; the safe ones are found again."""
    cdef Node* node = finder.node
    cdef Node* parent
    cdef Node* child = NULL
    cdef Move move
    while node:  # turn the chain round, to run from the root
        parent = node.parent
        node.parent = child
        child = node
        node = parent
    unpack(finder.state, <u8*>(child + 1))
    while child:
        child = child.parent
        move = child.move if child else finder.winning
        while True:
            if not reserve(purse, line, sizeof(Move)):
                return False
            (<Move*>extend(line, sizeof(Move)))[0] = move
            make(finder.state, move)
            if not safe_move(finder.state, &move):
                break
    return True
