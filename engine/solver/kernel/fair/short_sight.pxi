# A fallible player for a game with no card left unseen. It looks a few positions ahead, goes to the
# one that looks best, and takes nothing back. With nothing to gain it draws or redeals.
# Needs `lookahead`, whose queue and table it borrows, and `evaluate`.

cdef enum:
    MOST_TURNS = 400
    MOST_IDLE_TURNS = 4  # in a row, with no position better than an earlier one
    MISJUDGING = 8  # a whim's size, over the most that it adds to a position's cost


cdef struct ShortSight:
    Lookahead* search
    const Tactics* tactics
    Evaluator* evaluator
    Candidate best


cdef inline int true_cost(ShortSight* player) noexcept nogil:
    cdef Appraisal parts
    return evaluate(player.search.state, player.tactics, player.evaluator, &parts)


cdef inline void stand_at(State* state, Candidate candidate) noexcept nogil:
    cdef Move move
    unpack(state, <u8*>(candidate.parent + 1))
    make(state, candidate.move)
    while safe_move(state, &move):
        make(state, move)


cdef Result judge_moves(ShortSight* player) noexcept nogil:
    """Queue each position that one card's move leads to."""
    cdef Lookahead* search = player.search
    cdef MemoryBudget* budget = &search.effort.budget
    cdef State* state = search.state
    cdef Node* node = <Node*>allocate(
        budget, &search.arena, sizeof(Node) + packed_size(state.rules)
    )
    cdef Candidate candidate = Candidate(node, Move(BACK, 0, 0, 0), 0, 0, 0)
    cdef u64 spread = search.whim.size // MISJUDGING + 1
    cdef Move move
    cdef int at, new
    if not node:
        return NO_MEMORY
    pack(state, <u8*>(node + 1))
    for at in range(list_moves(state, search.effort.moves)):
        candidate.move = move = search.effort.moves[at]
        while move.kind >= CARD:
            if not play(budget, &search.journal, state, move):
                return NO_MEMORY
            if not safe_move(state, &move):
                break
        new = insert_key(budget, &search.table, zobrist_key(state))
        if new < 0 or not reserve(budget, &search.queue, sizeof(Candidate)):
            return NO_MEMORY
        if is_won(state):
            return WON
        if new:
            search.effort.positions += 1
            candidate.cost = true_cost(player)
            candidate.cost += <int>(mix_bits(search.whim.seed + search.effort.positions) % spread)
            enqueue(&search.queue, candidate)
            if candidate.cost < player.best.cost:
                player.best = candidate
        while search.journal.undo.used:
            take_back(&search.journal, state)
    return GOING


cdef Result go_to_best(ShortSight* player, u64 positions) noexcept nogil:
    """The state goes to the best other position in reach, if there is one."""
    cdef Lookahead* search = player.search
    cdef MemoryBudget* budget = &search.effort.budget
    cdef u64 until = search.effort.positions + positions
    cdef Result result = NO_MEMORY
    player.best = Candidate(NULL, Move(BACK, 0, 0, 0), -WORST, 0, 0)
    search.queue.used = search.journal.undo.used = search.journal.snapshots.used = 0
    if open_table(budget, &search.table):
        insert_key(budget, &search.table, zobrist_key(search.state))
        result = judge_moves(player)
    while result == GOING and search.queue.used and search.effort.positions < until:
        stand_at(search.state, dequeue(&search.queue))
        result = judge_moves(player)
    if result == GOING and player.best.parent:
        stand_at(search.state, player.best)
    free_all(budget, &search.arena)
    close_table(budget, &search.table)
    return result


cdef bint take_action(State* state, Move* moves) noexcept nogil:
    """A draw, or else a redeal, if one is legal."""
    cdef int at
    for at in range(list_moves(state, moves)):
        if moves[at].kind < CARD:
            make(state, moves[at])
            return True
    return False


cdef Result play_short_sighted(
    Lookahead* search, Arena* arena, const Plan* plan, const u8* world, u64 positions
) noexcept nogil:
    """WON, EXHAUSTED for a game lost, or NO_MEMORY."""
    cdef State* state = search.state
    cdef ShortSight player
    cdef u8 before[PACKED]
    cdef Result result
    cdef int _turn, lowest, idle = 0
    player.search, player.tactics = search, &plan.tactics
    player.evaluator = new_evaluator(&search.effort.budget, arena)
    if not player.evaluator:
        return NO_MEMORY
    state.rules = &plan.finding
    unpack(state, world)
    lowest = true_cost(&player)
    for _turn in range(MOST_TURNS):
        search.effort.most_home = max(search.effort.most_home, progress_of(state))
        if is_won(state):
            return WON
        pack(state, before)
        result = go_to_best(&player, positions)
        if result != GOING:
            return result
        if true_cost(&player) < lowest:
            lowest, idle = true_cost(&player), 0
            continue
        unpack(state, before)
        if take_action(state, search.effort.moves):
            lowest, idle = true_cost(&player), 0
        elif idle < MOST_IDLE_TURNS or (state.redeals and state.rules.actions[REDEAL].when_stuck):
            go_to_best(&player, positions)
            idle += 1
            if not player.best.parent:
                break
        else:
            break
    return EXHAUSTED
