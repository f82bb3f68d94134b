# Klondike's positions as sets of cards, and their moves. The proof that nothing is lost by this is
# at `is_like_klondike`, in `__init__.py`. Here the *stock* includes its waste.

from libc.string cimport memset

from ...core.bits cimport (
    ACES, FACE, RANKS, SUIT, bit, both_kin, count_bits, either_kin, lowest_bit, lowest_ranks,
    next_cards, other_colour, u16, u32, u64, u8,
)
from ...core.effort cimport WON
from ...core.legality cimport accepts, stock_card
from ...core.position cimport Move, State, has_ample_redeals, top
from ...core.rules cimport CARD, DRAW, REDEAL, Rules
from ...proofs.dead_ends.digging cimport DIG_PILES, DIG_WORDS, planted_cards
from ..searcher cimport HOME, Line, add_to_line

cdef enum:
    STOCK_FOURS = 6  # The stock's places are looked up in this many groups of four.
    MOST_STOCK = 4 * STOCK_FOURS
    MOST_PLANTED = 15
    MOST_LAYOUTS = 64  # No more layouts than this follow from one layout.

cdef enum:  # where a card goes
    TO_HOME, TO_TABLEAU


cdef struct KlondikeDeal:  # what every position of one search has in common
    const State* root
    int piles
    int step  # the cards in a draw
    # This many draws turn each number of cards. Looking it up is quicker than dividing.
    u8 draws[MOST_STOCK + 1]
    u8 remainder[MOST_STOCK + 1]
    bint take_back  # A card may come back from a foundation.
    # For each pile and each number of planted cards, these cards are face down.
    u64 buried[DIG_PILES][MOST_PLANTED + 1]
    u64 head[DIG_PILES][MOST_PLANTED + 1]
    u32 weight[DIG_PILES]  # Each card planted in a pile adds this much to `Layout.number`.
    u8 pile_of[64]
    u8 place_of[64]  # This is each card's place in the root's stock, counted from 0.
    # For each group of four places and each subset of it, these are the cards there.
    u64 stock_cards[STOCK_FOURS][16]


cdef struct Layout:  # a position, less which of two kin bears which run
    u8 heights[4]
    u32 planted  # This counts each pile's planted cards, in four bits a pile.
    u32 places  # those of the root's stock that still have their card
    u32 parent
    u16 number  # `planted`, in fewer bits
    u16 length
    u8 waste
    u8 card  # the move from the parent
    u8 goes
    u8 is_tested  # The test for a dead end has been run since a planted card last left.


cdef struct LayoutCards:  # what follows from a layout
    Layout layout
    u64 face_up  # in the tableau
    u64 heads
    u64 stock
    int stock_size
    int cleared  # piles with nothing planted
    int planted


cdef inline int planted_in(const Layout* layout, int pile) noexcept nogil:
    return layout.planted >> 4 * pile & 15


cdef inline void fill_sets(const KlondikeDeal* deal, LayoutCards* sets) noexcept nogil:
    cdef const Layout* layout = &sets.layout
    cdef u64 elsewhere = next_cards(layout.heights) - ACES
    cdef int pile, planted, four
    sets.heads = sets.stock = sets.cleared = sets.planted = 0
    for pile in range(deal.piles):
        planted = planted_in(layout, pile)
        elsewhere |= deal.buried[pile][planted]
        sets.heads |= deal.head[pile][planted]
        sets.cleared += not planted
        sets.planted += planted
    for four in range(STOCK_FOURS):
        sets.stock |= deal.stock_cards[four][layout.places >> 4 * four & 15]
    sets.stock_size = count_bits(layout.places)
    sets.face_up = ACES * SUIT & ~(elsewhere | sets.stock)


cdef inline bint read_klondike(const State* root, KlondikeDeal* deal, LayoutCards* sets) noexcept nogil:
    """Read the root, or return false if no layout can stand for it."""
    cdef const Rules* rules = root.rules
    cdef Layout* layout = &sets.layout
    cdef const u8* cards
    cdef u64 states = 1
    cdef int at, pile, place, planted, left
    cdef int stock = root.size[rules.waste] + root.size[rules.stock]
    if stock > MOST_STOCK or not has_ample_redeals(root.redeals, stock):
        return False
    memset(deal, 0, sizeof(KlondikeDeal))
    memset(layout, 0, sizeof(Layout))
    deal.root, deal.piles = root, rules.end_tableau - rules.first_tableau
    deal.step, deal.take_back = rules.actions[DRAW].number, rules.sources & 1
    for at in range(stock + 1):
        deal.draws[at], deal.remainder[at] = (at + deal.step - 1) // deal.step, at % deal.step
    for at in range(deal.piles):
        pile = rules.first_tableau + at
        cards = root.cards[pile]
        planted = planted_cards(root, pile)
        if not 0 <= planted <= MOST_PLANTED:
            return False
        for place in range(1, planted + 1):
            deal.pile_of[cards[place]] = at
            deal.head[at][place] = bit(cards[place])
            deal.buried[at][place] = deal.buried[at][place - 1] | deal.head[at][place - 1]
        layout.planted |= <u32>planted << 4 * at
        deal.weight[at] = <u32>states
        states *= planted + 1
    if states > 64 * DIG_WORDS:
        return False
    layout.number = <u16>(states - 1)
    for place in range(stock):
        deal.place_of[stock_card(root, place + 1) & FACE] = place
        for left in range(16):
            if left >> place % 4 & 1:
                deal.stock_cards[place // 4][left] |= bit(stock_card(root, place + 1) & FACE)
    layout.places, layout.waste = <u32>(bit(stock) - 1), root.size[rules.waste]
    for at in range(4):
        layout.heights[at] = root.size[lowest_bit(rules.suit_homes[at])]
    fill_sets(deal, sets)
    return True


cdef inline u64 bare_kin(const LayoutCards* sets) noexcept nogil:
    """Return both of each two kin of which more lie face up than bear a card."""
    cdef u64 cards = sets.face_up, bearing = other_colour(cards & ~sets.heads) << 1 & ACES * SUIT
    return either_kin(cards) & ~either_kin(bearing) | both_kin(cards) & ~both_kin(bearing)


cdef inline u64 safe_ranks(const Layout* layout) noexcept nogil:
    """Return the cards that are safe once a foundation takes them, as `leaning_cards` has it."""
    cdef int black = min(layout.heights[0], layout.heights[3])
    cdef int red = min(layout.heights[1], layout.heights[2])
    return lowest_ranks(min(red + 2, black + 3), min(black + 2, red + 3))


cdef inline int stock_place(const KlondikeDeal* deal, const LayoutCards* sets, int card) noexcept nogil:
    """Return the size that the waste has when this card tops it."""
    return count_bits(sets.layout.places & bit(deal.place_of[card] + 1) - 1)


cdef inline int waste_in(const KlondikeDeal* deal, const LayoutCards* sets) noexcept nogil:
    """Return the size of the waste, or 0 if it offers no play beyond those of a redeal."""
    cdef int waste = sets.layout.waste
    return waste * ((waste != sets.stock_size) & (deal.remainder[waste] != 0))


cdef inline bint is_ahead(const KlondikeDeal* deal, const LayoutCards* sets, int place) noexcept nogil:
    """Whether draws bring a place to the top of the waste before the next redeal."""
    cdef int waste = sets.layout.waste
    return (
        (place >= waste) & (deal.remainder[place] == deal.remainder[waste])
        | (place == sets.stock_size)
    )


cdef inline int draws_to(const KlondikeDeal* deal, const LayoutCards* sets, int place) noexcept nogil:
    """Count the draws that bring a place to the top, and the redeal if one is needed."""
    cdef int again = deal.draws[sets.stock_size - sets.layout.waste] + 1 + deal.draws[place]
    cdef int ahead = deal.draws[max(place - sets.layout.waste, 0)]
    return ahead if is_ahead(deal, sets, place) else again


cdef inline void unplant(const KlondikeDeal* deal, LayoutCards* sets, int card) noexcept nogil:
    """Take a head from its pile. A king that turns up with nothing beneath it is no head."""
    cdef int pile = deal.pile_of[card], left = planted_in(&sets.layout, pile) - 1
    cdef u64 turned = deal.head[pile][left]
    cdef int gone = 1 + (left == 1 and (turned & ACES << RANKS - 1) != 0)
    sets.face_up |= turned
    sets.heads ^= bit(card) | (turned if gone == 1 else 0)
    sets.cleared += gone > left
    sets.planted -= gone
    sets.layout.planted -= <u32>gone << 4 * pile
    sets.layout.number -= gone * deal.weight[pile]
    sets.layout.is_tested = False


cdef inline void move_card(const KlondikeDeal* deal, LayoutCards* sets, int card, int goes) noexcept nogil:
    cdef Layout* layout = &sets.layout
    cdef int place
    if sets.stock >> card & 1:
        place = stock_place(deal, sets, card)
        layout.length += draws_to(deal, sets, place)
        layout.places ^= <u32>bit(deal.place_of[card])
        layout.waste = place - 1
        sets.stock ^= bit(card)
        sets.stock_size -= 1
    elif sets.heads >> card & 1:
        unplant(deal, sets, card)
    elif goes == TO_TABLEAU:
        layout.heights[card >> 4] -= 1
    layout.length += 1
    if goes == TO_HOME:
        layout.heights[card >> 4] += 1
        sets.face_up &= ~bit(card)
    else:
        sets.face_up |= bit(card)


cdef inline int safe_card(const KlondikeDeal* deal, const LayoutCards* sets) noexcept nogil:
    """Return a card that goes home with no other move tried, or -1."""
    cdef u64 safe = next_cards(sets.layout.heights) & safe_ranks(&sets.layout)
    if not safe & (sets.face_up | sets.stock):
        return -1
    cdef u64 cards = safe & sets.face_up & bare_kin(sets)
    if cards:
        return lowest_bit(cards)
    cards = safe & sets.stock if not waste_in(deal, sets) else 0
    cdef int place, nearest = -1, fewest = 4 * MOST_STOCK
    while cards:
        place = stock_place(deal, sets, lowest_bit(cards))
        if (deal.step == 1 or place == sets.stock_size) and draws_to(deal, sets, place) < fewest:
            nearest, fewest = lowest_bit(cards), draws_to(deal, sets, place)
        cards &= cards - 1
    return nearest


cdef inline void make_safe_moves(const KlondikeDeal* deal, LayoutCards* sets) noexcept nogil:
    cdef int card = safe_card(deal, sets)
    while card >= 0:
        move_card(deal, sets, card, TO_HOME)
        card = safe_card(deal, sets)


cdef inline void movers_of(const KlondikeDeal* deal, const LayoutCards* sets, u64* movers) noexcept nogil:
    """Fill in the cards that can move, by where they go."""
    cdef u64 bare = bare_kin(sets), homeward = next_cards(sets.layout.heights)
    cdef u64 fitting = other_colour(bare) >> 1 & ACES * SUIT, kings = ACES << RANKS - 1
    cdef u64 drawn = 0, back = 0, cards, in_reach
    cdef int place
    if sets.cleared > count_bits(sets.face_up & ~sets.heads & kings):
        fitting |= kings
    cards = sets.stock & (fitting | homeward)
    while cards:
        place = stock_place(deal, sets, lowest_bit(cards))
        in_reach = is_ahead(deal, sets, place) | (not deal.remainder[place])
        drawn |= in_reach << lowest_bit(cards)
        cards &= cards - 1
    if deal.take_back:
        back = homeward >> 1 & ~safe_ranks(&sets.layout)
    movers[TO_HOME] = homeward & (drawn | sets.face_up & bare)
    movers[TO_TABLEAU] = fitting & (drawn | sets.heads | back)


cdef inline int find_card(const State* state, int card, int* above) noexcept nogil:
    """Return the foundation or tableau pile that holds a card, or HOME if none does."""
    cdef int pile, place
    for pile in range(state.rules.end_tableau):
        for place in range(state.size[pile], state.hidden[pile], -1):
            if state.cards[pile][place] == card:
                above[0] = state.size[pile] - place
                return pile
    return HOME


cdef inline int pile_taking(const State* state, int card, int source) noexcept nogil:
    cdef int pile
    for pile in range(state.rules.first_tableau, state.rules.end_tableau):
        if pile != source and accepts(state, pile) >> card & 1:
            return pile
    return HOME


cdef inline void spell_out(Line* line, const LayoutCards* sets, int card, int goes) noexcept nogil:
    """Make a move with the draws or the shift that it needs."""
    cdef const State* state = line.state
    cdef int source = state.rules.waste, above = 0, target
    cdef bint redealt = False
    if not sets.stock >> card & 1:
        source = find_card(state, card, &above)
    while source == state.rules.waste and top(state, source) != card and line.result == WON:
        if state.size[state.rules.stock] or redealt:
            add_to_line(line, Move(DRAW, 0, 0, 0))
        else:
            add_to_line(line, Move(REDEAL, 0, 0, 0))
            redealt = True
    if goes == TO_TABLEAU:
        add_to_line(line, Move(CARD, source, pile_taking(state, card, source), above + 1))
        return
    if above:
        target = pile_taking(state, state.cards[source][state.size[source] + 1 - above], source)
        add_to_line(line, Move(CARD, source, target, above))
    add_to_line(line, Move(CARD, source, HOME, 1))
