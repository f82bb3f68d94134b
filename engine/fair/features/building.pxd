# The features of a view where foundations are built card by card.
#
# A card's *wait* is the number that must go home before it can, and its *height* is its place on a
# foundation. Its *fit* is how many other cards must move before it has a place in the tableau. Its
# *bearers* are the cards that it can be built on, and its *followers* those that can go on it.

from libc.string cimport memcpy, memset

from ...solver.core.bits cimport FACE, RANKS, bit, lowest_bit, runs_in, runs_to_play_back, u64, u8
from ...solver.core.legality cimport accepts, stock_card
from ...solver.core.needs cimport Needs, needs_of
from ...solver.core.position cimport DEPTH, State, in_ordered_stock, in_tableau, top
from ...solver.core.rules cimport DRAW, KernelAction, Rules, tableau_build
from ...solver.tables.constants cimport NO_CARD, UNKNOWN_CARD
from .common cimport BUILT, LOOSE, lie_of, magnitude, zone_pair
from .inputs cimport *

cdef enum:  # a card's zone: where it is, the most accessible first
    FREE_BUILT, FREE_LOOSE, IN_REACH, COVERED_BUILT, COVERED_LOOSE, UNSEEN, OUT_OF_REACH, BURIED
    AWAY  # home, set aside, or not in the pack

cdef enum:
    NEVER_FITS = 4
    NEAR_TOP = 3  # This many of the top cards of a waste count as in reach.


cdef struct Census:  # where every card is
    u8 copies[64]  # This counts each card's copies that have not been seen.
    u8 first[64]  # the zone of its most accessible copy
    u8 second[64]
    u8 fit[64]
    u8 reach[DEPTH]  # by place in the stock: 1 if in reach only in this pass, 2 if in any
    u64 movable
    int unseen


cdef inline void note_zone(Census* census, int card, int zone) noexcept nogil:
    census.second[card] = min(<int>census.second[card], max(<int>census.first[card], zone))
    census.first[card] = min(<int>census.first[card], zone)


cdef inline void note_card(Census* census, int card, int zone) noexcept nogil:
    census.copies[card] -= 1
    note_zone(census, card, zone)


cdef inline int best_zone(const Census* census, u64 cards) noexcept nogil:
    cdef int zone = AWAY
    while cards:
        zone = min(zone, <int>census.first[lowest_bit(cards)])
        cards &= cards - 1
    return zone


cdef inline int best_zones(const Census* census, u64 cards) noexcept nogil:
    cdef int card, first = AWAY, second = AWAY
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        second = min(second, <int>census.second[card], max(first, <int>census.first[card]))
        first = min(first, <int>census.first[card])
    return zone_pair(first, second)


cdef inline int height_of(const State* state, int card) noexcept nogil:
    cdef int height = (card & 15) - state.base
    return height + RANKS * (height < 0)


cdef inline u64 by_height(const State* state, int card) noexcept nogil:
    return bit((card & 48) + height_of(state, card))


cdef inline void count_stock(const State* state, Census* census) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef int waste = state.size[rules.waste], step = rules.actions[DRAW].number
    cdef int place, card, total = waste + state.size[rules.stock]
    memset(census.reach, 0, total + 1)
    place = waste
    while place < total:
        census.reach[place] = 1
        place += step
    place = step if state.redeals else total
    while place < total:
        census.reach[place] = 2
        place += step
    census.reach[total] = 2
    for place in range(1, total + 1):
        card = stock_card(state, place) & FACE
        note_card(census, card, IN_REACH if census.reach[place] else OUT_OF_REACH)
        census.movable |= bit(card)


cdef inline void take_census(const State* state, const u8* pack, Census* census) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef const u8* cards
    cdef int pile, place, size, card, zone
    cdef bint in_run, built
    cdef u64 rest = rules.pack
    memcpy(census.copies, pack, 64)
    memset(census.first, AWAY, 64)
    memset(census.second, AWAY, 64)
    census.movable = census.unseen = 0
    if rules.lazy:
        count_stock(state, census)
    for pile in range(rules.pile_count):
        cards = state.cards[pile]
        size = state.size[pile]
        if in_tableau(rules, pile):
            in_run = True
            for place in range(size, 0, -1):
                card = cards[place]
                built = place == 1 or builds[cards[place - 1]] >> card & 1
                note_card(census, card, (FREE_LOOSE if place == size else COVERED_LOOSE) - built)
                census.movable |= <u64>in_run << card
                in_run &= built & <bint>(rules.run_sources >> pile & 1)
        elif pile < rules.homes or not (rules.sources >> pile & 1 or pile == rules.stock):
            for place in range(size):
                census.copies[cards[place + 1] & FACE] -= 1
        elif not (rules.lazy and in_ordered_stock(rules, pile)):
            for place in range(1, size + 1):
                if pile == rules.waste:
                    zone = IN_REACH if size - place < NEAR_TOP else OUT_OF_REACH
                else:
                    zone = FREE_LOOSE if place == size and pile != rules.stock else BURIED
                note_card(census, cards[place] & FACE, zone)
            if pile != rules.stock:
                census.movable |= bit(top(state, pile))
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        census.unseen += census.copies[card]
        for place in range(census.copies[card]):
            note_zone(census, card, UNSEEN)


cdef inline void find_fits(const State* state, Census* census) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef u64 fitting = 0, found = 0, rest
    cdef int pile, card, fit = 0
    memset(census.fit, NEVER_FITS, 64)
    for pile in range(rules.first_tableau, rules.end_tableau):
        # A space that takes any card says nothing of one card in particular.
        if rules.piles[pile].sources and (state.size[pile] or ~builds[NO_CARD] & rules.pack):
            fitting |= accepts(state, pile)
    while fitting:
        found |= fitting
        rest, fitting = fitting, 0
        while rest:
            card = lowest_bit(rest)
            rest &= rest - 1
            census.fit[card] = fit
            fitting |= builds[card] & -(census.movable >> card & 1)
        fitting &= ~found
        fit = min(fit + 1, NEVER_FITS - 1)


cdef inline int block_of(const Needs* needs, int card, u64 beneath, u64 twice) noexcept nogil:
    """Return how badly a card blocks those beneath it.

    That is 0 if it covers none that goes home before it, 3 if no twin can stand in, and otherwise
    2.
    """
    if not beneath & needs.before[card]:
        return 0
    return 2 + ((beneath & needs.surely[card] | twice & needs.before[card]) != 0)


cdef inline int gap_to(const Needs* needs, int card, u64 beneath) noexcept nogil:
    """Return how many ranks down lies the nearest card that this one blocks."""
    cdef int gap = RANKS
    beneath &= needs.before[card]
    while beneath:
        gap = min(gap, ((card & 15) - (lowest_bit(beneath) & 15) + RANKS) % RANKS)
        beneath &= beneath - 1
    return gap


cdef inline int twin_zone(const Census* census, int card, int own) noexcept nogil:
    return census.second[card] if census.first[card] == own else census.first[card]


cdef inline void add_pile(
    const State* state, int pile, const Census* census, const Needs* needs, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef int size = state.size[pile], lower = NO_CARD, least = RANKS, hidden = 0, loose = 0
    cdef int place, card, wait, lie, depth, block, zone
    cdef bint outside = not in_tableau(rules, pile)
    cdef bint is_built_on = builds[1] != builds[2]  # else all cards follow each, or none does
    cdef u64 beneath = 0, twice = 0
    for place in range(1, size + 1):
        card = state.cards[pile][place] & FACE  # a stock that gives cards is weighed here too
        if card == UNKNOWN_CARD:
            hidden += 1
            lower = card
            continue
        wait, depth, lie = needs.wait[card], size - place, lie_of(builds, lower, card)
        lie += lie == BUILT and not is_built_on
        block = max(block_of(needs, card, beneath, twice), <int>(wait > least))
        add_card_wait(features, outside, lie, wait)
        add_card_depth(features, outside, depth, wait, block)
        if lie == LOOSE:
            add_card_step(
                features, ((card & 15) - (lower & 15) + RANKS) % RANKS,
                card >> 4 == lower >> 4 and not rules.suitless, depth, (wait + 1) // 3,
            )
        if lie != BUILT and not rules.suitless:
            add_card_height(features, lie, height_of(state, card), hidden)
            zone = best_zone(census, rules.bearers[card])
            add_card_exit(features, lie, census.fit[card], zone, depth)
        if block > 1 and not rules.suitless:
            zone = (COVERED_LOOSE if depth else FREE_LOOSE) - (lie == BUILT)
            zone = twin_zone(census, card, BURIED if outside and depth else zone)
            add_card_clash(features, gap_to(needs, card, beneath), zone, lie == BUILT)
        loose += lie == LOOSE
        features.shape += (lie == LOOSE) * rules.card_keys[card].low
        least = min(least, wait)
        twice |= beneath & bit(card)
        beneath |= bit(card)
        lower = card
    if not outside and rules.piles[pile].capacity > 1:
        add_pile_size(features, size, loose)
        if hidden:
            add_pile_hidden(features, hidden, size - hidden)
        if size and rules.piles[pile].sources:
            add_pile_top(features, best_zones(census, builds[lower]), loose + (hidden > 0))


cdef inline void add_waste(
    const State* state, const Census* census, const Needs* needs, Features* features
) noexcept nogil:
    """Add the features of a waste that must be played from its top."""
    cdef const Rules* rules = state.rules
    cdef int size = state.size[rules.waste], lower = NO_CARD, most = 0
    cdef int place, card, depth, block, runs, zone
    cdef u64 beneath = 0, twice = 0, low_once = 0, low_twice = 0, low
    for place in range(1, size + 1):
        card = state.cards[rules.waste][place] & FACE
        if card == UNKNOWN_CARD:
            continue
        depth, block = magnitude(size - place), block_of(needs, card, beneath, twice)
        add_waste_wait(features, depth, needs.wait[card], block)
        if card >> 4 == lower >> 4 and lower != NO_CARD:
            add_waste_step(features, (card - lower + RANKS) % RANKS, depth // 2)
        if block:
            zone = twin_zone(census, card, IN_REACH if size - place < NEAR_TOP else OUT_OF_REACH)
            add_waste_clash(features, gap_to(needs, card, beneath), zone)
        if depth < 4:
            add_waste_exit(
                features, depth, best_zone(census, rules.bearers[card]), census.fit[card]
            )
        low = by_height(state, card)
        low_twice |= low_once & low
        low_once |= low
        runs = runs_to_play_back(low_once, low_twice)
        most = max(most, runs)
        add_waste_runs(features, runs, depth)
        twice |= beneath & bit(card)
        beneath |= bit(card)
        lower = card
    add_waste_most_runs(features, most, features.stage)


cdef inline void add_stock(
    const State* state, const Census* census, const Needs* needs, Features* features
) noexcept nogil:
    """Add the features of a known stock, in which playing a card shifts all those after it."""
    cdef const Rules* rules = state.rules
    cdef int step = rules.actions[DRAW].number, waste = state.size[rules.waste]
    cdef int place, card, offset, use, earlier = 0, total = waste + state.size[rules.stock]
    cdef u8 plays[DEPTH]
    cdef u64 helping = 0
    for place in range(rules.first_tableau, rules.end_tableau):
        if state.hidden[place]:
            helping |= rules.bearers[state.cards[place][state.hidden[place] + 1]]
    for place in range(1, total + 1):
        card = stock_card(state, place) & FACE
        plays[place] = not (census.fit[card] and needs.wait[card])
    plays[total + 1] = False
    for place in range(1, total + 1):
        card, offset = stock_card(state, place) & FACE, place % step
        add_stock_wait(features, census.reach[place], offset, needs.wait[card], census.fit[card])
        add_stock_height(features, census.reach[place], offset, height_of(state, card))
        if step > 1:
            use = plays[place] + 2 * (helping >> card & 1)
            add_stock_order(
                features, earlier, offset, use, plays[place + 1] and census.reach[place + 1]
            )
            add_stock_place(features, total - place, use)
            earlier += plays[place] and census.reach[place]
    add_stock_size(features, total, waste % step if waste < total else 0)


cdef inline void add_suits(
    const State* state, const Census* census, const Needs* needs, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef const u64* builds = tableau_build(rules)
    cdef u64 rest = rules.pack, bearers, alike
    cdef int card, zones, later, suit, lead, trail
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        bearers = rules.bearers[card]
        if bearers & bearers - 1 and bearers & rules.pack != rules.pack:
            alike = builds[lowest_bit(bearers)]
            if card == lowest_bit(alike):
                add_build_chain(features, best_zones(census, alike), best_zones(census, bearers))
        if census.first[card] == AWAY:
            continue
        zones = zone_pair(census.first[card], census.second[card])
        add_copies_wait(features, zones, needs.wait[card])
        later = card & 48 | rules.next_rank[card & 15]
        if height_of(state, later) > height_of(state, card):
            add_suit_chain(features, zones, zone_pair(census.first[later], census.second[later]))
        if census.copies[card]:
            add_unseen_fit(features, needs.wait[card], census.fit[card], census.copies[card] - 1)
    for suit in range(4):
        rest, lead, trail = rules.suit_homes[suit], 0, RANKS
        while rest:
            lead = max(lead, <int>state.size[lowest_bit(rest)])
            trail = min(trail, <int>state.size[lowest_bit(rest)])
            rest &= rest - 1
        add_suit_heights(features, lead, trail)


cdef inline void add_ranks(
    const State* state, const Census* census, const Needs* needs, Features* features
) noexcept nogil:
    cdef const Rules* rules = state.rules
    cdef u8 takers[16]
    cdef u8 later[16]
    cdef u8 laid[16]
    cdef u8 depth[16]
    cdef int pile, place, rank, then, unseen
    cdef u64 cards
    memset(takers, 0, 16)
    memset(later, 0, 16)
    memset(laid, 0, 16)
    memset(depth, 255, 16)
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(state.size[pile]):
            rank = state.cards[pile][state.size[pile] - place] & 15
            laid[rank] += 1
            depth[rank] = min(<int>depth[rank], place, 3)
    for pile in range(rules.homes):
        cards = accepts(state, pile)
        if cards:
            rank = lowest_bit(cards) & 15
            then = rules.next_rank[rank]
            takers[rank] += 1
            later[then] += 1
            add_home_next(features, state.size[pile], depth[rank], depth[then])
    for rank in range(RANKS):
        unseen = 0
        for place in range(4):
            unseen += census.copies[16 * place + rank]
        add_rank_supply(features, takers[rank], later[rank], unseen, laid[rank])
        add_rank_depth(features, needs.wait[rank], depth[rank], laid[rank])


cdef inline void add_rules(const Rules* rules, int cards, Features* features) noexcept nogil:
    cdef const u64* builds = tableau_build(rules)
    cdef const KernelAction* draw = &rules.actions[DRAW]
    cdef int spaces = (builds[NO_CARD] != 0) + (not ~builds[NO_CARD] & rules.pack)
    add_building(features, runs_in(builds[rules.last_rank]), rules.run_sources != 0, spaces)
    add_drawing(features, draw.effect, draw.number, cards > 52)
    add_tableau(features, rules.end_tableau - rules.first_tableau, rules.cells != 0)


cdef inline void find_building_features(
    const State* state, const u8* pack, Needs* known, Census* census, Features* features
) noexcept nogil:
    """Fill in the census and the features. `pack` has each card's copies, and their total at NO_CARD."""
    cdef const Rules* rules = state.rules
    cdef const Needs* needs = needs_of(state, known)
    cdef int pile, spaces = 0, hidden = 0, turned = 0
    take_census(state, pack, census)
    find_fits(state, census)
    features.count = 0
    features.shape = 256 * state.home + (state.size[rules.waste] if rules.waste >= 0 else 0)
    features.stage = census.unseen * OUTPUTS // (pack[NO_CARD] + 1)
    for pile in range(rules.homes, rules.pile_count):
        if in_tableau(rules, pile):
            spaces += state.size[pile] == (rules.actions[DRAW].starters != 0)
            hidden += state.hidden[pile]
            turned |= top(state, pile) == UNKNOWN_CARD
        elif pile == rules.waste or not rules.sources >> pile & 1:
            continue
        add_pile(state, pile, census, needs, features)
    if rules.lazy:
        add_stock(state, census, needs, features)
        if state.redeals >= 0:  # then it matters how far the pass has gone
            add_waste_size(features, 20 + state.size[rules.stock] // 2, state.redeals)
    elif rules.waste >= 0:
        add_waste(state, census, needs, features)
        add_waste_size(features, state.size[rules.waste] // 2, state.redeals)
    if rules.suitless:
        add_ranks(state, census, needs, features)
    else:
        add_suits(state, census, needs, features)
    add_unseen(features, census.unseen // 2)
    add_spaces(features, spaces, features.stage)
    add_cards_home(features, state.home // 2)
    add_hidden(features, hidden, turned)
    add_rules(rules, pack[NO_CARD], features)
