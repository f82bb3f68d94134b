"""Decides whether a position can be won, seeing every card."""

from __future__ import annotations

import os
from collections.abc import Sequence
from time import perf_counter

from .. import referee
from ..extension import is_kernel_built
from ..moves import Move
from ..referee.position import Position
from ..referee.variant import Variant
from ..translation import _
from . import plain
from .deadline import Deadline
from .outcome import Backend, Limits, Outcome
from .shorten import shorten_line

_BUILT = is_kernel_built()
if _BUILT:
    from .schedule.build import kernel_for

_USUAL = Limits()


def backend(limits: Limits = _USUAL, variant: Variant | None = None) -> Backend:
    """Return the search that `solve` uses under these limits, and for these rules if given."""
    is_able = _BUILT and not limits.plain and (variant is None or kernel_for(variant))
    return "compiled" if is_able else "plain"


def how_to_get_kernel() -> str:
    """Say what this system lacked, when the install could not build the kernel."""
    import sysconfig

    if os.path.isfile(os.path.join(sysconfig.get_path("include"), "Python.h")):
        return _("Install a C compiler, then patience again.")
    return _("Install Python's headers (python3-dev or python3-devel), then patience again.")


def solve(
    position: Position, limits: Limits = _USUAL, *, shortening: bool = True, with_line: bool = True
) -> Outcome:
    """Search on from `position`, which stays as it is.

    With `shortening` the solution is shortened for people; without, it only bears out the verdict.
    The limits hold for the shortening too: `shortened` tells whether it was finished.
    Without `with_line` there is no solution, so a win rests on the search alone.
    """
    began = perf_counter()
    used = backend(limits, position.variant)
    if used == "compiled" and (kernel := kernel_for(position.variant)):
        finding = kernel.search(position, limits, shortening, with_line)
    else:
        deadline = Deadline(limits.seconds)
        finding = plain.search(position, limits)
        if not with_line:
            finding = finding._replace(solution=())
        elif shortening and finding.verdict == "winnable":
            solution, shortened = shorten_line(position, finding.solution, deadline)
            finding = finding._replace(solution=solution, shortened=shortened)
    verdict, solution, positions, ran_out_of, shortened = finding
    if verdict == "winnable" and with_line:
        _replay(position, solution)
    seconds = perf_counter() - began
    return Outcome(verdict, solution, positions, seconds, used, ran_out_of, shortened)


class BackwardSearch:
    """The kernel's exhaustive search, for the positions of one game from its end backwards.

    It keeps what it has proved lost, and resumes a search that a limit has stopped.
    """

    def __init__(self, start: Position, memory: int) -> None:
        from .schedule.backward import BackwardKernel

        kernel = kernel_for(start.variant)
        assert kernel
        self._kernel = BackwardKernel(kernel, start, memory)

    def solve(self, position: Position, limits: Limits) -> Outcome:
        began = perf_counter()
        verdict, solution, positions, ran_out_of, shortened = self._kernel.search(position, limits)
        if verdict == "winnable":
            _replay(position, solution)
        seconds = perf_counter() - began
        return Outcome(verdict, solution, positions, seconds, "compiled", ran_out_of, shortened)


def _replay(start: Position, solution: Sequence[Move]) -> None:
    if not referee.wins(start, solution):
        raise RuntimeError("the solver's line is illegal, or does not win")
