# The piles of a game like the Crescent, and what each costs. A card's *wait* is the number of cards
# that must go home before it can. No verdict rests on this.

from ...core.bits cimport FACE, RANKS, SUIT, bit, hash_of_heights, mix_bits, u16, u32, u64, u8
from ...tables.constants cimport NO_CARD

cdef enum:
    TALLEST = 10  # A pile holds at most this many cards, in six bits each from the bottom one up.
    SIZE_BIT = 6 * TALLEST  # where the pile's size begins
    CACHED_COSTS = 2048


cdef struct CrescentWeights:
    int card
    int wait
    int loose  # a card that is not built on the one beneath it
    int cover  # a card above one with a shorter wait
    int bury  # each card above one with a wait under 4, times 4 less that wait
    int tall  # each card above another
    int lock  # a last copy, above a last copy that must go home before it
    int clash  # a last copy, above one of two copies that must
    int near  # one of two copies, above a card that its nearer foundation takes first
    int far  # the same for the card's other foundation
    int both  # a card that is both `near` and `far`
    # A card that the last redeal brings to the top counts this many sixteenths of the costs above.
    int last_risen
    int risen  # A card that an earlier redeal brings to the top counts this many sixteenths.
    int home  # Each card home costs this, as it can no longer bear another.
    int space
    int length  # each move within the tableau
    int same_loose  # each doubling of the positions expanded with the same loose cards
    int same_homes  # and of those with the same foundations


# This says what a card waits for, with the foundations as they stand. Its sets hold ranks of the
# card's suit, and `CrescentWeights` explains them.
cdef struct Due:
    u16 locks
    u16 near
    u16 far
    u8 wait
    u8 is_last  # The card's twin is home.


cdef struct PileCost:
    u64 tag
    int cost
    u32 shape  # a hash of its loose cards, and of what they lie on


cdef struct Costing:
    const CrescentWeights* weights
    const u64* takes
    Due by_heights[RANKS + 1][RANKS + 1][RANKS]
    const Due* dues[4]  # by suit
    int redeals
    u64 salt  # a hash of the foundations and the redeals left
    PileCost known[CACHED_COSTS]


cdef struct Beneath:  # the cards of a pile that have been costed
    u64 cards
    int count
    int top
    int least  # This is the shortest of their waits.
    int urgency


cdef inline int pile_size(u64 pile) noexcept nogil:
    return pile >> SIZE_BIT


cdef inline int pile_top(u64 pile) noexcept nogil:
    return pile >> 6 * (pile_size(pile) - 1) & FACE if pile else NO_CARD


cdef inline u64 with_card(u64 pile, int card) noexcept nogil:
    return pile + (<u64>card << 6 * pile_size(pile)) + bit(SIZE_BIT)


cdef inline u64 without_top(u64 pile) noexcept nogil:
    return pile - (<u64>pile_top(pile) << 6 * (pile_size(pile) - 1)) - bit(SIZE_BIT)


cdef inline u64 rotated(u64 pile) noexcept nogil:
    if not pile:
        return 0
    cdef u64 cards = pile & bit(SIZE_BIT) - 1
    return pile - cards + (cards >> 6) + ((cards & FACE) << 6 * (pile_size(pile) - 1))


cdef inline void fill_dues(Due* dues, int up, int down) noexcept nogil:
    """Fill in each rank of a suit whose two foundations have these heights."""
    cdef u16 upwards = SUIT & ~(bit(up) - 1), downwards = bit(RANKS - down) - 1, below, above
    cdef int rank, rising, falling
    for rank in range(RANKS):
        below, above = upwards & bit(rank) - 1, downwards & ~(bit(rank + 1) - 1)
        rising, falling = rank - up, RANKS - 1 - down - rank
        if 0 <= rising <= falling:
            dues[rank] = Due(0, below, above, rising, False)
        elif 0 <= falling < rising:
            dues[rank] = Due(0, above, below, falling, False)
        elif rising >= 0:
            dues[rank] = Due(below & ~downwards, below & downwards, 0, rising, True)
        else:
            dues[rank] = Due(above & ~upwards, above & upwards, 0, max(falling, 0), True)


cdef inline void fill_costing(
    Costing* costing, const CrescentWeights* weights, const u64* takes
) noexcept nogil:
    cdef int up, down
    costing.weights, costing.takes = weights, takes
    for up in range(RANKS + 1):
        for down in range(RANKS + 1):
            fill_dues(costing.by_heights[up][down], up, down)


cdef inline void set_heights(Costing* costing, const u8* heights, int redeals) noexcept nogil:
    cdef int suit
    costing.salt, costing.redeals = hash_of_heights(heights, redeals), redeals
    for suit in range(4):
        costing.dues[suit] = costing.by_heights[heights[2 * suit]][heights[2 * suit + 1]]


cdef inline int cost_above(const Costing* costing, Beneath* beneath, int card) noexcept nogil:
    """Return the cost of a card on those beneath it, and add it to them."""
    cdef const CrescentWeights* weights = costing.weights
    cdef Due due = costing.dues[card >> 4][card & 15]
    cdef u16 ranks = <u16>(beneath.cards >> (card & 48))
    cdef int near = (ranks & due.near) != 0, far = (ranks & due.far) != 0
    cdef int cost = (
        weights.card
        + weights.wait * due.wait
        + weights.loose * ((beneath.count > 0) & ~<int>(costing.takes[beneath.top] >> card))
        + weights.cover * (due.wait > beneath.least)
        + weights.bury * beneath.urgency
        + weights.tall * beneath.count
        + weights.lock * ((ranks & due.locks) != 0)
        + (weights.clash if due.is_last else weights.near) * near
        + (weights.far + weights.both * near) * far
    )
    beneath.cards |= bit(card)
    beneath.count += 1
    beneath.top = card
    beneath.least = min(beneath.least, <int>due.wait)
    beneath.urgency += max(4 - due.wait, 0)
    return cost


cdef inline void find_cost(const Costing* costing, u64 pile, PileCost* found) noexcept nogil:
    """Work out the cost of a pile as it will lie once every redeal has been made."""
    cdef const CrescentWeights* weights = costing.weights
    cdef Beneath beneath = Beneath(0, 0, NO_CARD, RANKS, 0)
    cdef int size = pile_size(pile), rising = min(costing.redeals, size)
    cdef int place, share, cost = 0 if size else weights.space
    for place in range(rising, size):
        cost += cost_above(costing, &beneath, pile >> 6 * place & FACE)
    for place in range(rising):
        share = weights.last_risen if place == costing.redeals - 1 else weights.risen
        cost += share * cost_above(costing, &beneath, pile >> 6 * place & FACE) // 16
    cdef u32 shape = 0, is_loose
    for place in range(1, size):
        is_loose = ~costing.takes[pile & FACE] >> (pile >> 6 & FACE) & 1
        shape += is_loose * <u32>mix_bits((pile & bit(12) - 1) + 1)
        pile >>= 6
    found.cost, found.shape = cost, shape


cdef inline PileCost cost_of_pile(Costing* costing, u64 pile) noexcept nogil:
    cdef u64 tag = mix_bits(pile) ^ costing.salt
    cdef PileCost* known = &costing.known[tag % CACHED_COSTS]
    if known.tag != tag:
        known.tag = tag
        find_cost(costing, pile, known)
    return known[0]
