"""Which moves of a reviewed game are named as mistakes, and what was better."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...moves import Move
from ...referee.position import Position
from .costs import Judge
from .reasons import kind_of_fault, why_worse
from .review_results import Mistake

# A move is named as a mistake if it costs so much, or half as much and this share of the chance.
_LEAST_COST, _LEAST_SHARE = 0.1, 1 / 3


def find_mistakes(
    judge: Judge,
    views: Sequence[Position],
    moves: Sequence[Move],
    chances: Sequence[float | None],
    costs: Sequence[float],
    best_lines: Mapping[int, tuple[Move, ...]],
) -> tuple[Mistake, ...]:
    """Name the costly moves. Only one made at a position in `best_lines` can be named."""
    found = []
    for at, (cost, played) in enumerate(zip(costs, moves, strict=True)):
        if at in best_lines and _is_costly(cost, chances[at] or 0):
            view, line = views[at], best_lines[at]
            found.append(
                Mistake(
                    move=at + 1,
                    played=played,
                    better=line[0],
                    cost=cost,
                    kind=kind_of_fault(view, played, line),
                    reason=why_worse(view, played, line),
                    line=line,
                )
            )
    return tuple(found)


def _is_costly(cost: float, chance: float) -> bool:
    return cost >= _LEAST_COST or (2 * cost >= _LEAST_COST and cost >= _LEAST_SHARE * chance)
