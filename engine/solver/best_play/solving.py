"""Decides a position as `search.solve` does, and spends the time that is left on the best line."""

from __future__ import annotations

from time import perf_counter
from typing import NamedTuple

from ...moves import Move
from ...referee import is_won
from .. import search
from ..deadline import Deadline
from ..outcome import Limits, Outcome
from ..shorten import shorten_line
from .counting import Counted
from .improving import most_home, shortest_win

# The verdict may take this share of the time, so that an undecided game gets its line too.
_VERDICT_SHARE = 0.9


class BestPlay(NamedTuple):
    """Each of the last three is None where it was not asked for, and `shortest` without a win."""

    outcome: Outcome
    line: tuple[Move, ...]  # the win, or else the line that gets most cards home
    shortest: bool | None
    best: bool | None
    cards_home: int | None


def solve_for_best(
    root: Counted, limits: Limits, *, shortening: bool, shortest: bool, best: bool
) -> BestPlay:
    """Find the `shortest` win if there is a win, and the `best` line if there is none."""
    began, seconds = perf_counter(), limits.seconds
    deadline = Deadline(seconds)

    def limits_left() -> Limits:
        return limits._replace(seconds=deadline.seconds_left())

    first = limits._replace(seconds=seconds and seconds * _VERDICT_SHARE) if best else limits
    outcome = search.solve(root.position, first, shortening=shortening)
    line, positions, is_shortest, is_most = outcome.solution, outcome.positions, None, False
    if best and outcome.verdict != "winnable":
        ceiling = root.ceiling(is_lost=outcome.verdict == "unwinnable")
        line, is_most, spent = most_home(root, limits_left(), ceiling)
        positions += spent
        if is_won(root.after(*line).position):
            line, shortened = shorten_line(root.position, line, deadline)
            outcome = outcome._replace(verdict="winnable", ran_out_of=None, shortened=shortened)
    if shortest and outcome.verdict == "winnable":
        line, is_shortest, spent = shortest_win(root.position, line, limits_left())
        positions += spent
    home = root.after(*line).home if best else None
    if outcome.verdict == "winnable":
        outcome = outcome._replace(solution=line, shortened=outcome.shortened or bool(is_shortest))
        is_most = home == root.ceiling()  # A win may leave cards out that another line brings home.
    outcome = outcome._replace(positions=positions, seconds=perf_counter() - began)
    return BestPlay(outcome, line, is_shortest, is_most if best else None, home)
