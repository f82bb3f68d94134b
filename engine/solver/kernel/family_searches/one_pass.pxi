# The beam search for a win in games like Forty Thieves. A stage is a draw or, once the stock is
# out, a size of the waste. A sweep expands so many of the best positions of each stage, and the
# next starts again with more. It skips moves, so its failure proves nothing.
# Needs `one_pass_moves` and `one_pass_costs`.

cdef enum:
    BEAM_STAGES = 2 * MOST_CARDS + 1
    FIRST_WIDTH = 12
    WIDENING = 3
    WIDEST = 1 << 20
    BROOD = 8  # positions whose cache misses overlap
    BEAM_WORK = 12  # for each position: about its time, in the general search's units


cdef struct Trail:  # the way to a position that has been expanded
    u32 parent
    Play play


cdef struct Waiting:
    Spread spread
    Trail trail


cdef struct Likeness:  # of a waiting position. Apart from it, many more fit the processor's cache.
    u32 waste  # its place in `crowds`
    u32 shape
    u32 homes
    int crowding  # how much of that its cost already counts


cdef struct Stage:
    Buffer positions
    Buffer likenesses
    Buffer queue


cdef struct BeamSearch:
    OnePassDeal deal
    Spread first
    size_t first_rows  # the bytes that its piles take
    size_t first_wastes
    Stage stages[BEAM_STAGES]
    Buffer trails
    Buffer recent  # keys. One that is overwritten costs only time.
    Buffer crowds  # of wastes, then of shapes, then of foundations
    Trail last  # of a win
    u32 width
    u32 turns  # left to this stage
    int stage
    bint has_skipped  # a position, in this sweep


cdef inline int stage_in(const OnePassDeal* deal, const Spread* spread) noexcept nogil:
    if spread.drawn < deal.stock_size:
        return spread.drawn
    return BEAM_STAGES - 1 - waste_of(deal, spread.waste).size


cdef bint cleared_to(MemoryBudget* budget, Buffer* buffer, size_t least) noexcept nogil:
    """To a power of two bytes."""
    cdef size_t size = bit(doublings(<u32>(least - 1)))
    buffer.used = 0
    return reserve(budget, buffer, size) and memset(extend(buffer, size), 0, size)


cdef inline u64 spread_key(const OnePassDeal* deal, const Spread* spread) noexcept nogil:
    cdef u64 heights
    memcpy(&heights, spread.heights, sizeof(u64))
    return mix_bits(heights + spread.key + waste_of(deal, spread.waste).key + spread.drawn)


cdef inline u64* recent_slot(BeamSearch* search, u64 key) noexcept nogil:
    return <u64*>search.recent.data + (key & search.recent.used // sizeof(u64) - 1)


cdef inline Result add_to_beam(
    Effort* effort, BeamSearch* search, const Spread* spread, Trail trail, u64 key
) noexcept nogil:
    if recent_slot(search, key)[0] == key:
        return GOING
    recent_slot(search, key)[0] = key
    if effort.positions >= effort.most_positions:
        return NO_POSITIONS
    effort.positions += 1
    if spread.home == MOST_CARDS:
        search.last = trail
        return WON
    effort.most_home = max(effort.most_home, <int>spread.home)
    effort.work += BEAM_WORK
    cdef Stage* stage = &search.stages[stage_in(&search.deal, spread)]
    cdef u32 number = <u32>(stage.positions.used // sizeof(Waiting))
    if not (
        reserve(&effort.budget, &stage.positions, sizeof(Waiting))
        and reserve(&effort.budget, &stage.likenesses, sizeof(Likeness))
        and reserve(&effort.budget, &stage.queue, sizeof(u64))
    ):
        return NO_MEMORY
    cdef Waiting* waiting = <Waiting*>extend(&stage.positions, sizeof(Waiting))
    waiting.spread = spread[0]
    waiting.trail = trail
    cdef u32 shape, slots = <u32>(search.crowds.used // (4 * sizeof(u16)))
    heap_push(&stage.queue, ranked(cost_of_spread(&search.deal, spread, &shape), number))
    (<Likeness*>extend(&stage.likenesses, sizeof(Likeness)))[0] = Likeness(
        waste_of(&search.deal, spread.waste).key & slots - 1,
        mix_bits(shape) & slots - 1 | slots,
        hash_of_heights(spread.heights, 0) & slots - 1 | 2 * slots,
        0,
    )
    return GOING


cdef Result begin_sweep(Effort* effort, BeamSearch* search, u32 width) noexcept nogil:
    cdef Spread spread = search.first
    search.deal.rows.used, search.deal.wastes.used = search.first_rows, search.first_wastes
    search.trails.used, search.width, search.has_skipped = 0, width, False
    search.turns = 3 * width
    search.deal.length_weight = search.deal.weights.length // <int>(width // FIRST_WIDTH)
    if not cleared_to(&effort.budget, &search.recent, 32 * sizeof(u64) * (width + 100)):
        return NO_MEMORY
    if not cleared_to(&effort.budget, &search.crowds, 16 * sizeof(u16) * (width + 30)):
        return NO_MEMORY
    send_safe_cards(&search.deal, &spread)
    search.stage = stage_in(&search.deal, &spread)
    return add_to_beam(effort, search, &spread, Trail(0, Play(0, 0, 0, 0)), 1)


cdef void release_stage(MemoryBudget* budget, Stage* stage) noexcept nogil:
    release(budget, &stage.positions)
    release(budget, &stage.likenesses)
    release(budget, &stage.queue)


cdef Result end_stage(Effort* effort, BeamSearch* search) noexcept nogil:
    cdef Stage* stage = &search.stages[search.stage]
    search.has_skipped |= stage.queue.used > 0
    if stage.positions.used:
        memset(search.crowds.data, 0, search.crowds.used)
    stage.positions.used = stage.likenesses.used = stage.queue.used = 0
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


cdef Result expand_spread(Effort* effort, BeamSearch* search, Waiting waiting) noexcept nogil:
    cdef OnePassDeal* deal = &search.deal
    cdef Play plays[MOST_PLAYS]
    cdef Spread spreads[BROOD]
    cdef u64 keys[BROOD]
    cdef Result result
    cdef u32 number = <u32>(search.trails.used // sizeof(Trail))
    cdef int at, brood, left = list_plays(deal, &waiting.spread, plays)
    if number >= bit(31) or not reserve(&effort.budget, &search.trails, sizeof(Trail)):
        return NO_MEMORY
    (<Trail*>extend(&search.trails, sizeof(Trail)))[0] = waiting.trail
    while left:
        brood = min(left, <int>BROOD)
        left -= brood
        if not has_room_to_play(&effort.budget, deal, BROOD * (LONGEST_RUN + 1)):
            return NO_MEMORY
        for at in range(brood):
            spreads[at] = waiting.spread
            make_play(deal, &spreads[at], plays[left + at])
            keys[at] = spread_key(deal, &spreads[at])
            prefetch(recent_slot(search, keys[at]))
        for at in range(brood):
            result = add_to_beam(
                effort, search, &spreads[at], Trail(number, plays[left + at]), keys[at]
            )
            if result != GOING:
                return result
    return GOING


cdef Result run_beam(Effort* effort, BeamSearch* search, u64 until) noexcept nogil:
    cdef const OnePassWeights* weights = search.deal.weights
    cdef Result result = GOING
    cdef Stage* stage
    cdef Likeness* like
    cdef u16* crowds
    cdef u64 entry
    cdef int crowding
    while result == GOING and effort.work < until:
        stage, crowds = &search.stages[search.stage], <u16*>search.crowds.data
        if not (search.turns and stage.queue.used):
            result = end_stage(effort, search)
            continue
        entry = heap_pop(&stage.queue)
        like = <Likeness*>stage.likenesses.data + number_in(entry)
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
        result = expand_spread(effort, search, (<Waiting*>stage.positions.data)[number_in(entry)])
    return result


cdef Result open_beam(
    Effort* effort, BeamSearch* search, const State* root, const OnePassWeights* weights
) noexcept nogil:
    if root.redeals:
        return GAVE_UP
    search.deal.weights = weights
    if not has_room_to_play(&effort.budget, &search.deal, MOST_CARDS + 1):
        return NO_MEMORY
    read_spread(root, &search.deal, &search.first)
    search.first_rows, search.first_wastes = search.deal.rows.used, search.deal.wastes.used
    effort.positions -= 1  # the root has been counted
    return begin_sweep(effort, search, FIRST_WIDTH)


cdef void close_beam(MemoryBudget* budget, BeamSearch* search) noexcept nogil:
    cdef int stage
    for stage in range(BEAM_STAGES):
        release_stage(budget, &search.stages[stage])
    release(budget, &search.deal.rows)
    release(budget, &search.deal.wastes)
    release(budget, &search.trails)
    release(budget, &search.recent)
    release(budget, &search.crowds)


cdef void beam_line(BeamSearch* search, Line* line) noexcept nogil:
    cdef OnePassDeal* deal = &search.deal
    cdef Trail* trails = <Trail*>search.trails.data
    cdef Trail* chosen = NULL
    cdef Spread spread = search.first
    cdef u32 after = 0, at = search.last.parent
    while at:
        trails[at].parent, after, at = after, at, trails[at].parent
    deal.rows.used, deal.wastes.used, deal.line = search.first_rows, search.first_wastes, line
    send_safe_cards(deal, &spread)
    while search.trails.used and chosen != &search.last:
        if not has_room_to_play(line.budget, deal, LONGEST_RUN + 1):
            line.result = NO_MEMORY
            return
        chosen = &trails[after] if after else &search.last
        after = chosen.parent
        make_play(deal, &spread, chosen.play)
