# Spells a line out in a player's moves, and shortens it as `polish.py` does.
# Both work on tables without prunings, where a fingerprint tells any two positions apart.

cdef enum:
    GONE = BACK
    LONG_LINE = 4096
    NEARBY = 64


cdef struct Step:  # a move as a record names it
    u8 kind
    u8 source
    u8 target
    u8 card


cdef struct Polisher:
    Purse* purse
    Clock* clock
    State* state
    Move* moves
    Journal journal
    Step* steps
    Key* keys  # of the position after each step
    size_t length


cdef bint spell(Purse* purse, State* state, Buffer* steps, Move move) noexcept nogil:
    """Make a move of the search, and write down the player's moves that it stands for."""
    cdef const Rules* rules = state.rules
    cdef int card = 0
    if move.kind == SHIFT:
        return spell(purse, state, steps, Move(CARD, move.source, move.target, move.count)) and (
            spell(purse, state, steps, Move(CARD, move.source, home_for(state, move.source), 1))
        )
    if move.kind == DIG or move.kind == DIG_AGAIN:
        if move.kind == DIG_AGAIN:
            while state.size[rules.stock]:
                if not spell(purse, state, steps, Move(DRAW, 0, 0, 0)):
                    return False
            if not spell(purse, state, steps, Move(REDEAL, 0, 0, 0)):
                return False
        while state.size[rules.waste] < move.count:
            if not spell(purse, state, steps, Move(DRAW, 0, 0, 0)):
                return False
        move = Move(CARD, move.source, move.target, 1)
    if not reserve(purse, steps, sizeof(Step)):
        return False
    if move.kind == CARD:
        card = state.cards[move.source][state.size[move.source] + 1 - move.count] & FACE
    (<Step*>extend(steps, sizeof(Step)))[0] = Step(move.kind, move.source, move.target, card)
    make(state, move)
    return True


cdef inline Move move_for(const State* state, Move* spare, Step step) noexcept nogil:
    """The move that a step names here; its kind is GONE if it is illegal."""
    cdef Move move = Move(step.kind, step.source, step.target, 0)
    if state.paired:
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


cdef bint still_wins(Polisher* polisher, size_t first, size_t last) noexcept nogil:
    """Whether the line, changed from `first` to `last`, wins. If so its keys are put right."""
    cdef State* state = polisher.state
    cdef size_t at, end = first
    cdef bint wins = False
    cdef Move move
    while end < polisher.length and not wins:
        end += 1
        if polisher.steps[end - 1].kind != GONE:
            move = move_for(state, polisher.moves, polisher.steps[end - 1])
            if move.kind == GONE:
                break
            if not play(polisher.purse, &polisher.journal, state, move):
                polisher.clock.stopped = True
                break
            if is_won(state):
                polisher.length = end
                wins = True
        wins = wins or (end > last and same(fingerprint(state), polisher.keys[end - 1]))
    polisher.clock.work += end - first
    at = end
    while wins and at > first:
        at -= 1
        polisher.keys[at] = fingerprint(state)
        if polisher.steps[at].kind != GONE:
            take_back(&polisher.journal, state)
    while polisher.journal.made.used:
        take_back(&polisher.journal, state)
    return wins


cdef bint try_instead(
    Polisher* polisher, size_t first, Step one, size_t last, Step other
) noexcept nogil:
    cdef Step* steps = polisher.steps
    if must_stop(polisher.clock):
        return False
    steps[first], one = one, steps[first]
    steps[last], other = other, steps[last]
    if still_wins(polisher, first, last):
        return True
    steps[last] = other
    steps[first] = one
    return False


cdef bint shorten_at(Polisher* polisher, size_t at) noexcept nogil:
    """Drop a step, or make it and a later step of its card one."""
    cdef Step later, direct, first = polisher.steps[at], gone = Step(GONE, 0, 0, 0)
    cdef size_t other, end = polisher.length
    if end > LONG_LINE:  # it is enough to look far once the line is short
        end = min(end, at + NEARBY)
    polisher.clock.work += (end - at) // 16
    for other in range(at + 1, end if first.kind == CARD else 0):
        later = polisher.steps[other]
        if later.card != first.card or later.source != first.target or later.kind != CARD:
            continue
        direct = Step(CARD, first.source, later.target, first.card)
        if later.target == first.source:
            direct = gone
        if try_instead(polisher, at, gone, other, direct):
            return True
        if direct.kind == CARD and try_instead(polisher, at, direct, other, gone):
            return True
    return not is_needed(polisher.state.rules, first) and try_instead(polisher, at, gone, at, gone)


cdef inline bint is_needed(const Rules* rules, Step step) noexcept nogil:
    """Where no card leaves a foundation, a line needs just as many moves to each as it has."""
    return step.kind == CARD and step.target < rules.homes and not rules.sources >> step.target & 1


cdef bint cut_loops(Polisher* polisher, Key start) noexcept nogil:
    """Go on from the last visit to each position, and close the gaps that steps have left."""
    cdef size_t at, slot, kept = 0, slots = 4 * polisher.length + 1
    cdef Key* keys = polisher.keys
    cdef Buffer table = Buffer(NULL, 0, 0)
    if not reserve(polisher.purse, &table, slots * sizeof(size_t)):
        return False
    cdef size_t* after = <size_t*>memset(table.data, 0, slots * sizeof(size_t))
    for at in range(polisher.length):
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
        if at == polisher.length:
            break
        start = keys[at]
        polisher.steps[kept] = polisher.steps[at]
        kept += 1
        at += 1
    polisher.length = kept
    release(polisher.purse, &table)
    return True


cdef void note_keys(Polisher* polisher, const u8* root) noexcept nogil:
    cdef size_t at
    unpack(polisher.state, root)
    for at in range(polisher.length):
        make(polisher.state, move_for(polisher.state, polisher.moves, polisher.steps[at]))
        polisher.keys[at] = fingerprint(polisher.state)
    unpack(polisher.state, root)


cdef void close_gaps(Polisher* polisher) noexcept nogil:
    cdef size_t at, kept = 0
    for at in range(polisher.length):
        polisher.steps[kept] = polisher.steps[at]
        kept += polisher.steps[at].kind != GONE
    polisher.length = kept


cdef void polish_steps(Polisher* polisher, const u8* root) noexcept nogil:
    """Whenever it stops, the line still wins."""
    cdef State* state = polisher.state
    cdef size_t at, before = polisher.length + 1
    while polisher.length < before:
        note_keys(polisher, root)
        before = polisher.length
        at = 0
        while at < polisher.length and not must_stop(polisher.clock):
            while polisher.steps[at].kind != GONE and shorten_at(polisher, at):
                pass
            if polisher.steps[at].kind != GONE:
                make(state, move_for(state, polisher.moves, polisher.steps[at]))
            at += 1
        unpack(state, root)
        if polisher.clock.stopped or not cut_loops(polisher, fingerprint(state)):
            polisher.clock.stopped = True
            close_gaps(polisher)
            return
