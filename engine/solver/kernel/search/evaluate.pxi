# Evaluation: a position's cost, lower when it looks nearer to a win, and its stage of the game.
# Needs `legality`, `evaluate_stock`, `evaluate_links`, and the game's `Tactics`.
# No verdict rests on this.

cdef enum:
    CACHED_NEEDS = 32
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
    int haste
    int head_start
    int finding
    int proving


cdef struct Needs:  # what follows from the foundations alone
    u64 heights  # a hash of theirs
    u64 next  # the cards that they take now
    int uneven
    int variety
    int unstarted
    u8 wait[64]  # how many cards must go home before this one can
    u64 before[64]  # the cards that some foundation takes before this one
    u64 surely[64]  # those of them that this one cannot go home without


cdef void find_needs(const State* state, Needs* needs) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 cards, ahead, rest, once = 0, twice = 0
    cdef int pile, card, wait, size
    memset(needs.wait, RANKS, 64)
    memset(needs.before, 0, sizeof(needs.before))
    memset(needs.surely, 0, sizeof(needs.surely))
    needs.next = 0
    needs.unstarted = 0
    needs.uneven = -state.home * state.home // max(rules.homes, 1)
    for pile in range(rules.homes):
        size = state.size[pile]
        needs.uneven += size * size
        needs.unstarted += not size
        cards = accepts(state, pile)
        needs.next |= cards
        ahead = 0
        for wait in range(min(rules.piles[pile].capacity - size, <int>RANKS) if cards else 0):
            rest = cards & SUIT if rules.suitless else cards
            while rest:
                card = lowest_bit(rest)
                rest &= rest - 1
                needs.wait[card] = min(needs.wait[card], wait)
                needs.before[card] |= ahead
                needs.surely[card] = needs.surely[card] & ahead if once >> card & 1 else ahead
            twice |= once & cards
            once |= cards
            ahead |= cards
            if cards:
                cards = rules.takes[rules.piles[pile].takes][lowest_bit(cards)]
    needs.variety = 0
    for card in range(16 if rules.suitless else 64):
        needs.variety += needs.next >> card & 1
        needs.surely[card] &= ~twice
    for card in range(16, 64 if rules.suitless else 0):
        needs.wait[card] = needs.wait[card % 16]
        needs.before[card] = needs.before[card % 16]
        needs.surely[card] = needs.surely[card % 16]


cdef inline const Needs* needs_of(const State* state, Needs* known) noexcept nogil:
    cdef u64 heights = 1
    cdef int pile
    for pile in range(state.rules.homes):
        if state.rules.heights_tell:
            heights = heights << 4 | state.size[pile]
        else:
            heights = mix_bits(heights) + 256 * state.size[pile] + top(state, pile)
    pile = state.rules.piles[state.rules.homes - 1].mate if state.rules.homes else -1
    if pile >= 0:  # the last foundation's first rank may still change
        heights = heights << 4 | top(state, pile) & 15
    heights = mix_bits(heights)
    known += heights % CACHED_NEEDS
    if known.heights != heights:
        known.heights = heights
        find_needs(state, known)
    return known


cdef struct PileScore:  # of one pile, under one `Needs`
    u64 tag
    int cost
    u32 shape  # a hash of its loose cards, whose lowest byte is their number
    u64 wanted  # its cards that could go home


cdef struct Evaluator:  # caches, as most moves leave most piles as they were
    Needs needs[CACHED_NEEDS]
    PileScore pile_scores[CACHED_PILES]
    StockScore stock_scores[CACHED_STOCKS]


cdef Evaluator* new_evaluator(MemoryBudget* budget, Arena* arena) noexcept nogil:
    cdef Evaluator* evaluator = <Evaluator*>allocate(budget, arena, sizeof(Evaluator))
    cdef int at
    if evaluator:
        for at in range(CACHED_NEEDS):
            evaluator.needs[at].heights = 0
        for at in range(CACHED_STOCKS):
            evaluator.stock_scores[at].tag = 0
        memset(evaluator.pile_scores, 0, sizeof(evaluator.pile_scores))
    return evaluator


cdef void evaluate_pile(
    const State* state, int pile, const PileWeights* weights, const Needs* needs, PileScore* score
) noexcept nogil:
    cdef const u8* cards = state.cards[pile]
    cdef const u64* takes = state.rules.takes[state.rules.piles[state.rules.first_tableau].takes]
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
        shape += <u64>loose * (state.rules.talon_keys[card].low * <u64>(2 * lower + 1) << 8 | 1)
        lower = card
    score.cost = cost + weights.foot * needs.wait[cards[1] & FACE]
    score.shape = <u32>shape
    score.wanted = beneath & needs.next


cdef int evaluate(
    const State* state, const Tactics* tactics, Evaluator* evaluator, u64* shape
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const Needs* needs = needs_of(state, evaluator.needs)
    cdef const PileWeights* weights
    cdef bint is_last = not (state.size[rules.stock] if rules.by_stock else state.redeals)
    cdef const PileWeights* tableau = &tactics.last_pass if is_last else &tactics.tableau
    cdef PileScore* score
    cdef u64 tag, wanted, found = 0
    cdef u8 depth[64]  # for each card in `found`, the fewest that lie on it
    cdef int pile, size, card, above, spaces = 0
    cdef int cost = tactics.uneven * needs.uneven - tactics.home * state.home
    cost += tactics.unstarted * needs.unstarted - tactics.variety * needs.variety
    shape[0] = needs.heights << 8 if tactics.by_homes else 0
    for pile in range(rules.homes, rules.pile_count):
        size = state.size[pile]
        if rules.first_tableau <= pile < rules.end_tableau:
            spaces += size == (rules.actions[DRAW].starters != 0)  # a bare starter is a space
            cost += tactics.hidden * state.hidden[pile]
            weights = tableau
        elif rules.lazy and in_talon(rules, pile):
            cost += tactics.waste.card * size
            shape[0] += <u64>size
            continue
        elif pile == rules.stock or (pile == rules.actions[DRAW].pile and pile != rules.waste):
            continue
        else:
            weights = &tactics.waste if pile == rules.waste else &tactics.reserve
        if not size:
            continue
        tag = tag_of(state, pile) ^ needs.heights ^ is_last
        score = &evaluator.pile_scores[tag % CACHED_PILES]
        if score.tag != tag and rules.collect == COLLECT_SUITS and weights == tableau:
            score.tag, score.wanted = tag, 0
            score.cost = evaluate_links(
                state, pile, &tactics.last_links if is_last else &tactics.links, &score.shape
            )
        elif score.tag != tag:
            score.tag = tag
            evaluate_pile(state, pile, weights, needs, score)
            if rules.homes <= 4 or not tactics.dig:  # then no twin in another pile counts
                for above in range(size if score.wanted else 0):
                    card = state.cards[pile][size - above] & FACE
                    score.cost += tactics.dig * above * <int>(score.wanted >> card & 1)
                score.wanted = 0
        cost += score.cost
        if pile != rules.waste:
            shape[0] += score.shape
        if tactics.by_reserve and weights == &tactics.reserve:
            shape[0] += state.keys[pile][size].low << 8
        wanted = score.wanted
        for above in range(size if wanted else 0):
            card = state.cards[pile][size - above] & FACE
            if wanted >> card & 1:
                depth[card] = min(depth[card], above) if found >> card & 1 else above
                found |= bit(card)
                wanted &= ~bit(card)
                if not wanted:
                    break
    cdef bint has_waste = rules.stock >= 0 and rules.waste >= 0
    if tactics.timing.horizon and has_waste and rules.homes and not rules.lazy:
        cost += evaluate_stock(state, &tactics.timing, evaluator.stock_scores, needs.heights)
    while found:
        cost += tactics.dig * depth[lowest_bit(found)]
        found &= found - 1
    return cost - tactics.space * spaces - tactics.first_space * (spaces > 0)


cdef inline int stage_of(const State* state, const Tactics* tactics, u64 shape) noexcept nogil:
    """How far the game has come. A position competes only with those of its own stage."""
    cdef const Rules* rules = state.rules
    cdef int passes = 0 if rules.lazy and state.redeals < 0 else min(state.passes, PASSES - 1)
    if rules.actions[DRAW].effect and not rules.lazy and state.size[rules.stock]:
        return passes * STAGES_A_PASS + MOST_CARDS - state.size[rules.stock]
    cdef int done = MOST_CARDS - <int>(shape % 256) if tactics.by_loose else state.home
    return passes * STAGES_A_PASS + MOST_CARDS + max(done, 0) // tactics.grain
