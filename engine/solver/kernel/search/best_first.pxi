# The best-first search for a win. It keeps a priority queue for each stage of the game and sweeps
# them in order, taking more from each at every sweep. It may skip moves, so its failure proves
# nothing.
# Needs `movegen`, `making`, `transpositions`, `evaluate`, and the `Effort` of `exhaustive`.

cdef enum:
    CROWDS = 1 << 12
    WIDE = 32  # a greedy search goes from stage to stage, so it keeps its crowds until then


cdef struct Node:  # a position that has been expanded; its packed cards follow it
    Node* parent
    Move move
    int length


cdef struct Candidate:  # a move to a position that has not been expanded yet
    Node* parent
    Move move
    int cost
    u32 shape
    u32 crowd  # how much crowding its cost already counts


cdef struct BestFirst:
    Arena arena
    State* state
    Node* node  # the one that `state` stands at
    TranspositionTable table
    Journal journal
    Evaluator* evaluator
    DeadEnds dead_ends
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


cdef inline void enqueue(Buffer* queue, Candidate candidate) noexcept nogil:
    cdef Candidate* heap = <Candidate*>queue.data
    cdef size_t at = queue.used // sizeof(Candidate)
    queue.used += sizeof(Candidate)
    while at and candidate.cost <= heap[(at - 1) // 2].cost:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = candidate


cdef inline int lowest_cost(const Buffer* queue) noexcept nogil:
    return (<Candidate*>queue.data).cost


cdef inline Candidate dequeue(Buffer* queue) noexcept nogil:
    cdef Candidate* heap = <Candidate*>queue.data
    cdef Candidate best = heap[0]
    cdef Candidate last = (<Candidate*>retract(queue, sizeof(Candidate)))[0]
    cdef size_t at = 0, child = 1, count = queue.used // sizeof(Candidate)
    while child < count:
        child += child + 1 < count and heap[child + 1].cost < heap[child].cost
        if last.cost < heap[child].cost:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return best


cdef Result open_best_first(
    Effort* effort, BestFirst* search, const Rules* rules, const Tactics* tactics, const u8* root
) noexcept nogil:
    cdef MemoryBudget* budget = &effort.budget
    search.state = new_state(budget, &search.arena, rules)
    search.evaluator = new_evaluator(budget, &search.arena)
    search.queues = <Buffer*>allocate(budget, &search.arena, STAGES * sizeof(Buffer))
    search.crowds = <u16*>allocate(budget, &search.arena, CROWDS * sizeof(u16))
    if not (search.state and search.evaluator and search.queues and search.crowds):
        return NO_MEMORY
    if not open_table(budget, &search.table):
        return NO_MEMORY
    if not open_dead_ends(budget, &search.arena, rules, &search.dead_ends):
        return NO_MEMORY
    memset(search.crowds, 0, CROWDS * sizeof(u16))
    search.stage = search.first_stage = STAGES
    search.width = 16 * tactics.width
    unpack(search.state, root)
    insert_key(budget, &search.table, zobrist_key(search.state))
    return expand(effort, search, tactics, NULL, Move(BACK, 0, 0, 0), 0)


cdef void close_best_first(MemoryBudget* budget, BestFirst* search) noexcept nogil:
    cdef int stage
    for stage in range(search.stages):
        release(budget, &search.queues[stage])
    free_all(budget, &search.arena)
    close_table(budget, &search.table)
    close_journal(budget, &search.journal)
    memset(search, 0, sizeof(BestFirst))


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
    """Whether no safe move can follow this one, so that its key is known without making it."""
    return (
        move.kind == CARD
        and min(move.source, move.target) >= state.rules.homes
        and not safe >> (state.cards[move.source][state.size[move.source] - move.count] & FACE) & 1
    )


cdef inline bint add_candidate(
    MemoryBudget* budget, BestFirst* search, const Tactics* tactics, Move move, int cost, u64 shape
) noexcept nogil:
    """Queue the position that the state stands at, which this move reaches from the node."""
    cdef int stage = stage_of(search.state, tactics, shape)
    while search.stages <= stage:
        search.queues[search.stages] = Buffer(NULL, 0, 0)
        search.stages += 1
    if not reserve(budget, &search.queues[stage], sizeof(Candidate)):
        return False
    enqueue(&search.queues[stage], Candidate(search.node, move, cost, mix_bits(shape) % CROWDS, 0))
    search.first_stage = min(search.first_stage, stage)
    search.waiting += 1
    return True


cdef Result expand(
    Effort* effort, BestFirst* search, const Tactics* tactics, Node* parent, Move move, int length
) noexcept nogil:
    """Keep the position that the best-first search stands at, and queue what follows from it."""
    cdef State* state = search.state
    cdef size_t size = sizeof(Node) + packed_size(state.rules)
    search.node = <Node*>allocate(&effort.budget, &search.arena, size)
    if not search.node:
        return NO_MEMORY
    search.node[0] = Node(parent, move, length)
    pack(state, <u8*>(search.node + 1))
    return queue_moves(effort, search, tactics)


cdef inline Result queue_moves(
    Effort* effort, BestFirst* search, const Tactics* tactics
) noexcept nogil:
    cdef MemoryBudget* budget = &effort.budget
    cdef State* state = search.state
    cdef Move* moves = effort.moves
    cdef Key keys[BATCH]
    cdef Appraisal own, other
    cdef Move move
    cdef u64 shape, safe = safe_cards(state) if state.phase.safe_sources else 0
    cdef int at, ahead, new, cost, length, count = list_moves(state, moves)
    cdef bint pretending, is_sum = count > 2 and is_sum_of_piles(state.rules, tactics)
    effort.work += 3 * count + 8
    if is_sum:
        evaluate(state, tactics, search.evaluator, &own)
    for at in range(count):
        if at % BATCH == 0:
            for ahead in range(min(count - at, <int>BATCH)):
                if is_quiet(state, moves[at + ahead], safe):
                    keys[ahead] = key_after(state, NULL, moves[at + ahead])
                    prefetch_slot(&search.table, keys[ahead])
        move, pretending = moves[at], False
        length = search.node.length + moves_in(state, move)
        if is_quiet(state, move, safe):
            new = insert_key(budget, &search.table, keys[at % BATCH])
            pretending = new > 0 and state.rules.win == WIN_FOUNDATIONS and is_local(state, move)
            if pretending:  # to judge a position, it is enough that the cards seem to lie so
                copy_over(state, move)
                resize(state, move, move.count)
            elif new > 0 and not play(budget, &search.journal, state, move):
                return NO_MEMORY
        else:
            while True:
                if not play(budget, &search.journal, state, move):
                    return NO_MEMORY
                if not safe_move(state, &move):
                    break
            new = insert_key(budget, &search.table, zobrist_key(state))
        if new < 0:
            return NO_MEMORY
        if new:
            if effort.positions >= effort.most_positions:
                return NO_POSITIONS
            effort.positions += 1
            if is_won(state):
                search.winning = moves[at]
                return WON
            effort.most_home = max(effort.most_home, state.home)
            if not is_dead_end(state, &search.dead_ends, NULL, &effort.work):
                if pretending and is_sum:
                    cost = evaluate_change(state, tactics, search.evaluator, &own, move, &shape)
                else:
                    cost = evaluate(state, tactics, search.evaluator, &other)
                    shape = other.shape
                cost += tactics.length * length
                if not add_candidate(budget, search, tactics, moves[at], cost, shape):
                    return NO_MEMORY
        if pretending:
            resize(state, move, -move.count)
        while search.journal.undo.used:
            take_back(&search.journal, state)
    return GOING


cdef inline Buffer* next_queue(BestFirst* search, const Tactics* tactics) noexcept nogil:
    """The queue whose turn it is. Some queue has a position waiting."""
    cdef Buffer* best = NULL
    cdef Buffer* queue
    cdef int stage
    while not (search.greed or (search.turns and search.queues[search.stage].used)):
        search.stage += 1
        if search.stage >= search.stages:
            search.stage = search.first_stage
            search.width = min(search.width + search.width * tactics.growth // 100, bit(24))
            search.greed = search.width * tactics.greed // 16
        search.turns = search.width // 16
        if tactics.crowd and search.queues[search.stage].used:
            if not tactics.greed or search.turns > WIDE:
                memset(search.crowds, 0, CROWDS * sizeof(u16))
    if not search.greed:
        return &search.queues[search.stage]
    for stage in range(search.first_stage, search.stages):
        queue = &search.queues[stage]
        if queue.used and (not best or lowest_cost(queue) <= lowest_cost(best)):
            best = queue
    return best


cdef Result run_best_first(
    Effort* effort, BestFirst* search, const Tactics* tactics, u64 until
) noexcept nogil:
    cdef Result result = GOING
    cdef Buffer* queue
    cdef Candidate candidate
    cdef Move move
    cdef u32 crowd
    cdef int length
    while result == GOING and effort.work < until:
        if not search.waiting:
            return EXHAUSTED
        queue = next_queue(search, tactics)
        candidate = dequeue(queue)
        if tactics.crowd:
            # Without this, rearrangements of one good position would take every turn.
            crowd = 0
            while search.crowds[candidate.shape] >> crowd:
                crowd += 1
            if crowd > candidate.crowd:
                candidate.cost += tactics.crowd * <int>(crowd - candidate.crowd)
                candidate.crowd = crowd
                enqueue(queue, candidate)
                effort.work += 1
                continue
            search.crowds[candidate.shape] += search.crowds[candidate.shape] < 0xFFFF
        if search.greed:
            search.greed -= 1
        else:
            search.turns -= 1
        search.waiting -= 1
        if candidate.parent != search.node:
            unpack(search.state, <u8*>(candidate.parent + 1))
        length = candidate.parent.length + moves_in(search.state, candidate.move)
        make(search.state, candidate.move)
        while safe_move(search.state, &move):
            make(search.state, move)
        if is_won(search.state):  # by safe moves that `is_quiet` did not look for
            search.node, search.winning = candidate.parent, candidate.move
            return WON
        result = expand(effort, search, tactics, candidate.parent, candidate.move, length)
    return result


cdef Node* from_the_root(Node* node) noexcept nogil:
    """Reverse a node's chain of parents, and give its root."""
    cdef Node* parent
    cdef Node* child = NULL
    while node:
        parent = node.parent
        node.parent = child
        child = node
        node = parent
    return child


cdef inline bint append_move(MemoryBudget* budget, Buffer* line, Move move) noexcept nogil:
    if not reserve(budget, line, sizeof(Move)):
        return False
    (<Move*>extend(line, sizeof(Move)))[0] = move
    return True


cdef bint best_first_line(MemoryBudget* budget, BestFirst* search, Buffer* line) noexcept nogil:
    """The nodes hold only the moves that were chosen; the safe ones are found again."""
    cdef Node* child = from_the_root(search.node)
    cdef Move move
    unpack(search.state, <u8*>(child + 1))
    while child:
        child = child.parent
        move = child.move if child else search.winning
        while True:
            if not append_move(budget, line, move):
                return False
            make(search.state, move)
            if not safe_move(search.state, &move):
                break
    return True
