"""The fair player. It chooses from a view alone, which holds no unseen card, so it cannot peek."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...moves import Move
from ...referee import is_won, objection
from ...referee.position import Position
from ...referee.variant import Variant
from ...solver.outcome import Backend, Limits, Verdict
from ...unseen.views import filled, make_seen, unseen_cards
from ..budget import Budget
from .plain_player import plain_plan

_ENDGAME = 2000


class Plan(NamedTuple):
    """Moves up to the next that shows a card, or to the game's end. None, if the game is lost."""

    moves: tuple[Move, ...]
    verdict: Verdict = "unknown"  # anything else holds however the unseen cards lie


class FairPlayer:
    """`limits.seconds` runs from now, for all that it is asked."""

    def __init__(self, variant: Variant, limits: Limits) -> None:
        self.budget = Budget(limits)  # its `positions` counts all the player's work
        self.backend: Backend = "plain"

    def plan(self, view: Position) -> Plan:
        unseen = unseen_cards(view)
        if len(set(unseen)) <= 1:
            outcome = self.budget.solve(filled(view, unseen), effort=_ENDGAME)
            return Plan(outcome.solution, outcome.verdict)
        moves = plain_plan(view)
        self.budget.positions += len(moves)
        return Plan(moves)

    def advise(self, views: Sequence[Position], played: Sequence[Move]) -> Plan:
        """The plan for the last view. `views` are those before and after each move played.

        It keeps to an earlier plan that the moves have followed, so following it never loops.
        """
        first = len(played)
        unseen = len(unseen_cards(views[-1]))
        while first and len(unseen_cards(views[first - 1])) == unseen:
            first -= 1
        plan = self.plan(views[first])
        for number in range(first, len(played)):
            if plan.moves[:1] == (played[number],) and plan.moves[1:]:
                plan = plan._replace(moves=plan.moves[1:])
            else:
                plan = self.plan(views[number + 1])
        return plan

    def play(self, view: Position, world: Position) -> tuple[tuple[Move, ...], bool]:
        """Play to the end, under the referee: the moves, and whether they won."""
        view, world = view.copy(), world.copy()
        line: list[Move] = []
        showed = True
        while showed and not is_won(world):
            showed = False
            for move in self.plan(view).moves:
                if objection(world, move) is not None:
                    raise RuntimeError(f"the fair player's move {move} is illegal")
                showed |= make_seen(view, world, move)
                line.append(move)
        return tuple(line), is_won(world)

    def wins(self, view: Position, world: Position) -> bool:
        """A playout: quicker than `play`, and with no regard to the clock."""
        return self.play(view, world)[1]
