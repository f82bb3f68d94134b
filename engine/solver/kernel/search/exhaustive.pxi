# The exhaustive search, depth first. Unlike the best-first one, it may say that a position is lost.
# Needs `movegen`, `making`, `transpositions` and `dead_ends`.

cdef enum Result:
    GOING, WON, EXHAUSTED, NO_MEMORY, NO_POSITIONS
    GAVE_UP  # a family's search leaves the position to the general ones
    ILLEGAL  # its line does not win, which is a fault

cdef enum:
    BATCH = 32


cdef struct Effort:  # shared by the exhaustive search and the best-first search
    MemoryBudget budget
    u64 positions
    u64 most_positions
    u64 work  # positions looked at, new or not: this is the search's only clock
    int most_home  # cards, in any position that the best-first search has queued
    Move* moves


cdef struct Exhaustive:
    Arena arena
    State* state
    State* spare
    DeadEnds dead_ends
    TranspositionTable table
    Journal journal
    Buffer stack  # the moves to positions that are in the table but not yet searched


cdef Result open_exhaustive(
    Effort* effort, Exhaustive* search, const Rules* rules, const u8* root
) noexcept nogil:
    cdef MemoryBudget* budget = &effort.budget
    search.state = new_state(budget, &search.arena, rules)
    search.spare = new_state(budget, &search.arena, rules)
    if not (search.state and search.spare and open_table(budget, &search.table)):
        return NO_MEMORY
    if not open_dead_ends(budget, &search.arena, rules, &search.dead_ends):
        return NO_MEMORY
    unpack(search.state, root)
    insert_key(budget, &search.table, zobrist_key(search.state))
    if is_dead_end(search.state, &search.dead_ends, NULL, &effort.work):
        return EXHAUSTED
    return branch(effort, search, NULL)


cdef void close_exhaustive(MemoryBudget* budget, Exhaustive* search) noexcept nogil:
    free_all(budget, &search.arena)
    close_table(budget, &search.table)
    close_journal(budget, &search.journal)
    release(budget, &search.stack)


cdef inline bint is_plain(const Rules* rules, Move move) noexcept nogil:
    return move.kind == CARD and rules.plain_sources[move.target] >> move.source & 1


cdef inline int without_transpositions(
    const State* state, const Undo* last, Move* moves, int count
) noexcept nogil:
    """Leave out moves to positions that are met another way: see `prunings.moves_commute`."""
    cdef int at, kept = 0, card = last.card & 15
    cdef u64 touched = bit(last.move.source) | bit(last.move.target)
    cdef Move move
    for at in range(count):
        move = moves[at]
        moves[kept] = move
        kept += not (
            is_plain(state.rules, move)
            & ((top(state, move.source) & 15) < card)
            & (not touched & (bit(move.source) | bit(move.target)))
        )
    return kept


cdef inline Result branch(Effort* effort, Exhaustive* search, const Undo* last) noexcept nogil:
    """Stack the moves that lead somewhere new, the first on top."""
    cdef Key keys[BATCH]
    cdef Move* moves = effort.moves
    cdef int at, new, batch, left = list_moves(search.state, moves)
    if last and search.state.phase.commuting and is_plain(search.state.rules, last.move):
        left = without_transpositions(search.state, last, moves, left)
    effort.work += left + 1
    if not reserve(&effort.budget, &search.stack, left * sizeof(Move)):
        return NO_MEMORY
    while left:
        # Prefetch the whole batch first, so that its cache misses overlap.
        batch = min(left, <int>BATCH)
        for at in range(batch):
            keys[at] = key_after(search.state, search.spare, moves[left - 1 - at])
            prefetch_slot(&search.table, keys[at])
        for at in range(batch):
            new = insert_key(&effort.budget, &search.table, keys[at])
            if new < 0:
                return NO_MEMORY
            if new:
                if effort.positions >= effort.most_positions:
                    return NO_POSITIONS
                effort.positions += 1
                (<Move*>extend(&search.stack, sizeof(Move)))[0] = moves[left - 1 - at]
        left -= batch
    return GOING


cdef Result run_exhaustive(Effort* effort, Exhaustive* search, u64 until) noexcept nogil:
    cdef Move* last
    cdef const Undo* undo
    cdef Result result = GOING
    while result == GOING and effort.work < until:
        if not search.stack.used:
            return EXHAUSTED
        last = <Move*>(search.stack.data + search.stack.used) - 1
        if last.kind == BACK:
            retract(&search.stack, sizeof(Move))
            take_back(&search.journal, search.state)
            continue
        if not play(&effort.budget, &search.journal, search.state, last[0]):
            return NO_MEMORY
        if is_won(search.state):
            return WON
        last.kind = BACK
        undo = <Undo*>(search.journal.undo.data + search.journal.undo.used) - 1
        if not is_dead_end(search.state, &search.dead_ends, undo, &effort.work):
            result = branch(effort, search, undo)
    return result


cdef bint exhaustive_line(
    MemoryBudget* budget, const Exhaustive* search, Buffer* line
) noexcept nogil:
    cdef size_t at, length = search.journal.undo.used // sizeof(Undo)
    if not reserve(budget, line, length * sizeof(Move)):
        return False
    for at in range(length):
        (<Move*>extend(line, sizeof(Move)))[0] = (<Undo*>search.journal.undo.data)[at].move
    return True
