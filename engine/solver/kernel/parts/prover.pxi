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
    Dig* digs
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
    if rules.digging:
        prover.digs = <Dig*>carve(purse, &prover.arena, DIGS * sizeof(Dig))
        if not prover.digs:
            return NO_MEMORY
        memset(prover.digs, 0xFF, DIGS * sizeof(Dig))
    unpack(prover.state, root)
    remember(purse, &prover.seen, fingerprint(prover.state))
    if rules.digging and is_buried(prover.state, prover.digs):
        return EXHAUSTED
    return branch(effort, prover, NULL)


cdef void close_prover(Purse* purse, Prover* prover) noexcept nogil:
    raze(purse, &prover.arena)
    close_seen(purse, &prover.seen)
    close_journal(purse, &prover.journal)
    release(purse, &prover.stack)


cdef inline bint is_plain(const Rules* rules, Move move) noexcept nogil:
    return move.kind == CARD and rules.plain_sources[move.target] >> move.source & 1


cdef inline int without_detours(
    const State* state, const Made* last, Move* moves, int count
) noexcept nogil:
    """Leave out moves to positions that are met another way: see `prunings.moves_commute`."""
    cdef int at, kept = 0, card = last.card & 15
    cdef u64 touched = bit(last.move.source) | bit(last.move.target)
    cdef Move move
    for at in range(count):
        move = moves[at]
        moves[kept] = move
        kept += not (
            is_plain(state.rules, move)
            & ((top(state, move.source) & 15) < card)
            & (not touched & (bit(move.source) | bit(move.target)))
        )
    return kept


cdef inline Result branch(Effort* effort, Prover* prover, const Made* last) noexcept nogil:
    """Stack the moves that lead somewhere new, the first on top."""
    cdef Key keys[BATCH]
    cdef Move* moves = effort.moves
    cdef int at, new, batch, left = list_moves(prover.state, moves)
    if last and prover.state.phase.commuting and is_plain(prover.state.rules, last.move):
        left = without_detours(prover.state, last, moves, left)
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
    cdef const Made* made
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
        made = <Made*>(prover.journal.made.data + prover.journal.made.used) - 1
        if made.marks == TURNED_UP and prover.state.rules.digging:
            effort.work += 10
            if is_buried(prover.state, prover.digs):
                continue
        result = branch(effort, prover, made)
    return result


cdef bint proven_line(Purse* purse, const Prover* prover, Buffer* line) noexcept nogil:
    cdef size_t at, length = prover.journal.made.used // sizeof(Made)
    if not reserve(purse, line, length * sizeof(Move)):
        return False
    for at in range(length):
        (<Move*>extend(line, sizeof(Move)))[0] = (<Made*>prover.journal.made.data)[at].move
    return True
