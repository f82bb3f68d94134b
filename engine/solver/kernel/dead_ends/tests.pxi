# Runs whichever test for a dead end the rules allow, and holds what it remembers in one search.
# Needs `digging`, `neighbours`, `pairing` and `room`.

cdef struct DeadEnds:
    Dig* digs
    Pairings* pairings
    Room* room


cdef bint open_dead_ends(
    MemoryBudget* budget, Arena* arena, const Rules* rules, DeadEnds* known
) noexcept nogil:
    if rules.dead_end == DEADEND_DIGGING:
        known.digs = new_digs(budget, arena)
        return known.digs != NULL
    if rules.dead_end == DEADEND_PAIRING:
        known.pairings = <Pairings*>allocate(budget, arena, sizeof(Pairings))
        return known.pairings and memset(known.pairings, 0, sizeof(Pairings))
    known.room = NULL
    if rules.dead_end == DEADEND_ROOM and budget.left > 2 * sizeof(Room):  # else it is left out
        known.room = <Room*>allocate(budget, arena, sizeof(Room))
        return known.room and memset(known.room, 0, sizeof(Room))
    return True


cdef inline bint is_dead_end(
    const State* state, DeadEnds* known, const Undo* last, u64* work
) noexcept nogil:
    """After a move, or at the start if that is NULL. A move that changes little is not tested."""
    cdef int test = state.rules.dead_end
    cdef bint found = False
    if test == DEADEND_NONE:
        return False
    if test == DEADEND_DIGGING and (not last or last.marks == TURNED_UP):
        work[0] += 10 if last else 0
        found = is_buried(state, known.digs)
    elif test == DEADEND_NEIGHBOURS:
        found = lacks_neighbours(state)
    elif test == DEADEND_PAIRING and (not last or last.move.kind == CARD):
        found = lacks_partners(state, known.pairings)
        work[0] += known.pairings.work
    elif test == DEADEND_ROOM and known.room and (not last or last.move.kind != CARD):
        found = lacks_room(state, known.room)
        work[0] += 1 + known.room.work // 4
    return found
