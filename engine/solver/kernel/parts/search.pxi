# The finder and the prover take turns, by work done and never by the clock.

cdef enum:
    TURN = 1 << 12
    MOVES_A_CARD = 4  # a line with more is taken to wander
    TOO_MANY_A_CARD = 6  # and one with more is worth harder tries
    GRACE = 32  # work for each move: less than the referee would spend on replaying it
    FIRST_TRY = 1 << 13  # the work of each search for a shortcut, at first
    LAST_TRY = 1 << 19

cdef enum:
    UNOPENED, OPEN, CLOSED


cdef struct Plan:
    Rules exact
    Rules alike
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


cdef void close_searchers(Search* search) noexcept nogil:
    close_finder(&search.effort.purse, &search.finder)
    close_prover(&search.effort.purse, &search.prover)


cdef void close_search(Search* search) noexcept nogil:
    cdef Purse* purse = &search.effort.purse
    close_searchers(search)
    raze(purse, &search.arena)
    release(purse, &search.line)
    release(purse, &search.steps)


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


cdef Result write_line(Search* search) noexcept nogil:
    """Turn the winning line into steps. The result is WON, unless memory runs out."""
    cdef Purse* purse = &search.effort.purse
    cdef size_t at
    close_searchers(search)
    for at in range(search.line.used // sizeof(Move)):
        if not spell(purse, search.state, &search.steps, (<Move*>search.line.data)[at]):
            return NO_MEMORY
    release(purse, &search.line)
    return WON


cdef void polish_line(Search* search, Clock* clock) noexcept nogil:
    cdef Purse* purse = &search.effort.purse
    cdef Buffer keys = Buffer(NULL, 0, 0)
    cdef Polisher polisher
    memset(&polisher, 0, sizeof(Polisher))
    polisher.length = search.steps.used // sizeof(Step)
    if clock.stopped or not reserve(purse, &keys, polisher.length * sizeof(Key)):
        clock.stopped = True
        return
    polisher.purse = purse
    polisher.clock = clock
    polisher.state = search.state
    polisher.moves = search.effort.moves
    polisher.steps = <Step*>search.steps.data
    polisher.keys = <Key*>keys.data
    polish_steps(&polisher, search.root)
    search.steps.used = polisher.length * sizeof(Step)
    close_journal(purse, &polisher.journal)
    release(purse, &keys)


cdef void straighten_line(Search* search, Clock* clock, size_t cards) noexcept nogil:
    """Take shortcuts until little is gained; then try harder, if the line is still far too long."""
    cdef Purse* purse = &search.effort.purse
    cdef u64 work = FIRST_TRY
    cdef size_t before
    cdef Scout scout
    memset(&scout, 0, sizeof(Scout))
    scout.purse = purse
    scout.clock = clock
    scout.moves = search.effort.moves
    scout.state = new_state(purse, &search.arena, &search.plan.alike)
    scout.goal.state = new_state(purse, &search.arena, &search.plan.alike)
    clock.stopped |= not (scout.state and scout.goal.state)
    while work <= LAST_TRY and not clock.stopped:
        before = search.steps.used
        take_shortcuts(&scout, search.root, &search.steps, work)
        if search.steps.used <= LONG_LINE * sizeof(Step):
            polish_line(search, clock)
        if search.steps.used > before - before // 8:
            if search.steps.used <= TOO_MANY_A_CARD * cards * sizeof(Step):
                break
            work *= 4
    release(purse, &scout.steps)


cdef bint shorten(Search* search, void* alarm) noexcept nogil:
    """Whether it was done to the end. If not, the line is as far as it got, and still wins."""
    # A huge line found at the last moment is out sooner if it is shortened a little first.
    cdef Clock clock = Clock(alarm, 0, SLICE + GRACE * (search.steps.used // sizeof(Step)), False)
    cdef size_t cards = 0
    cdef int pile
    for pile in range(search.plan.exact.pile_count):
        cards += search.state.size[pile]
    if 0 < search.steps.used <= LONG_LINE * sizeof(Step):
        polish_line(search, &clock)
    if search.steps.used > MOVES_A_CARD * cards * sizeof(Step):
        straighten_line(search, &clock, cards)
    if search.steps.used > LONG_LINE * sizeof(Step):
        polish_line(search, &clock)
    return not clock.stopped
