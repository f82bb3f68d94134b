# The priority queue of every best-first search: a binary heap in a `Buffer`, with the cheapest
# entry first.

from .bits cimport bit, u32, u64
from .memory cimport Buffer, retract
from .position cimport Move

cdef enum:
    # Positions that look alike are a *crowd*. A search counts each crowd in one of this many
    # counters, and *crowding* is the cost that it adds for a large one.
    CROWDS = 1 << 12


cdef struct Node:  # a position that has been expanded; its packed cards follow it
    Node* parent
    Move move
    int length  # This counts the moves from the root.


cdef struct Candidate:  # a move to a position that has not been expanded yet
    Node* parent
    Move move
    int cost
    u32 shape  # This is the number of the counter for the position's crowd.
    u32 crowd  # `cost` already includes this many doublings of the crowd.


ctypedef fused Entry:
    Candidate
    u64  # a cost and a number, as `ranked` joins them


cdef inline u64 ranked(int cost, u32 number) noexcept nogil:
    """Make an entry. The lowest cost comes first, and among equal costs the highest number."""
    return <u64>(<u32>cost ^ <u32>bit(31)) << 32 | <u32>~number


cdef inline u32 number_in(u64 entry) noexcept nogil:
    return ~(<u32>entry)


cdef inline bint is_cheaper(Entry one, Entry other) noexcept nogil:
    if Entry is Candidate:
        return one.cost < other.cost
    else:
        return one < other


cdef inline void heap_push(Buffer* buffer, Entry entry) noexcept nogil:
    """Add an entry, for which room has been reserved."""
    cdef Entry* heap = <Entry*>buffer.data
    cdef size_t at = buffer.used // sizeof(Entry)
    buffer.used += sizeof(Entry)
    while at and not is_cheaper(heap[(at - 1) // 2], entry):
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = entry


cdef inline void heap_pop(Buffer* buffer, Entry* cheapest) noexcept nogil:
    cdef Entry* heap = <Entry*>buffer.data
    cdef Entry last = (<Entry*>retract(buffer, sizeof(Entry)))[0]
    cdef size_t at = 0, child = 1, count = buffer.used // sizeof(Entry)
    cheapest[0] = heap[0]
    while child < count:
        child += is_cheaper(heap[child + 1], heap[child])  # `last` still lies just past the end
        if is_cheaper(last, heap[child]):
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last


cdef inline bint put_back(Buffer* heap, u64 entry, int crowding, int* counted) noexcept nogil:
    """Queue a popped entry again, at a higher cost, if its crowding has grown since it was queued.

    Without this, rearrangements of one good position would take every turn.
    """
    if crowding <= counted[0]:
        return False
    heap_push(heap, entry + (<u64>(crowding - counted[0]) << 32))
    counted[0] = crowding
    return True
