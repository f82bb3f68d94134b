"""What wins a game. Either goal leaves the stock empty."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .piles import STOCK, TABLEAU

if TYPE_CHECKING:
    from ..referee.position import Position


class AllHome(NamedTuple):
    """Every foundation is full, and nothing is left to draw."""

    def reached(self, position: Position) -> bool:
        piles, variant = position.piles, position.variant
        for name in variant.foundations:
            if len(piles[name]) < variant.kinds[name].capacity:
                return False
        return not piles.get(STOCK)


class Couples(NamedTuple):
    """After the pairing, at least so many piles hold two cards of one suit."""

    least: int

    def reached(self, position: Position) -> bool:
        return position.paired and self.made(position) >= self.least

    def made(self, position: Position) -> int:
        return sum(len(pile) == 2 and pile[0][1] == pile[1][1] for pile in position.row(TABLEAU))


Goal = AllHome | Couples
