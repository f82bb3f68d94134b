# The interface of every search.
#
# A `Searcher` holds only what never changes, such as its weights, so threads may share it. For each
# run the schedule gives it `size` bytes of zeros as `memory`, and an arena that is freed after
# `close`.

from ..core.bits cimport u64
from ..core.effort cimport Effort, Result
from ..core.memory cimport Arena, Buffer, MemoryBudget
from ..core.position cimport Move, State

cdef enum:
    HOME = 255  # as a target, whichever foundation takes the card


cdef struct Line:  # a win, as it is written down
    MemoryBudget* budget
    State* state  # begins at the root, under the rules with no pruning
    Buffer* moves
    Result result  # WON, until a move is illegal or memory runs out


cdef class Searcher:
    cdef size_t size  # One run needs this many bytes of `memory`.

    # Begin at a root that has been counted and is not won. The root stays as it is until `line`.
    cdef Result open(self, void* memory, Effort* effort, Arena* arena, State* root) noexcept nogil
    # Search on until `effort.work` reaches `until`. EXHAUSTED must prove that the root is lost.
    cdef Result run(self, void* memory, Effort* effort, u64 until) noexcept nogil
    # Write the line, after WON. A family's search must write each move with `add_to_line`.
    cdef void line(self, void* memory, Line* line) noexcept nogil
    # Free whatever did not come from the arena.
    cdef void close(self, void* memory, MemoryBudget* budget) noexcept nogil


cdef void add_to_line(Line* line, Move move) noexcept nogil
