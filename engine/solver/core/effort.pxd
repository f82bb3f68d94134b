# What a search spends, and how it ends.

from .bits cimport u64
from .memory cimport MemoryBudget
from .position cimport Move

cdef enum Result:
    GOING, WON, NO_MEMORY, NO_POSITIONS
    EXHAUSTED  # no position is left, which proves a loss if no move was skipped
    GAVE_UP  # the search leaves the position to the others
    ILLEGAL  # the line that was found does not win, which is a fault

cdef enum:
    SLICE = 1 << 16  # The clock is read after this much work, which takes a few milliseconds.


cdef struct Effort:  # what all the searches of one position spend together
    MemoryBudget budget
    u64 positions
    u64 most_positions
    # Work is counted in units of about the time that it takes to look at one position. The searches
    # take turns by this alone.
    u64 work
    int most_home  # the most cards home in any position that has been queued
    Move* moves  # room for the moves of one position


cdef inline bint count_position(Effort* effort) noexcept nogil:
    """Count a new position, or return false if the limit allows no more."""
    if effort.positions >= effort.most_positions:
        return False
    effort.positions += 1
    return True
