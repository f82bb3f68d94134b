# Leaves out the second order of two moves that share no pile. The proof is in `commuting.py`.

from ..core.bits cimport bit, u64
from ..core.making cimport Undo
from ..core.position cimport Move, State, top
from ..core.rules cimport CARD, Rules


cdef inline bint is_plain(const Rules* rules, Move move) noexcept nogil:
    return move.kind == CARD and rules.plain_sources[move.target] >> move.source & 1


cdef inline int without_transpositions(
    const State* state, const Undo* last, Move* moves, int count
) noexcept nogil:
    """Drop the moves to positions that are met another way, and count the rest."""
    cdef int at, kept = 0, card = last.card & 15
    cdef u64 touched = bit(last.move.source) | bit(last.move.target)
    cdef Move move
    for at in range(count):
        move = moves[at]
        moves[kept] = move
        kept += not (
            is_plain(state.rules, move)
            & ((top(state, move.source) & 15) < card)
            & (not touched & (bit(move.source) | bit(move.target)))
        )
    return kept
