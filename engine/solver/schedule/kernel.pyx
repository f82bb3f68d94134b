# Runs the searches of one position in turns, which are measured by work and never by the clock.
#
# The best-first search looks for a win, after a *hasty* first try in which every card goes home at
# once. The exhaustive search can prove a loss. A family's search either goes before them or takes
# most of the best-first search's turns. A position that proves hard is handed on to `sharing`.

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport (
    EXHAUSTED, GAVE_UP, GOING, ILLEGAL, NO_MEMORY, NO_POSITIONS, SLICE, WON, Result,
)
from ..core.memory cimport MemoryBudget, allocate
from ..core.position cimport PACKED, Move, is_won, new_state, unpack
from ..searches.searcher cimport Searcher
from ..searches.shorten cimport spell_out_win
from ..tables.codec cimport Codec
from ..tables.constants cimport MOST_MOVES
from .run cimport (
    BEST_FIRST, EXHAUSTIVE, FAMILY, HASTY, SEARCHES, SHARE, Run, Slot, close_run, give_up,
    take_turn,
)
from .sharing cimport share_work

from ..deadline import Deadline
from ..outcome import Finding

cdef enum:
    TURN = 1 << 12  # the work of one search's turn

HARD = 1 << 20  # A position is hard after this much work, which takes about a tenth of a second.


cdef class Kernel:
    """The searches for one variant. Searching never changes a kernel, so threads may share one."""

    def __init__(self, Codec codec, tuple searchers, tactics, bint family_goes_first, variations):
        """`variations` is called for a hard position, and returns the searchers that then join."""
        cdef Searcher searcher
        self.tactics, self.variations = tactics, variations
        self.codec, self.searchers, self.family_goes_first = codec, searchers, family_goes_first
        for which in range(SEARCHES):
            searcher = searchers[which]
            self.borrowed[which] = NULL if searcher is None else <void*>searcher
        self.haste, self.head_start = tactics.haste, tactics.head_start
        self.finding, self.proving = tactics.finding, tactics.proving

    def search(self, position, limits, bint shortening, bint with_line=True):
        cdef Result result = NO_MEMORY
        deadline = Deadline(limits.seconds)
        # The run is not on the stack, which Python drops at its exit while other threads search.
        cdef Run* run = <Run*>calloc(1, sizeof(Run))
        if not run:
            raise MemoryError
        try:
            if self.begin(run, min(max(limits.memory, 0), <size_t>-1)):
                self.read_root(run, position)
                result = GOING
            if limits.positions is not None:
                run.effort.most_positions = min(max(limits.positions, 0), 1 << 62)
            while result == GOING:
                if run.exhaustive_work and run.effort.work >= HARD:
                    variations = self.variations()
                    result = share_work(run, self.tactics, variations, limits.threads, deadline)
                    break
                with nogil:
                    result = self.advance(run)
                if result == GOING and deadline.has_passed():
                    break
            if result == WON and not with_line:
                return Finding("winnable", (), run.effort.positions)
            return self.report(
                run, result, position, run.effort.positions, deadline if shortening else None
            )
        finally:
            with nogil:
                close_run(run)
                free(run)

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
