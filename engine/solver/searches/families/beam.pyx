# The beam search for a win in games like Forty Thieves. A stage is a draw or, once the stock is
# out, a size of the waste. A sweep expands so many of the best positions of each stage, and the
# next starts again with more. It skips moves, so its failure proves nothing.

from libc.string cimport memcpy, memset

from ...core.bits cimport bit, doublings, hash_of_heights, mix_bits, prefetch, u16, u32, u64
from ...core.effort cimport (
    GAVE_UP, GOING, NO_MEMORY, NO_POSITIONS, WON, Effort, Result, count_position,
)
from ...core.heap cimport heap_pop, heap_push, number_in, put_back, ranked
from ...core.memory cimport Arena, Buffer, MemoryBudget, extend, release, reserve
from ...core.position cimport State
from ...tables.constants cimport MOST_CARDS
from ..searcher cimport Line, Searcher
from .beam_costs cimport cost_of_layout
from .beam_moves cimport (
    LONGEST_RUN, MOST_PLAYS, BeamDeal, BeamWeights, Layout, Play, has_room_to_play, list_plays,
    make_play, read_layout, send_safe_cards, waste_of,
)

cdef enum:
    BEAM_STAGES = 2 * MOST_CARDS + 1
    FIRST_WIDTH = 12
    WIDENING = 3
    WIDEST = 1 << 20
    # This many positions are prefetched together, so that their cache misses overlap.
    BEAM_BATCH = 8
    # A position counts as this much work, which is about its time in the general search's units.
    BEAM_WORK = 12


cdef struct Origin:  # the way to a position that has been expanded
    u32 parent
    Play play


cdef struct Waiting:
    Layout layout
    Origin origin


# This is kept apart from its `Waiting`, so that more of them fit in the cache.
cdef struct Similarity:
    u32 waste  # This field and the next two are places in `BeamSearch.crowds`.
    u32 shape
    u32 homes
    int crowding  # The position's queued cost already includes this much crowding.


cdef struct Stage:
    Buffer positions
    Buffer similarities
    Buffer queue


cdef struct BeamSearch:
    BeamDeal deal
    Layout first
    size_t first_columns  # The root's columns take this many bytes of `deal.columns`.
    size_t first_wastes
    Stage stages[BEAM_STAGES]
    Buffer origins
    Buffer recent  # This holds the keys of recent positions. Overwriting one costs only time.
    Buffer crowds  # This has the counters for wastes, then for shapes, and then for foundations.
    Origin last  # This is the last play of the win.
    u32 width
    u32 turns  # left to this stage
    int stage
    bint has_skipped  # This sweep has left some position unexpanded.


cdef inline int stage_in(const BeamDeal* deal, const Layout* layout) noexcept nogil:
    if layout.drawn < deal.stock_size:
        return layout.drawn
    return BEAM_STAGES - 1 - waste_of(deal, layout.waste).size


cdef bint cleared_to(MemoryBudget* budget, Buffer* buffer, size_t least) noexcept nogil:
    """Fill a buffer with zeros, to the first power of two that is at least so many bytes."""
    cdef size_t size = bit(doublings(<u32>(least - 1)))
    buffer.used = 0
    return reserve(budget, buffer, size) and memset(extend(buffer, size), 0, size)


cdef inline u64 layout_key(const BeamDeal* deal, const Layout* layout) noexcept nogil:
    cdef u64 heights
    memcpy(&heights, layout.heights, sizeof(u64))
    return mix_bits(heights + layout.key + waste_of(deal, layout.waste).key + layout.drawn)


cdef inline u64* recent_slot(BeamSearch* search, u64 key) noexcept nogil:
    return <u64*>search.recent.data + (key & search.recent.used // sizeof(u64) - 1)


cdef inline Result add_to_beam(
    Effort* effort, BeamSearch* search, const Layout* layout, Origin origin, u64 key
) noexcept nogil:
    if recent_slot(search, key)[0] == key:
        return GOING
    recent_slot(search, key)[0] = key
    if not count_position(effort):
        return NO_POSITIONS
    if layout.home == MOST_CARDS:
        search.last = origin
        return WON
    effort.most_home = max(effort.most_home, <int>layout.home)
    effort.work += BEAM_WORK
    cdef Stage* stage = &search.stages[stage_in(&search.deal, layout)]
    cdef u32 number = <u32>(stage.positions.used // sizeof(Waiting))
    if not (
        reserve(&effort.budget, &stage.positions, sizeof(Waiting))
        and reserve(&effort.budget, &stage.similarities, sizeof(Similarity))
        and reserve(&effort.budget, &stage.queue, sizeof(u64))
    ):
        return NO_MEMORY
    cdef Waiting* waiting = <Waiting*>extend(&stage.positions, sizeof(Waiting))
    waiting.layout = layout[0]
    waiting.origin = origin
    cdef u32 shape, slots = <u32>(search.crowds.used // (4 * sizeof(u16)))
    heap_push(&stage.queue, ranked(cost_of_layout(&search.deal, layout, &shape), number))
    (<Similarity*>extend(&stage.similarities, sizeof(Similarity)))[0] = Similarity(
        waste_of(&search.deal, layout.waste).key & slots - 1,
        mix_bits(shape) & slots - 1 | slots,
        hash_of_heights(layout.heights, 0) & slots - 1 | 2 * slots,
        0,
    )
    return GOING


cdef Result begin_sweep(Effort* effort, BeamSearch* search, u32 width) noexcept nogil:
    cdef Layout layout = search.first
    search.deal.columns.used, search.deal.wastes.used = search.first_columns, search.first_wastes
    search.origins.used, search.width, search.has_skipped = 0, width, False
    search.turns = 3 * width
    search.deal.length_weight = search.deal.weights.length // <int>(width // FIRST_WIDTH)
    if not cleared_to(&effort.budget, &search.recent, 32 * sizeof(u64) * (width + 100)):
        return NO_MEMORY
    if not cleared_to(&effort.budget, &search.crowds, 16 * sizeof(u16) * (width + 30)):
        return NO_MEMORY
    send_safe_cards(&search.deal, &layout)
    search.stage = stage_in(&search.deal, &layout)
    return add_to_beam(effort, search, &layout, Origin(0, Play(0, 0, 0, 0)), 1)


cdef void release_stage(MemoryBudget* budget, Stage* stage) noexcept nogil:
    release(budget, &stage.positions)
    release(budget, &stage.similarities)
    release(budget, &stage.queue)


cdef Result end_stage(Effort* effort, BeamSearch* search) noexcept nogil:
    cdef Stage* stage = &search.stages[search.stage]
    search.has_skipped |= stage.queue.used > 0
    if stage.positions.used:
        memset(search.crowds.data, 0, search.crowds.used)
    stage.positions.used = stage.similarities.used = stage.queue.used = 0
    search.stage += 1
    if search.stage + 1 < BEAM_STAGES and not stage[2].positions.size:
        stage[0], stage[2] = stage[2], stage[0]  # memory that is in use is quicker than new
    release_stage(&effort.budget, stage)
    search.turns = search.width if search.stage < BEAM_STAGES - 1 else 2 * search.width + 100
    if search.stage < BEAM_STAGES:
        return GOING
    if not search.has_skipped or search.width > WIDEST:
        return GAVE_UP
    return begin_sweep(effort, search, WIDENING * search.width)


cdef Result expand_layout(Effort* effort, BeamSearch* search, Waiting waiting) noexcept nogil:
    cdef BeamDeal* deal = &search.deal
    cdef Play plays[MOST_PLAYS]
    cdef Layout layouts[BEAM_BATCH]
    cdef u64 keys[BEAM_BATCH]
    cdef Result result
    cdef u32 number = <u32>(search.origins.used // sizeof(Origin))
    cdef int at, batch, left = list_plays(deal, &waiting.layout, plays)
    if number >= bit(31) or not reserve(&effort.budget, &search.origins, sizeof(Origin)):
        return NO_MEMORY
    (<Origin*>extend(&search.origins, sizeof(Origin)))[0] = waiting.origin
    while left:
        batch = min(left, <int>BEAM_BATCH)
        left -= batch
        if not has_room_to_play(&effort.budget, deal, BEAM_BATCH * (LONGEST_RUN + 1)):
            return NO_MEMORY
        for at in range(batch):
            layouts[at] = waiting.layout
            make_play(deal, &layouts[at], plays[left + at])
            keys[at] = layout_key(deal, &layouts[at])
            prefetch(recent_slot(search, keys[at]))
        for at in range(batch):
            result = add_to_beam(
                effort, search, &layouts[at], Origin(number, plays[left + at]), keys[at]
            )
            if result != GOING:
                return result
    return GOING


cdef class FamilySearcher(Searcher):
    cdef BeamWeights weights

    def __init__(self, weights):
        self.size, self.weights = sizeof(BeamSearch), weights

    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil:
        cdef BeamSearch* search = <BeamSearch*>memory
        if root.redeals:
            return GAVE_UP
        search.deal.weights = &self.weights
        if not has_room_to_play(&effort.budget, &search.deal, MOST_CARDS + 1):
            return NO_MEMORY
        read_layout(root, &search.deal, &search.first)
        search.first_columns = search.deal.columns.used
        search.first_wastes = search.deal.wastes.used
        effort.positions -= 1  # the root has been counted
        return begin_sweep(effort, search, FIRST_WIDTH)

    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil:
        cdef BeamSearch* search = <BeamSearch*>memory
        cdef const BeamWeights* weights = search.deal.weights
        cdef Result result = GOING
        cdef Stage* stage
        cdef Similarity* like
        cdef u16* crowds
        cdef u64 entry
        cdef int crowding
        while result == GOING and effort.work < until:
            stage, crowds = &search.stages[search.stage], <u16*>search.crowds.data
            if not (search.turns and stage.queue.used):
                result = end_stage(effort, search)
                continue
            heap_pop(&stage.queue, &entry)
            like = <Similarity*>stage.similarities.data + number_in(entry)
            crowding = weights.same_waste * doublings(crowds[like.waste])
            crowding += weights.same_loose * doublings(crowds[like.shape])
            crowding += weights.same_homes * doublings(crowds[like.homes])
            effort.work += 1
            if put_back(&stage.queue, entry, crowding, &like.crowding):
                continue
            crowds[like.waste] += crowds[like.waste] < 0xFFFF
            crowds[like.shape] += crowds[like.shape] < 0xFFFF
            crowds[like.homes] += crowds[like.homes] < 0xFFFF
            search.turns -= 1
            result = expand_layout(
                effort, search, (<Waiting*>stage.positions.data)[number_in(entry)]
            )
        return result

    cdef void line(self, void* memory, Line* line) noexcept nogil:
        cdef BeamSearch* search = <BeamSearch*>memory
        cdef BeamDeal* deal = &search.deal
        cdef Origin* origins = <Origin*>search.origins.data
        cdef Origin* chosen = NULL
        cdef Layout layout = search.first
        cdef u32 after = 0, at = search.last.parent
        while at:
            origins[at].parent, after, at = after, at, origins[at].parent
        deal.columns.used, deal.wastes.used = search.first_columns, search.first_wastes
        deal.line = line
        send_safe_cards(deal, &layout)
        while search.origins.used and chosen != &search.last:
            if not has_room_to_play(line.budget, deal, LONGEST_RUN + 1):
                line.result = NO_MEMORY
                return
            chosen = &origins[after] if after else &search.last
            after = chosen.parent
            make_play(deal, &layout, chosen.play)

    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil:
        cdef BeamSearch* search = <BeamSearch*>memory
        cdef int stage
        for stage in range(BEAM_STAGES):
            release_stage(budget, &search.stages[stage])
        release(budget, &search.deal.columns)
        release(budget, &search.deal.wastes)
        release(budget, &search.origins)
        release(budget, &search.recent)
        release(budget, &search.crowds)
