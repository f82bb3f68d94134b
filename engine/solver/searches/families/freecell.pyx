# The search for a win in games like FreeCell. It goes best first, and guesses what a move is worth
# without making it. It skips moves and soon gives up, so its failure proves nothing.

from ...core.bits cimport (
    ACES, FACE, RANKS, SUIT, bit, doublings, either_kin, lowest_bit, lowest_ranks, mix_bits,
    next_cards, other_colour, u16, u32, u64, u8,
)
from ...core.effort cimport (
    GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ...core.heap cimport heap_pop, heap_push, number_in, ranked
from ...core.memory cimport Arena, Buffer, MemoryBudget, allocate_zeros, extend, release, reserve
from ...core.position cimport Move, State, in_tableau, top
from ...core.rules cimport CARD, Rules
from ...tables.constants cimport NO_CARD
from ..searcher cimport HOME, Line, Searcher, add_to_line

cdef enum:
    COLUMNS = 8
    TALLEST = 31
    TO_CELL = COLUMNS
    # The search gives up after this many positions, as the general search is then usually quicker.
    MOST_TRIES = 6000
    RECENT = 1 << 13
    SHAPES = 1 << 10
    MOST_OFFERS = 4 * 52


cdef struct FreeCellWeights:
    int card  # each card of the tableau
    int rank  # and each step of its rank
    int loose  # a card that is not built on the one beneath it
    int gap  # each step from a card's rank down to the lowest beneath it
    int tall  # each card beneath a card
    int cell  # each card in a cell
    int cell_rank
    int cramped  # one cell is free at most, counting the spaces
    int full  # no cell is free, and there is no space
    int space
    int dig  # each card above one that a foundation takes next
    int frees_safe  # the move uncovers a card that then goes home
    int frees_useful  # it uncovers one that can move, or can bear a card
    int length  # each move made
    int crowd  # each doubling of the positions expanded with the same loose cards


cdef struct Column:  # a card and all beneath it. Positions share these; the first is empty.
    u64 key  # This is a hash of the card together with the one beneath it.
    int cost
    u32 beneath
    u32 shape
    u8 card
    u8 run
    u8 least  # This is the lowest rank in the column.
    u8 size


cdef struct Layout:
    u32 columns[COLUMNS]
    u64 cells
    u64 key
    u8 lies[64]  # For a card of the tableau, this is 32 times its column, plus its place there.
    u8 heights[4]
    u16 length
    u16 parent
    u8 card  # the move from the parent
    u8 target
    u8 last  # the card just moved, unless safe moves have followed
    u8 free  # This counts the empty cells.


cdef struct FreeCellSearch:
    const FreeCellWeights* weights
    int width  # The tableau has this many piles.
    Buffer columns
    Buffer layouts
    Buffer queue  # of moves: a layout's number, a card, and its target
    Line* line  # This is NULL except while a win is being written.
    Layout first
    Layout last
    u64* recent  # This holds the keys of recent positions. Overwriting one costs only time.
    u8 crowds[SHAPES]


cdef inline const Column* column_of(FreeCellSearch* search, u32 number) noexcept nogil:
    return <Column*>search.columns.data + number


cdef inline u64 followers_of(int card) noexcept nogil:
    return other_colour(either_kin(bit(card))) >> 1 & ACES * SUIT


cdef inline int cost_on(const FreeCellWeights* weights, const Column* on, int card) noexcept nogil:
    """Return what a card costs on a column, leaving aside whether it is loose there."""
    cdef int rank = card & 15
    return (
        weights.card + weights.rank * rank + weights.tall * on.size
        + weights.gap * max(rank - on.least, 0)
    )


cdef inline void lay_on(FreeCellSearch* search, Layout* layout, int at, int card) noexcept nogil:
    cdef Column* column = <Column*>extend(&search.columns, sizeof(Column))
    cdef const Column* on = column_of(search, layout.columns[at])
    cdef bint is_built = followers_of(on.card) >> card & 1, is_loose = on.size and not is_built
    column.key = mix_bits(64 * on.card + card + 1)
    column.cost = on.cost + cost_on(search.weights, on, card) + search.weights.loose * is_loose
    column.shape = on.shape + <u32>column.key * is_loose
    column.beneath, column.card, column.size = layout.columns[at], card, on.size + 1
    column.run, column.least = on.run * is_built + 1, min(<int>on.least, card & 15)
    layout.columns[at] = <u32>(column - <Column*>search.columns.data)
    layout.key += column.key
    layout.lies[card] = at << 5 | column.size


cdef inline int depth_of(FreeCellSearch* search, const Layout* layout, int card) noexcept nogil:
    """Count the cards that lie on a card which is not home."""
    if card & 15 >= RANKS or layout.cells >> card & 1:
        return 0
    return column_of(search, layout.columns[layout.lies[card] >> 5]).size - (layout.lies[card] & 31)


cdef inline u64 wanted_home(const Layout* layout) noexcept nogil:
    """Return the cards to send home at once. Some are unsafe, but wins come sooner and shorter."""
    cdef int black = min(layout.heights[0], layout.heights[3])
    cdef int red = min(layout.heights[1], layout.heights[2])
    return next_cards(layout.heights) & lowest_ranks(min(red + 3, RANKS), min(black + 3, RANKS))


cdef int cell_topped_by(const State* state, int card) noexcept nogil:
    cdef u64 cells = state.rules.cells
    while cells and top(state, lowest_bit(cells)) != card:
        cells &= cells - 1
    return lowest_bit(cells) if cells else HOME


cdef void write_move(FreeCellSearch* search, const Layout* layout, int card, int to) noexcept nogil:
    cdef const State* state = search.line.state
    cdef int first = state.rules.first_tableau, source = first + (layout.lies[card] >> 5)
    if layout.cells >> card & 1:
        source = cell_topped_by(state, card)
    to = HOME if to == HOME else cell_topped_by(state, NO_CARD) if to == TO_CELL else first + to
    add_to_line(search.line, Move(CARD, source, to, depth_of(search, layout, card) + 1))


cdef inline void move_in(FreeCellSearch* search, Layout* layout, int card, int to) noexcept nogil:
    cdef u8 hand[RANKS]
    cdef int count = 0, source = layout.lies[card] >> 5
    cdef const Column* column
    if search.line:
        write_move(search, layout, card, to)
    if layout.cells >> card & 1:
        layout.cells ^= bit(card)
        layout.free += 1
        hand[0], count = card, 1
    while not count or hand[count - 1] != card:
        column = column_of(search, layout.columns[source])
        layout.columns[source], hand[count] = column.beneath, column.card
        layout.key -= column.key
        count += 1
    layout.length += 1
    if to == HOME:
        layout.heights[card >> 4] += 1
        layout.key += mix_bits(bit(16) + card)
    elif to == TO_CELL:
        layout.cells |= bit(card)
        layout.free -= 1
    else:
        while count:
            count -= 1
            lay_on(search, layout, to, hand[count])


cdef inline void send_home(FreeCellSearch* search, Layout* layout) noexcept nogil:
    cdef u64 cards = wanted_home(layout)
    while cards:
        if depth_of(search, layout, lowest_bit(cards)):
            cards &= cards - 1
        else:
            move_in(search, layout, lowest_bit(cards), HOME)
            cards, layout.last = wanted_home(layout), NO_CARD


cdef struct Survey:  # This holds facts about the layout whose moves are being queued.
    const Layout* layout
    u32 number
    int cost  # This is the layout's cost, without the weights for free cells and spaces.
    int spaces
    int space  # This is the number of one empty column.
    u64 tops
    u64 homeward
    # One more card on a column adds this cost, as it covers cards that could go home.
    int digs[COLUMNS]
    u8 column_under[64]  # For each card of `tops`, this is its column.


cdef inline void offer(
    FreeCellSearch* search, const Survey* survey, int card, int to, int cost, int free, int spaces
) noexcept nogil:
    """Queue a move that adds `cost`, and that leaves `free` empty cells and `spaces` spaces."""
    cdef const FreeCellWeights* weights = search.weights
    cost += weights.space * spaces - weights.cell * free
    cost += weights.cramped * (free + spaces <= 1) + weights.full * (free + spaces == 0)
    heap_push(&search.queue, ranked(survey.cost + cost, survey.number << 16 | card << 8 | to))


cdef inline void offer_builds(
    FreeCellSearch* search, const Survey* survey, int card, int count, int cost, int free,
    int spaces,
) noexcept nogil:
    """Queue a run's moves onto cards and home.

    `cost`, `free` and `spaces` are as they will be once the run has been lifted.
    """
    cdef const FreeCellWeights* weights = search.weights
    cdef u64 bearers = survey.tops & other_colour(either_kin(bit(card))) << 1
    cdef const Column* on
    cdef int to, slope, more
    if count == 1 and survey.homeward >> card & 1:
        more = weights.dig * depth_of(search, survey.layout, card + 1)
        offer(search, survey, card, HOME, cost + more, free, spaces)
    while bearers:
        to = survey.column_under[lowest_bit(bearers)]
        bearers &= bearers - 1
        on = column_of(search, survey.layout.columns[to])
        slope = weights.tall - weights.rank - weights.gap * (on.least < card & 15)
        more = count * (cost_on(weights, on, card) + survey.digs[to])
        more += slope * count * (count - 1) // 2
        offer(search, survey, card, to, cost + more, free, spaces)


cdef inline int cost_in_space(FreeCellSearch* search, int card, int count) noexcept nogil:
    cdef const FreeCellWeights* weights = search.weights
    cdef int slope = weights.tall - weights.rank
    return count * (weights.card + weights.rank * (card & 15)) + slope * count * (count - 1) // 2


cdef inline int cost_of_crowd(FreeCellSearch* search, u32 shape) noexcept nogil:
    return search.weights.crowd * doublings(search.crowds[shape % SHAPES])


cdef void offer_moves(FreeCellSearch* search, const Layout* layout, u32 number) noexcept nogil:
    cdef const FreeCellWeights* weights = search.weights
    cdef const Column* whole
    cdef const Column* foot
    cdef const Column* under
    cdef Survey survey
    cdef u64 cards, fitting, wanted = wanted_home(layout)
    cdef u32 shape = 0
    cdef int at, card, count, cost, spaces, most, free = layout.free
    survey.layout, survey.number, survey.cost = layout, number, weights.length * layout.length
    survey.homeward = next_cards(layout.heights) & ACES * SUIT
    survey.tops = survey.spaces = survey.space = 0
    for at in range(search.width):
        whole = column_of(search, layout.columns[at])
        survey.cost += whole.cost
        shape += whole.shape
        survey.tops |= bit(whole.card)
        survey.column_under[whole.card], survey.digs[at] = at, 0
        survey.spaces += not whole.size
    survey.tops &= ACES * SUIT
    survey.space = survey.column_under[NO_CARD] if survey.spaces else 0
    fitting = other_colour(either_kin(survey.tops)) >> 1 & ACES * SUIT
    search.crowds[shape % SHAPES] += search.crowds[shape % SHAPES] < 255
    cards = survey.homeward & ~layout.cells
    while cards:
        survey.cost += weights.dig * depth_of(search, layout, lowest_bit(cards))
        survey.digs[layout.lies[lowest_bit(cards)] >> 5] += weights.dig
        cards &= cards - 1
    cards = layout.cells
    while cards:
        survey.cost += weights.cell_rank * (lowest_bit(cards) & 15)
        cards &= cards - 1

    cards = layout.cells & ~bit(layout.last)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        cost = cost_of_crowd(search, shape) - weights.cell_rank * (card & 15)
        offer_builds(search, &survey, card, 1, cost, free + 1, survey.spaces)
        if survey.spaces:
            cost += cost_in_space(search, card, 1)
            offer(search, &survey, card, survey.space, cost, free + 1, survey.spaces - 1)
    most = (free + 1) << survey.spaces
    for at in range(search.width):
        whole = under = column_of(search, layout.columns[at])
        for count in range(1, min(<int>whole.run, most) + 1):
            foot, under = under, column_of(search, under.beneath)
            card, spaces = foot.card, survey.spaces + (not under.size)
            if card == layout.last or not (count == 1 or survey.spaces or fitting >> card & 1):
                continue
            cards = followers_of(under.card) & (survey.tops | layout.cells) & ~bit(card)
            cost = under.cost - whole.cost - count * survey.digs[at]
            cost += weights.frees_useful * ((cards | fitting & bit(under.card)) != 0)
            cost += weights.frees_safe * <int>(wanted >> under.card & 1)
            cost += cost_of_crowd(search, shape - whole.shape + under.shape)
            offer_builds(search, &survey, card, count, cost, free, spaces)
            if count == 1 and free:
                offer(
                    search, &survey, card, TO_CELL, cost + weights.cell_rank * (card & 15),
                    free - 1, spaces,
                )
            if survey.spaces and under.size and 2 * count <= most:
                if count == whole.run or 2 * count == most or survey.homeward >> under.card & 1:
                    cost += cost_in_space(search, card, count)
                    offer(search, &survey, card, survey.space, cost, free, spaces - 1)


cdef inline bint has_room_to_try(MemoryBudget* budget, FreeCellSearch* search) noexcept nogil:
    return (
        reserve(budget, &search.columns, 64 * sizeof(Column))
        and reserve(budget, &search.layouts, sizeof(Layout))
        and reserve(budget, &search.queue, MOST_OFFERS * sizeof(u64))
    )


cdef inline Result try_layout(Effort* effort, FreeCellSearch* search) noexcept nogil:
    """Expand `last`, unless it has been met."""
    cdef Layout* layout = &search.last
    send_home(search, layout)
    cdef int home = layout.heights[0] + layout.heights[1] + layout.heights[2] + layout.heights[3]
    cdef u64* slot = search.recent + layout.key % RECENT
    cdef u32 number = <u32>(search.layouts.used // sizeof(Layout))
    effort.work += 1
    if slot[0] == layout.key and home < 4 * RANKS:
        return GOING
    if number and not count_position(effort):
        return NO_POSITIONS
    if home == 4 * RANKS:
        return WON
    effort.most_home = max(effort.most_home, home)
    effort.work += 4
    slot[0] = layout.key
    (<Layout*>extend(&search.layouts, sizeof(Layout)))[0] = layout[0]
    offer_moves(search, layout, number)
    return GOING if number < MOST_TRIES else GAVE_UP


cdef class FamilySearcher(Searcher):
    cdef FreeCellWeights weights

    def __init__(self, weights):
        self.size, self.weights = sizeof(FreeCellSearch), weights

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef FreeCellSearch* search = <FreeCellSearch*>memory
        cdef const Rules* rules = root.rules
        cdef Layout* layout = &search.first
        cdef Column empty = Column(0, 0, 0, 0, NO_CARD, 0, RANKS, 0)
        cdef int pile, place
        search.weights, search.width = &self.weights, rules.end_tableau - rules.first_tableau
        search.recent = <u64*>allocate_zeros(&effort.budget, arena, RECENT * sizeof(u64))
        if not (search.recent and has_room_to_try(&effort.budget, search)):
            return NO_MEMORY
        (<Column*>extend(&search.columns, sizeof(Column)))[0] = empty
        layout.last = NO_CARD
        for pile in range(4):
            layout.heights[pile] = root.size[lowest_bit(rules.suit_homes[pile])]
        for pile in range(rules.homes, rules.pile_count):
            if not in_tableau(rules, pile):
                layout.cells |= bit(top(root, pile)) & ACES * SUIT
                layout.free += not root.size[pile]
            elif root.hidden[pile] or root.size[pile] + RANKS > TALLEST:
                return GAVE_UP
            else:
                for place in range(1, root.size[pile] + 1):
                    lay_on(search, layout, pile - rules.first_tableau, root.cards[pile][place])
        search.last = layout[0]
        return try_layout(effort, search)

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef FreeCellSearch* search = <FreeCellSearch*>memory
        cdef Layout* layout = &search.last
        cdef Result result = GOING
        cdef u64 entry
        cdef u32 move
        while result == GOING and effort.work < until:
            if not search.queue.used:
                return GAVE_UP
            if not has_room_to_try(&effort.budget, search):
                return NO_MEMORY
            heap_pop(&search.queue, &entry)
            move = number_in(entry)
            layout[0] = (<Layout*>search.layouts.data)[move >> 16]
            layout.parent, layout.card, layout.target = move >> 16, move >> 8 & FACE, move & 255
            layout.last = layout.card
            move_in(search, layout, layout.card, layout.target)
            result = try_layout(effort, search)
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        cdef FreeCellSearch* search = <FreeCellSearch*>memory
        cdef Layout* layouts = <Layout*>search.layouts.data
        cdef Layout layout = search.first
        cdef Layout* chosen = NULL
        cdef u16 after = 0, at = search.last.parent
        while at:
            layouts[at].parent, after, at = after, at, layouts[at].parent
        search.line = line
        send_home(search, &layout)
        while search.layouts.used and chosen != &search.last:
            if not has_room_to_try(line.budget, search):
                line.result = NO_MEMORY
                return
            chosen = <Layout*>search.layouts.data + after if after else &search.last
            after = chosen.parent
            move_in(search, &layout, chosen.card, chosen.target)
            send_home(search, &layout)

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef FreeCellSearch* search = <FreeCellSearch*>memory
        release(budget, &search.columns)
        release(budget, &search.layouts)
        release(budget, &search.queue)
