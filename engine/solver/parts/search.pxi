# The finder and the prover take turns, by work done and never by the clock.

cdef enum:
    TURN = 1 << 12
    SLICE = 1 << 16  # a few milliseconds, between looks at the clock and for Ctrl-C

cdef enum:
    UNOPENED, OPEN, CLOSED


cdef struct Plan:
    Rules exact
    Rules proving
    Rules finding
    Rules hasty
    Tactics tactics


cdef struct Search:
    const Plan* plan
    u8 root[PACKED]
    Effort effort
    Arena arena
    State* state
    Finder finder
    Prover prover
    bint hasty
    int finder_is
    int prover_is
    u64 finding_work
    u64 proving_work
    Buffer line
    Buffer steps
    Buffer keys


cdef void close_searchers(Search* search) noexcept nogil:
    close_finder(&search.effort.purse, &search.finder)
    close_prover(&search.effort.purse, &search.prover)


cdef void close_search(Search* search) noexcept nogil:
    cdef Purse* purse = &search.effort.purse
    close_searchers(search)
    raze(purse, &search.arena)
    release(purse, &search.line)
    release(purse, &search.steps)
    release(purse, &search.keys)


cdef Result finders_turn(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef const Plan* plan = search.plan
    cdef const Rules* rules
    cdef Result result
    if search.finder_is == UNOPENED:
        search.finder_is = OPEN
        rules = &plan.hasty if search.hasty else &plan.finding
        result = open_finder(effort, &search.finder, rules, &plan.tactics, search.root)
    else:
        result = find(effort, &search.finder, &plan.tactics, effort.work + TURN)
    if result == WON:
        close_prover(&effort.purse, &search.prover)
        close_seen(&effort.purse, &search.finder.seen)
        return WON if found_line(&effort.purse, &search.finder, &search.line) else NO_MEMORY
    if search.hasty and result == GOING and search.finding_work >= <u64>plan.tactics.haste:
        result = EXHAUSTED
    if result == EXHAUSTED or result == NO_MEMORY:
        close_finder(&effort.purse, &search.finder)
        search.finder_is = UNOPENED if search.hasty else CLOSED
        search.hasty = False
        return GOING
    return result


cdef Result provers_turn(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef Result result
    if search.prover_is == UNOPENED:
        search.prover_is = OPEN
        result = open_prover(effort, &search.prover, &search.plan.proving, search.root)
    else:
        result = prove(effort, &search.prover, effort.work + TURN)
    if result == WON:
        close_finder(&effort.purse, &search.finder)
        close_seen(&effort.purse, &search.prover.seen)
        return WON if proven_line(&effort.purse, &search.prover, &search.line) else NO_MEMORY
    if result == NO_MEMORY:
        close_prover(&effort.purse, &search.prover)
        search.prover_is = CLOSED
        return GOING
    return result


cdef Result advance(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef const Tactics* tactics = &search.plan.tactics
    cdef u64 before, until = effort.work + SLICE
    cdef Result result = GOING
    if not search.state:
        search.state = new_state(&effort.purse, &search.arena, &search.plan.exact)
        effort.moves = <Move*>carve(&effort.purse, &search.arena, MOST_MOVES * sizeof(Move))
        if not (search.state and effort.moves):
            return NO_MEMORY
        unpack(search.state, search.root)
        if is_won(search.state):
            return WON
        effort.positions = 1
        search.hasty = tactics.haste > 0
        search.finder_is = UNOPENED if tactics.finding else CLOSED
    while result == GOING and effort.work < until:
        before = effort.work
        if search.finder_is != CLOSED and (
            search.prover_is == CLOSED
            or search.finding_work < <u64>tactics.head_start
            or search.finding_work * tactics.proving <= search.proving_work * tactics.finding
        ):
            result = finders_turn(search)
            search.finding_work += effort.work - before
        elif search.prover_is != CLOSED:
            result = provers_turn(search)
            search.proving_work += effort.work - before
        else:
            result = NO_MEMORY
    return result


cdef int write_line(Search* search, bint polish) except -1 nogil:
    """Turn the winning line into steps. The result is WON, unless memory runs out."""
    cdef Purse* purse = &search.effort.purse
    cdef size_t at, length = search.line.used // sizeof(Move)
    cdef Polisher polisher
    close_searchers(search)
    for at in range(length):
        if not spell(purse, search.state, &search.steps, (<Move*>search.line.data)[at]):
            return NO_MEMORY
    length = search.steps.used // sizeof(Step)
    if not (polish and length):
        return WON
    if not reserve(purse, &search.keys, length * sizeof(Key)):
        return NO_MEMORY
    memset(&polisher, 0, sizeof(Polisher))
    polisher.purse = purse
    polisher.state = search.state
    polisher.moves = search.effort.moves
    polisher.steps = <Step*>search.steps.data
    polisher.keys = <Key*>search.keys.data
    polisher.length = length
    try:
        shorten(&polisher, search.root)
    finally:
        close_journal(purse, &polisher.journal)
    search.steps.used = polisher.length * sizeof(Step)
    return NO_MEMORY if polisher.failed else WON
