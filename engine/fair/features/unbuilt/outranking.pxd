# The features of a view where a card leaves when another pile shows a higher one of its suit.
#
# A card's *betters* are those higher cards. A *highest* card has none, and never leaves.

from libc.string cimport memcpy

from ....solver.core.bits cimport FACE, bit, u64, u8
from ....solver.core.position cimport State, top
from ....solver.core.rules cimport Rules
from ....solver.tables.constants cimport MOST_PILES, NO_CARD, UNKNOWN_CARD
from ..common cimport total_of
from ..inputs cimport *

cdef enum:  # where the most useful of a card's seen betters lies
    ON_TOP, UNDER_ONE, DEEPER, ABOVE_IT, BENEATH_IT, NOWHERE


cdef inline void find_outranking_features(
    const State* state, const u8* pack, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 copies[64]
    cdef u64 held[MOST_PILES]
    cdef u64 tops = 0, seconds = 0, laid = 0, beneath, betters, others
    cdef int pile, place, size, card, lower, zone, coming, highest, suit
    cdef int unseen = 0, spaces = 0, settled = 0, loose = 0, shortest = 255
    memcpy(copies, pack, 64)
    for pile in range(rules.pile_count):
        held[pile] = 0
        for place in range(1, state.size[pile] + 1):
            card = state.cards[pile][place] & FACE
            unseen += card == UNKNOWN_CARD
            copies[card] -= 1
            held[pile] |= bit(card)
    cdef int rows = (unseen + 3) // 4
    cdef int period = (rows > 1) + (rows > 2) + (rows > 4) + (rows > 7)
    features.count, features.shape = 0, state.home
    features.stage = min(unseen * OUTPUTS // pack[NO_CARD], OUTPUTS - 1)
    for pile in range(rules.first_tableau, rules.end_tableau):
        laid |= held[pile]
        tops |= bit(top(state, pile))
        seconds |= bit(state.cards[pile][max(state.size[pile] - 1, 0)] & FACE)
    for pile in range(rules.first_tableau, rules.end_tableau):
        size, beneath, highest, others = state.size[pile], 0, 0, laid & ~held[pile]
        for place in range(1, size + 1):
            card, lower = state.cards[pile][place] & FACE, state.cards[pile][place - 1] & FACE
            betters = rules.higher[card]
            if not betters:
                add_highest_place(features, place - 1, highest, size - place, period)
                highest += 1
            else:
                zone = (
                    ON_TOP if betters & others & tops
                    else UNDER_ONE if betters & others & seconds
                    else DEEPER if betters & others
                    else ABOVE_IT if betters & held[pile] & ~beneath
                    else BENEATH_IT if betters & beneath
                    else NOWHERE
                )
                coming = total_of(copies, betters)
                add_lower_betters(features, zone, coming, size - place, period)
                add_lower_rank(features, card & 15, zone, highest)
                add_lower_place(features, place - 1, highest, coming, period)
                if place > 1:
                    add_lower_on(
                        features, (betters >> lower & 1) + 2 * (rules.higher[lower] >> card & 1),
                        not rules.higher[lower], coming, zone,
                    )
            beneath |= bit(card)
        card = state.cards[pile][min(size, 1)] & FACE
        if size and not rules.higher[card]:
            settled += 1
        else:
            shortest = min(shortest, size)
        add_outranked_pile(features, size, highest, size and not rules.higher[card], period)
        spaces, loose = spaces + (not size), loose + size - highest
    for suit in range(4):
        others = <u64>0x1FFF << 16 * suit
        coming, zone = total_of(copies, others), NOWHERE
        for pile in range(rules.first_tableau, rules.end_tableau):
            for place in range(1, state.size[pile] + 1):
                card = state.cards[pile][place] & FACE
                if others >> card & 1 and not rules.higher[card]:
                    zone = min(state.size[pile] - place, NOWHERE - 1)
        add_outranked_suit(features, coming, total_of(pack, laid & others), zone, period)
    add_outranked_room(features, spaces, settled, rows)
    add_outranked_shortest(features, shortest, settled, period)
    add_outranked_left(features, loose, rows)
    add_outranked_level(features, rows)
