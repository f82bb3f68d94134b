from ..core.position cimport Move, State
from ..core.rules cimport DRAW, DRAW_TO, REDEAL_TO, SHIFT, Rules
from .evaluate cimport Tactics
from .searcher cimport Searcher


cdef class BestFirstSearcher(Searcher):
    cdef Rules rules
    cdef Tactics tactics
    cdef bint skips


cdef inline int moves_in(const State* state, Move move) noexcept nogil:
    """Return how many of a player's moves this one stands for."""
    cdef const Rules* rules = state.rules
    cdef int step = rules.actions[DRAW].number
    if move.kind == DRAW_TO:
        return 1 + (move.count - state.size[rules.waste] + step - 1) // step
    if move.kind == REDEAL_TO:
        return 2 + (state.size[rules.stock] + step - 1) // step + (move.count + step - 1) // step
    return 1 + (move.kind == SHIFT)
