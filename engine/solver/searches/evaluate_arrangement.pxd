# Evaluates a tableau that must be put in rows, or brought down to one pile. `weights.py` explains
# each weight. No verdict rests on this.

from libc.stdlib cimport abs
from libc.string cimport memset

from ..core.bits cimport bit, count_bits, lowest_bit, u64, u8
from ..core.position cimport State, follows_left, top
from ..core.rules cimport Rules, tableau_build
from ..tables.constants cimport NO_CARD, START_AFTER_LEFT


cdef struct RowWeights:
    int unsorted
    int unlinked
    int off_column
    int distance
    int off_place
    int early_end
    int blocked
    int doubled
    int live


cdef struct LineWeights:
    int pile
    int ranks
    int late_ranks
    int suits
    int moves
    int cut_off


cdef inline int evaluate_rows(
    const State* state, const RowWeights* weights, u64* shape
) noexcept nogil:
    """The shape's lowest byte counts the cards that do not follow their neighbours."""
    cdef const Rules* rules = state.rules
    cdef const u64* takes = tableau_build(rules)
    cdef int pile, card, away, left = NO_CARD, first = NO_CARD, column = 0, cost = 0
    cdef bint is_linked, is_sorted = True
    shape[0] = 0
    for pile in range(rules.first_tableau, rules.end_tableau):
        card = top(state, pile)
        column += 1
        if rules.piles[pile].start != START_AFTER_LEFT:
            column, is_sorted = 0, True
            first = card if follows_left(state, pile) else NO_CARD
            shape[0] += rules.card_keys[first].low * <u64>(2 * pile + 1) << 8
        if card == NO_CARD:
            is_sorted = False
            if column and left == NO_CARD:
                cost += weights.doubled
            elif column and not takes[left] & rules.pack:
                cost += weights.blocked
                shape[0] += rules.pile_keys[pile].low << 8
            else:
                cost -= weights.live
        else:
            is_linked = follows_left(state, pile)
            is_sorted &= is_linked
            away = abs(column - rules.columns[card & 15])
            shape[0] += not is_linked
            cost += (
                weights.unsorted * (not is_sorted)
                + weights.unlinked * (not is_linked)
                + weights.off_column * (away > 0)
                + weights.distance * away
                + weights.off_place * (away > 0 or first == NO_CARD or first >> 4 != card >> 4)
                + weights.early_end * (away > 0 and not takes[card] & rules.pack)
            )
        left = card
    return cost


cdef inline int cards_cut_off(const u64* takes, u64 tops) noexcept nogil:
    """Count the top cards that no chain of fitting cards joins to the lowest of them."""
    cdef u64 joined = tops & -tops, done = 0
    cdef int card
    while joined != done and joined != tops:
        card = lowest_bit(joined ^ done)
        done |= bit(card)
        joined |= takes[card] & tops
    return count_bits(tops ^ joined)


cdef inline int evaluate_line(
    const State* state, const LineWeights* weights, u64* shape
) noexcept nogil:
    """The shape's lowest byte counts the piles."""
    cdef const Rules* rules = state.rules
    cdef const u64* takes = tableau_build(rules)
    cdef u8 ranks[16]
    cdef u8 suits[4]
    cdef u64 sources, tops = 0
    cdef int pile, card, piles = 0, late = 0, cost = 0
    memset(ranks, 0, sizeof(ranks))
    memset(suits, 0, sizeof(suits))
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile]:
            card = top(state, pile)
            tops |= bit(card)
            ranks[card & 15] += 1
            suits[card >> 4] += 1
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile]:
            card = top(state, pile)
            piles += 1
            late += piles * ranks[card & 15] * ranks[card & 15]
            cost -= weights.ranks * ranks[card & 15]
            sources = rules.piles[pile].sources
            while sources:
                cost -= weights.moves * <int>(takes[card] >> top(state, lowest_bit(sources)) & 1)
                sources &= sources - 1
    for card in range(4 if piles else 0):
        cost -= weights.suits * suits[card] * suits[card] // piles
    cost += weights.pile * piles - weights.late_ranks * late // max(piles, 1)
    shape[0] = piles + (tops * 0x9E3779B97F4A7C15ULL >> 8 << 8)
    return cost + weights.cut_off * (cards_cut_off(takes, tops) > 0)
