"""Decides whether a position can be won, seeing every card."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter

from .. import referee
from ..moves import Move
from ..position import Position
from . import plain
from .outcome import Backend, Limits, Outcome
from .polish import polished

try:
    from .compiled import kernel_for
except ImportError:  # there was no compiler at install
    _BUILT = False
else:
    _BUILT = True

_USUAL = Limits()


def backend(limits: Limits = _USUAL) -> Backend:
    """The search that `solve` uses under these limits."""
    return "compiled" if _BUILT and not limits.plain else "plain"


def solve(position: Position, limits: Limits = _USUAL, *, polish: bool = True) -> Outcome:
    """Search on from `position`, which stays as it is.

    With `polish` the solution is one for people; without, it only bears out the verdict.
    """
    began = perf_counter()
    used = backend(limits)
    if used == "compiled":
        finding = kernel_for(position.variant).search(position, limits, polish)
    else:
        finding = plain.search(position, limits)
        if polish:
            finding = finding._replace(solution=polished(position, finding.solution))
    verdict, solution, positions, ran_out_of = finding
    if verdict == "winnable":
        _replay(position, solution)
    seconds = perf_counter() - began
    return Outcome(verdict, solution, positions, seconds, used, ran_out_of)


def _replay(start: Position, solution: Sequence[Move]) -> None:
    position = start.copy()
    for move in solution:
        if referee.objection(position, move) is not None:
            raise RuntimeError(f"the solver's move {move} is illegal")
        referee.make(position, move)
    if not referee.is_won(position):
        raise RuntimeError("the solver's line does not win")
