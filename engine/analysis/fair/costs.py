"""The chance of a view, and what each move costs there. Hints and reviews both read these."""

from __future__ import annotations

from collections.abc import Hashable

from ...moves import DRAW, REDEAL, Move
from ...referee import after, is_won, legal_moves, objection
from ...referee.position import Position
from ...referee.short_forms import distinct
from ...solver.move_facts import begins_with
from ...solver.outcome import Limits
from ...unseen.views import any_world, ends_by_showing, make_seen
from .evaluation.base import ChanceNode, are_few
from .evaluation.evaluators import evaluator_for
from .player import FairPlayer, Plan

PROVED = {"winnable": 1.0, "unwinnable": 0.0}
DIGITS = 4  # Figures are rounded to so many, so that no machine's last digit shows.
_CLOSE_CALL = 0.05  # A move that seems to cost so much gets a closer look.


class Judge:
    """This judges views of one game in which some cards are unseen."""

    def __init__(self, view: Position, limits: Limits) -> None:
        self.player = FairPlayer(view.variant, limits)
        self.evaluator = evaluator_for(view.variant, self.player, limits)
        self._plans: dict[Hashable, Plan] = {}

    def plan(self, view: Position) -> Plan:
        key = view.key()
        if key not in self._plans:
            self._plans[key] = self.player.plan(view)
        return self._plans[key]

    def plan_after(self, view: Position, move: Move) -> Plan:
        """Return the move, with the fair player's plan after it unless it shows a card."""
        later = after(view, move)
        if ends_by_showing(view, move) and not is_won(later):
            return Plan((move,))
        plan = self.plan(later)
        return Plan((move, *plan.moves), plan.verdict)

    def or_certain_win(self, view: Position, plan: Plan) -> Plan:
        """Return the fair player's plan, or a certain win that it has missed by one move.

        Only a game like Golf or Pyramid can be won while cards are still unseen.
        """
        if plan.verdict != "unknown" or not view.variant.leaving.is_chosen:
            return plan
        for move in distinct(view, legal_moves(view)):
            if self.player.budget.is_late:
                break
            if (other := self.plan_after(view, move)).verdict == "winnable":
                return other
        return plan

    def chance(self, view: Position, plan: Plan) -> float:
        """Return the chance of a player who follows the plan, and is the fair player after it."""
        if plan.verdict in PROVED:
            return PROVED[plan.verdict]
        node = _end_of(view, plan)
        return round(self.evaluator.worth(node), DIGITS) if node else 0.0

    def cost(self, view: Position, best: Plan, move: Move) -> float:
        """Return the plan's chance less the move's, both before any card that they show.

        It is never negative: the plan is the best that the fair player knows of.
        """
        if begins_with(view, best.moves, move) or _gives_nothing_up(view, move):
            return 0.0
        chance = self.chance(view, best)
        if not chance:
            return 0.0
        other = self.plan_after(view, move)
        cost = chance - self.chance(view, other)
        if cost > 0 and (better := _end_of(view, best)) and (worse := _end_of(view, other)):
            if chance >= _CLOSE_CALL and cost >= min(_CLOSE_CALL, chance / 2):
                cost = self.evaluator.gap(better, worse)
            elif not are_few(view):
                cost *= self.evaluator.small_gaps
        return round(min(max(cost, 0.0), chance), DIGITS)


def _end_of(view: Position, plan: Plan) -> ChanceNode | None:
    """Return the node at which the plan shows a card, unless it has a proof or shows none."""
    before = after(view, *plan.moves[:-1])
    if plan.verdict == "unknown" and ends_by_showing(before, *plan.moves[-1:]):
        return ChanceNode(before, plan.moves[-1])
    return None


def _gives_nothing_up(view: Position, move: Move) -> bool:
    """Whether the move can be undone. A look at a stock that comes round again can, though the
    player then knows more."""
    is_look = move.action and not view.variant.looks_at_hidden_cards
    return can_be_undone(any_world(view) if is_look else view, move)


def can_be_undone(before: Position, move: Move) -> bool:
    """Whether moving the card back, or cycling the stock, undoes the move and shows no new card."""
    view, world = before.copy(), any_world(before)
    if objection(world, move) is not None or make_seen(view, world, move):
        return False
    if move.action:
        ways, turns = (DRAW, REDEAL), len(view.variant.rules.pack) + 1
        ways_back = [way for way in ways if way.action in view.variant.actions]
    else:
        ways_back, turns = [Move(move.card, move.target, move.source)], 1
    for _ in range(turns):
        back = next((way for way in ways_back if objection(world, way) is None), None)
        if back is None or make_seen(view, world, back):
            return False
        if view.piles == before.piles:
            return view.key() == before.key()
    return False
