"""Whether a game is won, or over."""

from __future__ import annotations

from ..cards import SUITS
from ..rules.piles import STOCK
from .position import Position


def is_won(position: Position) -> bool:
    piles, variant = position.piles, position.variant
    goal = variant.rules.goal
    if goal.kind == "foundations":
        kinds = variant.kinds
        for name in variant.foundations:
            if len(piles[name]) < kinds[name].capacity:
                return False
        return not piles.get(STOCK)
    if goal.kind == "tableau":
        return not any(position.row(variant.tableau))
    return position.ended and couples(position) >= goal.least


def is_over(position: Position) -> bool:
    return position.ended or is_won(position)


def couples(position: Position) -> int:
    """How many tableau piles are two cards of one suit."""
    tableau = position.row(position.variant.tableau)
    return sum(len(pile) == 2 and pile[0][1] == pile[1][1] in SUITS for pile in tableau)
