# The features that are added to those of `building` where any face-up card may move with all that
# lie on it.

from libc.string cimport memset

from ...solver.core.bits cimport FACE, bit, lowest_bit, u64, u8
from ...solver.core.needs cimport Needs, needs_of
from ...solver.core.position cimport State, in_tableau, top
from ...solver.core.rules cimport Rules, tableau_build
from ...solver.tables.constants cimport NO_CARD, UNKNOWN_CARD
from .common cimport BUILT, ON_UNKNOWN, lie_of, zone_pair
from .inputs cimport *

cdef enum:  # how a card stands to one that could be built on it
    BEARER_FREE, BEARER_COVERED, BEARER_TAKEN, BEARER_UNSEEN, BEARER_BENEATH, BEARER_ABOVE
    BEARER_GONE

cdef enum:  # These are the two largest values of `GroupCensus.moves`.
    MANY_MOVES = 4
    NO_WAY


cdef struct GroupCensus:  # This describes each card that shows in the tableau.
    u64 shown
    u64 home
    u8 pile[64]
    u8 place[64]
    u8 cover[64]  # the card on it
    u8 moves[64]  # This many moves must be made before the card can move, if none hinders another.


cdef inline void count_moves(
    const State* state, const Needs* needs, GroupCensus* census
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef u64 bearing = 0, moving = 0, rest, moved = 0
    cdef int pile, card, lower, moves
    memset(census.moves, NO_WAY, 64)
    for pile in range(rules.first_tableau, rules.end_tableau):
        bearing |= bit(top(state, pile))
    for moves in range(2 * MANY_MOVES):
        moving = bearing & needs.next
        while bearing:
            lower = lowest_bit(bearing)
            bearing &= bearing - 1
            rest = builds[lower] & census.shown
            while rest:
                card = lowest_bit(rest)
                rest &= rest - 1
                if lower == NO_CARD or census.pile[card] != census.pile[lower]:
                    moving |= bit(card)
        moving &= census.shown & ~moved
        moved |= moving
        while moving:
            card = lowest_bit(moving)
            moving &= moving - 1
            census.moves[card] = min(moves, <int>MANY_MOVES)
            bearing |= bit(state.cards[census.pile[card]][census.place[card] - 1])


cdef inline int standing(
    const u64* builds, const GroupCensus* census, int card, int bearer
) noexcept nogil:
    if not census.shown >> bearer & 1:
        return BEARER_GONE if census.home >> bearer & 1 else BEARER_UNSEEN
    if census.pile[bearer] == census.pile[card]:
        return BEARER_BENEATH if census.place[bearer] < census.place[card] else BEARER_ABOVE
    if census.cover[bearer] == NO_CARD:
        return BEARER_FREE
    return BEARER_TAKEN if builds[bearer] >> census.cover[bearer] & 1 else BEARER_COVERED


cdef inline void add_group_features(
    const State* state, Needs* known, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef const Needs* needs = needs_of(state, known)
    cdef GroupCensus census
    cdef int pile, place, card, lie, first, second, its, turning = 0, movable = 0
    cdef u64 rest, bearers
    census.shown = census.home = 0
    for pile in range(rules.end_tableau):
        for place in range(1, state.size[pile] + 1):
            card = state.cards[pile][place] & FACE
            if pile < rules.homes:
                census.home |= bit(card)
            elif card != UNKNOWN_CARD and in_tableau(rules, pile):
                census.shown |= bit(card)
                census.pile[card], census.place[card] = pile, place
                census.cover[card] = (
                    state.cards[pile][place + 1] if place < state.size[pile] else NO_CARD
                )
    count_moves(state, needs, &census)
    rest = census.shown
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        pile, bearers = census.pile[card], rules.bearers[card]
        lie = lie_of(builds, state.cards[pile][census.place[card] - 1], card)
        add_group_moves(features, lie, census.moves[card], state.hidden[pile], bearers == 0)
        if needs.wait[card] < 3 and census.cover[card] != NO_CARD:
            add_group_wanted(features, needs.wait[card], census.moves[census.cover[card]])
        if lie == BUILT:
            continue
        first = second = BEARER_GONE
        while bearers:
            its = standing(builds, &census, card, lowest_bit(bearers))
            bearers &= bearers - 1
            first, second = min(first, its), min(second, max(first, its))
        add_group_bearers(features, lie, zone_pair(first, second), needs.wait[card] // 3)
        movable += census.moves[card] != NO_WAY
        turning += lie == ON_UNKNOWN and census.moves[card] != NO_WAY
    add_group_mobility(features, turning, (movable + 1) // 2, features.stage)
