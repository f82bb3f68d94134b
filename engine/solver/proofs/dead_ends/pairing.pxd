# A position is lost if its tableau cannot be cleared even with every other card to hand. The proof
# is in `pairing.py`.

from ...core.bits cimport bit, lowest_bit, mix_bits, u64, u8
from ...core.position cimport State, in_tableau, top
from ...core.rules cimport Rules
from ...tables.constants cimport MOST_PILES, NO_CARD

cdef enum:
    PAIRINGS = 1 << 13
    # After this many positions, one test stops and takes the tableau to be clearable.
    PAIRING_WORK = 2000


cdef struct Pairing:  # a position of the easier game, and its result
    u64 piles  # those of the tableau that still have their card
    u64 hand  # the other cards, counted by rank in four bits each
    bint clears


cdef struct Pairings:
    int work
    u8 ranks[MOST_PILES]  # of the tableau's cards, which never move in a search
    Pairing known[PAIRINGS]


cdef inline int in_hand(u64 hand, int rank) noexcept nogil:
    return hand >> 4 * rank & 15


cdef inline int partner_rank(const Rules* rules, int rank) noexcept nogil:
    """Return the rank that pairs with this one, or else NO_CARD, which is never to hand."""
    return lowest_bit(rules.partners[rank] | bit(NO_CARD))


cdef inline bint clears(const Rules* rules, Pairings* pairings, u64 piles, u64 hand) noexcept nogil:
    cdef Pairing* known = &pairings.known[mix_bits(piles + mix_bits(hand)) % PAIRINGS]
    if not piles or pairings.work >= PAIRING_WORK:
        return True
    if known.piles == piles and known.hand == hand:
        return known.clears
    pairings.work += 1
    cdef bint found = any_way_clears(rules, pairings, piles, hand)
    known[0] = Pairing(piles, hand, found)
    return found


cdef inline bint any_way_clears(
    const Rules* rules, Pairings* pairings, u64 piles, u64 hand
) noexcept nogil:
    cdef u64 others, free = 0, rest = piles, laid = 0
    cdef u64 lone = rules.takes[rules.piles[0].takes][NO_CARD]
    cdef int pile, rank, mate
    while rest:
        pile = lowest_bit(rest)
        rest &= rest - 1
        laid += bit(4 * pairings.ranks[pile])
        free |= <u64>(not rules.piles[pile].covers & piles) << pile
    rest = free
    while rest:  # A card goes first if no other card needs its partner.
        pile = lowest_bit(rest)
        rest &= rest - 1
        rank = pairings.ranks[pile]
        mate = partner_rank(rules, rank)
        if lone >> rank & 1:
            return clears(rules, pairings, piles ^ bit(pile), hand)
        if in_hand(hand, mate) >= in_hand(laid, rank):
            if in_hand(hand, rank) >= in_hand(laid, mate):
                return clears(rules, pairings, piles ^ bit(pile), hand - bit(4 * mate))
    while free:
        pile = lowest_bit(free)
        free &= free - 1
        mate, others = partner_rank(rules, pairings.ranks[pile]), free
        while others:
            if pairings.ranks[lowest_bit(others)] == mate:
                if clears(rules, pairings, piles ^ bit(pile) ^ (others & -others), hand):
                    return True
            others &= others - 1
        if in_hand(hand, mate) and clears(rules, pairings, piles ^ bit(pile), hand - bit(4 * mate)):
            return True
    return False


cdef inline bint lacks_partners(const State* state, Pairings* pairings) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 piles = 0, hand = 0
    cdef int pile, place
    for pile in range(1, rules.pile_count):
        if in_tableau(rules, pile):
            pairings.ranks[pile] = top(state, pile) & 15
            piles |= <u64>state.size[pile] << pile
        else:
            for place in range(state.size[pile]):
                hand += bit(4 * (state.cards[pile][place + 1] & 15))
    pairings.work = 0
    return not clears(rules, pairings, piles, hand)
