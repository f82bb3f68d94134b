# Shortens a line that wanders: from a position on it, a best-first search looks for a later one.
# Needs `movegen`, `transpositions`, `shorten`, `clock`, and the priority queue of `best_first`.
#
# Its tables treat like piles as interchangeable, so it may arrive with those in another order; the
# rest of the line then has its piles renamed.

cdef enum:
    MARKS = 512
    SHORTEST_SPAN = 16  # steps; what is nearer is left to `shorten.pxi`
    MISPLACED_COST = 3  # the moves that a card out of place is taken to cost
    UNREACHABLE = -1


cdef struct Destination:
    Key key
    State* state
    u64 marks[MARKS]  # the set of its cards' keys, each of which also tells all that lies beneath
    bint in_talon[2 * TWIN]


cdef struct ShortcutSearch:
    MemoryBudget* budget
    Clock* clock
    State* state
    Move* moves
    Destination destination
    u8 here[PACKED]
    u8 renamed[MOST_PILES]  # for each pile of the old line, its number in the new
    Buffer steps  # the new line
    Arena arena  # this and the rest are for one search
    TranspositionTable table
    Journal journal
    Buffer queue


cdef inline size_t mark_for(const Destination* destination, u64 mark) noexcept nogil:
    cdef size_t at = mark % MARKS
    while destination.marks[at] and destination.marks[at] != mark:
        at = (at + 1) % MARKS
    return at


cdef void set_destination(Destination* destination) noexcept nogil:
    cdef const State* state = destination.state
    cdef int pile, place
    cdef u64 mark
    destination.key = zobrist_key(state)
    memset(destination.marks, 0, sizeof(destination.marks))
    memset(destination.in_talon, 0, sizeof(destination.in_talon))
    for pile in range(state.rules.pile_count):
        for place in range(1, state.size[pile] + 1):
            if in_talon(state.rules, pile):
                destination.in_talon[state.cards[pile][place]] = True
            else:
                mark = state.keys[pile][place].low
                destination.marks[mark_for(destination, mark)] = mark


cdef int distance(const State* state, const Destination* destination) noexcept nogil:
    """About how many cards must still move, or ASTRAY after a move that cannot be undone."""
    cdef const Rules* rules = state.rules
    cdef const State* wanted = destination.state
    cdef int pile, place, count = 0, missing = 0
    if state.redeals < wanted.redeals:
        return UNREACHABLE
    if state.redeals == wanted.redeals >= 0 and rules.stock >= 0:
        if state.size[rules.stock] < wanted.size[rules.stock]:
            return UNREACHABLE
    for pile in range(rules.pile_count):
        place = state.size[pile]
        if in_talon(rules, pile):
            missing += wanted.size[pile]
            while place:
                missing -= destination.in_talon[state.cards[pile][place]]
                count += not destination.in_talon[state.cards[pile][place]]
                place -= 1
            continue
        while place and not destination.marks[mark_for(destination, state.keys[pile][place].low)]:
            place -= 1
        if place < state.size[pile] and pile < rules.homes and not rules.sources >> pile & 1:
            return UNREACHABLE
        count += state.size[pile] - place
    if rules.talon:
        count += max(state.size[rules.stock] - wanted.size[rules.stock], 0)
    return UNREACHABLE if missing else count


cdef Result explore(ShortcutSearch* search, int longest, u64 work, Node** found) noexcept nogil:
    """Look for a way of at most so many moves from `here` to the goal."""
    cdef MemoryBudget* budget = search.budget
    cdef State* state = search.state
    cdef u64 until = search.clock.work + work
    cdef Candidate candidate = Candidate(NULL, Move(BACK, 0, 0, 0), 0, 0, 0)
    cdef Node* node
    cdef int at, count, new, left, cost
    unpack(state, search.here)
    if not open_table(budget, &search.table):
        return NO_MEMORY
    insert_key(budget, &search.table, zobrist_key(state))
    while True:
        node = <Node*>allocate(budget, &search.arena, sizeof(Node) + packed_size(state.rules))
        if not node:
            return NO_MEMORY
        node[0] = Node(candidate.parent, candidate.move, 0)
        node.length = node.parent.length + 1 if node.parent else 0
        pack(state, <u8*>(node + 1))
        if same(zobrist_key(state), search.destination.key):
            found[0] = node
            return WON
        count = list_moves(state, search.moves) if not is_won(state) else 0
        search.clock.work += 3 * count + 8
        if not reserve(budget, &search.queue, count * sizeof(Candidate)):
            return NO_MEMORY
        for at in range(count if node.length < longest else 0):
            if not play(budget, &search.journal, state, search.moves[at]):
                return NO_MEMORY
            new = insert_key(budget, &search.table, zobrist_key(state))
            if new < 0:
                return NO_MEMORY
            left = distance(state, &search.destination) if new else UNREACHABLE
            if left != UNREACHABLE:
                cost = node.length + MISPLACED_COST * left
                enqueue(&search.queue, Candidate(node, search.moves[at], cost, 0, 0))
            take_back(&search.journal, state)
        if not search.queue.used or search.clock.work >= until or must_stop(search.clock):
            return EXHAUSTED
        candidate = dequeue(&search.queue)
        if candidate.parent != node:
            unpack(state, <u8*>(candidate.parent + 1))
        make(state, candidate.move)


cdef void write_way(ShortcutSearch* search, Node* node) noexcept nogil:
    """Add the moves that lead to a node to the new line, which has room, and stand at that node."""
    cdef Node* parent
    cdef Node* child = NULL
    while node.parent:  # reverse the chain, to run from the root
        parent = node.parent
        node.parent = child
        child = node
        node = parent
    unpack(search.state, search.here)
    while child:
        write_steps(search.budget, search.state, &search.steps, child.move)
        child = child.parent


cdef void rename_piles(ShortcutSearch* search) noexcept nogil:
    """The search stands at its goal, but for the order of like piles."""
    cdef const State* state = search.state
    cdef const State* wanted = search.destination.state
    cdef int pile, other, size, piles = state.rules.pile_count
    cdef u8 match[MOST_PILES]
    cdef u64 taken = 0
    for pile in range(piles):
        match[pile] = pile
        size = wanted.size[pile]
        for other in range(0 if in_talon(state.rules, pile) else piles):
            if taken >> other & 1 or state.size[other] != size or in_talon(state.rules, other):
                continue
            if same(state.keys[other][size], wanted.keys[pile][size]):
                match[pile] = other
                taken |= bit(other)
                break
    for pile in range(piles):
        search.renamed[pile] = match[search.renamed[pile]]


cdef bint follow(
    ShortcutSearch* search, State* state, const Step* steps, size_t count
) noexcept nogil:
    """Make steps of the old line from `here`, and add them to the new."""
    cdef size_t at
    cdef Step step
    cdef Move move
    unpack(state, search.here)
    search.clock.work += count
    for at in range(count):
        step = steps[at]
        if step.kind == CARD:
            step.source, step.target = search.renamed[step.source], search.renamed[step.target]
        move = move_for(state, search.moves, step)
        if move.kind == GONE:
            return False
        if not write_steps(search.budget, state, &search.steps, move):
            search.clock.stopped = True
            return False
    return True


cdef bint take_shortcut(ShortcutSearch* search, size_t span, u64 work) noexcept nogil:
    """Put a shorter way in place of the new line's last steps, from `here` to the goal."""
    cdef MemoryBudget* budget = search.budget
    cdef Node* found = NULL
    set_destination(&search.destination)
    cdef Result result = explore(search, min(span - 1, <size_t>1 << 30), work, &found)
    if result == WON:
        search.steps.used -= span * sizeof(Step)
        write_way(search, found)
        rename_piles(search)
    search.clock.stopped |= result == NO_MEMORY
    free_all(budget, &search.arena)
    close_table(budget, &search.table)
    close_journal(budget, &search.journal)
    release(budget, &search.queue)
    return result == WON


cdef void take_shortcuts(
    ShortcutSearch* search, const u8* root, Buffer* line, u64 work
) noexcept nogil:
    """Go along the line once, aiming further after a success and nearer after a failure."""
    cdef size_t at = 0, length = line.used // sizeof(Step), span = 8 * SHORTEST_SPAN
    cdef int pile
    memcpy(search.here, root, PACKED)
    search.steps.used = 0
    for pile in range(<int>MOST_PILES):
        search.renamed[pile] = pile
    while at < length:
        span = length - at if must_stop(search.clock) else min(span, length - at)
        if not follow(search, search.destination.state, <Step*>line.data + at, span):
            return
        if not search.clock.stopped and take_shortcut(search, span, work):
            pack(search.state, search.here)
            at += span
            span *= 2
        elif span > SHORTEST_SPAN and not search.clock.stopped:
            search.steps.used -= span * sizeof(Step)
            span //= 2
        else:
            pack(search.destination.state, search.here)
            at += span
            span = 2 * SHORTEST_SPAN
    unpack(search.state, search.here)
    if is_won(search.state):
        line[0], search.steps = search.steps, line[0]
