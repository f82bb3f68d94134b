# Evaluates a view by playing on from it for a few turns, and a move that shows a card by doing so
# in worlds that are sampled from the view.

from libc.string cimport memcmp, memcpy, memset

from ..solver.core.bits cimport FACE, TWIN, bit, mix_bits, u64, u8
from ..solver.core.effort cimport EXHAUSTED, GOING, WON, Result
from ..solver.core.position cimport (
    PACKED, Move, State, in_ordered_stock, lay_out, pack, recompute, unpack,
)
from ..solver.schedule.endings cimport Endings
from ..solver.tables.constants cimport MOST_CARDS
from .lookahead cimport Lookahead, PlanLimits, is_unknown, rules_for, value_state
from .playout cimport Playout, make_seen, play_out


cdef struct Evaluated:  # `Evaluation` in `limits.py` explains these
    Result result
    int value
    int unseen
    int stock


cdef struct Unseen:  # the unknown places of a view, and the cards that lie in them
    int count
    u8 piles[MOST_CARDS]
    u8 places[MOST_CARDS]
    u8 cards[MOST_CARDS]  # These are sorted by rank, and then by suit.
    u8 order[MOST_CARDS]  # This is a shuffle of the numbers below `count`.
    u64 seen_in_stock  # These cards lie in an ordered stock, where their twins need a mark.


cdef inline int rank_first(int card) noexcept nogil:
    return (card & 15) << 2 | card >> 4


cdef inline void find_unseen(const State* view, const State* world, Unseen* unseen) noexcept nogil:
    cdef int pile, place, at, card
    unseen.count = unseen.seen_in_stock = 0
    for pile in range(view.rules.pile_count):
        for place in range(1, view.size[pile] + 1):
            if is_unknown(view, pile, place):
                at, card = unseen.count, world.cards[pile][place] & FACE
                unseen.piles[at], unseen.places[at], unseen.order[at] = pile, place, at
                while at and rank_first(unseen.cards[at - 1]) > rank_first(card):
                    unseen.cards[at] = unseen.cards[at - 1]
                    at -= 1
                unseen.cards[at] = card
                unseen.count += 1
            elif in_ordered_stock(view.rules, pile):
                unseen.seen_in_stock |= bit(view.cards[pile][place] & FACE)


cdef inline void shuffle(Unseen* unseen, u64 seed) noexcept nogil:
    cdef int at, other
    for at in range(1, unseen.count):
        other = mix_bits(mix_bits(seed) + at) % (at + 1)
        unseen.order[at], unseen.order[other] = unseen.order[other], unseen.order[at]


cdef inline void deal_unseen(const Unseen* unseen, State* world, int shift) noexcept nogil:
    """Fill the unknown places with the shuffled cards, each replaced by the one `shift` after it.

    Every shift gives a uniformly random world. Over evenly spaced shifts, each place gets cards
    from evenly across the ranks, and over all shifts it gets every card once.
    """
    cdef int at, card
    cdef u64 met = unseen.seen_in_stock
    for at in range(unseen.count):
        card = unseen.cards[(unseen.order[at] + shift) % unseen.count]
        if in_ordered_stock(world.rules, unseen.piles[at]):
            card |= TWIN * (met >> card & 1)
            met |= bit(card & FACE)
        world.cards[unseen.piles[at]][unseen.places[at]] = card
    recompute(world)


cdef inline Evaluated evaluate(Playout* playout, Endings endings, PlanLimits limits) noexcept nogil:
    """Play the world on for the turns that the limits allow, and value where it stops."""
    cdef Lookahead* search = playout.search
    cdef Result result = play_out(playout, endings, limits)
    cdef u8 root[PACKED]
    cdef Unseen unseen
    if result == WON or result == EXHAUSTED:
        return Evaluated(result, 0, 0, 0)
    find_unseen(playout.view, playout.world, &unseen)
    cdef int pile = playout.view.rules.stock
    cdef int stock = playout.view.size[pile] if pile >= 0 else 0
    if result == GOING:
        return Evaluated(result, search.leaf.value, unseen.count, stock)
    pack(playout.view, root)
    search.state.rules = rules_for(search.player, search.state, root)
    unpack(search.state, root)
    return Evaluated(result, value_state(search, 0), unseen.count, stock)


cdef inline int evaluate_move(
    Playout* playout, Endings endings, PlanLimits limits, Move move, int most, u64 seed,
    Evaluated* found,
) noexcept nogil:
    """Evaluate the move in at most so many worlds, and return how many there were.

    The playout's world serves only to tell which cards are unseen.
    """
    cdef u8 root[PACKED]
    cdef u8 shown[PACKED]
    cdef u8 last_shown[PACKED]
    cdef Unseen unseen
    cdef int number, count
    pack(playout.view, root)
    find_unseen(playout.view, playout.world, &unseen)
    shuffle(&unseen, seed)
    count = min(most, unseen.count)
    memset(shown, 0, PACKED)
    for number in range(count):
        unpack(playout.view, root)
        lay_out(playout.world, root)
        deal_unseen(&unseen, playout.world, number * unseen.count // count)
        make_seen(playout.search.player, playout.view, playout.world, move)
        pack(playout.view, shown)
        # One turn depends on the view alone, so twins need only one search.
        if number and limits.turns == 1 and not memcmp(shown, last_shown, PACKED):
            found[number] = found[number - 1]
        else:
            found[number] = evaluate(playout, endings, limits)
            memcpy(last_shown, shown, PACKED)
    return count
