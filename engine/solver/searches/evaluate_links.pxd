# Evaluates a pile in a game of full suits, by how each card lies on the one beneath it. No verdict
# rests on this.

from ..core.bits cimport bit, u32, u64, u8
from ..core.position cimport State
from ..core.rules cimport Rules, next_in_suit
from ..tables.constants cimport NO_CARD


cdef struct LinkWeights:
    int off_suit
    int falling
    int rising
    int king
    int run
    int burden
    int deep
    int knots
    int tidy
    int top
    int over_bearer


cdef inline int evaluate_links(
    const State* state, int pile, const LinkWeights* weights, u32* shape
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u8* cards = state.cards[pile]
    cdef int size = state.size[pile], hidden = state.hidden[pile]
    cdef int place, card, lower, bearer, run = 1, breaks = 0, loose = 0, cost = 0
    cdef u64 beneath = 0, knots = 0
    for place in range(2, size + 1):
        card, lower = cards[place], cards[place - 1]
        bearer = next_in_suit(rules, card) if card & 15 != rules.last_rank else NO_CARD
        beneath |= bit(lower)
        if lower == bearer:
            run += 1
            continue
        cost -= weights.run * run * run
        run = 1
        breaks += place > hidden + 1
        if lower & 15 == bearer & 15 and rules.bearers[card] >> lower & 1:
            cost += weights.off_suit
            continue
        cost += weights.falling if card & 15 < lower & 15 else weights.rising
        cost += weights.king * (bearer == NO_CARD)
        cost += weights.over_bearer * <int>(beneath >> bearer & 1)
        loose += 1
        knots += rules.stock_keys[card].low * <u64>(2 * lower + 1) << 8 | 1
    shape[0] = <u32>knots
    cost += weights.deep * hidden * hidden + weights.knots * loose * loose
    cost += weights.burden * breaks * (hidden > 0) + weights.top * (cards[size] & 15)
    return cost - weights.run * run * run - weights.tidy * (not loose and not hidden)
