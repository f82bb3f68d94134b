# The cost of a position in the beam search. `BeamWeights` explains each part. No verdict rests on
# this.

from libc.string cimport memset

from ...core.bits cimport ACES, RANKS, bit, count_bits, runs_to_play_back, u32, u64, u8
from ...tables.constants cimport NO_CARD
from .beam_moves cimport (
    IN_WASTE, BeamDeal, BeamWeights, Column, Layout, Waste, column_of, taken_by, waste_of,
)

cdef enum:
    FAR = 20  # A card that is more than this many draws away counts as this far.
    FORESIGHT = 24  # `cost_of_draws` looks this many draws ahead.


cdef inline int cost_of_playback(
    const BeamDeal* deal, const Layout* layout, u64 homeward, u64 fitting, int spaces
) noexcept nogil:
    cdef const Waste* waste = waste_of(deal, layout.waste)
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
    const BeamDeal* deal, const Layout* layout, u64 homeward, u64 fitting, u64 laid
) noexcept nogil:
    """Weigh the next draws. This is hot code, so it avoids branches that are hard to predict."""
    cdef const BeamWeights* weights = deal.weights
    cdef const u8* stock = &deal.stock[layout.drawn]
    cdef u64 once = waste_of(deal, layout.waste).once, twice = waste_of(deal, layout.waste).twice
    cdef u64 card, home, built, follows
    cdef int part, end, at = 0, fits = 0, early = 0, homes = 0, cost = 0
    for part in range(3):
        end = min(deal.stock_size - layout.drawn, 4 if part == 0 else FORESIGHT * part // 2)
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


cdef inline int cost_of_layout(
    const BeamDeal* deal, const Layout* layout, u32* shape
) noexcept nogil:
    cdef const BeamWeights* weights = deal.weights
    cdef const Column* column
    cdef u8 due[64]  # the draw after which a card could go home
    cdef u64 homeward = taken_by(layout, 0) | taken_by(layout, 1)
    cdef u64 seconds = taken_by(layout, 0) - ACES, tops = 0, fitting = 0, laid = 0, twins = 0
    cdef int at, suit, card, time, lead, trail, above, spaces = 0, now = layout.drawn
    cdef int cost = waste_of(deal, layout.waste).whole_cost + weights.home * layout.home
    cdef bint joins, is_short
    cost += deal.length_weight * layout.length
    cost += weights.just_drawn * layout.is_fresh * (now < deal.stock_size)
    for suit in range(4):
        lead, trail = layout.heights[suit][0], layout.heights[suit][1]
        cost += weights.lead * (lead - trail) + weights.height * (lead * lead + trail * trail)
        memset(&due[16 * suit], 0, 16)
        time = 0
        for card in range(16 * suit + trail, 16 * suit + lead):
            due[card] = time
            time = max(time, <int>layout.times[1][card])
        time = 0
        for card in range(16 * suit + lead, 16 * suit + RANKS):
            due[card] = time
            time = max(time, <int>layout.times[0][card])
    shape[0] = layout.home
    for at in range(deal.width):
        column = column_of(deal, layout.columns[at])
        cost += column.cost
        shape[0] += column.shape
        spaces += not column.cards
        tops |= bit(column.card)
        fitting |= bit(deal.follower[column.card])
        twins |= laid & column.cards
        laid |= column.cards
    for at in range(deal.width):
        column = column_of(deal, layout.columns[at])
        if not column.cards:
            continue
        time = 0
        for suit in range(4):
            time = max(time, <int>due[16 * suit + column.highest[suit]])
        cost += weights.blocked * (time == IN_WASTE)
        time = max(min(time, deal.stock_size) - now, 0)
        cost += weights.due * time + weights.due_soon * min(time, 8)
        card, is_short = deal.bearer[column.foot], column.run <= 2
        joins = fitting >> column.foot & 1
        cost += (weights.joins + weights.joins_short * is_short) * joins
        cost += weights.bearer_covered * <int>(laid >> card & (not joins))
        cost += weights.lone * ((column.under == NO_CARD) & (column.run == 1))
        time = layout.times[not layout.times[0][card]][card]
        cost += weights.bearer_soon * max(FAR + now - time, 0) * (is_short & (0 < time < IN_WASTE))
        card = deal.follower[column.card]
        time = layout.times[seconds >> card & 1][card]
        time = min(time - now, FAR) if time else 0 if laid >> card & 1 else FAR
        cost += weights.follower_wait * time
        above = 0
        while column.cards & homeward:
            cost += weights.dig * min(above, 4) * <int>(homeward >> column.card & 1)
            column, above = column_of(deal, column.beneath), above + 1
    cost += weights.space * spaces + weights.first_space * (spaces > 0)
    cost += weights.second_space * (spaces > 1) + weights.second * count_bits(seconds & laid)
    cost += weights.ready * count_bits(homeward & tops) + weights.twins * count_bits(twins)
    cost += cost_of_playback(deal, layout, homeward, fitting, spaces)
    return cost + cost_of_draws(deal, layout, homeward, fitting, laid)
