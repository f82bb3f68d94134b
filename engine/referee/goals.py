"""Whether a game is won, or over."""

from __future__ import annotations

from ..cards import SUITS
from ..rules.piles import STOCK
from .position import Position


def is_won(position: Position) -> bool:
    piles, lookups = position.piles, position.lookups()
    if lookups.aims_home:
        for name, capacity in lookups.homes.items():
            if len(piles[name]) < capacity:
                return False
        return not piles.get(STOCK)
    goal = position.variant.rules.goal
    if goal.kind == "tableau":
        for name in lookups.tableau:  # noqa: SIM110 - quicker than `all`, and every move asks
            if piles[name]:
                return False
        return True
    return position.ended and couples(position) >= goal.least


def is_over(position: Position) -> bool:
    return position.ended or is_won(position)


def couples(position: Position) -> int:
    """How many tableau piles are two cards of one suit."""
    tableau = position.row(position.variant.tableau)
    return sum(len(pile) == 2 and pile[0][1] == pile[1][1] in SUITS for pile in tableau)
