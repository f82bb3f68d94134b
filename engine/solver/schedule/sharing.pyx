# Shares the searches of one hard position among threads, with the same answer for any number.
#
# One search cannot be split, so the one that has most turns is joined by *variations* of itself,
# which have other weights. The work goes in *rounds*. Each has a plan, which lists whose turn comes
# when. During a round the searches share nothing, not even the free memory, so a turn does the same
# whenever it is taken. Afterwards the turns are counted in the plan's order, up to the first that
# ends the run. What threads did beyond that turn is thrown away.

from ..core.bits cimport i64, u64
from ..core.effort cimport GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, SLICE, WON, Effort, Result
from ..core.position cimport Move
from ..tables.constants cimport MOST_MOVES
from .allocator cimport return_freed_pages, share_one_heap
from .run cimport (
    BEST_FIRST, EXHAUSTIVE, FAMILY, HASTY, RUN_SLOTS, SEARCHES, SHARE, VARIED_BEST_FIRST,
    VARIED_FAMILY, Run, give_up, is_family, search_on, write_line,
)

from ..threads import take_turns

cdef enum:
    TURN = SLICE // 2
    MOST_TURNS = 64  # in a round
    # A round has a turn for every so many bytes that are free. So near the cap it has a single
    # turn, whose search may take all that is left.
    MEMORY_A_TURN = 4 << 20
    USUAL_GAPS = 16 << 20
    ORIGINAL_TURNS = 2  # A search has this many turns for each turn of one of its variations.


cdef struct Spending:  # what one search spends in a round
    Effort effort
    Result result
    Move moves[MOST_MOVES]  # These also keep two threads' counters off one line of the cache.


cdef struct Turn:
    bint is_taken
    Result result
    i64 positions
    u64 work


cdef class Rounds:
    cdef Run* run
    cdef object tactics, deadline
    cdef list plan
    cdef double waits[RUN_SLOTS]  # The search with the least wait has the next turn.
    cdef Spending spendings[RUN_SLOTS]
    cdef Turn turns[MOST_TURNS]
    # Only a thread that holds the GIL touches the turns and these two.
    cdef int searching  # This counts the threads that are in the middle of a turn.
    cdef bint is_over

    cdef dict shares(self):
        """Return the share of the turns for each search that is still going."""
        cdef int which
        going = [which for which in range(RUN_SLOTS) if self.run.slots[which].searcher]
        family = [which for which in going if is_family(which)]
        general = [which for which in (HASTY, BEST_FIRST) if which in going][:1]
        proving = self.tactics.proving / max(self.tactics.finding, 1)
        if family:
            groups = [(family, (SHARE - 1) / <double>SHARE), (general, 1 / <double>SHARE)]
        else:
            groups = [(general + [which for which in going if which >= VARIED_BEST_FIRST], 1.0)]
            # With variations the best-first search takes longer to give up a lost position, and to
            # leave the exhaustive search all the turns. More turns meanwhile make up for that.
            proving = max(proving, min(2 * proving, 1 / 3.0))
        shares = {EXHAUSTIVE: proving} if EXHAUSTIVE in going else {}
        for group, share in groups:
            parts = [ORIGINAL_TURNS if which < SEARCHES else 1 for which in group]
            shares |= {each: share * part / sum(parts) for each, part in zip(group, parts)}
        return shares

    cdef void make_plan(self) except *:
        cdef int which, turn
        cdef double least
        shares, self.plan = self.shares(), []
        if not shares:
            return
        for turn in range(min(max(self.run.effort.budget.left // MEMORY_A_TURN, 1), MOST_TURNS)):
            least, which = min([(self.waits[each], each) for each in shares])
            for each in shares:
                self.waits[each] -= least
            self.waits[which] += 1 / shares[which]
            self.plan.append(which)
            self.turns[turn].is_taken = False

    cdef Result play_round(self, int threads) except *:
        cdef Effort* effort = &self.run.effort
        cdef Spending* spending
        cdef int which
        self.make_plan()
        if not self.plan:
            return NO_MEMORY
        searches = set(self.plan)
        cdef size_t memory = effort.budget.left // len(searches)
        for which in searches:
            spending = &self.spendings[which]
            spending.result, spending.effort.budget.left = GOING, memory
            spending.effort.positions = effort.positions
            spending.effort.most_positions = effort.most_positions
            effort.budget.left -= memory
        take_turns(self.plan, self.take, threads)
        for which in searches:
            effort.budget.left += self.spendings[which].effort.budget.left
        return self.count_turns()

    def take(self, int at):
        """Take this turn of the plan, on any thread. Return whether later turns can matter."""
        cdef Turn* turn = &self.turns[at]
        cdef int earlier, which = self.plan[at]
        cdef Spending* spending = &self.spendings[which]
        cdef Effort* effort = &spending.effort
        cdef u64 positions = effort.positions, work = effort.work
        if not self.is_over and self.deadline.has_passed():
            self.is_over = True
        if self.is_over:
            return False
        if spending.result == GOING:
            self.searching += 1
            with nogil:
                spending.result = search_on(&self.run.slots[which], effort, self.run.root, TURN)
            self.searching -= 1
        turn[0] = Turn(True, spending.result, effort.positions - positions, effort.work - work)
        positions = self.run.effort.positions
        for earlier in range(at + 1):
            if self.turns[earlier].is_taken:
                positions += self.turns[earlier].positions
        return not is_final(turn.result) and positions <= self.run.effort.most_positions

    cdef Result count_turns(self) except *:
        cdef Run* run = self.run
        cdef Effort* effort = &run.effort
        cdef Turn turn
        cdef int at, which
        cdef Result result
        for at, which in enumerate(self.plan):
            turn = self.turns[at]
            if not turn.is_taken:  # The time has ended.
                return GOING
            effort.positions += turn.positions
            if effort.positions > effort.most_positions or turn.result == NO_POSITIONS:
                effort.positions = effort.most_positions
                return NO_POSITIONS
            if turn.result == WON:
                with nogil:
                    result = write_line(run, which)
                return result
            if is_final(turn.result):
                return turn.result
            if which == HASTY:
                run.best_first_work += turn.work
        self.drop_searches()
        return GOING

    cdef void drop_searches(self) except *:
        """Close the searches that have ended. One that gives up takes its variations along."""
        cdef int which, other
        for which in set(self.plan):
            if self.spendings[which].result == NO_MEMORY:
                give_up(self.run, which)
            elif self.spendings[which].result == GAVE_UP:
                for other in range(RUN_SLOTS):
                    if original_of(other) == original_of(which):
                        give_up(self.run, other)
        if self.run.best_first_work >= self.tactics.haste:
            give_up(self.run, HASTY)


cdef inline bint is_final(Result result) noexcept:
    return result not in (GOING, GAVE_UP, NO_MEMORY)


cdef inline int original_of(int which) noexcept:
    return which if which < SEARCHES else FAMILY if is_family(which) else BEST_FIRST


cdef void drop_a_variation(Run* run) noexcept:
    """Free some memory, so that no original search has to give up for a variation's sake."""
    cdef int which
    for which in reversed(range(SEARCHES, RUN_SLOTS)):
        if run.slots[which].memory:
            give_up(run, which)
            return


cdef Result share_work(Run* run, tactics, tuple variations, int threads, deadline) except *:
    """Search on until the run ends, or return GOING when the time does."""
    cdef Rounds rounds = Rounds.__new__(Rounds)
    cdef Result result = GOING
    # Many searches leave gaps in the heap, which would take the process past the cap. So an
    # eighth of the memory is kept for them, and once half is in use they go back to the system.
    # A few huge pages can fill an eighth of a small cap, so there up to a quarter is kept.
    cdef size_t half = run.effort.budget.left // 2
    cdef size_t gaps = max(half // 4, min(half // 2, <size_t>USUAL_GAPS))
    cdef int which
    if threads > 1:
        share_one_heap()
    rounds.run, rounds.tactics, rounds.deadline = run, tactics, deadline
    for which, searcher in enumerate(variations, VARIED_FAMILY):
        if run.slots[original_of(which)].searcher:
            run.slots[which].searcher = <void*>searcher
    for which in range(RUN_SLOTS):
        rounds.spendings[which].effort.moves = rounds.spendings[which].moves
    run.effort.budget.left -= gaps
    try:
        while result == GOING and not rounds.is_over:
            result = rounds.play_round(threads)
            if run.effort.budget.left < half:
                return_freed_pages()
            if result == GOING and run.effort.budget.left < gaps:
                drop_a_variation(run)
        return result
    finally:
        # A second Ctrl-C breaks off the wait for the threads, but nothing breaks off this one.
        rounds.is_over = True
        while rounds.searching:
            with nogil:
                pass
        run.effort.budget.left += gaps
