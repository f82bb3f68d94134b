# Positions and moves of a game like the Crescent. A card that just one foundation takes goes there
# at once. None waits in a holding place, for a search can try both foundations instead. Nor does
# any leave a foundation, or go on a pile of `ARC_HEIGHT`.
# Needs `common` and `crescent_costs`.

cdef enum:
    ARC_PILES = 16
    MOST_REDEALS = 7  # any more go unused
    MOST_ARC_MOVES = 6 * ARC_PILES + 1  # at most four bearers and two foundations for each top
    UP = ARC_PILES  # as targets, beside the piles
    DOWN
    ROTATE


cdef struct Arc:  # a position
    u64 piles[ARC_PILES]
    u8 tops[ARC_PILES]
    u8 heights[8]  # up and down, for each suit
    u32 origin  # the number of the move that led here
    u16 length
    u8 redeals
    u8 home


cdef struct ArcMove:
    u8 source
    u8 target


cdef struct CrescentDeal:
    int homes[8]  # the piles of `Arc.heights`
    int first_pile
    const u64* takes
    Line* line  # once a win is being written


cdef inline void set_pile(Arc* arc, int pile, u64 cards) noexcept nogil:
    arc.piles[pile], arc.tops[pile] = cards, pile_top(cards)


cdef bint read_arc(const State* root, CrescentDeal* deal, Arc* arc) noexcept nogil:
    """False if a pile is too tall, or a card is being held. `arc` must be blank."""
    cdef const Rules* rules = root.rules
    cdef int at, pile, place, card, home, cards = root.home
    deal.first_pile = rules.first_tableau
    deal.takes = rules.takes[rules.piles[rules.first_tableau].takes]
    arc.home = root.home
    arc.redeals = root.redeals if 0 <= root.redeals < MOST_REDEALS else MOST_REDEALS
    for at in range(rules.homes):
        card = lowest_bit(rules.takes[rules.piles[at].takes][NO_CARD])
        home = 2 * (card >> 4) + (card & 15 != 0)
        deal.homes[home], arc.heights[home] = at, root.size[at]
    memset(arc.tops, NO_CARD, ARC_PILES)
    for at in range(rules.first_tableau, rules.end_tableau):
        if root.size[at] > ARC_HEIGHT:
            return False
        pile = at - rules.first_tableau
        for place in range(1, root.size[at] + 1):
            set_pile(arc, pile, with_card(arc.piles[pile], root.cards[at][place] & FACE))
        cards += root.size[at]
    return cards == MOST_CARDS


cdef inline u64 taken_going(const Arc* arc, int target) noexcept nogil:
    """The cards that the foundations take which go `UP`, or those which go `DOWN`."""
    cdef u64 cards = 0, card
    cdef int suit, height
    for suit in range(4):
        height = arc.heights[2 * suit + target - UP]
        card = bit(height) if target == UP else bit(RANKS - 1) >> height
        cards |= (card & SUIT) << 16 * suit
    return cards


cdef inline u64 sure_cards(const Arc* arc) noexcept nogil:
    return taken_going(arc, UP) ^ taken_going(arc, DOWN)


cdef inline void send_top(const CrescentDeal* deal, Arc* arc, int pile, int target) noexcept nogil:
    cdef int home = 2 * (arc.tops[pile] >> 4) + target - UP
    set_pile(arc, pile, without_top(arc.piles[pile]))
    arc.heights[home] += 1
    arc.home += 1
    if deal.line:
        add_to_line(deal.line, Move(CARD, deal.first_pile + pile, deal.homes[home], 1))


cdef inline void send_sure_cards(const CrescentDeal* deal, Arc* arc) noexcept nogil:
    cdef u64 up = taken_going(arc, UP), down = taken_going(arc, DOWN), card
    cdef u32 piles
    cdef int pile
    while True:
        piles = 0
        for pile in range(ARC_PILES):
            piles |= <u32>((up ^ down) >> arc.tops[pile] & 1) << pile
        if not piles:
            return
        pile = lowest_bit(piles)
        card = bit(arc.tops[pile])
        send_top(deal, arc, pile, UP if up & card else DOWN)
        up = up & ~card | (up & card) << 1
        down = down & ~card | (down & card & ~ACES) >> 1


cdef inline void make_arc_move(const CrescentDeal* deal, Arc* arc, ArcMove move) noexcept nogil:
    cdef int pile, source = move.source, target = move.target
    if target == ROTATE:
        for pile in range(ARC_PILES):
            set_pile(arc, pile, rotated(arc.piles[pile]))
        arc.redeals -= 1
        if deal.line:
            add_to_line(deal.line, Move(REDEAL, 0, 0, 0))
    elif target >= UP:
        send_top(deal, arc, source, target)
    else:
        set_pile(arc, target, with_card(arc.piles[target], arc.tops[source]))
        set_pile(arc, source, without_top(arc.piles[source]))
        arc.length += arc.length < 0xFFFF
        if deal.line:
            add_to_line(
                deal.line, Move(CARD, deal.first_pile + source, deal.first_pile + target, 1)
            )
    send_sure_cards(deal, arc)


cdef inline int list_arc_moves(
    const CrescentDeal* deal, const Arc* arc, ArcMove* moves
) noexcept nogil:
    """Of a position with no sure card on top."""
    cdef u16 topped[64]
    cdef u64 cards, tops = 0, homeward = taken_going(arc, UP)
    cdef u32 piles
    cdef int pile, card, count = 0
    memset(topped, 0, sizeof(topped))
    for pile in range(ARC_PILES):
        card = arc.tops[pile]
        topped[card] |= <u16>bit(pile)
        tops |= bit(card)
    for pile in range(ARC_PILES):
        card = arc.tops[pile]
        if homeward >> card & 1:
            moves[count], moves[count + 1] = ArcMove(pile, UP), ArcMove(pile, DOWN)
            count += 2
        cards = deal.takes[card] & tops if 0 < pile_size(arc.piles[pile]) < ARC_HEIGHT else 0
        while cards:
            piles = topped[lowest_bit(cards)]
            cards &= cards - 1
            while piles:
                moves[count] = ArcMove(lowest_bit(piles), pile)
                piles &= piles - 1
                count += 1
    moves[count] = ArcMove(0, ROTATE)
    return count + (arc.redeals > 0)
