# The features that are added to those of `building` where foundations take any suit, and rows are
# dealt onto piles that are not built on. Several foundations then need each rank, sooner or later.

from libc.string cimport memset

from ...solver.core.bits cimport RANKS, lowest_bit, u16, u64, u8
from ...solver.core.legality cimport accepts
from ...solver.core.position cimport State
from ...solver.core.rules cimport Rules
from ...solver.tables.constants cimport UNKNOWN_CARD
from .building cimport Census
from .common cimport magnitude
from .inputs cimport *

cdef enum:
    HOMES = 8  # Only so many foundations are counted.


cdef struct RankCensus:  # A *need* is one foundation's need of one rank.
    u8 next[HOMES]  # This is the rank that each foundation takes now.
    u8 left[HOMES]  # This counts the cards that each still takes from the tableau.
    u8 needs[16]  # This counts the needs of each rank.
    u8 unseen[16]
    u8 waits[16][HOMES + 1]  # Each rank's needs have these waits, soonest first, and then RANKS.
    u16 before[16][HOMES]  # These ranks come before each of those needs.


cdef inline void take_rank_census(
    const State* state, const Census* cards, RankCensus* census
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 ranks[HOMES]
    cdef u16 passed[HOMES]
    cdef int pile, rank, wait
    cdef u64 taken
    memset(census, 0, sizeof(RankCensus))
    memset(census.waits, RANKS, sizeof(census.waits))
    for pile in range(min(rules.homes, <int>HOMES)):
        taken = accepts(state, pile)
        if taken:
            census.next[pile] = lowest_bit(taken) & 15
            census.left[pile] = rules.piles[pile].capacity - state.size[pile]
            census.left[pile] -= rules.piles[pile].mate >= 0
        ranks[pile], passed[pile] = census.next[pile], 0
    for wait in range(RANKS):
        for pile in range(HOMES):
            if wait < census.left[pile] and census.needs[ranks[pile]] < HOMES:
                rank = ranks[pile]
                census.waits[rank][census.needs[rank]] = wait
                census.before[rank][census.needs[rank]] = passed[pile]
                census.needs[rank] += 1
                passed[pile] |= 1 << rank
                ranks[pile] = (rank + 1) % RANKS
    for rank in range(RANKS):
        for pile in range(4):
            census.unseen[rank] += cards.copies[16 * pile + rank]


cdef inline void add_laid(
    const State* state, const RankCensus* census, int rows, Features* features
) noexcept nogil:
    """Add each card of the tableau. The copies of a rank meet its needs from the top one down."""
    cdef const Rules* rules = state.rules
    cdef u8 met[16]
    cdef int pile, place, card, rank, lower, at, ways, beneath, depth = 0, laid = 0, found = 1
    memset(met, 0, 16)
    while found:
        found = 0
        for pile in range(rules.first_tableau, rules.end_tableau):
            place = state.size[pile] - depth
            if place <= 0 or state.cards[pile][place] == UNKNOWN_CARD:
                continue
            rank, found = state.cards[pile][place] & 15, found + 1
            add_laid_soonest(features, census.waits[rank][min(<int>met[rank], HOMES)], depth, rows)
            at = min(met[rank] + census.unseen[rank], HOMES)
            add_laid_latest(features, census.waits[rank][at], depth, rows)
            met[rank] += 1
        depth, laid = depth + 1, laid + found
    add_laid_count(features, laid, rows)
    for pile in range(rules.first_tableau, rules.end_tableau):
        add_pile_rows(features, state.size[pile], rows)
        beneath = 0
        for place in range(1, state.size[pile] + 1):
            card = state.cards[pile][place]
            if card == UNKNOWN_CARD:
                continue
            rank, ways = card & 15, 0
            if beneath:
                for at in range(census.needs[rank]):
                    ways += not census.before[rank][at] & beneath
                add_laid_ways(features, ways, magnitude(census.waits[lower][0]), rows)
                add_laid_step(
                    features, (rank - lower + RANKS) % RANKS, magnitude(census.waits[rank][0]), rows
                )
            beneath, lower = beneath | 1 << rank, rank


cdef inline void add_rank_features(
    const State* state, const Census* cards, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef RankCensus census
    cdef int pile, other, rank, gap, order, fitting = 0, soon = 0
    cdef int piles = rules.end_tableau - rules.first_tableau
    cdef int draws = (state.size[rules.stock] + piles - 1) // piles, rows = magnitude(draws)
    take_rank_census(state, cards, &census)
    add_laid(state, &census, rows, features)
    for rank in range(RANKS):
        if census.needs[rank]:
            add_rank_waits(features, census.waits[rank][0], census.waits[rank][1], rows)
            add_rank_unseen(features, census.waits[rank][0], census.unseen[rank], rows)
            fitting += census.unseen[rank] * (census.waits[rank][0] == 0)
            soon += census.unseen[rank] * (census.waits[rank][0] == 1)
    add_rank_fitting(
        features, 8 * fitting // (cards.unseen + 1), 8 * soon // (cards.unseen + 1), rows
    )
    for pile in range(HOMES):
        gap, order = RANKS, 0
        for other in range(HOMES):
            order += HOMES * census.left[other] + other < HOMES * census.left[pile] + pile
            if other != pile and census.left[other]:
                gap = min(gap, (census.next[other] - census.next[pile] + RANKS) % RANKS)
        add_home_rows(features, census.left[pile], draws)
        add_home_order(features, census.left[pile], order, rows)
        add_home_gap(features, census.left[pile], gap, rows)
