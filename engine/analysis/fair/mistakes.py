"""Which moves of a reviewed game are named as mistakes, and what was better."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...moves import DRAW, REDEAL, Move
from ...referee import card_moves
from ...referee.position import Position
from ...referee.short_forms import distinct
from ...solver.move_facts import is_same_move
from ...translation import _
from ...unseen.views import hides_nothing
from .costs import Judge, can_be_undone
from .player import Plan
from .reasons import how_it_ends, kind_of_fault, why_worse
from .review_results import Mistake

# A move is named as a mistake if it costs so much, or half as much and this share of the chance.
_LEAST_COST, _LEAST_SHARE = 0.1, 1 / 3
_COSTLIEST = 3  # So many of a game's costliest moves need only cost the half.
_CLOSE = 0.03  # Moves whose costs differ by no more than this are as good as each other.


def find_mistakes(
    judge: Judge,
    views: Sequence[Position],
    moves: Sequence[Move],
    chances: Sequence[float | None],
    costs: Sequence[float],
    best_lines: Mapping[int, tuple[Move, ...]],
) -> tuple[Mistake, ...]:
    """Name the costly moves. Only one made at a position in `best_lines` can be named."""
    costly = [at for at, cost in enumerate(costs) if at in best_lines and 2 * cost >= _LEAST_COST]
    costliest = sorted(costly, key=lambda at: -costs[at])[:_COSTLIEST]
    mistakes = [
        explain(judge, views[at], best_lines[at], moves[at], costs[at], at + 1)
        for at in costly
        if at in costliest or costs[at] >= min(_LEAST_COST, _LEAST_SHARE * (chances[at] or 0))
    ]
    return _with_habit_once(mistakes)


def explain(
    judge: Judge | None,
    view: Position,
    line: tuple[Move, ...],
    played: Move,
    cost: float,
    number: int,
) -> Mistake:
    """Say what was better than a move that cost so much against the fair player's line, and why.

    Where that line begins by turning a stock with unlimited redeals, a card's move teaches more.
    No `judge` is needed where no card is hidden.
    """
    rival, its_cost = None, cost
    is_turning = line[0] in (DRAW, REDEAL) and view.redeals_left is None
    if judge and is_turning and played.card and not hides_nothing(view):
        rival, its_cost = _best_card_move(judge, view, Plan(line), played, cost)
    is_better = cost - its_cost > _CLOSE
    if judge and rival and is_better and its_cost <= _CLOSE:
        line = judge.plan_after(view, rival).moves
    kind, reason = kind_of_fault(view, played, line), why_worse(view, played, line)
    if rival and line[0].action and (is_better or kind == "look-skipped"):
        if rival == played:
            reason += "; " + _("{move} was still the best card move").format(move=rival)
        else:
            reason += "; " + _("the best card move was {move}").format(move=rival)
    mistake = Mistake(
        move=number, played=played, better=line[0], cost=cost, kind=kind, reason=reason, line=line
    )
    return replace(mistake, ending=how_it_ends(view, line, len(mistake.short_line)))


def _best_card_move(
    judge: Judge, view: Position, plan: Plan, played: Move, cost: float
) -> tuple[Move | None, float]:
    """Return the card move that costs least, and its cost. It is None if the time ends first.

    A move that can be undone is passed over: it costs nothing only because it does nothing.
    """
    costs = {played: cost}
    for move in distinct(view, list(card_moves(view))):
        if judge.player.budget.is_late:
            return None, cost
        if not (is_same_move(view, played, move) or can_be_undone(view, move)):
            costs[move] = judge.cost(view, plan, move)
    best = min(costs, key=costs.__getitem__)
    return best, costs[best]


def _with_habit_once(mistakes: Sequence[Mistake]) -> tuple[Mistake, ...]:
    """Keep only the costliest move that skipped a free look, and list the others in its reason."""
    habit = [each for each in mistakes if each.kind == "look-skipped"]
    if len(habit) < 2:
        return tuple(mistakes)
    worst = max(habit, key=lambda each: each.cost)
    numbers = [str(each.move) for each in habit if each is not worst]
    if numbers[1:]:
        words = _("moves {numbers} skipped the look too")
    else:
        words = _("move {numbers} skipped the look too")
    named = replace(worst, reason=worst.reason + "; " + words.format(numbers=", ".join(numbers)))
    kept = (each for each in mistakes if each is worst or each not in habit)
    return tuple(named if each is worst else each for each in kept)
