# Runs whichever test for a dead end the rules allow.

from libc.string cimport memset

from ...core.bits cimport u64
from ...core.making cimport TURNED_UP, Undo
from ...core.memory cimport Arena, MemoryBudget, allocate
from ...core.position cimport State
from ...core.rules cimport CARD, Rules
from ...tables.constants cimport (
    DEADEND_DEADLOCK, DEADEND_DIGGING, DEADEND_LAST_ROWS, DEADEND_NEIGHBOURS, DEADEND_NONE,
    DEADEND_PAIRING, DEADEND_ROOM,
)
from .deadlock cimport is_deadlocked
from .digging cimport DIGS, UNKNOWN_DIG, Dig, is_buried
from .last_rows cimport keeps_last_rows
from .neighbours cimport lacks_neighbours
from .pairing cimport Pairings, lacks_partners
from .room cimport Room, lacks_room


cdef inline bint open_dead_ends(
    MemoryBudget* budget, Arena* arena, const Rules* rules, void** known
) noexcept nogil:
    """Clear the memory that the test keeps for one root, first allocating it if it is NULL."""
    cdef size_t size = 0
    if rules.dead_end == DEADEND_DIGGING:
        size = DIGS * sizeof(Dig)
    elif rules.dead_end == DEADEND_PAIRING:
        size = sizeof(Pairings)
    elif rules.dead_end == DEADEND_ROOM and (known[0] or budget.left > 2 * sizeof(Room)):
        size = sizeof(Room)  # with less memory, this test is left out
    if size and not known[0]:
        known[0] = allocate(budget, arena, size)
    if known[0]:
        memset(known[0], UNKNOWN_DIG if rules.dead_end == DEADEND_DIGGING else 0, size)
    return known[0] or not size


cdef inline bint is_dead_end(
    const State* state, void* known, const Undo* last, u64* work
) noexcept nogil:
    """Whether the rules' test proves the position lost.

    Some tests are skipped if `last`, the move just made, changed little. Pass NULL to skip none.
    """
    cdef int test = state.rules.dead_end
    cdef bint found = False
    if test == DEADEND_NONE:
        return False
    if test == DEADEND_DIGGING and (not last or last.marks == TURNED_UP):
        work[0] += 10 if last else 0
        found = is_buried(state, <Dig*>known)
    elif test == DEADEND_NEIGHBOURS:
        found = lacks_neighbours(state)
    elif test == DEADEND_PAIRING and (not last or last.move.kind == CARD):
        found = lacks_partners(state, <Pairings*>known)
        work[0] += (<Pairings*>known).work
    elif test == DEADEND_ROOM and known and (not last or last.move.kind != CARD):
        found = lacks_room(state, <Room*>known)
        work[0] += 1 + (<Room*>known).work // 4
    elif test == DEADEND_DEADLOCK:
        work[0] += 2
        found = is_deadlocked(state)
    elif test == DEADEND_LAST_ROWS and (not last or last.move.kind != CARD):
        work[0] += 2
        found = keeps_last_rows(state)
    return found
