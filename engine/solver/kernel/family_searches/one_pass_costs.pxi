# The cost of a position of a game like Forty Thieves. No verdict rests on this.
# Needs `one_pass_moves`, whose `OnePassWeights` says what each part is.

cdef enum:
    FAR = 20  # draws
    FORESIGHT = 24


cdef inline int cost_of_playback(
    const OnePassDeal* deal, const Spread* spread, u64 homeward, u64 fitting, int spaces
) noexcept nogil:
    cdef const Waste* waste = waste_of(deal, spread.waste)
    cdef u64 card
    cdef int played = 0
    while played < 6 and waste.size:
        card = bit(waste.card)
        if homeward & card:
            homeward = homeward ^ card | card << 1
        elif fitting & card or spaces:
            spaces -= not fitting & card
            fitting = fitting & ~card | bit(deal.follower[waste.card])
        else:
            break
        waste, played = waste_of(deal, waste.beneath), played + 1
    return deal.weights.playable * played


cdef inline int cost_of_draws(
    const OnePassDeal* deal, const Spread* spread, u64 homeward, u64 fitting, u64 laid
) noexcept nogil:
    """This is hot code, so it avoids branches that are hard to predict."""
    cdef const OnePassWeights* weights = deal.weights
    cdef const u8* stock = &deal.stock[spread.drawn]
    cdef u64 once = waste_of(deal, spread.waste).once, twice = waste_of(deal, spread.waste).twice
    cdef u64 card, home, built, follows
    cdef int part, end, at = 0, fits = 0, early = 0, homes = 0, cost = 0
    for part in range(3):
        end = min(deal.stock_size - spread.drawn, 4 if part == 0 else FORESIGHT * part // 2)
        while at < end:
            card = bit(stock[at])
            home = homeward & card
            built = fitting & card & ~home
            homeward = homeward ^ home | home << 1
            follows = laid & home << 1
            homeward = homeward ^ follows | follows << 1
            fitting = fitting ^ built | <u64>(built != 0) << deal.follower[stock[at]]
            card ^= home | built
            twice |= once & card
            once |= card
            fits += card == 0
            early += (card == 0) * (FORESIGHT - at)
            homes += home != 0
            at += 1
        if part == 0:
            cost += weights.fits_soon * fits + weights.runs_soon * runs_to_play_back(once, twice)
        elif part == 1:
            cost += weights.runs_later * runs_to_play_back(once, twice)
    return cost + weights.fits * early + weights.goes_home * homes


cdef int cost_of_spread(const OnePassDeal* deal, const Spread* spread, u32* shape) noexcept nogil:
    cdef const OnePassWeights* weights = deal.weights
    cdef const Row* row
    cdef u8 due[64]  # the draw after which a card could go home
    cdef u64 homeward = taken_by(spread, 0) | taken_by(spread, 1)
    cdef u64 seconds = taken_by(spread, 0) - ACES, tops = 0, fitting = 0, laid = 0, twins = 0
    cdef int at, suit, card, time, lead, trail, above, spaces = 0, now = spread.drawn
    cdef int cost = waste_of(deal, spread.waste).whole_cost + weights.home * spread.home
    cdef bint joins, is_short
    cost += deal.length_weight * spread.length
    cost += weights.just_drawn * spread.is_fresh * (now < deal.stock_size)
    for suit in range(4):
        lead, trail = spread.heights[suit][0], spread.heights[suit][1]
        cost += weights.lead * (lead - trail) + weights.height * (lead * lead + trail * trail)
        memset(&due[16 * suit], 0, 16)
        time = 0
        for card in range(16 * suit + trail, 16 * suit + lead):
            due[card] = time
            time = max(time, <int>spread.times[1][card])
        time = 0
        for card in range(16 * suit + lead, 16 * suit + RANKS):
            due[card] = time
            time = max(time, <int>spread.times[0][card])
    shape[0] = spread.home
    for at in range(deal.width):
        row = row_of(deal, spread.rows[at])
        cost += row.cost
        shape[0] += row.shape
        spaces += not row.cards
        tops |= bit(row.card)
        fitting |= bit(deal.follower[row.card])
        twins |= laid & row.cards
        laid |= row.cards
    for at in range(deal.width):
        row = row_of(deal, spread.rows[at])
        if not row.cards:
            continue
        time = 0
        for suit in range(4):
            time = max(time, <int>due[16 * suit + row.highest[suit]])
        cost += weights.blocked * (time == IN_WASTE)
        time = max(min(time, deal.stock_size) - now, 0)
        cost += weights.due * time + weights.due_soon * min(time, 8)
        card, is_short, joins = deal.bearer[row.foot], row.run <= 2, fitting >> row.foot & 1
        cost += (weights.joins + weights.joins_short * is_short) * joins
        cost += weights.bearer_covered * <int>(laid >> card & (not joins))
        cost += weights.lone * ((row.under == NO_CARD) & (row.run == 1))
        time = spread.times[not spread.times[0][card]][card]
        cost += weights.bearer_soon * max(FAR + now - time, 0) * (is_short & (0 < time < IN_WASTE))
        card = deal.follower[row.card]
        time = spread.times[seconds >> card & 1][card]
        time = min(time - now, FAR) if time else 0 if laid >> card & 1 else FAR
        cost += weights.follower_wait * time
        above = 0
        while row.cards & homeward:
            cost += weights.dig * min(above, 4) * <int>(homeward >> row.card & 1)
            row, above = row_of(deal, row.beneath), above + 1
    cost += weights.space * spaces + weights.first_space * (spaces > 0)
    cost += weights.second_space * (spaces > 1) + weights.second * count_bits(seconds & laid)
    cost += weights.ready * count_bits(homeward & tops) + weights.twins * count_bits(twins)
    cost += cost_of_playback(deal, spread, homeward, fitting, spaces)
    return cost + cost_of_draws(deal, spread, homeward, fitting, laid)
