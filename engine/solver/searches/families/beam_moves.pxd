# The positions and moves of the beam search. Ranks are counted from the base. Positions share their
# columns, and a column carries the part of the cost that never changes.

from libc.string cimport memset

from ...core.bits cimport (
    RANKS, and_above, bit, count_bits, lowest_bit, mix_bits, runs_to_play_back, u16, u32, u64, u8,
)
from ...core.memory cimport Buffer, MemoryBudget, extend, reserve
from ...core.position cimport Move, State
from ...core.rules cimport CARD, DRAW, Rules, route_of, tableau_build
from ...tables.constants cimport MOST_CARDS, NO_CARD
from ..searcher cimport HOME, Line, add_to_line

cdef enum:
    COLUMNS = 12  # The tableau has at most this many piles.
    WASTE = COLUMNS  # This stands for the waste as the source of a play.
    LONGEST_RUN = 16
    NOTHING = 14  # the bearer or follower of a card that has none
    IN_WASTE = 255  # In `Layout.times`, this says that the card is in the waste.
    MOST_PLAYS = COLUMNS * (4 * COLUMNS + 3 * LONGEST_RUN)

cdef enum:  # what follows a play's first move
    NOTHING_MORE, UNCOVERED_HOME, WASTE_TO_SOURCE, WASTE_HOME


cdef struct Play:
    u8 source  # HOME for a draw
    u8 target
    u8 count
    u8 then


cdef struct BeamWeights:
    # Each card of the tableau
    int loose  # it is not built in suit on the one beneath it
    int first_loose  # it is the lowest loose card of its pile
    int off_suit  # it is loose, and lies on the next higher rank
    int clash  # a lower card of its suit lies beneath it
    int first_run  # it is in the lowest run of its pile
    int foot_rank  # each step of the bottom card's rank
    int foot_highest
    int dig  # each card, up to four, above one that a foundation takes
    int second  # its twin is home
    int twins  # its twin is in another pile
    int ready  # it is free, and a foundation takes it
    # Each pile
    int due  # each draw until all its cards could be home
    int due_soon  # each of the first eight of those
    int blocked  # it waits for a card of the waste
    int joins  # its top run fits another pile
    int joins_short  # and has two cards at most
    int bearer_covered  # it would, but for the cards on its bearer
    int lone  # it is a single card
    int follower_wait  # each draw, up to 20, until a card comes that fits it
    int bearer_soon  # each draw short of 20 until one comes that its short top run fits
    int space
    int first_space
    int second_space
    # Each card of the waste, by what the waste would be with it on top
    int waste
    int waste_clash  # a lower card of its suit lies beneath it
    int waste_up  # it bears the one beneath it
    int waste_down  # it fits on that one
    int lead_late  # each card that it, or one beneath, keeps from a suit's higher foundation
    int trail_late  # the same for the suit's lower foundation
    int runs  # each run that the cards kept waiting would make
    int over_four  # each of those after the fourth
    int over_six
    int over_eight
    int over_ten
    # The whole waste
    int lead_blocked
    int trail_blocked
    int runs_now
    int most_runs
    int playable  # each card from its top, up to six, that has a place
    # If each card drawn were played where it fits, and else left
    int fits  # each of the next 24 that fits, times the draws after it
    int fits_soon  # each of the next four
    int goes_home
    int runs_soon  # the runs after four draws
    int runs_later  # and after twelve
    # The foundations
    int home
    int height  # the square of each foundation's height
    int lead  # each card by which a suit's higher foundation is above its lower
    # The line
    int length  # each move to the tableau, in the first sweep; a wider one counts it less
    int just_drawn
    # Each doubling of the positions expanded in this stage
    int same_waste  # with the same waste
    int same_loose  # with the same loose cards, and as many home
    int same_homes  # with the same foundations


cdef struct Column:  # a card of the tableau and all beneath it; the first is an empty pile
    u64 cards
    u64 key
    int cost
    u32 shape  # a hash of the loose cards
    u32 beneath
    u8 card
    u8 run  # the top run's length
    u8 foot  # its highest card
    u8 under  # and the card beneath that
    u8 highest[4]  # This is the highest rank of each suit in the column.


cdef struct Waste:  # a card of the waste and all beneath it; the first is an empty waste
    u64 once
    u64 twice
    u64 key
    int cost  # This sums the costs of the waste's cards.
    int whole_cost  # This is `cost` together with the weights for the whole waste.
    u32 beneath
    u8 card
    u8 size
    u8 most_runs


cdef struct Layout:  # a position
    u8 times[2][64]  # the draw that brings each card, the earlier twin first; 0 once it is played
    u32 columns[COLUMNS]
    u8 heights[4][2]  # the higher foundation first
    u64 key  # of the tableau
    u32 waste
    u16 length
    u8 drawn
    u8 home
    u8 is_fresh  # a card has been drawn, and not played


cdef struct BeamDeal:  # what the positions of one search have in common
    const BeamWeights* weights
    int length_weight  # in this sweep
    int width  # The tableau has this many piles.
    bint uncovering
    bint fills_spaces  # A card of the tableau may move to a space.
    int stock_size
    u8 stock[MOST_CARDS]
    u8 follower[64]
    u8 bearer[64]
    Buffer columns
    Buffer wastes
    Line* line  # This is NULL except while a win is being written.


cdef inline const Column* column_of(const BeamDeal* deal, u32 number) noexcept nogil:
    return <Column*>deal.columns.data + number


cdef inline const Waste* waste_of(const BeamDeal* deal, u32 number) noexcept nogil:
    return <Waste*>deal.wastes.data + number


cdef inline u64 taken_by(const Layout* layout, int which) noexcept nogil:
    """Return the cards that the suits' higher foundations take or, if `which` is 1, their lower."""
    cdef const u8* heights = &layout.heights[0][which]
    return bit(heights[0]) | bit(16 + heights[2]) | bit(32 + heights[4]) | bit(48 + heights[6])


cdef inline void retime(Layout* layout, int card, int old, int new) noexcept nogil:
    cdef int other = layout.times[0][card] + layout.times[1][card] - old
    layout.times[0][card], layout.times[1][card] = min(other, new), max(other, new)


cdef inline u64 lower_in_suit(int card) noexcept nogil:
    return bit(card) - bit(card & 48)


cdef inline void add_to_column(BeamDeal* deal, Layout* layout, int at, int card) noexcept nogil:
    cdef const BeamWeights* weights = deal.weights
    cdef Column* column = <Column*>extend(&deal.columns, sizeof(Column))
    cdef const Column* on = column_of(deal, layout.columns[at])
    cdef int rank = card & 15
    column[0] = on[0]
    column.beneath, column.card, column.key = layout.columns[at], card, mix_bits(on.key + card + 1)
    column.cards |= bit(card)
    column.highest[card >> 4] = max(<int>on.highest[card >> 4], rank)
    column.run += 1
    if on.card != deal.bearer[card]:
        column.run, column.foot, column.under = 1, card, on.card
        if on.cards:
            column.cost += weights.loose + weights.first_loose * (on.under == NO_CARD)
            column.cost += weights.off_suit * (on.card & 15 == rank + 1)
            column.shape = <u32>mix_bits(<u64>on.shape << 12 | on.card << 6 | card)
        else:
            column.cost += weights.foot_rank * rank + weights.foot_highest * (rank == RANKS - 1)
    column.cost += weights.clash * ((on.cards & lower_in_suit(card)) != 0)
    column.cost += weights.first_run * (column.under == NO_CARD)
    layout.key += column.key - on.key
    layout.columns[at] = <u32>(column - <Column*>deal.columns.data)


cdef inline void add_to_waste(BeamDeal* deal, Layout* layout, int card, int time) noexcept nogil:
    cdef const BeamWeights* weights = deal.weights
    cdef Waste* waste = <Waste*>extend(&deal.wastes, sizeof(Waste))
    cdef const Waste* on = waste_of(deal, layout.waste)
    waste.beneath, waste.card, waste.size = layout.waste, card, on.size + 1
    waste.key = mix_bits(on.key + card + 65)
    waste.once, waste.twice = on.once | bit(card), on.twice | on.once & bit(card)
    cdef int runs = runs_to_play_back(waste.once, waste.twice)
    cdef int lead = count_bits(and_above(waste.twice)), trail = count_bits(and_above(waste.once))
    waste.most_runs = max(<int>on.most_runs, runs)
    waste.cost = (
        on.cost + weights.waste + weights.waste_clash * ((on.once & lower_in_suit(card)) != 0)
        + weights.waste_up * (deal.follower[card] == on.card)
        + weights.waste_down * (deal.bearer[card] == on.card)
        + weights.lead_late * lead + weights.trail_late * trail + weights.runs * runs
        + weights.over_four * max(runs - 4, 0) + weights.over_six * max(runs - 6, 0)
        + weights.over_eight * max(runs - 8, 0) + weights.over_ten * max(runs - 10, 0)
    )
    waste.whole_cost = (
        waste.cost + weights.lead_blocked * lead + weights.trail_blocked * trail
        + weights.runs_now * runs + weights.most_runs * waste.most_runs
    )
    layout.waste = <u32>(waste - <Waste*>deal.wastes.data)
    retime(layout, card, time, IN_WASTE)


cdef inline bint has_room_to_play(MemoryBudget* budget, BeamDeal* deal, int more) noexcept nogil:
    return (
        max(deal.columns.used, deal.wastes.used) < bit(36)  # their numbers have 32 bits
        and reserve(budget, &deal.columns, more * sizeof(Column))
        and reserve(budget, &deal.wastes, more * sizeof(Waste))
    )


cdef inline int from_base(const State* state, int card) noexcept nogil:
    return card & 48 | ((card & 15) + RANKS - state.base) % RANKS


cdef inline void read_layout(const State* root, BeamDeal* deal, Layout* layout) noexcept nogil:
    """Read the root. Room must have been reserved for every card."""
    cdef const Rules* rules = root.rules
    cdef const u64* takes = tableau_build(rules)
    cdef u64 homes
    cdef int card, pile, place, one, other
    deal.width, deal.uncovering = rules.end_tableau - rules.first_tableau, rules.uncovering_sources
    pile = rules.first_tableau
    deal.fills_spaces = not route_of(rules, pile, pile + 1).target_least
    memset(deal.follower, NOTHING, 64)
    memset(deal.bearer, NOTHING, 64)
    for card in range(64):
        if card & 15 < RANKS and takes[card]:
            deal.follower[from_base(root, card)] = from_base(root, lowest_bit(takes[card]))
            deal.bearer[from_base(root, lowest_bit(takes[card]))] = from_base(root, card)
    memset(extend(&deal.columns, sizeof(Column)), 0, sizeof(Column))
    memset(extend(&deal.wastes, sizeof(Waste)), 0, sizeof(Waste))
    (<Column*>deal.columns.data).card = (<Column*>deal.columns.data).under = NO_CARD
    (<Waste*>deal.wastes.data).card = NO_CARD
    memset(layout, 0, sizeof(Layout))
    layout.home = root.home
    for pile in range(4):
        homes = rules.suit_homes[pile]
        one, other = root.size[lowest_bit(homes)], root.size[lowest_bit(homes & homes - 1)]
        layout.heights[pile][0], layout.heights[pile][1] = max(one, other), min(one, other)
    for pile in range(rules.first_tableau, rules.end_tableau):
        for place in range(1, root.size[pile] + 1):
            card = from_base(root, root.cards[pile][place])
            add_to_column(deal, layout, pile - rules.first_tableau, card)
    for place in range(1, root.size[rules.waste] + 1):
        add_to_waste(deal, layout, from_base(root, root.cards[rules.waste][place]), 0)
    deal.stock_size = root.size[rules.stock]
    for place in range(deal.stock_size):
        deal.stock[place] = from_base(root, root.cards[rules.stock][deal.stock_size - place])
        retime(layout, deal.stock[place], 0, place + 1)


cdef inline void write_by_ones(Line* line, int source, int target, int count) noexcept nogil:
    """Move a run a card at a time, through the spaces."""
    cdef const State* state = line.state
    cdef int pile, space = HOME, spaces = 0, parked
    for pile in range(state.rules.first_tableau, state.rules.end_tableau if count > 1 else 0):
        if pile != target and not state.size[pile]:
            space, spaces = pile, spaces + 1
    if not spaces:
        add_to_line(line, Move(CARD, source, target, count))
        return
    parked = max(count - <int>bit(spaces - 1), 1)
    write_by_ones(line, source, space, parked)
    write_by_ones(line, source, target, count - parked)
    write_by_ones(line, space, target, parked)


cdef inline void carry_in(
    BeamDeal* deal, Layout* layout, int source, int target, int count
) noexcept nogil:
    cdef u8 hand[LONGEST_RUN]
    cdef const Rules* rules
    cdef const Column* column
    cdef u8* heights
    cdef int at, to
    if deal.line:
        rules = deal.line.state.rules
        at = rules.waste if source == WASTE else rules.first_tableau + source
        to = HOME if target == HOME else rules.first_tableau + target
        write_by_ones(deal.line, at, to, count)
    layout.length += 2 * count - 1 if target != HOME else 0
    if source == WASTE:
        hand[0] = waste_of(deal, layout.waste).card
        layout.waste, layout.is_fresh = waste_of(deal, layout.waste).beneath, False
        retime(layout, hand[0], IN_WASTE, 0)
    else:
        for at in range(count):
            column = column_of(deal, layout.columns[source])
            hand[at], layout.columns[source] = column.card, column.beneath
            layout.key += column_of(deal, column.beneath).key - column.key
    if target == HOME:
        heights = layout.heights[hand[0] >> 4]
        heights[heights[0] != hand[0] & 15] += 1
        layout.home += 1
    else:
        for at in range(count - 1, -1, -1):
            add_to_column(deal, layout, target, hand[at])


cdef inline void send_safe_cards(BeamDeal* deal, Layout* layout) noexcept nogil:
    cdef u64 safe = taken_by(layout, 1)
    cdef int at, before = -1
    while layout.home != before:
        before = layout.home
        for at in range(deal.width):
            if safe >> column_of(deal, layout.columns[at]).card & 1:
                carry_in(deal, layout, at, HOME, 1)
                safe = taken_by(layout, 1)
        if safe >> waste_of(deal, layout.waste).card & 1:
            carry_in(deal, layout, WASTE, HOME, 1)
            safe = taken_by(layout, 1)


cdef inline void make_play(BeamDeal* deal, Layout* layout, Play play) noexcept nogil:
    if play.source == HOME:
        if deal.line:
            add_to_line(deal.line, Move(DRAW, 0, 0, 0))
        layout.drawn, layout.is_fresh = layout.drawn + 1, True
        add_to_waste(deal, layout, deal.stock[layout.drawn - 1], layout.drawn)
    else:
        carry_in(deal, layout, play.source, play.target, play.count)
    if play.then:
        carry_in(
            deal, layout, play.source if play.then == UNCOVERED_HOME else WASTE,
            play.source if play.then == WASTE_TO_SOURCE else HOME, 1,
        )
    send_safe_cards(deal, layout)


cdef inline int list_plays(const BeamDeal* deal, const Layout* layout, Play* plays) noexcept nogil:
    """List the plays, and return their number.

    Just after a draw, each play but the next draw uses the new card, as any other could have been
    made before the draw.
    """
    cdef u8 takes[COLUMNS]
    cdef const Column* column
    cdef u64 homeward = taken_by(layout, 0) | taken_by(layout, 1), fitting = 0
    cdef int source, target, card, under, count, most, spaces = 0, space = 0, found = 0
    cdef int drawn = waste_of(deal, layout.waste).card, wanted = deal.bearer[drawn]
    cdef bint is_split, opens, is_fresh = layout.is_fresh != 0 and layout.drawn < deal.stock_size
    if homeward >> drawn & 1:
        plays[0], found = Play(WASTE, HOME, 1, NOTHING_MORE), 1
    for target in range(deal.width):
        takes[target] = deal.follower[column_of(deal, layout.columns[target]).card]
        fitting |= bit(takes[target])
        if not layout.columns[target]:
            spaces, space = spaces + 1, target
        plays[found] = Play(WASTE, target, 1, NOTHING_MORE)
        found += takes[target] == drawn
    plays[found] = Play(WASTE, space, 1, NOTHING_MORE)
    found += spaces > 0 and drawn != NO_CARD
    most = min(<int>bit(spaces), LONGEST_RUN) if deal.fills_spaces else 1
    for source in range(deal.width):
        column = column_of(deal, layout.columns[source])
        under = column.card
        for count in range(1, min(<int>column.run, most) + 1):
            card, is_split = under, count < column.run
            under = deal.bearer[card] if is_split else column.under
            opens = drawn != NO_CARD and (under == wanted or (under == NO_CARD and not spaces))
            if count == 1 and homeward >> card & 1:
                plays[found] = Play(source, HOME, 1, NOTHING_MORE)
                if is_fresh and card + 1 == drawn and not homeward >> drawn & 1:
                    plays[found].then = WASTE_HOME
                elif is_fresh and opens:
                    plays[found].then = WASTE_TO_SOURCE
                found += not is_fresh or plays[found].then != NOTHING_MORE
            if count == 1 and deal.uncovering and not is_fresh and homeward >> under & 1:
                for target in range(deal.width):
                    plays[found] = Play(source, target, 1, UNCOVERED_HOME)
                    found += takes[target] != card and takes[target] & 15 == card & 15
            if fitting >> card & 1 and (opens or not is_fresh):
                for target in range(deal.width):
                    plays[found] = Play(source, target, count, NOTHING_MORE)
                    if is_fresh or (is_split and homeward >> under & 1):
                        plays[found].then = WASTE_TO_SOURCE if is_fresh else UNCOVERED_HOME
                    found += takes[target] == card and target != source
            if under == NO_CARD or 2 * count > most:
                continue
            if under == wanted:
                plays[found] = Play(source, space, count, WASTE_TO_SOURCE)
                found += 1
            plays[found] = Play(source, space, count, NOTHING_MORE)
            if is_split and homeward >> under & 1:
                plays[found].then = UNCOVERED_HOME
            elif is_split and 2 * count < most:
                continue
            found += not is_fresh
    plays[found] = Play(HOME, 0, 0, NOTHING_MORE)
    return found + (layout.drawn < deal.stock_size)
