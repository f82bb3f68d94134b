"""Improves a line by wider and wider searches, until it is proved the best or a limit ends them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ...moves import Move
from ...referee import is_won
from ...referee.position import Position
from ...referee.variant import Variant
from ..deadline import Deadline
from ..outcome import Limits
from ..search import backend
from ..shorten import shorten_line
from . import plain_layers
from .attempt import Attempt, Task
from .counting import Counted

if TYPE_CHECKING:
    from ..schedule.best_play import BestPlayKernel

_FIRST_WIDTH = 2
_GROWTH = 4
_WIDEST = 1 << 40  # No memory holds a layer this wide.
_STARTS = 4  # A win that resists a search from its start is cut into so many parts.


class BestLine(NamedTuple):
    line: tuple[Move, ...]
    is_proved: bool  # No line is better.
    positions: int


def compiled_search(variant: Variant, limits: Limits, is_for_length: bool) -> BestPlayKernel | None:
    """Return the compiled search for this aim, or None where the plain one must serve."""
    if backend(limits, variant) != "compiled":
        return None
    from .build import best_play_kernel

    return best_play_kernel(variant, is_for_length)


class _Attempts:
    """The searches for one line. They share the limits on time and on positions."""

    def __init__(self, limits: Limits, is_for_length: bool) -> None:
        self._limits, self._is_for_length = limits, is_for_length
        self.deadline = Deadline(limits.seconds)
        self.positions = 0
        self.is_spent = False

    def widths(self) -> Iterator[int]:
        width = _FIRST_WIDTH
        while not self.is_spent:
            yield width
            width = min(width * _GROWTH, _WIDEST)

    def make(self, root: Counted, task: Task) -> Attempt:
        most = self._limits.positions
        limits = self._limits._replace(
            seconds=self.deadline.seconds_left(),
            positions=None if most is None else most - self.positions,
        )
        if kernel := compiled_search(root.position.variant, limits, self._is_for_length):
            attempt = kernel.search(root.position, task, limits)
        else:
            attempt = plain_layers.search(root, task, limits, self._is_for_length)
        self.positions += attempt.positions
        self.is_spent = bool(attempt.ran_out_of) or self.deadline.has_passed()
        return attempt


def shortest_win(position: Position, win: tuple[Move, ...], limits: Limits) -> BestLine:
    """Improve on a win from this position."""
    root, attempts = Counted.of(position), _Attempts(limits, is_for_length=True)
    is_proved = not win
    for width in attempts.widths() if win else ():
        for part in range(_STARTS):
            kept = win[: len(win) * part // _STARTS]
            attempt = attempts.make(root.after(*kept), Task(width, len(win) - len(kept)))
            is_proved = attempt.is_proved and not kept
            if attempt.line is not None:
                win = kept + attempt.line
            if attempt.line is not None or attempt.is_proved or attempts.is_spent:
                break
        if is_proved:
            break
    if not is_won(root.after(*win).position):
        raise RuntimeError("the solver's line does not win")
    return BestLine(win, is_proved, attempts.positions)


def most_home(
    root: Counted, limits: Limits, ceiling: int, known: tuple[Move, ...] = (), *, tidy: bool = True
) -> BestLine:
    """Improve on the `known` line, where none brings the cards home above `ceiling`.

    A win ends the search, and is not proved to bring most. Without `tidy` the line may waste moves.
    """
    attempts, line, end = _Attempts(limits, is_for_length=False), known, root.after(*known)
    for width in attempts.widths():
        if end.home >= ceiling or is_won(end.position):
            break
        attempt = attempts.make(root, Task(width, end.home - root.home, ceiling - root.home))
        if attempt.line is not None:
            line = attempt.line
            if tidy:
                line = without_waste(root, line, attempts.deadline)
            end = root.after(*line)
        if attempt.is_proved:
            return BestLine(line, True, attempts.positions)
    return BestLine(line, end.home >= ceiling, attempts.positions)


def without_waste(root: Counted, line: tuple[Move, ...], deadline: Deadline) -> tuple[Move, ...]:
    """Drop and join moves while the line still brings as many cards home, or still wins."""
    end = root.after(*line)
    cards, wins = end.position.cards_home(), is_won(end.position)

    def is_goal(position: Position) -> bool:
        return is_won(position) if wins else position.cards_home() >= cards

    shorter, _is_finished = shorten_line(root.position, line, deadline, is_goal)
    return shorter if root.after(*shorter).home >= end.home else line
