# The features that are added to those of `building` where a redeal lays the tableau out again in
# order, after the stock. The cards of the last places then become the stock, and are out of reach.

from ...solver.core.bits cimport FACE, RANKS, lowest_bit, u64
from ...solver.core.needs cimport Needs, needs_of
from ...solver.core.position cimport State, top
from ...solver.core.rules cimport Rules
from ...solver.tables.constants cimport UNKNOWN_CARD
from .building cimport AWAY, UNSEEN, Census, height_of
from .inputs cimport *


cdef inline void add_place_features(
    const State* state, const Census* census, Needs* known, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const Needs* needs = needs_of(state, known)
    cdef int piles = rules.end_tableau - rules.first_tableau, stock = state.size[rules.stock] // 6
    cdef int pile, card, place, twin, lowest
    cdef u64 homes
    for pile in range(piles if state.redeals else 0):
        card, place = top(state, rules.first_tableau + pile) & FACE, 15 * pile // piles
        if card == UNKNOWN_CARD or not state.size[rules.first_tableau + pile]:
            continue
        homes, lowest = rules.suit_homes[card >> 4], RANKS
        while homes:
            lowest = min(lowest, <int>state.size[lowest_bit(homes)])
            homes &= homes - 1
        twin = (census.second[card] >= UNSEEN) + (census.second[card] == AWAY)
        add_place_first(features, place, needs.wait[card], twin, stock // 2)
        add_place_last(features, place, max(height_of(state, card) - lowest, 0), stock)
