# The search for games like Klondike. It goes best first, and skips only what is proved not to
# matter, so it both finds wins and proves losses. It sweeps a queue for each stage, and a stage is
# half the number of planted cards. `proofs/dead_ends/digging.py` says what a planted card is.

from libc.string cimport memset

from ...core.bits cimport RANKS, bit, lowest_bit, mix_bits, u32, u64, u8
from ...core.effort cimport (
    EXHAUSTED, GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ...core.heap cimport heap_pop, heap_push, number_in, ranked
from ...core.memory cimport Arena, Buffer, MemoryBudget, allocate, extend, release, reserve
from ...core.position cimport State
from ...core.transpositions cimport (
    SLOTS, Key, TranspositionTable, close_table, first_slot, insert_key, open_table, page_of,
    prefetch_slot,
)
from ...proofs.dead_ends.digging cimport DIGS, DIG_PILES, UNKNOWN_DIG, Dig, stays_buried
from ..searcher cimport Line, Searcher
from .klondike_moves cimport (
    MOST_LAYOUTS, MOST_STOCK, TO_HOME, TO_TABLEAU, KlondikeDeal, Layout, LayoutCards, fill_sets,
    make_safe_moves, move_card, movers_of, planted_in, read_klondike, safe_card, spell_out,
    waste_in,
)

cdef enum:
    KLONDIKE_STAGES = 27
    EASY = 200  # positions expanded before dead ends are looked for: most wins come sooner
    # Before each sweep, the best positions of any stage get this many times one stage's turns.
    GREED = 100


cdef struct KlondikeWeights:
    int planted  # each card that has never moved
    int deep  # each card beneath one of those
    int home
    int stock  # each card of the stock and the waste
    int length  # each move made


cdef struct KlondikeSearch:
    const KlondikeWeights* weights
    KlondikeDeal deal
    LayoutCards first
    Layout last  # This is the winning layout.
    Dig* digs
    TranspositionTable table
    Buffer layouts
    Buffer queues[KLONDIKE_STAGES]
    u32 waiting  # the stages whose queues are not empty
    u64 expanded
    u64 width
    u64 turns  # left to this stage
    int stage  # This stage has the turn. KLONDIKE_STAGES stands for the best position of any stage.


cdef inline Key layout_key(const Layout* layout) noexcept nogil:
    """Return an exact key of all but the waste, with the highest byte free for `note_layout`."""
    cdef u64 bits = <u64>layout.number << MOST_STOCK | layout.places
    cdef int suit
    for suit in range(4):
        bits = bits << 4 | layout.heights[suit]
    bits = mix_bits(bits)
    return Key(bits | 1, bits >> 24 | (bits & 1) << 40)


cdef inline int note_layout(
    MemoryBudget* budget, KlondikeSearch* search, const LayoutCards* sets, Key key
) noexcept nogil:
    """Return 1 if the layout offers a play that none met before did, 0 if not, -1 if out of room.

    Of the wastes that leave one remainder, the smallest offers all the plays of the others. So the
    table keeps four bits for each remainder but 0, which are larger for a smaller waste.
    """
    cdef int waste = waste_in(&search.deal, sets)
    cdef int shift = 56 + 4 * (search.deal.remainder[waste] == 2)
    cdef u64 known, plays = (15 - search.deal.draws[waste]) * (waste > 0)
    cdef Key* slots = page_of(&search.table, key).slots
    cdef size_t at = first_slot(key)
    while slots[at].low:
        if slots[at].low == key.low and slots[at].high << 8 == key.high << 8:
            known = slots[at].high >> shift & 15
            slots[at].high += (max(plays, known) - known) << shift
            return plays > known
        at = (at + 1) % SLOTS
    return insert_key(budget, &search.table, Key(key.low, key.high | plays << shift))


cdef inline Result queue_layout(
    Effort* effort, KlondikeSearch* search, const LayoutCards* sets, Key key
) noexcept nogil:
    cdef int new = note_layout(&effort.budget, search, sets, key)
    return queue_new(effort, search, sets) if new > 0 else NO_MEMORY if new else GOING


cdef inline Result queue_new(
    Effort* effort, KlondikeSearch* search, const LayoutCards* sets
) noexcept nogil:
    cdef const KlondikeWeights* weights = search.weights
    cdef const Layout* layout = &sets.layout
    if not count_position(effort):
        return NO_POSITIONS
    cdef int home = layout.heights[0] + layout.heights[1] + layout.heights[2] + layout.heights[3]
    if home == 4 * RANKS:
        search.last = layout[0]
        return WON
    effort.most_home = max(effort.most_home, home)
    cdef int pile, beneath = 0, stage = sets.planted // 2
    cdef size_t number = search.layouts.used // sizeof(Layout)
    if number >= bit(31) or not reserve(&effort.budget, &search.layouts, sizeof(Layout)):
        return NO_MEMORY
    if not reserve(&effort.budget, &search.queues[stage], sizeof(u64)):
        return NO_MEMORY
    for pile in range(search.deal.piles):
        beneath += planted_in(layout, pile) * (planted_in(layout, pile) - 1) // 2
    (<Layout*>extend(&search.layouts, sizeof(Layout)))[0] = layout[0]
    cdef int cost = weights.planted * sets.planted + weights.deep * beneath + weights.home * home
    cost += weights.stock * sets.stock_size + weights.length * layout.length
    heap_push(&search.queues[stage], ranked(cost, <u32>number))
    search.waiting |= <u32>bit(stage)
    return GOING


cdef bint is_layout_buried(KlondikeSearch* search, const LayoutCards* sets) noexcept nogil:
    cdef u8 planted[DIG_PILES]
    cdef int pile
    for pile in range(search.deal.piles):
        planted[pile] = planted_in(&sets.layout, pile)
    return stays_buried(search.deal.root, planted, sets.stock, search.digs)


cdef Result expand_layout(Effort* effort, KlondikeSearch* search, u32 number) noexcept nogil:
    cdef const KlondikeDeal* deal = &search.deal
    cdef LayoutCards sets
    cdef LayoutCards after[MOST_LAYOUTS]
    cdef Key keys[MOST_LAYOUTS]
    cdef u64 movers[2]
    cdef int at, goes, card, count = 0
    cdef Result result = GOING
    sets.layout = (<Layout*>search.layouts.data)[number]
    fill_sets(deal, &sets)
    search.expanded += 1
    effort.work += 2
    if search.expanded > EASY and not sets.layout.is_tested:
        effort.work += 10
        if is_layout_buried(search, &sets):
            return GOING
        sets.layout.is_tested = True
    sets.layout.parent = number
    movers_of(deal, &sets, movers)
    for goes in range(TO_TABLEAU, TO_HOME - 1, -1):
        while movers[goes]:
            card = lowest_bit(movers[goes])
            movers[goes] &= movers[goes] - 1
            after[count] = sets
            after[count].layout.card, after[count].layout.goes = card, goes
            move_card(deal, &after[count], card, goes)
            make_safe_moves(deal, &after[count])
            keys[count] = layout_key(&after[count].layout)
            prefetch_slot(&search.table, keys[count])
            count += 1
    effort.work += count
    for at in range(count):
        result = queue_layout(effort, search, &after[at], keys[at])
        if result != GOING:
            break
    return result


cdef inline int next_stage(KlondikeSearch* search) noexcept nogil:
    """Return the stage whose turn it is. Some stage must have a position waiting."""
    while not search.turns or not (search.waiting | bit(KLONDIKE_STAGES)) >> search.stage & 1:
        search.stage -= 1
        search.turns = search.width
        if search.stage < 0:
            search.width = min(search.width + (search.width + 2) // 3, bit(24))
            search.stage, search.turns = KLONDIKE_STAGES, GREED * search.width
    search.turns -= 1
    if search.stage < KLONDIKE_STAGES:
        return search.stage
    cdef u64 stages = search.waiting, least = ~(<u64>0), entry
    cdef int best = lowest_bit(stages)
    while stages:
        entry = (<u64*>search.queues[lowest_bit(stages)].data)[0]
        if entry < least:
            best, least = lowest_bit(stages), entry
        stages &= stages - 1
    return best


cdef class FamilySearcher(Searcher):
    cdef KlondikeWeights weights

    def __init__(self, weights):
        self.size, self.weights = sizeof(KlondikeSearch), weights

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef KlondikeSearch* search = <KlondikeSearch*>memory
        if not read_klondike(root, &search.deal, &search.first):
            return GAVE_UP
        search.weights, search.width = &self.weights, 2
        search.stage, search.turns = KLONDIKE_STAGES, GREED * search.width
        search.digs = <Dig*>allocate(&effort.budget, arena, DIGS * sizeof(Dig))
        if not (search.digs and open_table(&effort.budget, &search.table)):
            return NO_MEMORY
        memset(search.digs, UNKNOWN_DIG, DIGS * sizeof(Dig))
        cdef LayoutCards sets = search.first
        make_safe_moves(&search.deal, &sets)
        effort.positions -= 1  # the root has been counted
        return queue_layout(effort, search, &sets, layout_key(&sets.layout))

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef KlondikeSearch* search = <KlondikeSearch*>memory
        cdef Result result = GOING
        cdef int stage
        cdef u64 entry
        while result == GOING and effort.work < until:
            if not search.waiting:
                return EXHAUSTED
            stage = next_stage(search)
            heap_pop(&search.queues[stage], &entry)
            if not search.queues[stage].used:
                search.waiting ^= <u32>bit(stage)
            result = expand_layout(effort, search, number_in(entry))
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        """Write the line. The layouts hold no safe moves, so those are found again."""
        cdef KlondikeSearch* search = <KlondikeSearch*>memory
        cdef Layout* layouts = <Layout*>search.layouts.data
        cdef LayoutCards sets = search.first
        cdef Layout* chosen
        cdef u32 after = 0, at = search.last.parent
        cdef int card, goes
        cdef bint is_done = not search.layouts.used  # then the safe moves were enough
        while at:
            layouts[at].parent, after, at = after, at, layouts[at].parent
        while line.result == WON:
            card, goes = safe_card(&search.deal, &sets), TO_HOME
            if card < 0:
                if is_done:
                    return
                chosen, is_done = &layouts[after] if after else &search.last, not after
                card, goes, after = chosen.card, chosen.goes, chosen.parent
            spell_out(line, &sets, card, goes)
            move_card(&search.deal, &sets, card, goes)

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef KlondikeSearch* search = <KlondikeSearch*>memory
        cdef int stage
        close_table(budget, &search.table)
        release(budget, &search.layouts)
        for stage in range(KLONDIKE_STAGES):
            release(budget, &search.queues[stage])
