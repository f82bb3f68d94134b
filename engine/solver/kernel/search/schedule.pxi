# Runs one search: best-first and exhaustive take turns, by work done and never by the clock, and a
# win is then shortened. A family's search goes before them, or in most of the best-first turns.
# Needs `best_first`, `exhaustive`, `dispatch`, `shorten` and `shortcuts`.

cdef enum:
    TURN = 1 << 12
    SHARE = 12  # of so many of its turns, the best-first search keeps one from a family's search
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
    Family family


cdef struct Search:
    const Plan* plan
    u8 root[PACKED]
    Effort effort
    Arena arena
    State* state
    BestFirst best_first
    Exhaustive exhaustive
    FamilySearch family
    bint hasty
    int family_is
    int best_first_is
    int exhaustive_is
    u64 family_work
    u64 best_first_work
    u64 exhaustive_work
    Buffer line
    Buffer steps


cdef void close_searchers(Search* search) noexcept nogil:
    close_best_first(&search.effort.budget, &search.best_first)
    close_exhaustive(&search.effort.budget, &search.exhaustive)
    close_family(&search.effort.budget, &search.family)


cdef void close_search(Search* search) noexcept nogil:
    cdef MemoryBudget* budget = &search.effort.budget
    close_searchers(search)
    free_all(budget, &search.arena)
    release(budget, &search.line)
    release(budget, &search.steps)


cdef Result family_turn(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef Result result
    if search.family_is == UNOPENED:
        search.family_is = OPEN
        result = open_family(effort, &search.family, &search.plan.family, search.state)
    else:
        result = run_family(effort, &search.family, effort.work + TURN)
    if result == WON:
        close_exhaustive(&effort.budget, &search.exhaustive)
        close_best_first(&effort.budget, &search.best_first)
        search.exhaustive_is = UNOPENED
        search.best_first_is = CLOSED if search.best_first_is == CLOSED else UNOPENED
        result = family_line(&effort.budget, &search.family, search.state, &search.line)
        unpack(search.state, search.root)
    if result == GAVE_UP or result == NO_MEMORY:
        close_family(&effort.budget, &search.family)
        search.family_is, search.line.used = CLOSED, 0
        return GOING
    return result


cdef Result best_first_turn(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef const Plan* plan = search.plan
    cdef const Rules* rules
    cdef Result result
    if search.best_first_is == UNOPENED:
        search.best_first_is = OPEN
        rules = &plan.hasty if search.hasty else &plan.finding
        result = open_best_first(effort, &search.best_first, rules, &plan.tactics, search.root)
    else:
        result = run_best_first(effort, &search.best_first, &plan.tactics, effort.work + TURN)
    if result == WON:
        close_exhaustive(&effort.budget, &search.exhaustive)
        close_family(&effort.budget, &search.family)
        close_table(&effort.budget, &search.best_first.table)
        if not best_first_line(&effort.budget, &search.best_first, &search.line):
            return NO_MEMORY
    if search.hasty and result == GOING and search.best_first_work >= <u64>plan.tactics.haste:
        result = EXHAUSTED
    if result == EXHAUSTED or result == NO_MEMORY:
        close_best_first(&effort.budget, &search.best_first)
        search.best_first_is = UNOPENED if search.hasty else CLOSED
        search.hasty = False
        return GOING
    return result


cdef Result exhaustive_turn(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef Result result
    if search.exhaustive_is == UNOPENED:
        search.exhaustive_is = OPEN
        result = open_exhaustive(effort, &search.exhaustive, &search.plan.proving, search.root)
    else:
        result = run_exhaustive(effort, &search.exhaustive, effort.work + TURN)
    if result == WON:
        close_best_first(&effort.budget, &search.best_first)
        close_family(&effort.budget, &search.family)
        close_table(&effort.budget, &search.exhaustive.table)
        if not exhaustive_line(&effort.budget, &search.exhaustive, &search.line):
            return NO_MEMORY
    if result == NO_MEMORY:
        close_exhaustive(&effort.budget, &search.exhaustive)
        search.exhaustive_is = CLOSED
        return GOING
    return result


cdef Result finding_turn(Search* search) noexcept nogil:
    """A family's search skips moves, so the best-first search may soon see what it cannot."""
    cdef u64 before = search.effort.work
    cdef Result result
    if search.family_is != CLOSED and (
        search.best_first_is == CLOSED
        or search.family_work < (SHARE - 1) * (search.best_first_work + TURN)
    ):
        result = family_turn(search)
        search.family_work += search.effort.work - before
    else:
        result = best_first_turn(search)
        search.best_first_work += search.effort.work - before
    return result


cdef Result advance(Search* search) noexcept nogil:
    cdef Effort* effort = &search.effort
    cdef const Tactics* tactics = &search.plan.tactics
    cdef u64 before, finding, until = effort.work + SLICE
    cdef Result result = GOING
    if not search.state:
        search.state = new_state(&effort.budget, &search.arena, &search.plan.exact)
        effort.moves = <Move*>allocate(&effort.budget, &search.arena, MOST_MOVES * sizeof(Move))
        if not (search.state and effort.moves):
            return NO_MEMORY
        unpack(search.state, search.root)
        if is_won(search.state):
            return WON
        effort.positions = 1
        search.hasty = tactics.haste > 0
        search.best_first_is = UNOPENED if tactics.finding else CLOSED
        search.family_is = UNOPENED if search.plan.family.kind else CLOSED
    while result == GOING and effort.work < until:
        before, finding = effort.work, search.family_work + search.best_first_work
        if search.family_is != CLOSED and goes_first(&search.plan.family):
            result = family_turn(search)
        elif (search.best_first_is != CLOSED or search.family_is != CLOSED) and (
            search.exhaustive_is == CLOSED
            or finding < <u64>tactics.head_start
            or finding * tactics.proving <= search.exhaustive_work * tactics.finding
        ):
            result = finding_turn(search)
        elif search.exhaustive_is != CLOSED:
            result = exhaustive_turn(search)
            search.exhaustive_work += effort.work - before
        else:
            result = NO_MEMORY
    return result


cdef Result write_line(Search* search) noexcept nogil:
    """Turn the winning line into steps. The result is WON, unless memory runs out."""
    cdef MemoryBudget* budget = &search.effort.budget
    cdef size_t at
    close_searchers(search)
    for at in range(search.line.used // sizeof(Move)):
        if not write_steps(budget, search.state, &search.steps, (<Move*>search.line.data)[at]):
            return NO_MEMORY
    release(budget, &search.line)
    return WON


cdef void trim_line(Search* search, Clock* clock) noexcept nogil:
    cdef MemoryBudget* budget = &search.effort.budget
    cdef Buffer keys = Buffer(NULL, 0, 0)
    cdef Shortener shortener
    memset(&shortener, 0, sizeof(Shortener))
    shortener.length = search.steps.used // sizeof(Step)
    if clock.stopped or not reserve(budget, &keys, shortener.length * sizeof(Key)):
        clock.stopped = True
        return
    shortener.budget = budget
    shortener.clock = clock
    shortener.state = search.state
    shortener.moves = search.effort.moves
    shortener.steps = <Step*>search.steps.data
    shortener.keys = <Key*>keys.data
    remove_wasted_steps(&shortener, search.root)
    search.steps.used = shortener.length * sizeof(Step)
    close_journal(budget, &shortener.journal)
    release(budget, &keys)


cdef void straighten_line(Search* search, Clock* clock, size_t cards) noexcept nogil:
    """Take shortcuts until little is gained; then try harder, if the line is still far too long."""
    cdef MemoryBudget* budget = &search.effort.budget
    cdef u64 work = FIRST_TRY
    cdef size_t before
    cdef ShortcutSearch shortcuts
    memset(&shortcuts, 0, sizeof(ShortcutSearch))
    shortcuts.budget = budget
    shortcuts.clock = clock
    shortcuts.moves = search.effort.moves
    shortcuts.state = new_state(budget, &search.arena, &search.plan.alike)
    shortcuts.destination.state = new_state(budget, &search.arena, &search.plan.alike)
    clock.stopped |= not (shortcuts.state and shortcuts.destination.state)
    while work <= LAST_TRY and not clock.stopped:
        before = search.steps.used
        take_shortcuts(&shortcuts, search.root, &search.steps, work)
        if search.steps.used <= LONG_LINE * sizeof(Step):
            trim_line(search, clock)
        if search.steps.used > before - before // 8:
            if search.steps.used <= TOO_MANY_A_CARD * cards * sizeof(Step):
                break
            work *= 4
    release(budget, &shortcuts.steps)


cdef bint shorten(Search* search, void* timer) noexcept nogil:
    """Whether it was done to the end. If not, the line is as far as it got, and still wins."""
    # A huge line found at the last moment is out sooner if it is shortened a little first.
    cdef Clock clock = Clock(timer, 0, SLICE + GRACE * (search.steps.used // sizeof(Step)), False)
    cdef size_t cards = 0
    cdef int pile
    for pile in range(search.plan.exact.pile_count):
        cards += search.state.size[pile]
    if 0 < search.steps.used <= LONG_LINE * sizeof(Step):
        trim_line(search, &clock)
    if search.steps.used > MOVES_A_CARD * cards * sizeof(Step):
        straighten_line(search, &clock, cards)
    if search.steps.used > LONG_LINE * sizeof(Step):
        trim_line(search, &clock)
    return not clock.stopped
