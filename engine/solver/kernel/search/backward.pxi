# `BackwardKernel`: the exhaustive search of one game's positions, from its end backwards.
# Needs `schedule`, and `Kernel`.
#
# All that follows from a lost position is lost, so the transposition table is kept for the search
# of the position before it, which then meets only what is new. Every position is one that follows
# from the game's start, so a key means what it would in a search from there.

cdef class BackwardKernel:
    """Holds one search's memory until it is dropped. Only one thread may use it."""

    cdef Kernel kernel
    cdef Search run
    cdef object start
    cdef object memory
    cdef object pending  # the key of the position whose search has not ended
    cdef list talon  # at the start, with its twins marked

    def __init__(self, Kernel kernel, start, memory):
        self.kernel, self.start, self.memory = kernel, start.copy(), memory

    def __dealloc__(self):
        close_search(&self.run)

    def search(self, position, limits):
        """Of a position that follows from the start. An unfinished search of it is resumed."""
        cdef Search* run = &self.run
        cdef Result result = GOING
        cdef MemoryBudget* budget = &run.effort.budget
        cdef bint shortened = False
        cdef i64 turn
        cdef object before, positions
        cdef Timer timer = Timer.__new__(Timer)
        timer.deadline = None if limits.seconds is None else monotonic() + limits.seconds
        if self.pending is not None and self.pending != position.key():
            self.forget()  # its table holds positions that are not proved lost
        if not run.state and not self.open():
            self.forget()
            return Finding("unknown", (), 0, "memory")
        before = run.effort.positions
        if self.pending is None:
            result = self.turn_to(position)
            self.pending = position.key()
        # The limit is looked at between turns, as a search that is cut within one cannot go on.
        while result == GOING:
            positions = run.effort.positions - before
            turn = SLICE if limits.positions is None else min(limits.positions - positions, SLICE)
            if turn <= 0:
                return Finding("unknown", (), positions, "positions")
            with nogil:
                result = run_exhaustive(&run.effort, &run.exhaustive, run.effort.work + turn)
            if timer.is_up():
                break
        if result == WON:
            with nogil:
                close_table(budget, &run.exhaustive.table)
                result = NO_MEMORY
                if exhaustive_line(budget, &run.exhaustive, &run.line):
                    result = write_line(run)
                shortened = result == WON and shorten(run, <void*>timer)
        positions = run.effort.positions - before
        line = self.kernel.line(&run.steps, position) if result == WON else ()
        if result == EXHAUSTED:
            self.pending = None
        elif result != GOING:
            self.forget()
        if timer.error is not None:
            raise timer.error
        if result == WON:
            return Finding("winnable", line, positions, None, shortened)
        if result == EXHAUSTED:
            return Finding("unwinnable", (), positions)
        return Finding("unknown", (), positions, "time" if result == GOING else "memory")

    cdef void forget(self) noexcept:
        close_search(&self.run)
        self.run.state, self.pending = NULL, None

    cdef bint open(self) except *:
        cdef Search* run = &self.run
        cdef MemoryBudget* budget = &run.effort.budget
        self.kernel.begin(run, self.start, self.memory)
        run.state = new_state(budget, &run.arena, &run.plan.exact)
        run.effort.moves = <Move*>allocate(budget, &run.arena, MOST_MOVES * sizeof(Move))
        if not (run.state and run.effort.moves and open_table(budget, &run.exhaustive.table)):
            return False
        unpack(run.state, run.root)
        self.talon = [talon_card(run.state, place + 1) for place in range(talon_size(run.state))]
        return True

    cdef Result turn_to(self, position) except *:
        cdef Search* run = &self.run
        cdef Exhaustive* search = &run.exhaustive
        cdef MemoryBudget* budget = &run.effort.budget
        cdef const Rules* rules = &run.plan.proving
        self.kernel.read_position(run.root, position)
        unpack(run.state, run.root)
        self.mark_twins(run.state)
        recompute(run.state)
        pack(run.state, run.root)
        if is_won(run.state):
            return WON
        free_all(budget, &search.arena)  # what the tests for dead ends remember is of one root
        search.state = new_state(budget, &search.arena, rules)
        search.spare = new_state(budget, &search.arena, rules)
        if not (search.state and search.spare):
            return NO_MEMORY
        if not open_dead_ends(budget, &search.arena, rules, &search.dead_ends):
            return NO_MEMORY
        unpack(search.state, run.root)
        cdef int new = insert_key(budget, &search.table, zobrist_key(search.state))
        if new < 0:
            return NO_MEMORY
        run.effort.positions += new
        if not new or is_dead_end(search.state, &search.dead_ends, NULL, &run.effort.work):
            return EXHAUSTED
        return branch(&run.effort, search, NULL)

    cdef void mark_twins(self, State* state) except *:
        """As at the start, so that in every search the same cards left mean the same order."""
        cdef const Rules* rules = state.rules
        cdef int place, waste, total = talon_size(state)
        cdef u8* card
        marked = iter(self.talon)
        for place in range(1, total + 1):
            waste = state.size[rules.waste]
            if place <= waste:
                card = &state.cards[rules.waste][place]
            else:
                card = &state.cards[rules.stock][total + 1 - place]
            for each in marked:
                if each & FACE == card[0] & FACE:
                    card[0] = each
                    break
            else:
                raise ValueError("the position does not follow from the start")


cdef inline int talon_size(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    return state.size[rules.waste] + state.size[rules.stock] if rules.talon else 0
