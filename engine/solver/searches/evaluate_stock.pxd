# Evaluates the stock and the waste, by how long their order keeps the foundations waiting. No
# verdict rests on this.

from libc.string cimport memcpy, memset

from ..core.bits cimport FACE, RANKS, bit, lowest_bit, mix_bits, runs_to_play_back, u64, u8
from ..core.position cimport State, in_ordered_stock, top
from ..core.rules cimport Rules

cdef enum:
    CACHED_STOCKS = 16


cdef struct Timing:
    int lead
    int lead_late
    int trail
    int trail_late
    int pile
    int pile_late
    int runs
    int most_runs
    int over_four
    int over_six
    int over_eight
    int promise
    int horizon


cdef struct StockScore:  # what follows from the order of the stock and the waste
    u64 tag
    int cost
    int cost_of_top[64]  # This is the cost of having each card on top of a tableau pile.
    # Each card could go home after this many cards have come from the stock and the waste.
    u8 due[64]


cdef inline u64 tag_of(const State* state, int pile) noexcept nogil:
    """Return a hash of one pile. Its top card's key usually is one already."""
    cdef int place, size = state.size[pile]
    cdef u64 word, tag = mix_bits(pile + 1)
    if not (state.rules.shifting or in_ordered_stock(state.rules, pile)):
        return state.keys[pile][size].low
    for place in range(size // 8):
        memcpy(&word, &state.cards[pile][1 + 8 * place], 8)
        tag = mix_bits(tag + word)
    word = 1
    for place in range(size - size % 8, size):
        word = word << 8 | state.cards[pile][1 + place]
    return mix_bits(tag + word)


cdef inline int cost_of_waste(const State* state, const Timing* timing) noexcept nogil:
    """Weigh the piles needed for the cards that wait for the waste, at each of its heights."""
    cdef const u8* cards = state.cards[state.rules.waste]
    cdef u64 card, once = 0, twice = 0
    cdef int place, runs = 0, most = 0, cost = 0
    for place in range(1, state.size[state.rules.waste] + 1):
        card = bit((cards[place] & 48) + ((cards[place] & 15) + RANKS - state.base) % RANKS)
        twice |= once & card
        once |= card
        runs = runs_to_play_back(once, twice)
        most = max(most, runs)
        cost += timing.runs * runs + timing.over_four * max(runs - 4, 0)
        cost += timing.over_six * max(runs - 6, 0) + timing.over_eight * max(runs - 8, 0)
    return 16 * (cost + timing.most_runs * most)


cdef inline void score_stock(
    const State* state, const Timing* timing, StockScore* score
) noexcept nogil:
    """Fill in a score. Time runs through the stock, and then through the waste from its top."""
    cdef const Rules* rules = state.rules
    cdef int stock = state.size[rules.stock], waste = state.size[rules.waste]
    cdef int time, card, suit, lead, trail, height, due, cost = 0
    cdef u8 first[64]
    cdef u8 last[64]
    cdef u64 bearers
    memset(first, 0, 64)
    memset(last, 0, 64)
    memset(score.cost_of_top, 0, sizeof(score.cost_of_top))
    for time in range(1, stock + 1):
        card = state.cards[rules.stock][stock + 1 - time] & FACE
        first[card] = last[card]
        last[card] = time
    for time in range(1, waste + 1):
        card = state.cards[rules.waste][waste + 1 - time] & FACE
        first[card] = last[card]
        last[card] = stock + time
    for time in range(min(stock, timing.horizon), 0, -1):
        card = state.cards[rules.stock][stock + 1 - time] & FACE
        bearers = rules.bearers[card]
        while bearers:
            score.cost_of_top[lowest_bit(bearers)] = (
                score.cost_of_top[card] - timing.promise * (timing.horizon - time)
            )
            bearers &= bearers - 1
    memset(score.due, 0, 64)
    for suit in range(4):
        lead = trail = state.size[suit]
        if rules.homes > 4:
            lead = max(lead, <int>state.size[suit + 4])
            trail = min(trail, <int>state.size[suit + 4])
        due = 0
        for height in range(trail, RANKS):
            card = 16 * suit + (state.base + height) % RANKS
            due = max(due, <int>last[card])
            score.due[card] = due
            cost += timing.trail * min(due, stock) + timing.trail_late * max(due - stock, 0)
        due = 0
        for height in range(lead, RANKS if rules.homes > 4 else 0):
            card = 16 * suit + (state.base + height) % RANKS
            due = max(due, <int>first[card])
            score.due[card] = due
            cost += timing.lead * min(due, stock) + timing.lead_late * max(due - stock, 0)
    score.cost = cost + cost_of_waste(state, timing)


cdef inline int evaluate_stock(
    const State* state, const Timing* timing, StockScore* known, u64 heights
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, due, stock = state.size[rules.stock]
    cdef u64 tag = mix_bits(tag_of(state, rules.waste) + heights + <u64>stock)
    if state.passes:
        tag ^= tag_of(state, rules.stock)
    cdef StockScore* score = known + tag % CACHED_STOCKS
    if score.tag != tag:
        score.tag = tag
        score_stock(state, timing, score)
    cdef int cost = score.cost
    for pile in range(rules.first_tableau, rules.end_tableau):
        if state.size[pile]:
            due = max(score.due[state.cards[pile][1]], score.due[top(state, pile)])
            cost += timing.pile * min(due, stock) + timing.pile_late * max(due - stock, 0)
            cost += score.cost_of_top[top(state, pile)]
    return cost // 16
