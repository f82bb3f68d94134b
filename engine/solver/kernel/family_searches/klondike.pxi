# Klondike's own search. It goes best first and leaves out no sketch, so it finds wins and proves
# losses alike. Like `best_first`, it sweeps a queue for each stage, here by the cards planted.
# Needs `klondike_moves`, `digging` and `transpositions`.

cdef enum:
    KLONDIKE_STAGES = 27
    EASY = 200  # positions expanded before dead ends are looked for: most wins come sooner
    GREED = 100  # the turns of the best position of any stage, for each turn of a stage


cdef struct KlondikeWeights:
    int planted  # each card that has never moved
    int deep  # each card beneath one of those
    int home
    int talon  # each card of the stock and the waste
    int length  # each move made


cdef struct KlondikeSearch:
    const KlondikeWeights* weights
    KlondikeDeal deal
    Sets first
    Sketch last  # of a win
    Dig* digs
    TranspositionTable table
    Buffer sketches
    Buffer queues[KLONDIKE_STAGES]
    u32 waiting  # the stages whose queues are not empty
    u64 expanded
    u64 width
    u64 turns  # left to this stage
    int stage  # KLONDIKE_STAGES for the best of any


cdef inline Key sketch_key(const Sketch* sketch) noexcept nogil:
    """Of all but the waste, with no bit lost. The highest byte is left free for `note_sketch`."""
    cdef u64 bits = <u64>sketch.number << MOST_TALON | sketch.places
    cdef int suit
    for suit in range(4):
        bits = bits << 4 | sketch.heights[suit]
    bits = mix_bits(bits)
    return Key(bits | 1, bits >> 24 | (bits & 1) << 40)


cdef inline int note_sketch(
    MemoryBudget* budget, KlondikeSearch* search, const Sets* sets, Key key
) noexcept nogil:
    """1 if it offers a play that none met before did, 0 if not, -1 if there is no room.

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


cdef inline Result queue_sketch(
    Effort* effort, KlondikeSearch* search, const Sets* sets, Key key
) noexcept nogil:
    cdef const KlondikeWeights* weights = search.weights
    cdef const Sketch* sketch = &sets.sketch
    cdef int new = note_sketch(&effort.budget, search, sets, key)
    if new <= 0:
        return NO_MEMORY if new else GOING
    if effort.positions >= effort.most_positions:
        return NO_POSITIONS
    effort.positions += 1
    cdef int home = sketch.heights[0] + sketch.heights[1] + sketch.heights[2] + sketch.heights[3]
    if home == 4 * RANKS:
        search.last = sketch[0]
        return WON
    effort.most_home = max(effort.most_home, home)
    cdef int pile, beneath = 0, stage = sets.planted // 2
    cdef size_t number = search.sketches.used // sizeof(Sketch)
    if number >= bit(31) or not reserve(&effort.budget, &search.sketches, sizeof(Sketch)):
        return NO_MEMORY
    if not reserve(&effort.budget, &search.queues[stage], sizeof(u64)):
        return NO_MEMORY
    for pile in range(search.deal.piles):
        beneath += planted_in(sketch, pile) * (planted_in(sketch, pile) - 1) // 2
    (<Sketch*>extend(&search.sketches, sizeof(Sketch)))[0] = sketch[0]
    cdef int cost = weights.planted * sets.planted + weights.deep * beneath + weights.home * home
    cost += weights.talon * sets.talon_size + weights.length * sketch.length
    heap_push(&search.queues[stage], ranked(cost, <u32>number))
    search.waiting |= <u32>bit(stage)
    return GOING


cdef bint is_sketch_buried(KlondikeSearch* search, const Sets* sets) noexcept nogil:
    cdef u8 planted[DIG_PILES]
    cdef int pile
    for pile in range(search.deal.piles):
        planted[pile] = planted_in(&sets.sketch, pile)
    return stays_buried(search.deal.root, planted, sets.talon, search.digs)


cdef Result expand_sketch(Effort* effort, KlondikeSearch* search, u32 number) noexcept nogil:
    cdef const KlondikeDeal* deal = &search.deal
    cdef Sets sets
    cdef Sets after[MOST_SKETCHES]
    cdef Key keys[MOST_SKETCHES]
    cdef u64 movers[2]
    cdef int at, goes, card, count = 0
    cdef Result result = GOING
    sets.sketch = (<Sketch*>search.sketches.data)[number]
    fill_sets(deal, &sets)
    search.expanded += 1
    effort.work += 2
    if search.expanded > EASY and not sets.sketch.is_tested:
        effort.work += 10
        if is_sketch_buried(search, &sets):
            return GOING
        sets.sketch.is_tested = True
    sets.sketch.parent = number
    movers_of(deal, &sets, movers)
    for goes in range(TO_TABLEAU, TO_HOME - 1, -1):
        while movers[goes]:
            card = lowest_bit(movers[goes])
            movers[goes] &= movers[goes] - 1
            after[count] = sets
            after[count].sketch.card, after[count].sketch.goes = card, goes
            move_card(deal, &after[count], card, goes)
            make_safe_moves(deal, &after[count])
            keys[count] = sketch_key(&after[count].sketch)
            prefetch_slot(&search.table, keys[count])
            count += 1
    effort.work += count
    for at in range(count):
        result = queue_sketch(effort, search, &after[at], keys[at])
        if result != GOING:
            break
    return result


cdef Result open_klondike(
    Effort* effort, Arena* arena, KlondikeSearch* search, const State* root,
    const KlondikeWeights* weights,
) noexcept nogil:
    if not read_klondike(root, &search.deal, &search.first):
        return GAVE_UP
    search.weights, search.width = weights, 2
    search.stage, search.turns = KLONDIKE_STAGES, GREED * search.width
    search.digs = new_digs(&effort.budget, arena)
    if not (search.digs and open_table(&effort.budget, &search.table)):
        return NO_MEMORY
    cdef Sets sets = search.first
    make_safe_moves(&search.deal, &sets)
    effort.positions -= 1  # the root has been counted
    return queue_sketch(effort, search, &sets, sketch_key(&sets.sketch))


cdef void close_klondike(MemoryBudget* budget, KlondikeSearch* search) noexcept nogil:
    cdef int stage
    close_table(budget, &search.table)
    release(budget, &search.sketches)
    for stage in range(KLONDIKE_STAGES):
        release(budget, &search.queues[stage])


cdef inline int next_stage(KlondikeSearch* search) noexcept nogil:
    """The stage whose turn it is. Some stage has a position waiting."""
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


cdef Result run_klondike(Effort* effort, KlondikeSearch* search, u64 until) noexcept nogil:
    cdef Result result = GOING
    cdef int stage
    cdef u32 number
    while result == GOING and effort.work < until:
        if not search.waiting:
            return EXHAUSTED
        stage = next_stage(search)
        number = number_in(heap_pop(&search.queues[stage]))
        if not search.queues[stage].used:
            search.waiting ^= <u32>bit(stage)
        result = expand_sketch(effort, search, number)
    return result


cdef void klondike_line(KlondikeSearch* search, Line* line) noexcept nogil:
    """The sketches hold only the moves that were chosen; the safe ones are found again."""
    cdef Sketch* sketches = <Sketch*>search.sketches.data
    cdef Sets sets = search.first
    cdef Sketch* chosen
    cdef u32 after = 0, at = search.last.parent
    cdef int card, goes
    cdef bint is_done = not search.sketches.used  # then the safe moves were enough
    while at:
        sketches[at].parent, after, at = after, at, sketches[at].parent
    while line.result == WON:
        card, goes = safe_card(&search.deal, &sets), TO_HOME
        if card < 0:
            if is_done:
                return
            chosen, is_done = &sketches[after] if after else &search.last, not after
            card, goes, after = chosen.card, chosen.goes, chosen.parent
        spell_out(line, &sets, card, goes)
        move_card(&search.deal, &sets, card, goes)
