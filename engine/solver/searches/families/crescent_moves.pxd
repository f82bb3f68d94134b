# The positions and moves of a game like the Crescent. A card that just one foundation takes goes
# there at once. None waits in a holding place, for a search can try both foundations instead. Nor
# does any leave a foundation, or go on a pile of `TALLEST` cards.

from libc.string cimport memset

from ...core.bits cimport ACES, FACE, RANKS, SUIT, bit, lowest_bit, u16, u32, u64, u8
from ...core.position cimport Move, State
from ...core.rules cimport CARD, REDEAL, Rules, tableau_build
from ...tables.constants cimport MOST_CARDS, NO_CARD
from ..searcher cimport Line, add_to_line
from .crescent_costs cimport TALLEST, pile_size, pile_top, rotated, with_card, without_top

cdef enum:
    PILES = 16
    MOST_REDEALS = 7  # any more go unused
    MOST_PLAYS = 6 * PILES + 1  # at most four bearers and two foundations for each top
    # As a play's target, UP and DOWN are the two foundations of a suit, and ROTATE is a redeal.
    UP = PILES
    DOWN
    ROTATE


cdef struct Layout:  # a position
    u64 piles[PILES]
    u8 tops[PILES]
    u8 heights[8]  # up and down, for each suit
    u32 origin  # the number of the move that led here
    u16 length
    u8 redeals
    u8 home


cdef struct Play:
    u8 source
    u8 target


cdef struct CrescentDeal:
    int homes[8]  # This is the pile of each foundation, in the order of `Layout.heights`.
    int first_pile
    const u64* takes
    Line* line  # This is NULL except while a win is being written.


cdef inline void set_pile(Layout* layout, int pile, u64 cards) noexcept nogil:
    layout.piles[pile], layout.tops[pile] = cards, pile_top(cards)


cdef inline bint read_layout(const State* root, CrescentDeal* deal, Layout* layout) noexcept nogil:
    """Read the root into a blank layout. It fails if a pile is too tall or a card is being held."""
    cdef const Rules* rules = root.rules
    cdef int at, pile, place, card, home, cards = root.home
    deal.first_pile = rules.first_tableau
    deal.takes = tableau_build(rules)
    layout.home = root.home
    layout.redeals = root.redeals if 0 <= root.redeals < MOST_REDEALS else MOST_REDEALS
    for at in range(rules.homes):
        card = lowest_bit(rules.takes[rules.piles[at].takes][NO_CARD])
        home = 2 * (card >> 4) + (card & 15 != 0)
        deal.homes[home], layout.heights[home] = at, root.size[at]
    memset(layout.tops, NO_CARD, PILES)
    for at in range(rules.first_tableau, rules.end_tableau):
        if root.size[at] > TALLEST:
            return False
        pile = at - rules.first_tableau
        for place in range(1, root.size[at] + 1):
            set_pile(layout, pile, with_card(layout.piles[pile], root.cards[at][place] & FACE))
        cards += root.size[at]
    return cards == MOST_CARDS


cdef inline u64 taken_going(const Layout* layout, int target) noexcept nogil:
    """Return the cards taken by the foundations that go `UP`, or by those that go `DOWN`."""
    cdef u64 cards = 0, card
    cdef int suit, height
    for suit in range(4):
        height = layout.heights[2 * suit + target - UP]
        card = bit(height) if target == UP else bit(RANKS - 1) >> height
        cards |= (card & SUIT) << 16 * suit
    return cards


cdef inline u64 sure_cards(const Layout* layout) noexcept nogil:
    """Return the *sure* cards, which are those that just one foundation takes."""
    return taken_going(layout, UP) ^ taken_going(layout, DOWN)


cdef inline void send_top(
    const CrescentDeal* deal, Layout* layout, int pile, int target
) noexcept nogil:
    cdef int home = 2 * (layout.tops[pile] >> 4) + target - UP
    set_pile(layout, pile, without_top(layout.piles[pile]))
    layout.heights[home] += 1
    layout.home += 1
    if deal.line:
        add_to_line(deal.line, Move(CARD, deal.first_pile + pile, deal.homes[home], 1))


cdef inline void send_sure_cards(const CrescentDeal* deal, Layout* layout) noexcept nogil:
    cdef u64 up = taken_going(layout, UP), down = taken_going(layout, DOWN), card
    cdef u32 piles
    cdef int pile
    while True:
        piles = 0
        for pile in range(PILES):
            piles |= <u32>((up ^ down) >> layout.tops[pile] & 1) << pile
        if not piles:
            return
        pile = lowest_bit(piles)
        card = bit(layout.tops[pile])
        send_top(deal, layout, pile, UP if up & card else DOWN)
        up = up & ~card | (up & card) << 1
        down = down & ~card | (down & card & ~ACES) >> 1


cdef inline void make_play(const CrescentDeal* deal, Layout* layout, Play move) noexcept nogil:
    cdef int pile, source = move.source, target = move.target
    if target == ROTATE:
        for pile in range(PILES):
            set_pile(layout, pile, rotated(layout.piles[pile]))
        layout.redeals -= 1
        if deal.line:
            add_to_line(deal.line, Move(REDEAL, 0, 0, 0))
    elif target >= UP:
        send_top(deal, layout, source, target)
    else:
        set_pile(layout, target, with_card(layout.piles[target], layout.tops[source]))
        set_pile(layout, source, without_top(layout.piles[source]))
        layout.length += layout.length < 0xFFFF
        if deal.line:
            add_to_line(
                deal.line, Move(CARD, deal.first_pile + source, deal.first_pile + target, 1)
            )
    send_sure_cards(deal, layout)


cdef inline int list_plays(
    const CrescentDeal* deal, const Layout* layout, Play* moves
) noexcept nogil:
    """List the moves of a layout that has no sure card on top of a pile."""
    cdef u16 topped[64]
    cdef u64 cards, tops = 0, homeward = taken_going(layout, UP)
    cdef u32 piles
    cdef int pile, card, count = 0
    memset(topped, 0, sizeof(topped))
    for pile in range(PILES):
        card = layout.tops[pile]
        topped[card] |= <u16>bit(pile)
        tops |= bit(card)
    for pile in range(PILES):
        card = layout.tops[pile]
        if homeward >> card & 1:
            moves[count], moves[count + 1] = Play(pile, UP), Play(pile, DOWN)
            count += 2
        cards = deal.takes[card] & tops if 0 < pile_size(layout.piles[pile]) < TALLEST else 0
        while cards:
            piles = topped[lowest_bit(cards)]
            cards &= cards - 1
            while piles:
                moves[count] = Play(lowest_bit(piles), pile)
                piles &= piles - 1
                count += 1
    moves[count] = Play(0, ROTATE)
    return count + (layout.redeals > 0)
