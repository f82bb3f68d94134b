# The evaluation gives a position a cost, which is lower when it looks nearer to a win, and a stage
# of the game. `weights.py` explains each weight. No verdict rests on this.

from libc.string cimport memset

from ..core.bits cimport FACE, RANKS, bit, lowest_bit, u32, u64, u8
from ..core.memory cimport Arena, MemoryBudget, allocate
from ..core.needs cimport CACHED_NEEDS, Needs, needs_of
from ..core.position cimport Move, State, cards_in_suit, in_ordered_stock, in_tableau
from ..core.rules cimport DRAW, Rules, tableau_build
from ..tables.constants cimport (
    COLLECT_SUITS, MOST_CARDS, MOST_PILES, NO_CARD, WIN_ONE_PILE, WIN_ROWS,
)
from .evaluate_arrangement cimport LineWeights, RowWeights, evaluate_line, evaluate_rows
from .evaluate_links cimport LinkWeights, evaluate_links
from .evaluate_stock cimport CACHED_STOCKS, StockScore, Timing, evaluate_stock, tag_of

cdef enum:
    CACHED_PILES = 1024
    PASSES = 8
    STAGES_A_PASS = 2 * MOST_CARDS + 2
    STAGES = PASSES * STAGES_A_PASS


cdef struct PileWeights:
    int card
    int wait
    int loose
    int cover
    int loose_cover
    int gap
    int clash
    int loose_clash
    int lock
    int spare
    int pair
    int span
    int steep
    int bury
    int foot
    int tall


cdef struct Tactics:
    PileWeights tableau
    PileWeights last_pass
    PileWeights waste
    PileWeights reserve
    LinkWeights links
    LinkWeights last_links
    Timing timing
    RowWeights rows
    LineWeights line
    int home
    int uneven
    int variety
    int unstarted
    int hidden
    int space
    int first_space
    int dig
    int length
    int crowd
    int grain
    bint by_loose
    bint by_homes
    bint by_reserve
    int greed
    int width
    int growth


cdef struct PileScore:  # This is the evaluation of one pile under one `Needs`.
    u64 tag
    int cost
    u32 shape  # a hash of its loose cards, whose lowest byte is their number
    u64 wanted  # its cards that could go home


cdef struct Evaluator:  # caches, as most moves leave most piles as they were
    Needs needs[CACHED_NEEDS]
    PileScore pile_scores[CACHED_PILES]
    StockScore stock_scores[CACHED_STOCKS]


cdef struct Evaluation:  # a position's cost and shape, and each pile's part in them
    int cost
    u64 shape
    int spaces
    const Needs* needs
    u64 heights
    int costs[MOST_PILES]
    u64 shapes[MOST_PILES]


cdef inline Evaluator* new_evaluator(MemoryBudget* budget, Arena* arena) noexcept nogil:
    cdef Evaluator* evaluator = <Evaluator*>allocate(budget, arena, sizeof(Evaluator))
    cdef int at
    if evaluator:
        for at in range(CACHED_NEEDS):
            evaluator.needs[at].heights = 0
        for at in range(CACHED_STOCKS):
            evaluator.stock_scores[at].tag = 0
        memset(evaluator.pile_scores, 0, sizeof(evaluator.pile_scores))
    return evaluator


cdef inline void evaluate_pile(
    const State* state, int pile, const PileWeights* weights, const Needs* needs, PileScore* score
) noexcept nogil:
    cdef const u8* cards = state.cards[pile]
    cdef const u64* takes = tableau_build(state.rules)
    cdef int size = state.size[pile], least = RANKS, lower = NO_CARD
    cdef int place, card, wait, loose, cover, deepest, soonest
    cdef int cost = (weights.card + weights.tall * size) * size
    cdef u64 beneath = 0, twice = 0, shape = 0, earlier
    cdef u8 lies[64]  # the lowest place of each card beneath
    for place in range(1, size + 1):
        card = cards[place] & FACE
        wait = needs.wait[card]
        loose = place > 1 and not takes[lower] >> card & 1
        if pile == state.rules.waste:  # it is built upside down, as its top comes out first
            loose = place > 1 and not takes[card] >> lower & 1
        cover = wait > least
        least = min(least, wait)
        cost += (
            weights.wait * wait
            + weights.loose * loose
            + weights.cover * cover
            + weights.loose_cover * (loose & cover)
            + weights.gap * (wait - least)
            + weights.bury * (size - place) * max(4 - wait, 0)
        )
        earlier = beneath & needs.before[card]
        if earlier:
            cost += (
                weights.clash
                + weights.loose_clash * loose
                + weights.lock * ((beneath & needs.surely[card]) != 0)
                + weights.spare * <int>(beneath >> card & 1)
                + weights.pair * ((twice & earlier) != 0)
            )
            deepest, soonest = place, wait
            while earlier and weights.span | weights.steep:
                deepest = min(deepest, <int>lies[lowest_bit(earlier)])
                soonest = min(soonest, <int>needs.wait[lowest_bit(earlier)])
                earlier &= earlier - 1
            cost += weights.span * (place - deepest) + weights.steep * (wait - soonest)
        if not beneath >> card & 1:
            lies[card] = place
        twice |= beneath & bit(card)
        beneath |= bit(card)
        shape += <u64>loose * (state.rules.stock_keys[card].low * <u64>(2 * lower + 1) << 8 | 1)
        lower = card
    score.cost = cost + weights.foot * needs.wait[cards[1] & FACE]
    score.shape = <u32>shape
    score.wanted = beneath & needs.next


cdef inline bint is_last_pass(const State* state) noexcept nogil:
    return not (state.size[state.rules.stock] if state.rules.by_stock else state.redeals)


cdef inline const PileWeights* weights_for(
    const State* state, int pile, const Tactics* tactics, bint is_last
) noexcept nogil:
    """Return a pile's weights, or NULL if its cards are not weighed one by one."""
    cdef const Rules* rules = state.rules
    if in_tableau(rules, pile):
        return &tactics.last_pass if is_last else &tactics.tableau
    if pile == rules.waste:
        return NULL if rules.lazy else &tactics.waste
    if pile == rules.stock or pile == rules.actions[DRAW].pile:
        return NULL
    return &tactics.reserve


cdef inline const PileScore* score_of(
    const State* state, int pile, const Tactics* tactics, const PileWeights* weights,
    Evaluator* evaluator, const Needs* needs, bint is_last,
) noexcept nogil:
    """Return the score of a pile that has cards."""
    cdef u64 tag = tag_of(state, pile) ^ needs.heights ^ is_last
    cdef PileScore* score = &evaluator.pile_scores[tag % CACHED_PILES]
    if score.tag != tag:
        score.tag = tag
        find_score(state, pile, tactics, weights, needs, is_last, score)
    return score


cdef inline void find_score(
    const State* state, int pile, const Tactics* tactics, const PileWeights* weights,
    const Needs* needs, bint is_last, PileScore* score,
) noexcept nogil:
    cdef int above, card, size = state.size[pile]
    if state.rules.collect == COLLECT_SUITS and in_tableau(state.rules, pile):
        score.wanted = 0
        score.cost = evaluate_links(
            state, pile, &tactics.last_links if is_last else &tactics.links, &score.shape
        )
        return
    evaluate_pile(state, pile, weights, needs, score)
    # No twin in another pile can change `dig`, so it is added here.
    if state.rules.homes <= 4 or not tactics.dig:
        for above in range(size if score.wanted else 0):
            card = state.cards[pile][size - above] & FACE
            score.cost += tactics.dig * above * <int>(score.wanted >> card & 1)
        score.wanted = 0


cdef inline u64 shape_of(
    const State* state, int pile, const Tactics* tactics, const PileScore* score
) noexcept nogil:
    if pile == state.rules.waste:
        return 0
    if tactics.by_reserve and not in_tableau(state.rules, pile):
        return score.shape + (state.keys[pile][state.size[pile]].low << 8)
    return score.shape


cdef inline bint is_space(const State* state, int pile) noexcept nogil:
    """Whether a pile is empty, or holds only the card that every pile starts with."""
    return state.size[pile] == (state.rules.actions[DRAW].starters != 0)


cdef inline int spaces_bonus(const Tactics* tactics, int spaces) noexcept nogil:
    return tactics.space * spaces + tactics.first_space * (spaces > 0)


cdef inline bint is_timed(const Rules* rules, const Tactics* tactics) noexcept nogil:
    """Whether the evaluation includes the weights of `Timing`."""
    cdef bint has_waste = rules.stock >= 0 and rules.waste >= 0
    return tactics.timing.horizon and has_waste and rules.homes and not rules.lazy


cdef inline int evaluate(
    const State* state, const Tactics* tactics, Evaluator* evaluator, Evaluation* parts
) noexcept nogil:
    if state.rules.win == WIN_ROWS:
        return evaluate_rows(state, &tactics.rows, &parts.shape)
    if state.rules.win == WIN_ONE_PILE:
        return evaluate_line(state, &tactics.line, &parts.shape)
    return evaluate_piles(state, tactics, evaluator, parts)


cdef inline int evaluate_piles(
    const State* state, const Tactics* tactics, Evaluator* evaluator, Evaluation* parts
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const Needs* needs = needs_of(state, evaluator.needs)
    cdef const PileWeights* weights
    cdef const PileScore* score
    cdef bint is_last = is_last_pass(state)
    cdef u64 wanted, found = 0, shape = needs.heights << 8 if tactics.by_homes else 0
    cdef u8 depth[64]  # for each card in `found`, the fewest that lie on it
    cdef int pile, size, card, above, spaces = 0
    cdef int cost = tactics.uneven * needs.uneven - tactics.home * state.home
    cost += tactics.unstarted * needs.unstarted - tactics.variety * needs.variety
    for pile in range(rules.homes, rules.pile_count):
        size = state.size[pile]
        parts.costs[pile], parts.shapes[pile] = 0, 0
        if in_tableau(rules, pile):
            spaces += is_space(state, pile)
            cost += tactics.hidden * state.hidden[pile]
        elif rules.lazy and in_ordered_stock(rules, pile):
            cost += tactics.waste.card * size
            shape += <u64>size
        weights = weights_for(state, pile, tactics, is_last) if size else NULL
        if not weights:
            continue
        score = score_of(state, pile, tactics, weights, evaluator, needs, is_last)
        parts.costs[pile], parts.shapes[pile] = score.cost, shape_of(state, pile, tactics, score)
        cost += score.cost
        shape += parts.shapes[pile]
        wanted = score.wanted
        for above in range(size if wanted else 0):
            card = state.cards[pile][size - above] & FACE
            if wanted >> card & 1:
                depth[card] = min(depth[card], above) if found >> card & 1 else above
                found |= bit(card)
                wanted &= ~bit(card)
                if not wanted:
                    break
    if is_timed(rules, tactics):
        cost += evaluate_stock(state, &tactics.timing, evaluator.stock_scores, needs.heights)
    while found:
        cost += tactics.dig * depth[lowest_bit(found)]
        found &= found - 1
    parts.cost, parts.shape, parts.spaces = cost - spaces_bonus(tactics, spaces), shape, spaces
    parts.needs, parts.heights = needs, needs.heights
    return parts.cost


cdef inline bint is_sum_of_piles(const Rules* rules, const Tactics* tactics) noexcept nogil:
    """Whether no pile's cost depends on another's cards, but for the foundations'."""
    if rules.win == WIN_ROWS or rules.win == WIN_ONE_PILE:
        return False
    return (rules.homes <= 4 or not tactics.dig) and not is_timed(rules, tactics)


cdef inline int evaluate_change(
    const State* state, const Tactics* tactics, Evaluator* evaluator, Evaluation* before, Move move,
    u64* shape,
) noexcept nogil:
    """Evaluate the two piles that a local move has changed. It needs `is_sum_of_piles`."""
    cdef const PileWeights* weights
    cdef const PileScore* score
    cdef bint is_last = is_last_pass(state)
    cdef int side, pile, was, spaces = before.spaces
    cdef int cost = before.cost + spaces_bonus(tactics, spaces)
    if before.needs.heights != before.heights:  # another has taken its place in the cache
        before.needs = needs_of(state, evaluator.needs)
    shape[0] = before.shape
    for side in range(2):
        pile = move.target if side else move.source
        was = state.size[pile] + (-move.count if side else move.count)
        if in_tableau(state.rules, pile):
            spaces += is_space(state, pile) - (was == (state.rules.actions[DRAW].starters != 0))
        cost -= before.costs[pile]
        shape[0] -= before.shapes[pile]
        weights = weights_for(state, pile, tactics, is_last) if state.size[pile] else NULL
        if weights:
            score = score_of(state, pile, tactics, weights, evaluator, before.needs, is_last)
            cost += score.cost
            shape[0] += shape_of(state, pile, tactics, score)
    return cost - spaces_bonus(tactics, spaces)


cdef inline int spread_for_row(const State* state, u64 shape) noexcept nogil:
    """Count the occupied piles after the first, if runs must be split before a row can be dealt.

    The weights are against every such move, so each needs a stage of its own.
    """
    cdef const Rules* rules = state.rules
    cdef int pile, cards = 0, occupied = 0, piles = rules.end_tableau - rules.first_tableau
    if rules.collect != COLLECT_SUITS or <int>(shape % 256) >= piles:
        return 0
    if not rules.actions[DRAW].occupied >> rules.first_tableau & 1:
        return 0
    for pile in range(rules.first_tableau, rules.end_tableau):
        cards += state.size[pile]
        occupied += state.size[pile] > 0
    if occupied + <int>(shape % 256) > piles or cards - cards_in_suit(state) > piles:
        return 0
    return max(occupied - 1, 0)


cdef inline int stage_of(const State* state, const Tactics* tactics, u64 shape) noexcept nogil:
    """Return how far the game has come. A position competes only with those of its own stage."""
    cdef const Rules* rules = state.rules
    cdef int passes = 0 if rules.lazy and state.redeals < 0 else min(state.passes, PASSES - 1)
    cdef int left = state.size[rules.stock] if rules.stock >= 0 and not rules.lazy else 0
    if left and (rules.actions[DRAW].effect or rules.sources >> rules.stock & 1):
        return passes * STAGES_A_PASS + MOST_CARDS - left + spread_for_row(state, shape)
    cdef int done = MOST_CARDS - <int>(shape % 256) if tactics.by_loose else state.home
    return passes * STAGES_A_PASS + MOST_CARDS + max(done, 0) // tactics.grain
