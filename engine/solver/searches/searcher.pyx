# The base of every search. `searcher.pxd` says what its methods must do.

from ..core.bits cimport FACE, u64, u8
from ..core.effort cimport GAVE_UP, ILLEGAL, NO_MEMORY, WON, Effort, Result
from ..core.legality cimport cards_moved, home_for, may_act
from ..core.making cimport append_move, make
from ..core.memory cimport Arena, MemoryBudget
from ..core.position cimport Move, State
from ..core.rules cimport CARD


cdef class Searcher:
    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        return GAVE_UP

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        return GAVE_UP

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        pass

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        pass


cdef void add_to_line(Line* line, Move move) noexcept nogil:
    """Check a move against the game's own rules, make it, and write it down."""
    cdef State* state = line.state
    cdef bint is_legal
    cdef int card
    if line.result != WON:
        return
    if move.kind != CARD:
        is_legal = may_act(state, move.kind)
    elif move.source == HOME or not 0 < move.count <= state.size[move.source]:
        is_legal = False
    else:
        if move.target == HOME:
            move.target = <u8>home_for(state, move.source)
        card = state.cards[move.source][state.size[move.source] + 1 - move.count] & FACE
        is_legal = (
            move.target != HOME and cards_moved(state, card, move.source, move.target) == move.count
        )
    if not is_legal:
        line.result = ILLEGAL
    elif append_move(line.budget, line.moves, move):
        make(state, move)
    else:
        line.result = NO_MEMORY
