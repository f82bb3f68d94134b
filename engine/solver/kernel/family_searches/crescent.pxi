# The search for a win in games like the Crescent. Like `best_first`, it sweeps a queue for each
# stage, here by the redeals made and the cards home. It skips moves, so its failure proves nothing.
# Needs `crescent_moves`, `transpositions`, and the `CROWDS` of `best_first`.

cdef enum:
    ARC_GRAIN = 5  # cards home, from one stage to the next
    ARC_STAGES_A_PASS = MOST_CARDS // ARC_GRAIN + 1
    ARC_STAGES = (MOST_REDEALS + 1) * ARC_STAGES_A_PASS
    MOST_QUEUED = 2_000_000  # a deal that needs more may need a move that is skipped here
    ARC_WORK = 4  # for a position that is costed whole; one that differs in two piles takes 1


cdef struct Queued:  # a move from a position that has been expanded
    u32 arc
    ArcMove move
    u16 shape  # its places in `crowds`
    u16 homes
    int crowding  # how much of that its cost already counts


cdef struct CrescentSearch:
    CrescentDeal deal
    Costing costing
    Arc first
    Queued last  # of a win
    TranspositionTable table
    Buffer arcs
    Buffer queued
    Buffer queues[ARC_STAGES]
    u16 crowds[2 * CROWDS]
    u64 waiting
    u64 width
    u64 turns  # left to this stage
    int stage
    int stages


cdef inline u64 arc_hash(const Arc* arc) noexcept nogil:
    cdef u64 total = hash_of_heights(arc.heights, arc.redeals)
    cdef int pile
    for pile in range(ARC_PILES):
        total += mix_bits(arc.piles[pile])
    return total


cdef inline Key arc_key(u64 total) noexcept nogil:
    """64 bits are enough, as two positions that share them can only hide a win."""
    return Key(total, total >> 24)


cdef inline PileCost cost_of_arc(Costing* costing, const Arc* arc) noexcept nogil:
    """Its tag is a hash of the foundations."""
    cdef const CrescentWeights* weights = costing.weights
    cdef int pile
    set_heights(costing, arc.heights, arc.redeals)
    cdef PileCost each, total = PileCost(costing.salt, weights.home * arc.home, 0)
    total.cost += weights.length * arc.length
    for pile in range(ARC_PILES):
        each = cost_of_pile(costing, arc.piles[pile])
        total.cost += each.cost
        total.shape += each.shape
    return total


cdef inline void replace_pile(Costing* costing, PileCost* total, u64 old, u64 new) noexcept nogil:
    cdef PileCost before = cost_of_pile(costing, old), after = cost_of_pile(costing, new)
    total.cost += after.cost - before.cost
    total.shape += after.shape - before.shape


cdef inline Result note_arc(Effort* effort, CrescentSearch* search, u64 total) noexcept nogil:
    """GOING if it is new, and EXHAUSTED if it has been met."""
    cdef int new = insert_key(&effort.budget, &search.table, arc_key(total))
    if new <= 0:
        return NO_MEMORY if new else EXHAUSTED
    if effort.positions >= effort.most_positions:
        return NO_POSITIONS
    effort.positions += 1
    return GOING


cdef inline Result queue_arc_move(
    Effort* effort, CrescentSearch* search, const Arc* after, ArcMove move, PileCost cost
) noexcept nogil:
    """From the position that was expanded last. `after` need only be right about its stage."""
    cdef u32 arc = <u32>(search.arcs.used // sizeof(Arc)) - 1
    cdef Queued queued = Queued(arc, move, cost.shape % CROWDS, cost.tag % CROWDS + CROWDS, 0)
    if after.home == MOST_CARDS:
        search.last = queued
        return WON
    cdef int stage = (search.first.redeals - after.redeals) * ARC_STAGES_A_PASS
    stage += after.home // ARC_GRAIN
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
    Effort* effort, CrescentSearch* search, const Arc* arc, const ArcMove* moves, int count
) noexcept nogil:
    """These change two piles and nothing else, so they are judged without being made."""
    cdef Costing* costing = &search.costing
    cdef u64 hashes[MOST_ARC_MOVES]
    cdef u64 giver, taker, own = arc_hash(arc)
    cdef Result result
    cdef int at
    for at in range(count):
        giver, taker = arc.piles[moves[at].source], arc.piles[moves[at].target]
        hashes[at] = own - mix_bits(giver) - mix_bits(taker) + mix_bits(without_top(giver))
        hashes[at] += mix_bits(with_card(taker, pile_top(giver)))
        prefetch_slot(&search.table, arc_key(hashes[at]))
    cdef PileCost cost, before = cost_of_arc(costing, arc)
    before.cost += costing.weights.length
    for at in range(count):
        result = note_arc(effort, search, hashes[at])
        if result == GOING:
            giver, taker, cost = arc.piles[moves[at].source], arc.piles[moves[at].target], before
            replace_pile(costing, &cost, giver, without_top(giver))
            replace_pile(costing, &cost, taker, with_card(taker, pile_top(giver)))
            result = queue_arc_move(effort, search, arc, moves[at], cost)
        if result != GOING and result != EXHAUSTED:
            return result
    return GOING


cdef Result expand_arc(Effort* effort, CrescentSearch* search, const Arc* arc) noexcept nogil:
    cdef ArcMove moves[MOST_ARC_MOVES]
    cdef ArcMove others[MOST_ARC_MOVES]
    cdef Arc afters[MOST_ARC_MOVES]
    cdef u64 hashes[MOST_ARC_MOVES]
    cdef u64 sure = sure_cards(arc)
    cdef int at, quiet = 0, made = 0, count = list_arc_moves(&search.deal, arc, moves)
    if not reserve(&effort.budget, &search.arcs, sizeof(Arc)):
        return NO_MEMORY
    (<Arc*>extend(&search.arcs, sizeof(Arc)))[0] = arc[0]
    for at in range(count):
        if moves[at].target < UP:
            if not sure >> pile_top(without_top(arc.piles[moves[at].source])) & 1:
                moves[quiet] = moves[at]
                quiet += 1
                continue
        others[made], afters[made] = moves[at], arc[0]
        make_arc_move(&search.deal, &afters[made], moves[at])
        hashes[made] = arc_hash(&afters[made])
        prefetch_slot(&search.table, arc_key(hashes[made]))
        made += 1
    effort.work += count + ARC_WORK * (made + 1)
    cdef Result result = queue_quiet_moves(effort, search, arc, moves, quiet) if quiet else GOING
    for at in range(made):
        if result != GOING:
            break
        result = note_arc(effort, search, hashes[at])
        if result == GOING:
            result = queue_arc_move(
                effort, search, &afters[at], others[at], cost_of_arc(&search.costing, &afters[at])
            )
        result = GOING if result == EXHAUSTED else result
    return result


cdef Result open_crescent(
    Effort* effort, CrescentSearch* search, const State* root, const CrescentWeights* weights
) noexcept nogil:
    if not read_arc(root, &search.deal, &search.first):
        return GAVE_UP
    cdef Arc arc = search.first
    send_sure_cards(&search.deal, &arc)
    if arc.home == MOST_CARDS:
        return WON
    if not open_table(&effort.budget, &search.table):
        return NO_MEMORY
    if insert_key(&effort.budget, &search.table, arc_key(arc_hash(&arc))) < 0:
        return NO_MEMORY
    fill_costing(&search.costing, weights, search.deal.takes)
    search.width, search.stage = 4, ARC_STAGES
    return expand_arc(effort, search, &arc)


cdef void close_crescent(MemoryBudget* budget, CrescentSearch* search) noexcept nogil:
    cdef int stage
    close_table(budget, &search.table)
    release(budget, &search.arcs)
    release(budget, &search.queued)
    for stage in range(ARC_STAGES):
        release(budget, &search.queues[stage])


cdef inline Buffer* next_arc_queue(CrescentSearch* search) noexcept nogil:
    """The queue whose turn it is. Some queue has a position waiting."""
    while not (search.turns and search.queues[search.stage].used):
        search.stage += 1
        if search.stage >= search.stages:
            search.stage, search.width = 0, min(search.width + search.width // 2, bit(24))
        search.turns = search.width
        if search.queues[search.stage].used:
            memset(search.crowds, 0, sizeof(search.crowds))
    return &search.queues[search.stage]


cdef Result run_crescent(Effort* effort, CrescentSearch* search, u64 until) noexcept nogil:
    cdef const CrescentWeights* weights = search.costing.weights
    cdef u16* crowds = search.crowds
    cdef Result result = GOING
    cdef Buffer* queue
    cdef Queued* queued
    cdef Arc arc
    cdef u64 entry
    cdef int crowding
    while result == GOING and effort.work < until:
        if not search.waiting:
            return GAVE_UP
        queue = next_arc_queue(search)
        entry = heap_pop(queue)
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
        arc = (<Arc*>search.arcs.data)[queued.arc]
        make_arc_move(&search.deal, &arc, queued.move)
        arc.origin = number_in(entry)
        result = expand_arc(effort, search, &arc)
    return result


cdef void crescent_line(CrescentSearch* search, Line* line) noexcept nogil:
    """The chain of moves is first reversed: each one's `arc` becomes where the next leads."""
    cdef Queued* queued = <Queued*>search.queued.data
    cdef const Arc* arcs = <Arc*>search.arcs.data
    cdef Arc arc = search.first
    cdef u32 after = 0, at = search.last.arc
    while at:
        queued[arcs[at].origin].arc, after, at = after, at, queued[arcs[at].origin].arc
    search.deal.line = line
    send_sure_cards(&search.deal, &arc)
    while after:
        make_arc_move(&search.deal, &arc, queued[arcs[after].origin].move)
        after = queued[arcs[after].origin].arc
    if arc.home < MOST_CARDS:
        make_arc_move(&search.deal, &arc, search.last.move)
