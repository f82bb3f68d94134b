# Counts moves that every win from a position must still make. The proofs are in `moves_left.py`.

from libc.string cimport memset

from ...core.bits cimport RANKS, bit, u64, u8
from ...core.position cimport State, follows, in_tableau
from ...core.rules cimport Rules
from ...tables.constants cimport COLLECT_PAIRS, NO_CARD


cdef struct Bound:
    bint fills
    bint clears
    int mates[16]
    bint digs
    bint blocks
    int drawn
    bint gathers
    bint joins


cdef inline int blocked_runs(const State* state, int pile) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u8* cards = state.cards[pile]
    cdef bint has_runs = rules.run_sources >> pile & 1, is_counted = False
    cdef int place, card, count = 0
    cdef u64 beneath = 0  # Here each suit's ranks are moved round so that the base rank is lowest.
    for place in range(1, state.size[pile] + 1):
        card = cards[place]
        if not (has_runs and follows(rules, pile, cards[place - 1], card)):
            is_counted = False
        card = card & 48 | (card - state.base) & 15
        if not is_counted and beneath & (bit(card) - bit(card & 48)):
            count += 1
            is_counted = True
        beneath |= bit(card)
    return count


cdef inline void add_dug_cards(const State* state, const Bound* bound, int* ranks) noexcept nogil:
    """Add the stock's top cards to the tableau's `ranks`, down to the last partner it needs."""
    cdef const Rules* rules = state.rules
    cdef u64 lone = rules.takes[rules.piles[0].takes][NO_CARD]
    cdef int wanted[16]
    cdef int pile, place, rank, lacking = 0
    for rank in range(16):
        wanted[rank] = 0 if lone >> bound.mates[rank] & 1 else ranks[bound.mates[rank]] - ranks[rank]
    for pile in range(rules.homes, rules.pile_count):
        if pile != rules.stock and not in_tableau(rules, pile):
            for place in range(state.size[pile]):
                wanted[state.cards[pile][place + 1] & 15] -= 1
    for rank in range(RANKS):
        lacking += max(wanted[rank], 0)
    place = state.size[rules.stock]
    while lacking and place:
        rank = state.cards[rules.stock][place] & 15
        ranks[rank] += 1
        lacking -= wanted[rank] > 0
        wanted[rank] -= 1
        place -= 1


cdef inline int moves_to_clear(const State* state, const Bound* bound) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int ranks[16]
    cdef int pile, place, rank, mate, count = 0
    if rules.collect != COLLECT_PAIRS:
        for pile in range(rules.first_tableau, rules.end_tableau):
            count += state.size[pile]
        return count
    memset(ranks, 0, sizeof(ranks))
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(state.size[pile]):
            ranks[state.cards[pile][place + 1] & 15] += 1
    if bound.digs:
        add_dug_cards(state, bound, ranks)
    for rank in range(RANKS):
        mate = bound.mates[rank]
        if mate == rank:
            count += (ranks[rank] + 1) // 2
        elif mate > rank:  # A rank with no partner has NO_CARD, of which there are none.
            count += max(ranks[rank], ranks[mate])
    return count


cdef inline int moves_left(const State* state, const Bound* bound) noexcept nogil:
    """Return a number of moves that no win from this position, which is not won, falls short of."""
    cdef const Rules* rules = state.rules
    cdef int pile, count = rules.full - state.home if bound.fills else 0
    for pile in range(rules.first_tableau + 1, rules.end_tableau if bound.joins else 0):
        count += state.size[pile] > 0
    if bound.drawn:
        count += (state.size[rules.stock] + bound.drawn - 1) // bound.drawn
    if not (bound.gathers and state.redeals):
        if bound.clears:
            count += moves_to_clear(state, bound)
        for pile in range(rules.first_tableau, rules.end_tableau if bound.blocks else 0):
            count += blocked_runs(state, pile)
    return max(count, 1)
