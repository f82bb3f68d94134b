from ..core.bits cimport u64
from ..core.effort cimport Effort, Result
from ..core.memory cimport Arena, Buffer
from ..core.position cimport State
from ..tables.codec cimport Codec

cdef enum:  # the searches that a kernel may have
    FAMILY, HASTY, BEST_FIRST, EXHAUSTIVE, SEARCHES


cdef struct Slot:  # one search's part in a run
    void* searcher  # NULL if the kernel lacks this search, or it has given up
    void* memory
    u64 small[32]  # A `memory` that fits lies here, so that it wastes no block of the arena.
    Arena arena
    bint is_open


cdef struct Run:  # all the searches of one position
    Effort effort
    Arena arena
    State* root
    Slot slots[SEARCHES]
    u64 family_work
    u64 best_first_work
    u64 exhaustive_work
    Buffer line


cdef class Kernel:
    cdef readonly Codec codec
    cdef readonly tuple searchers
    cdef void* borrowed[SEARCHES]  # the same searchers, for code that runs without the GIL
    cdef bint family_goes_first
    # `Tactics`, in `solver/weights.py`, explains these four.
    cdef int haste, head_start, finding, proving

    cdef bint begin(self, Run* run, size_t memory) noexcept nogil
    cdef void read_root(self, Run* run, position) except *
    cdef Result finding_turn(self, Run* run) noexcept nogil
    cdef Result advance(self, Run* run) noexcept nogil
    cdef report(self, Run* run, Result result, position, positions, deadline)


cdef Result take_turn(Run* run, int which, u64 work) noexcept nogil
cdef void close_run(Run* run) noexcept nogil
