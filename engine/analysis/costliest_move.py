"""How far a deal that cannot be won could have got, and which move gave most cards away.

The most cards that a game can still get home never rises, and a move costs the fall across it. So
the stretches of the game are halved, and only one that falls far enough is looked into.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

from ..moves import Move
from ..referee import after
from ..referee.position import Position
from ..referee.variant import Variant
from ..solver.best_play.counting import Counted
from ..solver.best_play.improving import compiled_search, most_home, without_waste
from ..solver.deadline import Deadline
from ..solver.outcome import Limits
from ..unseen.shuffled import with_named_shuffles
from .budget import Budget
from .results import AnalysisResult

# Unless the limits ask for more, each search gets so many positions.
_PLAIN = 2_000
_FEWEST, _MOST = 200_000, 1_000_000
_TIMES_THE_VERDICT = 3  # Between those, a deal that was harder to prove lost gets more.
_LONG = 5_000_000  # Where cards can only go home, as in Golf, a proof nearly always comes in these.


class _Most(NamedTuple):
    """The best line that was found from a position of the game."""

    home: int
    line: tuple[Move, ...]
    is_proved: bool


def with_most_home(
    analysis: AnalysisResult, start: Position, moves: Sequence[Move], budget: Budget
) -> AnalysisResult:
    """Add these findings to the analysis of a deal that is proved lost."""
    game = _Game(start, tuple(moves), budget)
    deal = game.search(0, Counted.of(start).ceiling(is_lost=True))
    number, cost = game.costliest() if deal.is_proved else (None, None)
    at = number - 1 if number else len(moves) if cost == 0 else 0
    line = without_waste(game.at(at), game.found[at].line, Deadline(budget.limits_left().seconds))
    return replace(
        analysis,
        positions=budget.positions,
        seconds=budget.seconds,
        most_home=deal.home if deal.is_proved else None,
        most_home_found=deal.home,
        played_home=game.at(len(moves)).home,
        costliest_move=number,
        cards_given_away=cost,
        best_line=with_named_shuffles(after(start, *moves[:at]), line),
        best_line_from=at,
    )


def _most_positions(variant: Variant, budget: Budget) -> int | None:
    """Keep the analysis quick where no proof comes, unless it was given positions or extra time."""
    limits, usual = budget.limits, Limits().seconds
    if limits.positions or limits.seconds is None or (usual and limits.seconds > usual):
        return limits.positions
    if not compiled_search(variant, limits, is_for_length=False):
        return _PLAIN
    only_go_home = all(set(each.targets) <= {*variant.foundations} for each in variant.rules.routes)
    if only_go_home and variant.redeals == 0:
        return _LONG
    return min(max(_TIMES_THE_VERDICT * budget.positions, _FEWEST), _MOST)


class _Game:
    def __init__(self, start: Position, moves: tuple[Move, ...], budget: Budget) -> None:
        self._start, self._moves, self._budget = start, moves, budget
        self._most_positions = _most_positions(start.variant, budget)
        self.found: dict[int, _Most] = {}  # by the number of moves made

    def at(self, number: int) -> Counted:
        return Counted.of(self._start, self._moves[:number])

    def search(self, number: int, ceiling: int, later: int | None = None) -> _Most:
        """Search from a position. The game's own moves, and the line from `later`, are to beat."""
        root, known = self.at(number), self._moves[number:later]
        known += () if later is None else self.found[later].line
        if root.after(*known).home <= root.home:
            known = ()
        limits = self._budget.limits_left()._replace(positions=self._most_positions)
        best = most_home(root, limits, ceiling, known, tidy=False)
        self._budget.positions += best.positions
        self.found[number] = _Most(root.after(*best.line).home, best.line, best.is_proved)
        return self.found[number]

    def _settles(self, number: int, ceiling: int, later: int | None = None) -> bool:
        return not self._budget.is_late and self.search(number, ceiling, later).is_proved

    def costliest(self) -> tuple[int | None, int | None]:
        """Return the first of the costliest moves, if any cost a card, and its cost if proved."""
        end, found = len(self._moves), self.found
        if end and not self._settles(end, found[0].home):
            return None, None
        stretches = [(found[end].home - found[0].home, 0, end)]  # the steepest, and earliest, first
        while True:
            change, first, last = heappop(stretches)
            if not change or last == first + 1:
                return last if change else None, -change
            middle = (first + last) // 2
            if not self._settles(middle, found[first].home, last):
                return None, None
            for one, other in ((first, middle), (middle, last)):
                heappush(stretches, (found[other].home - found[one].home, one, other))
