# The search for a win in games like the Crescent. It sweeps a queue for each stage, by the redeals
# made and the cards home. It skips moves, so its failure proves nothing.

from libc.string cimport memset

from ...core.bits cimport bit, doublings, hash_of_heights, mix_bits, u16, u32, u64
from ...core.effort cimport (
    EXHAUSTED, GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ...core.heap cimport CROWDS, heap_pop, heap_push, number_in, put_back, ranked
from ...core.memory cimport Arena, Buffer, MemoryBudget, extend, release, reserve
from ...core.position cimport State
from ...core.transpositions cimport (
    Key, TranspositionTable, close_table, insert_key, open_table, prefetch_slot,
)
from ...tables.constants cimport MOST_CARDS
from ..searcher cimport Line, Searcher
from .crescent_costs cimport (
    Costing, CrescentWeights, PileCost, cost_of_pile, fill_costing, pile_top, set_heights,
    with_card, without_top,
)
from .crescent_moves cimport (
    MOST_PLAYS, MOST_REDEALS, PILES, UP, CrescentDeal, Layout, Play, list_plays, make_play,
    read_layout, send_sure_cards, sure_cards,
)

cdef enum:
    GRAIN = 5  # Each stage has this many more cards home than the one before.
    STAGES_A_PASS = MOST_CARDS // GRAIN + 1
    STAGES = (MOST_REDEALS + 1) * STAGES_A_PASS
    MOST_QUEUED = 2_000_000  # a deal that needs more may need a move that is skipped here
    # Costing a whole position is this much work, and costing two changed piles is 1.
    WHOLE_WORK = 4


cdef struct Queued:  # a move from a position that has been expanded
    u32 layout
    Play move
    u16 shape  # This field and the next are places in `CrescentSearch.crowds`.
    u16 homes
    int crowding  # The move's queued cost already includes this much crowding.


cdef struct CrescentSearch:
    CrescentDeal deal
    Costing costing
    Layout first
    Queued last  # This is the last move of the win.
    TranspositionTable table
    Buffer layouts
    Buffer queued
    Buffer queues[STAGES]
    u16 crowds[2 * CROWDS]
    u64 waiting
    u64 width
    u64 turns  # left to this stage
    int stage
    int stages


cdef inline u64 layout_hash(const Layout* layout) noexcept nogil:
    cdef u64 total = hash_of_heights(layout.heights, layout.redeals)
    cdef int pile
    for pile in range(PILES):
        total += mix_bits(layout.piles[pile])
    return total


cdef inline Key layout_key(u64 total) noexcept nogil:
    """Make a key of 64 bits, which is enough, as a collision can only hide a win."""
    return Key(total, total >> 24)


cdef inline PileCost cost_of_layout(Costing* costing, const Layout* layout) noexcept nogil:
    """Return the cost of a whole layout, with a hash of the foundations as its tag."""
    cdef const CrescentWeights* weights = costing.weights
    cdef int pile
    set_heights(costing, layout.heights, layout.redeals)
    cdef PileCost each, total = PileCost(costing.salt, weights.home * layout.home, 0)
    total.cost += weights.length * layout.length
    for pile in range(PILES):
        each = cost_of_pile(costing, layout.piles[pile])
        total.cost += each.cost
        total.shape += each.shape
    return total


cdef inline void replace_pile(Costing* costing, PileCost* total, u64 old, u64 new) noexcept nogil:
    cdef PileCost before = cost_of_pile(costing, old), after = cost_of_pile(costing, new)
    total.cost += after.cost - before.cost
    total.shape += after.shape - before.shape


cdef inline Result note_layout(Effort* effort, CrescentSearch* search, u64 total) noexcept nogil:
    """Return GOING if the layout with this hash is new, and EXHAUSTED if it has been met."""
    cdef int new = insert_key(&effort.budget, &search.table, layout_key(total))
    if new <= 0:
        return NO_MEMORY if new else EXHAUSTED
    if not count_position(effort):
        return NO_POSITIONS
    return GOING


cdef inline Result queue_play(
    Effort* effort, CrescentSearch* search, const Layout* after, Play move, PileCost cost
) noexcept nogil:
    """Queue a move from the layout expanded last. `after` need only be right about its stage."""
    cdef u32 layout = <u32>(search.layouts.used // sizeof(Layout)) - 1
    cdef Queued queued = Queued(layout, move, cost.shape % CROWDS, cost.tag % CROWDS + CROWDS, 0)
    if after.home == MOST_CARDS:
        search.last = queued
        return WON
    cdef int stage = (search.first.redeals - after.redeals) * STAGES_A_PASS
    stage += after.home // GRAIN
    cdef u32 number = <u32>(search.queued.used // sizeof(Queued))
    if number >= MOST_QUEUED:
        return GAVE_UP
    if not reserve(&effort.budget, &search.queued, sizeof(Queued)):
        return NO_MEMORY
    if not reserve(&effort.budget, &search.queues[stage], sizeof(u64)):
        return NO_MEMORY
    (<Queued*>extend(&search.queued, sizeof(Queued)))[0] = queued
    heap_push(&search.queues[stage], ranked(cost.cost, number))
    effort.most_home = max(effort.most_home, <int>after.home)
    search.stages = max(search.stages, stage + 1)
    search.waiting += 1
    return GOING


cdef inline Result queue_quiet_moves(
    Effort* effort, CrescentSearch* search, const Layout* layout, const Play* moves, int count
) noexcept nogil:
    """Queue moves that change two piles and nothing else, without making them."""
    cdef Costing* costing = &search.costing
    cdef u64 hashes[MOST_PLAYS]
    cdef u64 giver, taker, own = layout_hash(layout)
    cdef Result result
    cdef int at
    for at in range(count):
        giver, taker = layout.piles[moves[at].source], layout.piles[moves[at].target]
        hashes[at] = own - mix_bits(giver) - mix_bits(taker) + mix_bits(without_top(giver))
        hashes[at] += mix_bits(with_card(taker, pile_top(giver)))
        prefetch_slot(&search.table, layout_key(hashes[at]))
    cdef PileCost cost, before = cost_of_layout(costing, layout)
    before.cost += costing.weights.length
    for at in range(count):
        result = note_layout(effort, search, hashes[at])
        if result == GOING:
            giver, taker = layout.piles[moves[at].source], layout.piles[moves[at].target]
            cost = before
            replace_pile(costing, &cost, giver, without_top(giver))
            replace_pile(costing, &cost, taker, with_card(taker, pile_top(giver)))
            result = queue_play(effort, search, layout, moves[at], cost)
        if result != GOING and result != EXHAUSTED:
            return result
    return GOING


cdef Result expand_layout(
    Effort* effort, CrescentSearch* search, const Layout* layout
) noexcept nogil:
    cdef Play moves[MOST_PLAYS]
    cdef Play others[MOST_PLAYS]
    cdef Layout afters[MOST_PLAYS]
    cdef u64 hashes[MOST_PLAYS]
    cdef PileCost cost
    cdef u64 sure = sure_cards(layout)
    cdef int at, quiet = 0, made = 0, count = list_plays(&search.deal, layout, moves)
    if not reserve(&effort.budget, &search.layouts, sizeof(Layout)):
        return NO_MEMORY
    (<Layout*>extend(&search.layouts, sizeof(Layout)))[0] = layout[0]
    for at in range(count):
        if moves[at].target < UP:
            if not sure >> pile_top(without_top(layout.piles[moves[at].source])) & 1:
                moves[quiet] = moves[at]
                quiet += 1
                continue
        others[made], afters[made] = moves[at], layout[0]
        make_play(&search.deal, &afters[made], moves[at])
        hashes[made] = layout_hash(&afters[made])
        prefetch_slot(&search.table, layout_key(hashes[made]))
        made += 1
    effort.work += count + WHOLE_WORK * (made + 1)
    cdef Result result = queue_quiet_moves(effort, search, layout, moves, quiet) if quiet else GOING
    for at in range(made):
        if result != GOING:
            break
        result = note_layout(effort, search, hashes[at])
        if result == GOING:
            cost = cost_of_layout(&search.costing, &afters[at])
            result = queue_play(effort, search, &afters[at], others[at], cost)
        result = GOING if result == EXHAUSTED else result
    return result


cdef inline Buffer* next_queue(CrescentSearch* search) noexcept nogil:
    """Return the queue whose turn it is. Some queue must have a position waiting."""
    while not (search.turns and search.queues[search.stage].used):
        search.stage += 1
        if search.stage >= search.stages:
            search.stage, search.width = 0, min(search.width + search.width // 2, bit(24))
        search.turns = search.width
        if search.queues[search.stage].used:
            memset(search.crowds, 0, sizeof(search.crowds))
    return &search.queues[search.stage]


cdef class FamilySearcher(Searcher):
    cdef CrescentWeights weights

    def __init__(self, weights):
        self.size, self.weights = sizeof(CrescentSearch), weights

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef CrescentSearch* search = <CrescentSearch*>memory
        if not read_layout(root, &search.deal, &search.first):
            return GAVE_UP
        cdef Layout layout = search.first
        send_sure_cards(&search.deal, &layout)
        if layout.home == MOST_CARDS:
            return WON
        if not open_table(&effort.budget, &search.table):
            return NO_MEMORY
        if insert_key(&effort.budget, &search.table, layout_key(layout_hash(&layout))) < 0:
            return NO_MEMORY
        fill_costing(&search.costing, &self.weights, search.deal.takes)
        search.width, search.stage = 4, STAGES
        return expand_layout(effort, search, &layout)

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef CrescentSearch* search = <CrescentSearch*>memory
        cdef const CrescentWeights* weights = search.costing.weights
        cdef u16* crowds = search.crowds
        cdef Result result = GOING
        cdef Buffer* queue
        cdef Queued* queued
        cdef Layout layout
        cdef u64 entry
        cdef int crowding
        while result == GOING and effort.work < until:
            if not search.waiting:
                return GAVE_UP
            queue = next_queue(search)
            heap_pop(queue, &entry)
            queued = <Queued*>search.queued.data + number_in(entry)
            crowding = weights.same_loose * doublings(crowds[queued.shape])
            crowding += weights.same_homes * doublings(crowds[queued.homes])
            effort.work += 1
            if put_back(queue, entry, crowding, &queued.crowding):
                continue
            crowds[queued.shape] += crowds[queued.shape] < 0xFFFF
            crowds[queued.homes] += crowds[queued.homes] < 0xFFFF
            search.turns -= 1
            search.waiting -= 1
            layout = (<Layout*>search.layouts.data)[queued.layout]
            make_play(&search.deal, &layout, queued.move)
            layout.origin = number_in(entry)
            result = expand_layout(effort, search, &layout)
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        """Write the line, after reversing the chain of moves so that each points to the next."""
        cdef CrescentSearch* search = <CrescentSearch*>memory
        cdef Queued* queued = <Queued*>search.queued.data
        cdef const Layout* layouts = <Layout*>search.layouts.data
        cdef Layout layout = search.first
        cdef Queued* move
        cdef u32 after = 0, at = search.last.layout
        while at:
            move = &queued[layouts[at].origin]
            move.layout, after, at = after, at, move.layout
        search.deal.line = line
        send_sure_cards(&search.deal, &layout)
        while after:
            make_play(&search.deal, &layout, queued[layouts[after].origin].move)
            after = queued[layouts[after].origin].layout
        if layout.home < MOST_CARDS:
            make_play(&search.deal, &layout, search.last.move)

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef CrescentSearch* search = <CrescentSearch*>memory
        cdef int stage
        close_table(budget, &search.table)
        release(budget, &search.layouts)
        release(budget, &search.queued)
        for stage in range(STAGES):
            release(budget, &search.queues[stage])
