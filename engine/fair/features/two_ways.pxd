# The features of a view where nothing is built on the tableau, and a card may go home in two ways:
# up from an ace or down from a king.

from libc.string cimport memcpy, memset

from ...solver.core.bits cimport FACE, RANKS, bit, lowest_bit, u64, u8
from ...solver.core.legality cimport accepts
from ...solver.core.position cimport State, in_tableau, top
from ...solver.core.rules cimport Rules
from ...solver.tables.constants cimport NO_CARD, UNKNOWN_CARD
from .common cimport magnitude
from .inputs cimport *

cdef enum:  # where a card is, beyond its depth in a pile
    FAR_DOWN = 2
    IN_STOCK, NOWHERE


cdef struct WayCensus:  # the first of a card's two ways is that with the shorter wait
    u8 waits[64][2]  # RANKS for a way that it does not have
    u64 before[64][2]  # the cards that must go first
    u8 places[64][2]  # This says where each of a card's two copies is, the nearer first.
    u8 copies[64]  # This counts each card's copies that have not been seen.


cdef inline int home_after(const Rules* rules, int pile, int card) noexcept nogil:
    cdef u64 cards = rules.takes[rules.piles[pile].takes][card]
    return lowest_bit(cards) if cards else NO_CARD


cdef inline void note_place(WayCensus* census, int card, int place) noexcept nogil:
    cdef u8* places = census.places[card]
    places[1] = min(<int>places[1], max(<int>places[0], place))
    places[0] = min(<int>places[0], place)


cdef inline void note_ways(const State* state, int home, WayCensus* census) noexcept nogil:
    cdef u64 ahead = 0, cards = accepts(state, home)
    cdef int wait = 0, card = lowest_bit(cards) if cards else NO_CARD
    while card != NO_CARD and wait < RANKS:
        if wait < census.waits[card][0]:
            census.waits[card][1], census.before[card][1] = (
                census.waits[card][0], census.before[card][0]
            )
            census.waits[card][0], census.before[card][0] = wait, ahead
        elif wait < census.waits[card][1]:
            census.waits[card][1], census.before[card][1] = wait, ahead
        ahead |= bit(card)
        wait, card = wait + 1, home_after(state.rules, home, card)


cdef inline void take_way_census(
    const State* state, const u8* pack, WayCensus* census
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, place, card
    memset(census.waits, RANKS, sizeof(census.waits))
    memset(census.before, 0, sizeof(census.before))
    memset(census.places, NOWHERE, sizeof(census.places))
    memcpy(census.copies, pack, 64)
    for pile in range(rules.pile_count):
        if pile < rules.homes:
            note_ways(state, pile, census)
        for place in range(1, state.size[pile] + 1):
            card = state.cards[pile][place] & FACE
            census.copies[card] -= 1
            if in_tableau(rules, pile):
                note_place(census, card, min(state.size[pile] - place, <int>FAR_DOWN))
    for card in range(64):
        for place in range(min(<int>census.copies[card], 2) if rules.pack >> card & 1 else 0):
            note_place(census, card, IN_STOCK)


cdef inline void add_pile(
    const State* state, int pile, const WayCensus* census, int rows, Features* features
) noexcept nogil:
    cdef int place, card, depth, twin, wait, longest = 0, lower = NO_CARD, size = state.size[pile]
    cdef int ways, blocked
    cdef u64 beneath = 0
    for place in range(1, size + 1):
        card, depth = state.cards[pile][place], size - place
        if card == UNKNOWN_CARD:
            continue
        wait, ways = census.waits[card][0], 1 + (census.waits[card][1] < RANKS)
        twin = census.places[card][census.places[card][0] == min(depth, <int>FAR_DOWN)]
        add_way_waits(features, wait, census.waits[card][1])
        add_way_depth(features, wait, depth, twin, rows > 0)
        blocked = (beneath & census.before[card][0] != 0) + 2 * (
            beneath & census.before[card][1] != 0
        )
        if blocked:
            add_way_block(features, blocked - 1, ways - 1, twin, magnitude(wait))
        if lower != NO_CARD:
            add_way_order(
                features, magnitude(wait), magnitude(census.waits[lower][0]),
                card >> 4 == lower >> 4
            )
        longest, lower = max(longest, wait), card
        beneath |= bit(card)
    add_way_pile(features, size, magnitude(longest), rows)


cdef inline void find_two_way_features(
    const State* state, const u8* pack, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef WayCensus census
    cdef int pile, card, other, laid = 0, turned = 0
    cdef int piles = rules.end_tableau - rules.first_tableau
    cdef int stock = state.size[rules.stock] if rules.stock >= 0 else 0
    cdef int rows = (stock + piles - 1) // piles
    cdef u64 cards
    take_way_census(state, pack, &census)
    features.count, features.shape, features.stage = 0, state.home, min(rows, OUTPUTS - 1)
    for pile in range(rules.first_tableau, rules.end_tableau):
        add_pile(state, pile, &census, rows, features)
        laid += state.size[pile]
        turned |= top(state, pile) == UNKNOWN_CARD
    for pile in range(rules.homes):
        cards = accepts(state, pile)
        if cards:
            card = lowest_bit(cards)
            other = home_after(rules, pile, card)
            add_way_next(
                features, census.places[card][0], census.places[card][1], census.places[other][0],
                turned,
            )
        for other in range(pile):
            if rules.piles[other].suits == rules.piles[pile].suits:
                add_way_heights(features, state.size[other], state.size[pile])
    add_way_level(features, stock // 2, turned)
    add_way_laid(features, laid // 4, rows)
