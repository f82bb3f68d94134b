# The search for a win: a best-first queue for each stage of the game, swept in order, taking
# more from each at every sweep. It may skip what it likes, so its failure proves nothing.

cdef enum:
    CROWDS = 1 << 12
    WIDE = 32  # a greedy search goes from stage to stage, so it keeps its crowds until then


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
    u16* crowds  # how often each shape has been expanded lately
    int first_stage
    int stages
    int stage
    u64 width
    u64 turns  # left to this stage
    u64 greed  # turns left to the best position of any stage, before the next sweep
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
    finder.crowds = <u16*>carve(purse, &finder.arena, CROWDS * sizeof(u16))
    if not (finder.state and finder.judge and finder.queues and finder.crowds):
        return NO_MEMORY
    if not open_seen(purse, &finder.seen):
        return NO_MEMORY
    for at in range(OUTLOOKS):
        finder.judge.outlooks[at].heights = 0
    for at in range(FORECASTS):
        finder.judge.forecasts[at].tag = 0
    memset(finder.judge.surveys, 0, sizeof(finder.judge.surveys))
    memset(finder.crowds, 0, CROWDS * sizeof(u16))
    finder.stage = finder.first_stage = STAGES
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


cdef inline bint is_quiet(const State* state, Move move, u64 safe) noexcept nogil:
    """Whether no safe move is to be looked for after this one, so that its result is foreseen."""
    return (
        move.kind == CARD
        and min(move.source, move.target) >= state.rules.homes
        and not safe >> (state.cards[move.source][state.size[move.source] - move.count] & FACE) & 1
    )


cdef inline bint add_lead(
    Purse* purse, Finder* finder, const Tactics* tactics, Lead* lead, int length
) noexcept nogil:
    """Queue the position that the finder stands at."""
    cdef u64 shape
    lead.cost = cost_of(finder.state, tactics, finder.judge, &shape) + tactics.length * length
    lead.shape = stir(shape) % CROWDS
    cdef int stage = stage_of(finder.state, tactics, shape)
    while finder.stages <= stage:
        finder.queues[finder.stages] = Buffer(NULL, 0, 0)
        finder.stages += 1
    if not reserve(purse, &finder.queues[stage], sizeof(Lead)):
        return False
    enqueue(&finder.queues[stage], lead[0])
    finder.first_stage = min(finder.first_stage, stage)
    finder.waiting += 1
    return True


cdef Result expand(
    Effort* effort, Finder* finder, const Tactics* tactics, Node* parent, Move move, int length
) noexcept nogil:
    """Keep the position that the finder stands at, and queue what follows from it."""
    cdef Purse* purse = &effort.purse
    cdef State* state = finder.state
    cdef Node* node = <Node*>carve(purse, &finder.arena, sizeof(Node) + packed_size(state.rules))
    cdef Move* moves = effort.moves
    cdef Key keys[BATCH]
    cdef int at, ahead, new, count
    cdef u64 safe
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
    count = list_moves(state, moves)
    effort.work += 3 * count + 8
    safe = safe_cards(state) if state.phase.safe_sources else 0
    for at in range(count):
        move = moves[at]
        if at % BATCH == 0:
            for ahead in range(min(count - at, <int>BATCH)):
                if is_quiet(state, moves[at + ahead], safe):
                    keys[ahead] = fingerprint_after(state, NULL, moves[at + ahead])
                    expect(&finder.seen, keys[ahead])
        lead.move = move
        length = node.length + moves_in(state, move)
        if is_quiet(state, move, safe):
            new = remember(purse, &finder.seen, keys[at % BATCH])
            if new > 0 and not play(purse, &finder.journal, state, move):
                return NO_MEMORY
        else:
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
            if not add_lead(purse, finder, tactics, &lead, length):
                return NO_MEMORY
        while finder.journal.made.used:
            take_back(&finder.journal, state)
    return GOING


cdef inline Buffer* next_queue(Finder* finder, const Tactics* tactics) noexcept nogil:
    """The queue whose turn it is. Some queue has a position waiting."""
    cdef Buffer* best = NULL
    cdef Buffer* queue
    cdef int stage
    while not (finder.greed or (finder.turns and finder.queues[finder.stage].used)):
        finder.stage += 1
        if finder.stage >= finder.stages:
            finder.stage = finder.first_stage
            finder.width = min(finder.width + finder.width * tactics.growth // 100, bit(24))
            finder.greed = finder.width * tactics.greed // 16
        finder.turns = finder.width // 16
        if tactics.crowd and finder.queues[finder.stage].used:
            if not tactics.greed or finder.turns > WIDE:
                memset(finder.crowds, 0, CROWDS * sizeof(u16))
    if not finder.greed:
        return &finder.queues[finder.stage]
    for stage in range(finder.first_stage, finder.stages):
        queue = &finder.queues[stage]
        if queue.used and (not best or (<Lead*>queue.data).cost <= (<Lead*>best.data).cost):
            best = queue
    return best


cdef Result find(Effort* effort, Finder* finder, const Tactics* tactics, u64 until) noexcept nogil:
    cdef Result result = GOING
    cdef Buffer* queue
    cdef Lead lead
    cdef Move move
    cdef u32 crowd
    cdef int length
    while result == GOING and effort.work < until:
        if not finder.waiting:
            return EXHAUSTED
        queue = next_queue(finder, tactics)
        lead = dequeue(queue)
        if tactics.crowd:
            # Without this, the shufflings of one good position would take every turn.
            crowd = 0
            while finder.crowds[lead.shape] >> crowd:
                crowd += 1
            if crowd > lead.crowd:
                lead.cost += tactics.crowd * <int>(crowd - lead.crowd)
                lead.crowd = crowd
                enqueue(queue, lead)
                effort.work += 1
                continue
            finder.crowds[lead.shape] += finder.crowds[lead.shape] < 0xFFFF
        if finder.greed:
            finder.greed -= 1
        else:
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
