# The exhaustive search of one game's positions, from its end backwards.
#
# All that follows from a lost position is lost, so the transposition table is kept for the search
# of the position before it, which then meets only what is new. Every position is one that follows
# from the game's start, so a key means what it would in a search from there.

cimport cython

from ..core.bits cimport FACE, i64, u8
from ..core.effort cimport EXHAUSTED, GOING, SLICE, WON, Result
from ..core.legality cimport stock_card
from ..core.position cimport State, is_won, recompute
from ..core.rules cimport Rules
from .allocator cimport share_one_heap
from .kernel cimport Kernel
from .run cimport EXHAUSTIVE, Run, close_run, take_turn

from ..deadline import Deadline
from ..outcome import Finding


# Closing the run needs the kernel's searchers. The collector never sees this object, so it never
# takes the kernel for garbage and clears them first.
@cython.no_gc
cdef class BackwardKernel:
    """Holds one search's memory until it is dropped. Only one thread at a time may use it."""

    cdef Kernel kernel
    cdef Run run
    cdef object start
    cdef size_t memory
    cdef object pending  # the key of the position whose search has not ended
    cdef object shuffles  # That search reads the orders of its redeals, which last as this does.
    cdef list stock  # This is the ordered stock as it was at the start, with its twins marked.

    def __init__(self, Kernel kernel, start, memory):
        self.kernel, self.start = kernel, start.copy()
        self.memory = min(max(memory, 0), <size_t>-1)

    def __dealloc__(self):
        close_run(&self.run)

    def search(self, position, limits):
        """Search a position that follows from the start, or resume an unfinished search of it."""
        cdef Run* run = &self.run
        cdef Result result = GOING
        cdef i64 turn
        deadline = Deadline(limits.seconds)
        if limits.threads > 1:  # The next call may come from another thread.
            share_one_heap()
        if self.pending is not None and self.pending != position.key():
            self.forget()  # its table holds positions that are not proved lost
        if not run.root and not self.open():
            self.forget()
            return Finding("unknown", (), 0, "memory")
        before, most = <object>run.effort.positions, limits.positions
        try:
            if self.pending is None:
                self.pending = position.key()
                try:
                    result = self.turn_to(position)
                except BaseException:
                    self.forget()
                    raise
            # The limit is checked between turns, as a search that is cut within one cannot go on.
            while result == GOING:
                positions = run.effort.positions - before
                turn = SLICE if most is None else min(most - positions, SLICE)
                if turn <= 0:
                    return Finding("unknown", (), positions, "positions")
                with nogil:
                    result = take_turn(run, EXHAUSTIVE, turn)
                if result == GOING and deadline.has_passed():
                    break
            return self.kernel.report(
                run, result, position, run.effort.positions - before, deadline
            )
        finally:
            if result == EXHAUSTED:
                self.pending = None
            elif result != GOING:
                self.forget()

    cdef void forget(self) noexcept:
        close_run(&self.run)
        self.run.root, self.pending = NULL, None

    cdef bint open(self) except *:
        if not self.kernel.begin(&self.run, self.memory):
            return False
        self.kernel.read_root(&self.run, self.start)
        cdef const State* root = self.run.root
        self.stock = [stock_card(root, place + 1) for place in range(stock_size(root))]
        return True

    cdef Result turn_to(self, position) except *:
        self.shuffles = position.shuffles
        self.kernel.read_root(&self.run, position)
        self.mark_twins(self.run.root)
        recompute(self.run.root)
        if is_won(self.run.root):
            return WON
        self.run.effort.positions += 1
        self.run.slots[EXHAUSTIVE].is_open = False
        return take_turn(&self.run, EXHAUSTIVE, 0)

    cdef void mark_twins(self, State* state) except *:
        """Mark twins as they were at the start, so that the same cards left mean the same order."""
        cdef const Rules* rules = state.rules
        cdef int place, waste, total = stock_size(state)
        cdef u8* card
        marked = iter(self.stock)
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


cdef inline int stock_size(const State* state) noexcept nogil:
    cdef const Rules* rules = state.rules
    return state.size[rules.waste] + state.size[rules.stock] if rules.ordered_stock else 0
