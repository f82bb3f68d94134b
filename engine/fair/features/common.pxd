# What several sets of features share.

from ...solver.core.bits cimport lowest_bit, u64, u8
from ...solver.tables.constants cimport NO_CARD, UNKNOWN_CARD

cdef enum:  # how a card lies
    AT_BOTTOM, ON_UNKNOWN, BUILT, LOOSE


cdef inline int lie_of(const u64* builds, int lower, int card) noexcept nogil:
    if lower >= UNKNOWN_CARD and lower <= NO_CARD:
        return AT_BOTTOM if lower == NO_CARD else ON_UNKNOWN
    return BUILT if builds[lower] >> card & 1 else LOOSE


cdef inline int zone_pair(int first, int second) noexcept nogil:
    """Return one number for two zones, of which `first` must not be the greater."""
    return second * (second + 1) // 2 + first


cdef inline int magnitude(int depth) noexcept nogil:
    """Return a number from 0 to 6 that grows about as the logarithm of a depth."""
    return (depth > 0) + (depth > 1) + (depth > 3) + (depth > 7) + (depth > 15) + (depth > 27)


cdef inline int total_of(const u8* counts, u64 cards) noexcept nogil:
    cdef int count = 0
    while cards:
        count += counts[lowest_bit(cards)]
        cards &= cards - 1
    return count
