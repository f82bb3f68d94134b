# Runs the searches of one position in turns, which are measured by work and never by the clock.
#
# The best-first search looks for a win, after a *hasty* first try in which every card goes home at
# once. The exhaustive search can prove a loss. A family's search either goes before them or takes
# most of the best-first search's turns.

from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport (
    EXHAUSTED, GAVE_UP, GOING, ILLEGAL, NO_MEMORY, NO_POSITIONS, SLICE, WON, Effort, Result,
)
from ..core.memory cimport MemoryBudget, allocate, allocate_zeros, free_all, release
from ..core.position cimport PACKED, Move, is_won, new_state, pack, unpack
from ..searches.searcher cimport Line, Searcher
from ..searches.shorten cimport spell_out_win
from ..tables.codec cimport Codec
from ..tables.constants cimport MOST_MOVES

from ..deadline import Deadline
from ..outcome import Finding

cdef enum:
    TURN = 1 << 12  # the work of one search's turn
    # Beside a family's search, the best-first search gets one part in this many of their work.
    SHARE = 12


cdef class Kernel:
    """The searches for one variant. Searching never changes a kernel, so threads may share one."""

    def __init__(self, Codec codec, tuple searchers, tactics, bint family_goes_first):
        cdef Searcher searcher
        self.codec, self.searchers, self.family_goes_first = codec, searchers, family_goes_first
        for which in range(SEARCHES):
            searcher = searchers[which]
            self.borrowed[which] = NULL if searcher is None else <void*>searcher
        self.haste, self.head_start = tactics.haste, tactics.head_start
        self.finding, self.proving = tactics.finding, tactics.proving

    def search(self, position, limits, bint shortening, bint with_line=True):
        cdef Run run
        cdef Result result = NO_MEMORY
        deadline = Deadline(limits.seconds)
        try:
            memset(&run, 0, sizeof(Run))
            if self.begin(&run, min(max(limits.memory, 0), <size_t>-1)):
                self.read_root(&run, position)
                result = GOING
            if limits.positions is not None:
                run.effort.most_positions = min(max(limits.positions, 0), 1 << 62)
            while result == GOING:
                with nogil:
                    result = self.advance(&run)
                if result == GOING and deadline.has_passed():
                    break
            if result == WON and not with_line:
                return Finding("winnable", (), run.effort.positions)
            return self.report(
                &run, result, position, run.effort.positions, deadline if shortening else None
            )
        finally:
            with nogil:
                close_run(&run)

    cdef bint begin(self, Run* run, size_t memory) noexcept nogil:
        """Prepare a run for its root to be set, or return false for want of memory."""
        cdef MemoryBudget* budget = &run.effort.budget
        cdef int which
        memset(run, 0, sizeof(Run))
        budget.left, run.effort.most_positions = memory, <u64>-1
        for which in range(SEARCHES):
            run.slots[which].searcher = self.borrowed[which]
        if not self.finding:
            run.slots[HASTY].searcher = run.slots[BEST_FIRST].searcher = NULL
        run.root = new_state(budget, &run.arena, &self.codec.exact)
        run.effort.moves = <Move*>allocate(budget, &run.arena, MOST_MOVES * sizeof(Move))
        return run.root and run.effort.moves

    cdef void read_root(self, Run* run, position) except *:
        cdef u8 packed[PACKED]
        if position.has_unknown():
            raise ValueError("the search needs every card")
        self.codec.read_position(packed, position)
        unpack(run.root, packed)

    cdef Result advance(self, Run* run) noexcept nogil:
        """Give the searches their turns for one slice of work."""
        cdef const Slot* slots = run.slots
        cdef u64 before, finding, until = run.effort.work + SLICE
        cdef Result result = GOING
        if not run.effort.positions:
            if is_won(run.root):
                return WON
            run.effort.positions = 1
        while result in (GOING, GAVE_UP) and run.effort.work < until:
            before, finding = run.effort.work, run.family_work + run.best_first_work
            if slots[FAMILY].searcher and self.family_goes_first:
                result = take_turn(run, FAMILY, TURN)
            elif (slots[FAMILY].searcher or slots[BEST_FIRST].searcher) and (
                not slots[EXHAUSTIVE].searcher
                or finding < <u64>self.head_start
                or finding * self.proving <= run.exhaustive_work * self.finding
            ):
                result = self.finding_turn(run)
            elif slots[EXHAUSTIVE].searcher:
                result = take_turn(run, EXHAUSTIVE, TURN)
                run.exhaustive_work += run.effort.work - before
            else:
                result = NO_MEMORY
        return GOING if result == GAVE_UP else result

    cdef Result finding_turn(self, Run* run) noexcept nogil:
        """Look for a win. A family's search skips moves, so the best-first one keeps some turns."""
        cdef u64 before = run.effort.work
        cdef int which = HASTY if run.slots[HASTY].searcher else BEST_FIRST
        cdef Result result
        if run.slots[FAMILY].searcher and (
            not run.slots[BEST_FIRST].searcher
            or run.family_work < (SHARE - 1) * (run.best_first_work + TURN)
        ):
            result = take_turn(run, FAMILY, TURN)
            run.family_work += run.effort.work - before
            return result
        result = take_turn(run, which, TURN)
        if which == HASTY and result == GOING and run.best_first_work >= <u64>self.haste:
            result = give_up(run, HASTY)
        run.best_first_work += run.effort.work - before
        return result

    cdef report(self, Run* run, Result result, position, positions, deadline):
        """Return the `Finding` for a result. A win is shortened only if there is a `deadline`."""
        if result == ILLEGAL:
            raise RuntimeError("the solver's line is illegal, or does not win")
        if result == EXHAUSTED:
            return Finding("unwinnable", (), positions)
        if result != WON:
            shortage = {GOING: "time", NO_POSITIONS: "positions"}.get(result, "memory")
            return Finding("unknown", (), positions, shortage)
        win = spell_out_win(
            self.codec, position, &run.effort, &run.arena, run.root, &run.line, deadline
        )
        if win is None:
            return Finding("unknown", (), positions, "memory")
        return Finding("winnable", win[0], positions, None, win[1])


cdef Result take_turn(Run* run, int which, u64 work) noexcept nogil:
    """Open a search, or run it for `work` units of work. One that runs out of memory gives up."""
    cdef Slot* slot = &run.slots[which]
    cdef Effort* effort = &run.effort
    cdef Result result = NO_MEMORY
    cdef size_t size = (<Searcher>slot.searcher).size
    if not slot.memory and size <= sizeof(slot.small):
        slot.memory = memset(slot.small, 0, size)
    elif not slot.memory:
        slot.memory = allocate_zeros(&effort.budget, &slot.arena, size)
    if slot.is_open:
        result = (<Searcher>slot.searcher).run(slot.memory, effort, effort.work + work)
    elif slot.memory:
        slot.is_open = True
        result = (<Searcher>slot.searcher).open(slot.memory, effort, &slot.arena, run.root)
    if result == WON:
        result = write_line(run, which)
    return give_up(run, which) if result in (GAVE_UP, NO_MEMORY) else result


cdef Result write_line(Run* run, int winner) noexcept nogil:
    """Keep the winner's line, and close every search, the others first so that there is room."""
    cdef Line line = Line(&run.effort.budget, run.root, &run.line, WON)
    cdef u8 packed[PACKED]
    cdef int which
    for which in range(SEARCHES):
        if which != winner:
            close_slot(run, which)
    pack(run.root, packed)
    (<Searcher>run.slots[winner].searcher).line(run.slots[winner].memory, &line)
    # A family's search has its own model of the game, so its line is played under the real rules,
    # and must end in a win.
    if winner == FAMILY and line.result == WON and not is_won(run.root):
        line.result = ILLEGAL
    unpack(run.root, packed)
    close_slot(run, winner)
    return line.result


cdef Result give_up(Run* run, int which) noexcept nogil:
    close_slot(run, which)
    run.slots[which].searcher, run.line.used = NULL, 0
    return GAVE_UP


cdef void close_slot(Run* run, int which) noexcept nogil:
    cdef Slot* slot = &run.slots[which]
    if slot.memory:
        (<Searcher>slot.searcher).close(slot.memory, &run.effort.budget)
    free_all(&run.effort.budget, &slot.arena)
    slot.memory, slot.is_open = NULL, False


cdef void close_run(Run* run) noexcept nogil:
    cdef int which
    for which in range(SEARCHES):
        close_slot(run, which)
    free_all(&run.effort.budget, &run.arena)
    release(&run.effort.budget, &run.line)
