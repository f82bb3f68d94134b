# All that the fair player may ask of the solver: the ending of a playout, once it has seen every
# card.
#
# Both methods take their memory from `effort`, and add their positions and their cards home to it.

from ..core.bits cimport u64
from ..core.effort cimport Effort, Result
from ..core.position cimport State


cdef class Endings:
    cdef object kernel
    cdef object best_first

    # Solve the world, looking at no more than `positions`. The result is WON only if a win is
    # found.
    cdef Result solve(self, Effort* effort, const State* world, u64 positions) noexcept nogil
    # Play the world as a fallible player would, who looks at `positions` positions for each choice.
    cdef Result play_greedily(
        self, Effort* effort, const State* world, u64 positions, u64 seed, int noise
    ) noexcept nogil
