# The features of a view where the tableau is cleared by rank, in pairs or in chains onto one
# foundation.
#
# A card's *mates* are its partners in a pair, or the cards that it can follow in a chain. A *laid*
# card is in the tableau, and a *spare* one is unseen, or in the stock or the waste.

from libc.string cimport memcpy, memset

from ...solver.core.bits cimport ACES, RANKS, SUIT, bit, count_bits, lowest_bit, u16, u64, u8
from ...solver.core.legality cimport stock_card
from ...solver.core.position cimport State, in_tableau, top
from ...solver.core.rules cimport Rules
from ...solver.tables.constants cimport COLLECT_PAIRS, MOST_PILES, UNKNOWN_CARD
from .common cimport magnitude, total_of
from .inputs cimport *

cdef enum:
    # The search for the longest chain from one rank tries at most this many cards.
    CHAIN_STEPS = 60
    NO_MATE = 5


cdef struct Covering:  # what follows from the rules alone
    u64 over[MOST_PILES]  # These piles cover each pile, directly or through others.
    u64 under[MOST_PILES]
    u16 mates[16]  # by rank
    bint wraps


cdef struct RankCensus:
    u8 laid[16]
    u8 free[16]
    u8 spare[16]
    u8 unseen[16]
    u8 nearest[16]  # the fewest cards over a laid one, by `magnitude`
    u64 piles[16]  # where the laid ones are
    u64 occupied
    int cards
    int turned  # unseen cards that have just come to show


cdef inline int ranks_in(u64 cards) noexcept nogil:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & SUIT


cdef inline void find_covering(const Rules* rules, Covering* covering) noexcept nogil:
    cdef const u64* mates = rules.takes[rules.piles[0].takes]
    cdef int pile, other, card
    memset(covering, 0, sizeof(Covering))
    for pile in range(rules.pile_count):
        covering.over[pile] = rules.piles[pile].covers
    for other in range(rules.pile_count):
        for pile in range(rules.pile_count):
            if covering.over[pile] >> other & 1:
                covering.over[pile] |= covering.over[other]
    for pile in range(rules.pile_count):
        for other in range(rules.pile_count):
            covering.under[other] |= (covering.over[pile] >> other & 1) << pile
    if rules.collect == COLLECT_PAIRS:
        mates = &rules.partners[0]
    for card in range(64):
        if rules.pack >> card & 1:
            covering.mates[card & 15] |= ranks_in(mates[card] & rules.pack)
    covering.wraps = covering.mates[0] >> rules.last_rank & 1


cdef inline int nearest_mate(
    const Covering* covering, const RankCensus* census, int rank
) noexcept nogil:
    cdef int nearest = NO_MATE
    cdef u64 mates = covering.mates[rank]
    while mates:
        nearest = min(nearest, <int>census.nearest[lowest_bit(mates)])
        mates &= mates - 1
    return nearest


cdef inline void take_rank_census(
    const State* state, const u8* pack, const Covering* covering, RankCensus* census
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, place, rank, over, size
    memset(census, 0, sizeof(RankCensus))
    memset(census.nearest, NO_MATE, 16)
    for rank in range(RANKS):
        census.unseen[rank] = total_of(pack, ACES << rank)
    for pile in range(rules.first_tableau, rules.end_tableau):
        census.occupied |= <u64>(state.size[pile] > 0) << pile
        census.cards += state.size[pile]
    for pile in range(rules.pile_count):
        size, over = state.size[pile], count_bits(covering.over[pile] & census.occupied)
        if rules.sources >> pile & 1 and not over:
            census.turned += top(state, pile) == UNKNOWN_CARD
        for place in range(1, size + 1):
            rank = state.cards[pile][place] & 15
            if rank == UNKNOWN_CARD:
                continue
            census.unseen[rank] -= 1
            if in_tableau(rules, pile):
                census.laid[rank] += 1
                census.free[rank] += place == size and not over
                census.piles[rank] |= bit(pile)
                census.nearest[rank] = min(
                    <int>census.nearest[rank], magnitude(over + size - place), NO_MATE - 1
                )
            elif pile >= rules.homes:
                census.spare[rank] += 1
    for rank in range(RANKS):
        census.spare[rank] += census.unseen[rank]


cdef inline int longest_chain(
    const State* state, const Covering* covering, u8* sizes, u64 occupied, int rank, int* steps
) noexcept nogil:
    """Return the longest chain of seen cards after this rank that the steps let it find."""
    cdef u64 piles = occupied
    cdef int pile, next_rank, longest = 0
    while piles and steps[0] > 0:
        pile = lowest_bit(piles)
        piles &= piles - 1
        next_rank = state.cards[pile][sizes[pile]] & 15
        if covering.mates[rank] >> next_rank & 1 and not covering.over[pile] & occupied:
            steps[0] -= 1
            sizes[pile] -= 1
            longest = max(longest, 1 + longest_chain(
                state, covering, sizes, occupied & ~(<u64>(not sizes[pile]) << pile), next_rank,
                steps
            ))
            sizes[pile] += 1
    return longest


cdef inline int chain_after(
    const State* state, const Covering* covering, const RankCensus* census, int rank
) noexcept nogil:
    cdef u8 sizes[MOST_PILES]
    cdef int steps = CHAIN_STEPS
    memcpy(sizes, state.size, MOST_PILES)
    return longest_chain(state, covering, sizes, census.occupied, rank, &steps)


cdef inline int ranks_apart(const Covering* covering, int rank, int other) noexcept nogil:
    """Return 0 for mates, 7 for an unseen card, and otherwise a number that grows with the gap."""
    cdef int gap = max(rank - other, other - rank)
    if other == UNKNOWN_CARD or covering.mates[rank] >> other & 1:
        return 7 * (other == UNKNOWN_CARD)
    return 1 + min(gap, RANKS - gap if covering.wraps else gap, 5)


cdef inline void add_laid(
    const State* state, int pile, const Covering* covering, const RankCensus* census,
    Features* features,
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 above = covering.over[pile] & census.occupied
    cdef u64 below = covering.under[pile] & census.occupied, rest, holding
    cdef int place, rank, over, under, mates, other, laid, spare, blocked
    for place in range(1, state.size[pile] + 1):
        rank = state.cards[pile][place] & 15
        over, under = count_bits(above) + state.size[pile] - place, count_bits(below) + place - 1
        add_laid_rank(features, rank, over, covering.wraps)
        add_laid_place(features, over, under, rank != UNKNOWN_CARD)
        if rank == UNKNOWN_CARD or not covering.mates[rank]:
            continue
        mates, holding = covering.mates[rank], 0
        laid, spare = total_of(census.laid, mates), total_of(census.spare, mates)
        if place > 1:
            other = state.cards[pile][place - 1] & 15
            add_laid_on(features, ranks_apart(covering, rank, other), over, False)
        rest = rules.piles[pile].covers & census.occupied
        while rest:
            other = top(state, lowest_bit(rest)) & 15
            rest &= rest - 1
            add_laid_on(features, ranks_apart(covering, rank, other), magnitude(over), True)
        if rules.collect == COLLECT_PAIRS:
            # A partner that lies over this card, or under it, can never leave with it.
            holding = census.piles[lowest_bit(mates)]
            blocked = count_bits(holding & (above | below))
            laid -= blocked
            add_laid_pair(
                features, laid + spare, count_bits(census.piles[rank] & (above | below)), blocked,
                magnitude(under),
            )
        add_laid_mates(features, magnitude(over), laid, spare, census.laid[rank] - 1)


cdef inline void add_spares(
    const State* state, const Covering* covering, const RankCensus* census, Features* features
) noexcept nogil:
    """Add the seen cards of the stock and the waste, in the order in which they are drawn."""
    cdef const Rules* rules = state.rules
    cdef int place, rank, nearest, waste = state.size[rules.waste], before = UNKNOWN_CARD
    for place in range(1, waste + state.size[rules.stock] + 1):
        rank = stock_card(state, place) & 15
        if rank != UNKNOWN_CARD:
            nearest = nearest_mate(covering, census, rank)
            add_spare_use(
                features, 0 if place > waste else 1 + magnitude(waste - place),
                total_of(census.laid, covering.mates[rank]), nearest, census.spare[rank] - 1,
            )
            if before != UNKNOWN_CARD:
                add_spare_order(
                    features, nearest_mate(covering, census, before), nearest,
                    covering.mates[rank] >> before & 1,
                )
        before = rank


cdef inline void add_chains(
    const State* state, const Covering* covering, const RankCensus* census, Features* features
) noexcept nogil:
    """Add the chain that each card which may be drawn would start, and that of the top card."""
    cdef int rank, length, total = 0, fitting = 0, unseen = total_of(census.unseen, SUIT) + 1
    for rank in range(RANKS):
        if census.unseen[rank]:
            length = chain_after(state, covering, census, rank)
            add_rank_chain(features, census.unseen[rank], length, length == census.cards)
            total += length * census.unseen[rank]
            fitting += census.unseen[rank] if length else 0
    add_clearing_next(features, 3 * total // unseen, 8 * fitting // unseen)
    if census.turned:  # otherwise a draw comes next, and covers that top
        rank = top(state, 0) & 15
        add_clearing_turned(
            features, census.turned, chain_after(state, covering, census, rank),
            16 * total_of(census.unseen, covering.mates[rank]) // unseen,
        )


cdef inline void find_clearing_features(
    const State* state, const u8* pack, const Covering* covering, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef RankCensus census
    cdef int pile, rank, mates, laid, unseen, variety = 0
    cdef int stock = state.size[rules.stock] if rules.stock >= 0 else 0
    take_rank_census(state, pack, covering, &census)
    features.count, features.shape = 0, census.occupied
    features.stage = min((stock + 2) // 3, OUTPUTS - 1)
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile]:
            add_laid(state, pile, covering, &census, features)
    for rank in range(RANKS):
        mates = covering.mates[rank]
        laid, unseen = total_of(census.laid, mates), total_of(census.unseen, mates)
        variety += census.free[rank] > 0
        add_rank_spare(features, rank, census.laid[rank], census.spare[rank])
        add_rank_free(
            features, census.free[rank], total_of(census.free, mates), unseen, census.unseen[rank]
        )
        if rules.collect == COLLECT_PAIRS:
            add_rank_pair(features, census.laid[rank], laid, census.spare[rank], unseen)
        else:
            add_rank_mates(
                features, census.laid[rank], laid, total_of(census.spare, mates), count_bits(mates)
            )
    if rules.waste >= 0 and rules.stock >= 0:
        add_spares(state, covering, &census, features)
        add_clearing_passes(
            features, state.redeals, census.cards // 3, total_of(census.spare, SUIT) // 4
        )
    if rules.collect == COLLECT_PAIRS:
        add_clearing_turned(features, census.turned, 0, 0)
    else:
        add_chains(state, covering, &census, features)
    add_clearing_level(features, stock, covering.wraps)
    add_clearing_left(features, census.cards, (stock + 1) // 2)
    add_clearing_free(features, total_of(census.free, SUIT), variety)
