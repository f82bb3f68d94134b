from ..core.effort cimport Result
from ..tables.codec cimport Codec
from .run cimport SEARCHES, Run


cdef class Kernel:
    cdef readonly Codec codec
    cdef readonly tuple searchers
    cdef void* borrowed[SEARCHES]  # the same searchers, for code that runs without the GIL
    cdef bint family_goes_first
    cdef object tactics, variations
    # `Tactics`, in `solver/weights.py`, explains these four.
    cdef int haste, head_start, finding, proving

    cdef bint begin(self, Run* run, size_t memory) noexcept nogil
    cdef void read_root(self, Run* run, position) except *
    cdef Result finding_turn(self, Run* run) noexcept nogil
    cdef Result advance(self, Run* run) noexcept nogil
    cdef report(self, Run* run, Result result, position, positions, deadline)
