# How hopeful a position looks, by the weights of the game's `Tactics`. No verdict rests on this.

cdef enum:
    OUTLOOKS = 32
    SURVEYS = 1024
    PASSES = 8
    STAGES_A_PASS = 2 * MOST_CARDS + 2
    STAGES = PASSES * STAGES_A_PASS


cdef struct Burden:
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
    Burden tableau
    Burden last_pass
    Burden waste
    Burden reserve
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


cdef struct Outlook:  # what follows from the foundations alone
    u64 heights  # a hash of theirs
    u64 next  # the cards that they take now
    int uneven
    int variety
    int unstarted
    u8 wait[64]  # how many cards must go home before this one can
    u64 before[64]  # the cards that some foundation takes before this one
    u64 surely[64]  # those of them that this one cannot go home without


cdef void look_out(const State* state, Outlook* outlook) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u64 cards, ahead, rest, once = 0, twice = 0
    cdef int pile, card, wait, size
    memset(outlook.wait, RANKS, 64)
    memset(outlook.before, 0, sizeof(outlook.before))
    memset(outlook.surely, 0, sizeof(outlook.surely))
    outlook.next = 0
    outlook.unstarted = 0
    outlook.uneven = -state.home * state.home // max(rules.homes, 1)
    for pile in range(rules.homes):
        size = state.size[pile]
        outlook.uneven += size * size
        outlook.unstarted += not size
        cards = accepts(state, pile)
        outlook.next |= cards
        ahead = 0
        for wait in range(rules.piles[pile].capacity - size if cards else 0):
            rest = cards & SUIT if rules.suitless else cards
            while rest:
                card = lowest_bit(rest)
                rest &= rest - 1
                outlook.wait[card] = min(outlook.wait[card], wait)
                outlook.before[card] |= ahead
                outlook.surely[card] = outlook.surely[card] & ahead if once >> card & 1 else ahead
            twice |= once & cards
            once |= cards
            ahead |= cards
            if cards:
                cards = rules.takes[rules.piles[pile].takes][lowest_bit(cards)]
    outlook.variety = 0
    for card in range(16 if rules.suitless else 64):
        outlook.variety += outlook.next >> card & 1
        outlook.surely[card] &= ~twice
    for card in range(16, 64 if rules.suitless else 0):
        outlook.wait[card] = outlook.wait[card % 16]
        outlook.before[card] = outlook.before[card % 16]
        outlook.surely[card] = outlook.surely[card % 16]


cdef inline const Outlook* outlook_of(const State* state, Outlook* known) noexcept nogil:
    cdef u64 heights = 1
    cdef int pile
    for pile in range(state.rules.homes):
        heights = heights << 4 | state.size[pile]
    pile = state.rules.piles[state.rules.homes - 1].mate if state.rules.homes else -1
    if pile >= 0:  # the last foundation's first rank may still change
        heights = heights << 4 | top(state, pile) & 15
    heights = stir(heights)
    known += heights % OUTLOOKS
    if known.heights != heights:
        known.heights = heights
        look_out(state, known)
    return known


cdef struct Survey:  # of one pile, under one outlook
    u64 tag
    int cost
    u32 shape  # a hash of its loose cards, whose lowest byte is their number
    u64 wanted  # its cards that could go home


cdef struct Judge:  # most moves leave most piles as they were, so what was worked out is kept
    Outlook outlooks[OUTLOOKS]
    Survey surveys[SURVEYS]
    Forecast forecasts[FORECASTS]


cdef void survey_pile(
    const State* state, int pile, const Burden* burden, const Outlook* outlook, Survey* survey
) noexcept nogil:
    cdef const u8* cards = state.cards[pile]
    cdef const u64* takes = state.rules.takes[state.rules.piles[state.rules.first_tableau].takes]
    cdef int size = state.size[pile], least = RANKS, lower = NONE
    cdef int place, card, wait, loose, cover, deepest, soonest
    cdef int cost = (burden.card + burden.tall * size) * size
    cdef u64 beneath = 0, twice = 0, shape = 0, earlier
    cdef u8 lies[64]  # the lowest place of each card beneath
    for place in range(1, size + 1):
        card = cards[place] & FACE
        wait = outlook.wait[card]
        loose = place > 1 and not takes[lower] >> card & 1
        if pile == state.rules.waste:  # it is built upside down, as its top comes out first
            loose = place > 1 and not takes[card] >> lower & 1
        cover = wait > least
        least = min(least, wait)
        cost += (
            burden.wait * wait
            + burden.loose * loose
            + burden.cover * cover
            + burden.loose_cover * (loose & cover)
            + burden.gap * (wait - least)
            + burden.bury * (size - place) * max(4 - wait, 0)
        )
        earlier = beneath & outlook.before[card]
        if earlier:
            cost += (
                burden.clash
                + burden.loose_clash * loose
                + burden.lock * ((beneath & outlook.surely[card]) != 0)
                + burden.spare * <int>(beneath >> card & 1)
                + burden.pair * ((twice & earlier) != 0)
            )
            deepest, soonest = place, wait
            while earlier and burden.span | burden.steep:
                deepest = min(deepest, <int>lies[lowest_bit(earlier)])
                soonest = min(soonest, <int>outlook.wait[lowest_bit(earlier)])
                earlier &= earlier - 1
            cost += burden.span * (place - deepest) + burden.steep * (wait - soonest)
        if not beneath >> card & 1:
            lies[card] = place
        twice |= beneath & bit(card)
        beneath |= bit(card)
        shape += <u64>loose * (state.rules.talon_keys[card].low * <u64>(2 * lower + 1) << 8 | 1)
        lower = card
    survey.cost = cost + burden.foot * outlook.wait[cards[1] & FACE]
    survey.shape = <u32>shape
    survey.wanted = beneath & outlook.next


cdef int cost_of(
    const State* state, const Tactics* tactics, Judge* judge, u64* shape
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const Outlook* outlook = outlook_of(state, judge.outlooks)
    cdef const Burden* burden
    cdef const Burden* tableau = &tactics.tableau if state.redeals else &tactics.last_pass
    cdef Survey* survey
    cdef u64 tag, wanted, found = 0
    cdef u8 depth[64]  # for each card in `found`, the fewest that lie on it
    cdef int pile, size, card, above, spaces = 0
    cdef int cost = tactics.uneven * outlook.uneven - tactics.home * state.home
    cost += tactics.unstarted * outlook.unstarted - tactics.variety * outlook.variety
    shape[0] = outlook.heights << 8 if tactics.by_homes else 0
    for pile in range(rules.homes, rules.pile_count):
        size = state.size[pile]
        if rules.first_tableau <= pile < rules.end_tableau:
            spaces += size == (rules.queens >= 0)  # there, a bare king is the space
            cost += tactics.hidden * state.hidden[pile]
            burden = tableau
        elif rules.lazy and in_talon(rules, pile):
            cost += tactics.waste.card * size
            shape[0] += <u64>size
            continue
        elif pile == rules.stock or pile == rules.queens:
            continue
        else:
            burden = &tactics.waste if pile == rules.waste else &tactics.reserve
        if not size:
            continue
        tag = tag_of(state, pile) ^ outlook.heights ^ (state.redeals == 0)
        survey = &judge.surveys[tag % SURVEYS]
        if survey.tag != tag:
            survey.tag = tag
            survey_pile(state, pile, burden, outlook, survey)
            if rules.homes <= 4 or not tactics.dig:  # then no other pile has a say in the digging
                for above in range(size if survey.wanted else 0):
                    card = state.cards[pile][size - above] & FACE
                    survey.cost += tactics.dig * above * <int>(survey.wanted >> card & 1)
                survey.wanted = 0
        cost += survey.cost
        if pile != rules.waste:
            shape[0] += survey.shape
        if tactics.by_reserve and burden == &tactics.reserve:
            shape[0] += state.keys[pile][size].low << 8
        wanted = survey.wanted
        for above in range(size if wanted else 0):
            card = state.cards[pile][size - above] & FACE
            if wanted >> card & 1:
                depth[card] = min(depth[card], above) if found >> card & 1 else above
                found |= bit(card)
                wanted &= ~bit(card)
                if not wanted:
                    break
    if tactics.timing.horizon and rules.waste >= 0 and rules.homes and not rules.lazy:
        cost += cost_in_time(state, &tactics.timing, judge.forecasts, outlook.heights)
    while found:
        cost += tactics.dig * depth[lowest_bit(found)]
        found &= found - 1
    return cost - tactics.space * spaces - tactics.first_space * (spaces > 0)


cdef inline int stage_of(const State* state, const Tactics* tactics, u64 shape) noexcept nogil:
    """Positions compete only with those that have come as far."""
    cdef const Rules* rules = state.rules
    cdef int passes = 0 if rules.lazy and state.redeals < 0 else min(state.passes, PASSES - 1)
    if rules.actions[DRAW].effect and not rules.lazy and state.size[rules.stock]:
        return passes * STAGES_A_PASS + MOST_CARDS - state.size[rules.stock]
    if tactics.by_loose:
        return passes * STAGES_A_PASS + MOST_CARDS + (MOST_CARDS - <int>(shape % 256)) // tactics.grain
    return passes * STAGES_A_PASS + MOST_CARDS + state.home // tactics.grain
