# Writes a winning line as a player's moves, and removes wasted moves as `solver/shorten.py` does.
# Needs `legality`, `making` and `clock`, and tables without prunings, where a Zobrist key tells any
# two positions apart.

cdef enum:
    GONE = BACK
    LONG_LINE = 4096
    NEARBY = 64


cdef struct Step:  # a move as a record names it
    u8 kind
    u8 source
    u8 target
    u8 card


cdef struct Shortener:
    MemoryBudget* budget
    Clock* clock
    State* state
    Move* moves
    Journal journal
    Step* steps
    Key* keys  # of the position after each step
    size_t length


cdef bint write_steps(MemoryBudget* budget, State* state, Buffer* steps, Move move) noexcept nogil:
    """Make a move of the search, and write down the player's moves that it stands for."""
    cdef const Rules* rules = state.rules
    cdef int card = 0
    if move.kind == SHIFT:
        if not write_steps(budget, state, steps, Move(CARD, move.source, move.target, move.count)):
            return False
        move = Move(CARD, move.source, home_for(state, move.source), 1)
    if move.kind == DIG or move.kind == DIG_AGAIN:
        if move.kind == DIG_AGAIN:
            while state.size[rules.stock]:
                if not write_steps(budget, state, steps, Move(DRAW, 0, 0, 0)):
                    return False
            if not write_steps(budget, state, steps, Move(REDEAL, 0, 0, 0)):
                return False
        while state.size[rules.waste] < move.count:
            if not write_steps(budget, state, steps, Move(DRAW, 0, 0, 0)):
                return False
        move = Move(CARD, move.source, move.target, 1)
    if not reserve(budget, steps, sizeof(Step)):
        return False
    if move.kind == CARD:
        card = state.cards[move.source][state.size[move.source] + 1 - move.count] & FACE
    (<Step*>extend(steps, sizeof(Step)))[0] = Step(move.kind, move.source, move.target, card)
    make(state, move)
    return True


cdef inline Move move_for(const State* state, Move* spare, Step step) noexcept nogil:
    """The move that a step names here; its kind is GONE if it is illegal."""
    cdef Move move = Move(step.kind, step.source, step.target, 0)
    if state.ended or is_won(state):
        move.kind = GONE
    elif step.kind == CARD:
        move.count = cards_moved(state, step.card, step.source, step.target)
        if not move.count:
            move.kind = GONE
    elif not may_act(state, step.kind):
        move.kind = GONE
    elif state.rules.actions[step.kind].when_stuck and card_moves(state, spare):
        move.kind = GONE
    return move


cdef bint still_wins(Shortener* shortener, size_t first, size_t last) noexcept nogil:
    """Whether the line, changed from `first` to `last`, wins. If so its keys are put right."""
    cdef State* state = shortener.state
    cdef size_t at, end = first
    cdef bint wins = False
    cdef Move move
    while end < shortener.length and not wins:
        end += 1
        if shortener.steps[end - 1].kind != GONE:
            move = move_for(state, shortener.moves, shortener.steps[end - 1])
            if move.kind == GONE:
                break
            if not play(shortener.budget, &shortener.journal, state, move):
                shortener.clock.stopped = True
                break
            if is_won(state):
                shortener.length = end
                wins = True
        wins = wins or (end > last and same(zobrist_key(state), shortener.keys[end - 1]))
    shortener.clock.work += end - first
    at = end
    while wins and at > first:
        at -= 1
        shortener.keys[at] = zobrist_key(state)
        if shortener.steps[at].kind != GONE:
            take_back(&shortener.journal, state)
    while shortener.journal.undo.used:
        take_back(&shortener.journal, state)
    return wins


cdef bint try_instead(
    Shortener* shortener, size_t first, Step one, size_t last, Step other
) noexcept nogil:
    cdef Step* steps = shortener.steps
    if must_stop(shortener.clock):
        return False
    steps[first], one = one, steps[first]
    steps[last], other = other, steps[last]
    if still_wins(shortener, first, last):
        return True
    steps[last] = other
    steps[first] = one
    return False


cdef bint shorten_at(Shortener* shortener, size_t at) noexcept nogil:
    """Drop a step, or make it and a later step of its card one."""
    cdef Step later, direct, first = shortener.steps[at], gone = Step(GONE, 0, 0, 0)
    cdef size_t other, end = shortener.length
    if end > LONG_LINE:  # it is enough to look far once the line is short
        end = min(end, at + NEARBY)
    shortener.clock.work += (end - at) // 16
    for other in range(at + 1, end if first.kind == CARD else 0):
        later = shortener.steps[other]
        if later.card != first.card or later.source != first.target or later.kind != CARD:
            continue
        direct = Step(CARD, first.source, later.target, first.card)
        if later.target == first.source:
            direct = gone
        if try_instead(shortener, at, gone, other, direct):
            return True
        if direct.kind == CARD and try_instead(shortener, at, direct, other, gone):
            return True
    if is_needed(shortener.state.rules, first):
        return False
    return try_instead(shortener, at, gone, at, gone)


cdef inline bint is_needed(const Rules* rules, Step step) noexcept nogil:
    """Where no card leaves a foundation, a line needs just as many moves to each as it has."""
    return step.kind == CARD and step.target < rules.homes and not rules.sources >> step.target & 1


cdef bint cut_loops(Shortener* shortener, Key start) noexcept nogil:
    """Go on from the last visit to each position, and close the gaps that steps have left."""
    cdef size_t at, slot, kept = 0, slots = 4 * shortener.length + 1
    cdef Key* keys = shortener.keys
    cdef Buffer table = Buffer(NULL, 0, 0)
    if not reserve(shortener.budget, &table, slots * sizeof(size_t)):
        return False
    cdef size_t* after = <size_t*>memset(table.data, 0, slots * sizeof(size_t))
    for at in range(shortener.length):
        slot = keys[at].low % slots
        while after[slot] and not same(keys[after[slot] - 1], keys[at]):
            slot = (slot + 1) % slots
        after[slot] = at + 1
    at = 0
    while True:
        slot = start.low % slots
        while after[slot] and not same(keys[after[slot] - 1], start):
            slot = (slot + 1) % slots
        at = max(at, after[slot])
        if at == shortener.length:
            break
        start = keys[at]
        shortener.steps[kept] = shortener.steps[at]
        kept += 1
        at += 1
    shortener.length = kept
    release(shortener.budget, &table)
    return True


cdef void note_keys(Shortener* shortener, const u8* root) noexcept nogil:
    cdef size_t at
    unpack(shortener.state, root)
    for at in range(shortener.length):
        make(shortener.state, move_for(shortener.state, shortener.moves, shortener.steps[at]))
        shortener.keys[at] = zobrist_key(shortener.state)
    unpack(shortener.state, root)


cdef void close_gaps(Shortener* shortener) noexcept nogil:
    cdef size_t at, kept = 0
    for at in range(shortener.length):
        shortener.steps[kept] = shortener.steps[at]
        kept += shortener.steps[at].kind != GONE
    shortener.length = kept


cdef void remove_wasted_steps(Shortener* shortener, const u8* root) noexcept nogil:
    """Whenever it stops, the line still wins."""
    cdef State* state = shortener.state
    cdef size_t at, before = shortener.length + 1
    while shortener.length < before:
        note_keys(shortener, root)
        before = shortener.length
        at = 0
        while at < shortener.length and not must_stop(shortener.clock):
            while shortener.steps[at].kind != GONE and shorten_at(shortener, at):
                pass
            if shortener.steps[at].kind != GONE:
                make(state, move_for(state, shortener.moves, shortener.steps[at]))
            at += 1
        unpack(state, root)
        if shortener.clock.stopped or not cut_loops(shortener, zobrist_key(state)):
            shortener.clock.stopped = True
            close_gaps(shortener)
            return
