from ..proofs.best_play.moves_left cimport Bound
from .best_first cimport BestFirstSearcher


cdef struct Task:  # what one run of the search is asked for
    size_t width  # Each stage keeps this many positions of a layer.
    int to_beat  # A line must have fewer moves than this, or bring more cards home.
    int enough  # A line that brings this many cards home ends the search.


cdef class LayerSearcher(BestFirstSearcher):  # It has that search's rules and weights.
    cdef bint is_for_length  # It seeks the shortest win, and otherwise the most cards home.
    cdef Bound bound

    # Give a run its task, before `open`.
    cdef void set_task(self, void* memory, Task task) noexcept nogil
    # Whether the run has a line that beats the task's. `line` then writes it, however the run ended.
    cdef bint has_line(self, void* memory) noexcept nogil
