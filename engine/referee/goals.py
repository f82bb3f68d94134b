"""Whether a game is won, or over."""

from __future__ import annotations

from .position import Position


def is_won(position: Position) -> bool:
    piles, lookups = position.piles, position.lookups()
    if lookups.needs_ending and not position.ended:
        return False
    for name, capacity in lookups.to_fill.items():
        if len(piles[name]) < capacity:
            return False
    for name in lookups.to_empty:
        if piles[name]:
            return False
    return position.variant.goal.is_met(position.row(lookups.tableau))


def is_over(position: Position) -> bool:
    return position.ended or is_won(position)
