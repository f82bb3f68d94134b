# All the searches of one position, and the memory that each of them holds.

from libc.string cimport memset

from ..core.bits cimport u64, u8
from ..core.effort cimport GAVE_UP, ILLEGAL, NO_MEMORY, WON, Effort, Result
from ..core.memory cimport Arena, Buffer, MemoryBudget, allocate_zeros, free_all, release
from ..core.position cimport PACKED, State, is_won, pack, unpack
from ..searches.searcher cimport Line, Searcher

cdef enum:  # the searches that a kernel may have
    FAMILY, HASTY, BEST_FIRST, EXHAUSTIVE, SEARCHES

cdef enum:
    # A hard position also gets this many variations of the family's search, and as many of the
    # best-first one. Their slots follow those above.
    VARIATIONS = 3
    VARIED_FAMILY = SEARCHES
    VARIED_BEST_FIRST = VARIED_FAMILY + VARIATIONS
    RUN_SLOTS = VARIED_BEST_FIRST + VARIATIONS
    # Beside a family's search, the best-first search gets one part in this many of their work.
    SHARE = 12


cdef struct Slot:  # one search's part in a run
    void* searcher  # NULL if the kernel lacks this search, or it has given up
    void* memory
    u64 small[32]  # A `memory` that fits lies here, so that it wastes no block of the arena.
    Arena arena
    bint is_open


cdef struct Run:
    Effort effort
    Arena arena
    State* root
    Slot slots[RUN_SLOTS]
    u64 family_work
    u64 best_first_work
    u64 exhaustive_work
    Buffer line


cdef inline bint is_family(int which) noexcept nogil:
    return which == FAMILY or VARIED_FAMILY <= which < VARIED_BEST_FIRST


cdef inline Result search_on(Slot* slot, Effort* effort, State* root, u64 work) noexcept nogil:
    """Open a search, or run it for `work` units of work."""
    cdef size_t size = (<Searcher>slot.searcher).size
    if slot.is_open:
        return (<Searcher>slot.searcher).run(slot.memory, effort, effort.work + work)
    if not slot.memory and size <= sizeof(slot.small):
        slot.memory = memset(slot.small, 0, size)
    elif not slot.memory:
        slot.memory = allocate_zeros(&effort.budget, &slot.arena, size)
    if not slot.memory:
        return NO_MEMORY
    slot.is_open = True
    return (<Searcher>slot.searcher).open(slot.memory, effort, &slot.arena, root)


cdef inline Result take_turn(Run* run, int which, u64 work) noexcept nogil:
    """Search on, and keep the line of a win. A search that runs out of memory gives up."""
    cdef Result result = search_on(&run.slots[which], &run.effort, run.root, work)
    if result == WON:
        result = write_line(run, which)
    return give_up(run, which) if result in (GAVE_UP, NO_MEMORY) else result


cdef inline Result write_line(Run* run, int winner) noexcept nogil:
    """Keep the winner's line, and close every search, the others first so that there is room."""
    cdef Line line = Line(&run.effort.budget, run.root, &run.line, WON)
    cdef u8 packed[PACKED]
    cdef int which
    for which in range(RUN_SLOTS):
        if which != winner:
            close_slot(&run.effort.budget, &run.slots[which])
    pack(run.root, packed)
    (<Searcher>run.slots[winner].searcher).line(run.slots[winner].memory, &line)
    # A family's search has its own model of the game, so its line is played under the real rules,
    # and must end in a win.
    if is_family(winner) and line.result == WON and not is_won(run.root):
        line.result = ILLEGAL
    unpack(run.root, packed)
    close_slot(&run.effort.budget, &run.slots[winner])
    return line.result


cdef inline Result give_up(Run* run, int which) noexcept nogil:
    close_slot(&run.effort.budget, &run.slots[which])
    run.slots[which].searcher, run.line.used = NULL, 0
    return GAVE_UP


cdef inline void close_slot(MemoryBudget* budget, Slot* slot) noexcept nogil:
    if slot.memory:
        (<Searcher>slot.searcher).close(slot.memory, budget)
    free_all(budget, &slot.arena)
    slot.memory, slot.is_open = NULL, False


cdef inline void close_run(Run* run) noexcept nogil:
    cdef int which
    for which in range(RUN_SLOTS):
        close_slot(&run.effort.budget, &run.slots[which])
    free_all(&run.effort.budget, &run.arena)
    release(&run.effort.budget, &run.line)
