# Shortens a line that wanders: from a position on it, a best-first search makes for a later one.
# It works on tables whose one pruning is of like piles, so it may arrive with those in another
# order; the rest of the line then has its piles renamed.

cdef enum:
    MARKS = 512
    SHORTEST_SPAN = 16  # steps; what is nearer is left to `polish.pxi`
    PULL = 3  # the moves that a card out of place is taken to cost
    ASTRAY = -1


cdef struct Goal:
    Key key
    State* state
    u64 marks[MARKS]  # the set of its cards' keys, each of which also tells all that lies beneath
    bint in_talon[2 * TWIN]


cdef struct Scout:
    Purse* purse
    Clock* clock
    State* state
    Move* moves
    Goal goal
    u8 here[PACKED]
    u8 renamed[MOST_PILES]  # for each pile of the old line, its number in the new
    Buffer steps  # the new line
    Arena arena  # this and the rest are for one search
    Seen seen
    Journal journal
    Buffer queue


cdef inline size_t mark_for(const Goal* goal, u64 mark) noexcept nogil:
    cdef size_t at = mark % MARKS
    while goal.marks[at] and goal.marks[at] != mark:
        at = (at + 1) % MARKS
    return at


cdef void set_goal(Goal* goal) noexcept nogil:
    cdef const State* state = goal.state
    cdef int pile, place
    cdef u64 mark
    goal.key = fingerprint(state)
    memset(goal.marks, 0, sizeof(goal.marks))
    memset(goal.in_talon, 0, sizeof(goal.in_talon))
    for pile in range(state.rules.pile_count):
        for place in range(1, state.size[pile] + 1):
            if in_talon(state.rules, pile):
                goal.in_talon[state.cards[pile][place]] = True
            else:
                mark = state.keys[pile][place].low
                goal.marks[mark_for(goal, mark)] = mark


cdef int distance(const State* state, const Goal* goal) noexcept nogil:
    """About how many cards must still move, or ASTRAY after a move that cannot be undone."""
    cdef const Rules* rules = state.rules
    cdef const State* wanted = goal.state
    cdef int pile, place, count = 0, missing = 0
    if state.redeals < wanted.redeals:
        return ASTRAY
    if state.redeals == wanted.redeals >= 0 and rules.stock >= 0:
        if state.size[rules.stock] < wanted.size[rules.stock]:
            return ASTRAY
    for pile in range(rules.pile_count):
        place = state.size[pile]
        if in_talon(rules, pile):
            missing += wanted.size[pile]
            while place:
                missing -= goal.in_talon[state.cards[pile][place]]
                count += not goal.in_talon[state.cards[pile][place]]
                place -= 1
            continue
        while place and not goal.marks[mark_for(goal, state.keys[pile][place].low)]:
            place -= 1
        if place < state.size[pile] and pile < rules.homes and not rules.sources >> pile & 1:
            return ASTRAY
        count += state.size[pile] - place
    if rules.talon:
        count += max(state.size[rules.stock] - wanted.size[rules.stock], 0)
    return ASTRAY if missing else count


cdef Result explore(Scout* scout, int longest, u64 work, Node** found) noexcept nogil:
    """Look for a way of at most so many moves from `here` to the goal."""
    cdef Purse* purse = scout.purse
    cdef State* state = scout.state
    cdef u64 until = scout.clock.work + work
    cdef Lead lead = Lead(NULL, Move(BACK, 0, 0, 0), 0, 0, 0)
    cdef Node* node
    cdef int at, count, new, left
    unpack(state, scout.here)
    if not open_seen(purse, &scout.seen):
        return NO_MEMORY
    remember(purse, &scout.seen, fingerprint(state))
    while True:
        node = <Node*>carve(purse, &scout.arena, sizeof(Node) + packed_size(state.rules))
        if not node:
            return NO_MEMORY
        node[0] = Node(lead.parent, lead.move, lead.parent.length + 1 if lead.parent else 0)
        pack(state, <u8*>(node + 1))
        if same(fingerprint(state), scout.goal.key):
            found[0] = node
            return WON
        count = list_moves(state, scout.moves) if not is_won(state) else 0
        scout.clock.work += 3 * count + 8
        if not reserve(purse, &scout.queue, count * sizeof(Lead)):
            return NO_MEMORY
        for at in range(count if node.length < longest else 0):
            if not play(purse, &scout.journal, state, scout.moves[at]):
                return NO_MEMORY
            new = remember(purse, &scout.seen, fingerprint(state))
            if new < 0:
                return NO_MEMORY
            left = distance(state, &scout.goal) if new else ASTRAY
            if left != ASTRAY:
                enqueue(&scout.queue, Lead(node, scout.moves[at], node.length + PULL * left, 0, 0))
            take_back(&scout.journal, state)
        if not scout.queue.used or scout.clock.work >= until or must_stop(scout.clock):
            return EXHAUSTED
        lead = dequeue(&scout.queue)
        if lead.parent != node:
            unpack(state, <u8*>(lead.parent + 1))
        make(state, lead.move)


cdef void write_way(Scout* scout, Node* node) noexcept nogil:
    """Add the moves that lead to a node to the new line, which has room, and stand at that node."""
    cdef Node* parent
    cdef Node* child = NULL
    while node.parent:  # turn the chain round, to run from the root
        parent = node.parent
        node.parent = child
        child = node
        node = parent
    unpack(scout.state, scout.here)
    while child:
        spell(scout.purse, scout.state, &scout.steps, child.move)
        child = child.parent


cdef void rename_piles(Scout* scout) noexcept nogil:
    """The search stands at its goal, but for the order of like piles."""
    cdef const State* state = scout.state
    cdef const State* wanted = scout.goal.state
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
        scout.renamed[pile] = match[scout.renamed[pile]]


cdef bint follow(Scout* scout, State* state, const Step* steps, size_t count) noexcept nogil:
    """Make steps of the old line from `here`, and add them to the new."""
    cdef size_t at
    cdef Step step
    cdef Move move
    unpack(state, scout.here)
    scout.clock.work += count
    for at in range(count):
        step = steps[at]
        if step.kind == CARD:
            step.source, step.target = scout.renamed[step.source], scout.renamed[step.target]
        move = move_for(state, scout.moves, step)
        if move.kind == GONE:
            return False
        if not spell(scout.purse, state, &scout.steps, move):
            scout.clock.stopped = True
            return False
    return True


cdef bint take_shortcut(Scout* scout, size_t span, u64 work) noexcept nogil:
    """Put a shorter way in place of the new line's last steps, from `here` to the goal."""
    cdef Purse* purse = scout.purse
    cdef Node* found = NULL
    set_goal(&scout.goal)
    cdef Result result = explore(scout, min(span - 1, <size_t>1 << 30), work, &found)
    if result == WON:
        scout.steps.used -= span * sizeof(Step)
        write_way(scout, found)
        rename_piles(scout)
    scout.clock.stopped |= result == NO_MEMORY
    raze(purse, &scout.arena)
    close_seen(purse, &scout.seen)
    close_journal(purse, &scout.journal)
    release(purse, &scout.queue)
    return result == WON


cdef void take_shortcuts(Scout* scout, const u8* root, Buffer* line, u64 work) noexcept nogil:
    """Go along the line once, aiming further after a success and nearer after a failure."""
    cdef size_t at = 0, length = line.used // sizeof(Step), span = 8 * SHORTEST_SPAN
    cdef int pile
    memcpy(scout.here, root, PACKED)
    scout.steps.used = 0
    for pile in range(<int>MOST_PILES):
        scout.renamed[pile] = pile
    while at < length:
        span = length - at if must_stop(scout.clock) else min(span, length - at)
        if not follow(scout, scout.goal.state, <Step*>line.data + at, span):
            return
        if not scout.clock.stopped and take_shortcut(scout, span, work):
            pack(scout.state, scout.here)
            at += span
            span *= 2
        elif span > SHORTEST_SPAN and not scout.clock.stopped:
            scout.steps.used -= span * sizeof(Step)
            span //= 2
        else:
            pack(scout.goal.state, scout.here)
            at += span
            span = 2 * SHORTEST_SPAN
    unpack(scout.state, scout.here)
    if is_won(scout.state):
        line[0], scout.steps = scout.steps, line[0]
