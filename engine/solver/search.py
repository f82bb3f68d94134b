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

_USUAL = Limits()


def backend(limits: Limits = _USUAL) -> Backend:
    """The search that `solve` uses under these limits."""
    return "plain"


def solve(position: Position, limits: Limits = _USUAL, *, polish: bool = True) -> Outcome:
    """Search on from `position`, which stays as it is.

    With `polish` the solution is one for people; without, it only bears out the verdict.
    """
    began = perf_counter()
    verdict, solution, positions, ran_out_of = plain.search(position, limits)
    if polish:
        solution = polished(position, solution)
    if verdict == "winnable":
        _replay(position, solution)
    seconds = perf_counter() - began
    return Outcome(verdict, solution, positions, seconds, backend(limits), ran_out_of)


def _replay(start: Position, solution: Sequence[Move]) -> None:
    position = start.copy()
    for move in solution:
        if referee.objection(position, move) is not None:
            raise RuntimeError(f"the solver's move {move} is illegal")
        referee.make(position, move)
    if not referee.is_won(position):
        raise RuntimeError("the solver's line does not win")
