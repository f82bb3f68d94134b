# Whether a move is legal. These are the referee's rulings, read from the tables.

from ..tables.constants cimport (
    EFFECT_CLOSE_UP, EFFECT_NONE, RUNS_BY_SPACE, RUNS_NO, RUNS_WHOLE, START_AFTER_LEFT,
    START_BASE_RANK, START_BELOW_BASE, START_FIXED,
)
from .bits cimport ACES, FACE, bit, lowest_bit, u64, u8
from .position cimport State, follows, top
from .rules cimport REDEAL, KernelAction, KernelPile, KernelRoute, Rules, next_in_suit, route_of


cdef inline u64 accepts(const State* state, int pile) noexcept nogil:
    """Return the cards that a pile takes now, whatever their source."""
    cdef const KernelPile* kind = &state.rules.piles[pile]
    cdef int size = state.size[pile]
    if size >= kind.capacity:
        return 0
    if size or kind.start == START_FIXED:
        return state.rules.takes[kind.takes][state.cards[pile][size] & FACE]
    if kind.start == START_BASE_RANK:
        return (ACES << state.base) & kind.suits
    if kind.start == START_BELOW_BASE:
        return ACES << state.rules.previous_rank[state.base]
    if not state.size[kind.mate]:
        return 0
    if kind.start == START_AFTER_LEFT:
        return state.rules.takes[kind.takes][top(state, kind.mate)]
    return (ACES << state.rules.next_rank[state.cards[kind.mate][1] & 15]) & kind.suits


cdef inline int homes_taking(const State* state, int card) noexcept nogil:
    cdef int pile, count = 0
    for pile in range(state.rules.homes):
        count += accepts(state, pile) >> (card & FACE) & 1
    return count


cdef inline bint all_are(const State* state, u64 piles, bint occupied) noexcept nogil:
    """Whether the piles are all occupied or, if `occupied` is false, all empty."""
    while piles:
        if (state.size[lowest_bit(piles)] > 0) != occupied:
            return False
        piles &= piles - 1
    return True


cdef inline bint other_cards_allow(
    const State* state, const KernelRoute* route, int source, int target, int count
) noexcept nogil:
    """Whether a move meets those of its route's conditions that few games have."""
    cdef int place, card = state.cards[source][state.size[source] + 1 - count] & FACE
    cdef u64 tops = 0, held = 0, piles = route.outranked & ~bit(source)
    while piles:
        tops |= bit(top(state, lowest_bit(piles)))
        piles &= piles - 1
    for place in range(state.size[route.previous] if route.previous >= 0 else 0):
        held |= bit(state.cards[route.previous][place + 1] & 15)
    return (
        not route.not_on >> top(state, target) & 1
        and (not route.one_or_all or count == 1 or count == state.size[source])
        and (not route.outranked or (tops & state.rules.higher[card]) != 0)
        and (route.previous < 0 or held >> (card & 15) & 1)
    )


cdef inline bint route_is_open(
    const State* state, const KernelRoute* route, int source, int target, int count
) noexcept nogil:
    cdef int size = state.size[target]
    cdef int card = state.cards[source][state.size[source] + 1 - count] & FACE
    return (
        route.target_least <= size <= route.target_most
        and route.cards >> card & 1
        and all_are(state, route.emptied, False)
        and all_are(state, route.occupied, True)
        and (size or all_are(state, route.started, True))
        and (not route.keeps_first or state.size[source] > count)
        and (not route.fits_both or homes_taking(state, card) > 1)
        and (not route.looks_further or other_cards_allow(state, route, source, target, count))
        and (
            not route.full_suit
            or (count == state.rules.piles[target].capacity and has_full_suit(state, source, count))
        )
    )


cdef inline bint is_covered(const State* state, int pile) noexcept nogil:
    return not all_are(state, state.rules.piles[pile].covers, False)


cdef inline bint passes(const State* state, int source, int target, int count) noexcept nogil:
    """Whether the source is uncovered, and a move of `count` cards meets its route's conditions."""
    cdef const KernelRoute* route = route_of(state.rules, source, target)
    if is_covered(state, source):
        return False
    return not route.guarded or route_is_open(state, route, source, target, count)


cdef inline bint may_pair_with_cover(const State* state, int source, int target) noexcept nogil:
    """Whether two cards pair, where each is free once the other has gone."""
    cdef const Rules* rules = state.rules
    cdef const KernelRoute* route = route_of(rules, source, target)
    cdef u64 covers = rules.piles[source].covers | rules.piles[target].covers
    return (
        rules.partners[top(state, source)] >> top(state, target) & 1
        and route.pairs
        and all_are(state, covers & ~(bit(source) | bit(target)), False)
        and (not route.guarded or route_is_open(state, route, source, target, 1))
    )


cdef inline bint run_may_go(const State* state, int source, int target, int count) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int pile, room = 1, runs = route_of(rules, source, target).runs
    cdef u64 cells = rules.cells
    if runs == RUNS_NO or state.size[target] + count > rules.piles[target].capacity:
        return False
    if runs == RUNS_WHOLE:
        return True
    while cells:
        room += not state.size[lowest_bit(cells)]
        cells &= cells - 1
    for pile in range(rules.first_tableau, rules.end_tableau if runs == RUNS_BY_SPACE else 0):
        if room < count and pile != target and not state.size[pile]:
            room *= 2
    return count <= room


cdef inline int run_length(const State* state, int pile) noexcept nogil:
    cdef const u8* cards = state.cards[pile]
    cdef int place = state.size[pile]
    while place > state.hidden[pile] + 1 and follows(
        state.rules, pile, cards[place - 1], cards[place]
    ):
        place -= 1
    return state.size[pile] - place + 1


cdef inline bint uncovers(const State* state, int source) noexcept nogil:
    """Whether a foundation would take the card beneath a pile's top card."""
    cdef int size = state.size[source]
    return size > 1 and homes_taking(state, state.cards[source][size - 1])


cdef inline bint fits_loosely(const State* state, int source, int target) noexcept nogil:
    """Whether the top card fits the target by the wider rule for a move that uncovers a card."""
    cdef const Rules* rules = state.rules
    return (
        route_of(rules, source, target).uncovering
        and 0 < state.size[target] < rules.piles[target].capacity
        and rules.loosely[top(state, target)] >> top(state, source) & 1
    )


cdef inline int home_for(const State* state, int source) noexcept nogil:
    """Return a foundation that the top card of a pile may go to, or -1."""
    cdef int pile, card = top(state, source)
    for pile in range(state.rules.homes):
        if accepts(state, pile) >> card & 1 and state.rules.route[source][pile]:
            if passes(state, source, pile, 1):
                return pile
    return -1


cdef inline int stock_card(const State* state, int place) noexcept nogil:
    """Return the card that tops the waste when draws have left `place` cards in the waste."""
    cdef const Rules* rules = state.rules
    cdef int waste = state.size[rules.waste]
    if place <= waste:
        return state.cards[rules.waste][place]
    return state.cards[rules.stock][state.size[rules.stock] + waste + 1 - place]


cdef inline int cards_moved(const State* state, int card, int source, int target) noexcept nogil:
    """Return how many cards go with a move that is named by its card, or 0 if it is illegal."""
    cdef const Rules* rules = state.rules
    cdef int count = 1, size = state.size[source], longest
    if not (size and rules.route[source][target]):
        return 0
    if route_of(rules, source, target).pairs and rules.with_cover:
        return top(state, source) == card and may_pair_with_cover(state, source, target)
    if route_of(rules, source, target).pairs:
        return (
            top(state, source) == card
            and rules.partners[card] >> top(state, target) & 1
            and not is_covered(state, target)
            and passes(state, source, target, 1)
        )
    if top(state, source) != card:
        longest = run_length(state, source) if rules.run_sources >> source & 1 else 1
        while count <= longest and state.cards[source][size + 1 - count] != card:
            count += 1
        if count > longest or not run_may_go(state, source, target, count):
            return 0
    if not accepts(state, target) >> card & 1:
        if not (count == 1 and fits_loosely(state, source, target) and uncovers(state, source)):
            return 0
    if not passes(state, source, target, count):
        return 0
    return size if route_of(rules, source, target).whole_pile else count


cdef inline bint has_full_suit(const State* state, int pile, int length) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u8* cards = state.cards[pile]
    cdef int place = state.size[pile], foot = place - length + 1
    if place < length or foot <= state.hidden[pile] or cards[foot] & 15 != rules.last_rank:
        return False
    while place > foot and cards[place - 1] == next_in_suit(rules, cards[place]):
        place -= 1
    return place == foot


cdef inline bint can_close(const State* state) noexcept nogil:
    """Whether the tableau has a space before a pile, or one that the stock can fill."""
    cdef const Rules* rules = state.rules
    cdef int pile
    cdef bint has_space = False
    for pile in range(rules.first_tableau, rules.end_tableau):
        if has_space and state.size[pile]:
            return True
        has_space |= not state.size[pile]
    return has_space and rules.stock >= 0 and state.size[rules.stock] > 0


cdef inline bint may_act(const State* state, int kind) noexcept nogil:
    """Whether an action is legal in a game not yet over, leaving aside the need to be stuck."""
    cdef const Rules* rules = state.rules
    cdef const KernelAction* action = &rules.actions[kind]
    cdef int pile, place
    cdef u64 held = 0
    if action.effect == EFFECT_NONE or (kind == REDEAL and state.redeals == 0):
        return False
    if not (all_are(state, action.emptied, False) and all_are(state, action.occupied, True)):
        return False
    if action.effect == EFFECT_CLOSE_UP and not can_close(state):
        return False
    if not action.only | action.not_only:
        return True
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(state.size[pile]):
            held |= bit(state.cards[pile][place + 1])
    if action.only and held & ~action.only:
        return False
    return not action.not_only or (held & ~action.not_only) != 0
