"""The fair player. It chooses from a view alone, which holds no unseen card, so it cannot peek."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...moves import Move
from ...referee import after, is_won, objection
from ...referee.position import Position
from ...referee.variant import Variant
from ...solver import search
from ...solver.move_facts import begins_with
from ...solver.outcome import Backend, Limits, Verdict
from ...solver.shorten import without_loops
from ...unseen.views import any_world, ends_by_showing, hides_nothing, make_seen, unseen_count
from ..budget import Budget
from .planners import planner_for

_RECALLED = 256  # moves back, in which `advise` looks for a plan that is being followed
_SHORT_ENDING = 300  # positions


class Plan(NamedTuple):
    """Moves up to the next that shows a card, or to the game's end. There may be none."""

    moves: tuple[Move, ...]
    verdict: Verdict = "unknown"  # anything else holds however the unseen cards lie


class FairPlayer:
    """`limits.seconds` runs from now, for all that it is asked.

    While cards are unseen it searches a fixed number of positions, whatever the limits, so that it
    is always the same player. Once all are known it is the solver, and keeps to them.
    """

    def __init__(self, variant: Variant, limits: Limits) -> None:
        self.budget = Budget(limits)  # its `positions` counts all the player's work
        self.backend: Backend = self.budget.backend(variant)
        self.planner = planner_for(variant, self.budget)

    def plan(self, view: Position) -> Plan:
        if is_won(view):
            return Plan((), "winnable")
        if hides_nothing(view):
            outcome = self.budget.solve(any_world(view))
            return Plan(outcome.solution, outcome.verdict)
        return self._judged(view, self._line(view))

    def _line(self, view: Position) -> tuple[Move, ...]:
        """The planner's, which may send a card home by rote only to take it back."""
        line = self.planner.line(view)
        return (*without_loops(view, line[:-1]), *line[-1:])

    def _judged(self, view: Position, line: tuple[Move, ...]) -> Plan:
        if is_won(after(view, *line)):  # whatever card the last move may show
            return Plan(line, "winnable")
        if ends_by_showing(view, *line):
            return Plan(line)
        return Plan((), "unwinnable") if self.planner.is_dead_end(view) else Plan(line)

    def advise(self, views: Sequence[Position], played: Sequence[Move]) -> Plan:
        """The plan for the last view. `views` are those before and after each move played.

        It keeps to an earlier plan that the moves have followed, so following it never loops.
        """
        if is_won(views[-1]) or hides_nothing(views[-1]):
            return self.plan(views[-1])
        first, unseen = len(played), unseen_count(views[-1])
        while first and unseen_count(views[first - 1]) == unseen:
            first -= 1
        line: tuple[Move, ...] = ()
        for number in range(max(first, len(played) - _RECALLED), len(played)):
            if not line and self.budget.is_late:
                break
            line = line or self._line(views[number])
            line = line[1:] if begins_with(views[number], line, played[number]) else ()
        return self._judged(views[-1], line or self._line(views[-1]))

    def play(self, view: Position, world: Position) -> tuple[tuple[Move, ...], bool]:
        """Play to the end, under the referee: the moves, and whether they won."""
        view, world = view.copy(), world.copy()
        moves = self._play_on(view, world, while_hidden=True)
        if hides_nothing(view):
            moves += _made(view, world, self.plan(view).moves)
            moves += self._play_on(view, world)  # a lost game still has cards to send home
        return moves, is_won(world)

    def _play_on(
        self, view: Position, world: Position, *, while_hidden: bool = False
    ) -> tuple[Move, ...]:
        moves: list[Move] = []
        while not (is_won(world) or (while_hidden and hides_nothing(view))):
            if not (line := self._line(view)):
                break
            moves += _made(view, world, line)
        return tuple(moves)

    def wins(self, view: Position, world: Position) -> bool:
        """Play as `play` does, but with a very short search of the ending, and no clock."""
        view, world = view.copy(), world.copy()
        self._play_on(view, world, while_hidden=True)
        if not hides_nothing(view):
            return is_won(world)
        limits = self.budget.limits._replace(seconds=None, positions=_SHORT_ENDING)
        outcome = search.solve(world, limits, shortening=False)
        self.budget.positions += outcome.positions
        if outcome.verdict == "unknown":
            self._play_on(view, world)
        return outcome.verdict == "winnable" or is_won(world)


def _made(view: Position, world: Position, line: tuple[Move, ...]) -> tuple[Move, ...]:
    for move in line:
        if objection(world, move) is not None:
            raise RuntimeError(f"the fair player's move {move} is illegal")
        make_seen(view, world, move)
    return line
