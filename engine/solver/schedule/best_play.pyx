# Runs the search for the best line once, at one width. `solver/best_play/` chooses the widths.

from libc.string cimport memset

from ..core.effort cimport EXHAUSTED, GOING, NO_MEMORY, NO_POSITIONS, SLICE, WON, Result
from ..core.memory cimport allocate_zeros
from ..searches.layers cimport LayerSearcher, Task
from ..searches.searcher cimport Line
from ..searches.shorten cimport spell_out_win
from .allocator cimport return_freed_pages
from .kernel cimport Kernel
from .run cimport Run, close_run

from ..best_play.attempt import Attempt
from ..deadline import Deadline


cdef class BestPlayKernel:
    """Searching never changes it, so threads may share one."""

    cdef Kernel kernel
    cdef LayerSearcher searcher

    def __init__(self, Kernel kernel, LayerSearcher searcher):
        self.kernel, self.searcher = kernel, searcher

    def search(self, position, task, limits):
        """Try to beat the task's line, from a position that is not won."""
        cdef Run run
        cdef Result result = NO_MEMORY
        cdef void* memory = NULL
        cdef size_t cap = min(max(limits.memory, 0), <size_t>-1)
        deadline, line = Deadline(limits.seconds), None
        try:
            memset(&run, 0, sizeof(Run))
            if self.kernel.begin(&run, cap):
                self.kernel.read_root(&run, position)
                memory = allocate_zeros(&run.effort.budget, &run.arena, self.searcher.size)
            if limits.positions is not None:
                run.effort.most_positions = min(max(limits.positions, 0), 1 << 62)
            if memory:
                self.searcher.set_task(memory, Task(task.width, task.to_beat, task.enough))
                result = self.searcher.open(memory, &run.effort, &run.arena, run.root)
            while result == GOING:
                with nogil:
                    result = self.searcher.run(memory, &run.effort, run.effort.work + SLICE)
                    # Old layers leave gaps in the heap, which would take the process past the cap.
                    if run.effort.budget.left < cap // 2:
                        return_freed_pages()
                if result == GOING and deadline.has_passed():
                    break
            if memory and self.searcher.has_line(memory):
                line = self.spell_out(&run, memory, position, deadline)
                result = NO_MEMORY if line is None else result
        finally:
            with nogil:
                if memory:
                    self.searcher.close(memory, &run.effort.budget)
                close_run(&run)
        shortage = {GOING: "time", NO_POSITIONS: "positions", NO_MEMORY: "memory"}.get(result)
        return Attempt(line, result == EXHAUSTED, run.effort.positions, shortage)

    cdef spell_out(self, Run* run, void* memory, position, deadline):
        """Return the line as a player's moves, or None for want of memory. A win is trimmed."""
        cdef Line line = Line(&run.effort.budget, run.root, &run.line, WON)
        self.searcher.line(memory, &line)
        self.searcher.close(memory, &run.effort.budget)
        if line.result != WON:
            return None
        spelt = spell_out_win(
            self.kernel.codec, position, &run.effort, &run.arena, run.root, &run.line,
            deadline if self.searcher.is_for_length else None,
        )
        return spelt and spelt[0]
