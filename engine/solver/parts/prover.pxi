# The exhaustive search, depth first. It alone may say that a position cannot be won.

cdef enum Result:
    GOING, WON, EXHAUSTED, NO_MEMORY, NO_POSITIONS

cdef enum:
    BATCH = 32


cdef struct Effort:  # shared by the prover and the finder
    Purse purse
    u64 positions
    u64 most_positions
    u64 work  # positions looked at, new or not: this is the search's only clock
    Move* moves


cdef struct Prover:
    Arena arena
    State* state
    State* spare
    Seen seen
    Journal journal
    Buffer stack  # the moves to positions that are remembered but not yet searched


cdef Result open_prover(
    Effort* effort, Prover* prover, const Rules* rules, const u8* root
) noexcept nogil:
    cdef Purse* purse = &effort.purse
    prover.state = new_state(purse, &prover.arena, rules)
    prover.spare = new_state(purse, &prover.arena, rules)
    if not (prover.state and prover.spare and open_seen(purse, &prover.seen)):
        return NO_MEMORY
    unpack(prover.state, root)
    remember(purse, &prover.seen, fingerprint(prover.state))
    return branch(effort, prover)


cdef void close_prover(Purse* purse, Prover* prover) noexcept nogil:
    raze(purse, &prover.arena)
    close_seen(purse, &prover.seen)
    close_journal(purse, &prover.journal)
    release(purse, &prover.stack)


cdef inline Result branch(Effort* effort, Prover* prover) noexcept nogil:
    """Stack the moves that lead somewhere new, the first on top."""
    cdef Key keys[BATCH]
    cdef Move* moves = effort.moves
    cdef int at, new, batch, left = list_moves(prover.state, moves)
    effort.work += left + 1
    if not reserve(&effort.purse, &prover.stack, left * sizeof(Move)):
        return NO_MEMORY
    while left:
        # All of a batch is asked of the memory before any is waited for.
        batch = min(left, <int>BATCH)
        for at in range(batch):
            keys[at] = fingerprint_after(prover.state, prover.spare, moves[left - 1 - at])
            expect(&prover.seen, keys[at])
        for at in range(batch):
            new = remember(&effort.purse, &prover.seen, keys[at])
            if new < 0:
                return NO_MEMORY
            if new:
                if effort.positions >= effort.most_positions:
                    return NO_POSITIONS
                effort.positions += 1
                (<Move*>extend(&prover.stack, sizeof(Move)))[0] = moves[left - 1 - at]
        left -= batch
    return GOING


cdef Result prove(Effort* effort, Prover* prover, u64 until) noexcept nogil:
    cdef Move* last
    cdef Result result = GOING
    while result == GOING and effort.work < until:
        if not prover.stack.used:
            return EXHAUSTED
        last = <Move*>(prover.stack.data + prover.stack.used) - 1
        if last.kind == BACK:
            retract(&prover.stack, sizeof(Move))
            take_back(&prover.journal, prover.state)
            continue
        if not play(&effort.purse, &prover.journal, prover.state, last[0]):
            return NO_MEMORY
        if is_won(prover.state):
            return WON
        last.kind = BACK
        result = branch(effort, prover)
    return result


cdef bint proven_line(Purse* purse, const Prover* prover, Buffer* line) noexcept nogil:
    cdef size_t at, length = prover.journal.made.used // sizeof(Made)
    if not reserve(purse, line, length * sizeof(Move)):
        return False
    for at in range(length):
        (<Move*>extend(line, sizeof(Move)))[0] = (<Made*>prover.journal.made.data)[at].move
    return True
