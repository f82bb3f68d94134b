"""Counts the cards home as `verify` does, which leaves out those that a draw laid there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...moves import Move
from ...referee import after, is_won, make, objection
from ...referee.history import drawn_after, drawn_home
from ...referee.position import Position
from ...rules.piles import STOCK
from ..proofs.best_play.most_home import stock_is_only_drawn_home


class Counted(NamedTuple):
    """A position, with as much of its past as the count needs."""

    position: Position
    drawn: tuple[bool, ...]  # as `drawn_home` gives it

    @classmethod
    def of(cls, start: Position, moves: Sequence[Move] = ()) -> Counted:
        return cls(after(start, *moves), drawn_home(start, moves))

    @property
    def home(self) -> int:
        return self.position.cards_home() - sum(self.drawn)

    def after(self, *moves: Move) -> Counted:
        """Replay a search's moves under the referee."""
        position, drawn = self.position.copy(), self.drawn
        for move in moves:
            if objection(position, move) is not None:
                raise RuntimeError("the solver's line is illegal")
            make(position, move)
            drawn = drawn_after(drawn, move, position)
        return Counted(position, drawn)

    def ceiling(self, is_lost: bool = False) -> int:
        """Return a count that no line passes, given whether the position is proved lost.

        The foundations hold no more than their capacity, nor than the cards that could count. A
        line that brings all of those home leaves the tableau empty, and if they are the whole pack
        the stock too. Where that would win, a lost position falls at least one card short.
        """
        position, variant = self.position, self.position.variant
        if is_won(position):
            return self.home
        cards = could_count = sum(map(len, position.piles.values()))
        if stock_is_only_drawn_home(variant):
            could_count -= sum(self.drawn) + len(position.piles[STOCK])
        would_win = variant.goal.kind == "tableau" or (
            variant.goal.kind == "foundations" and variant.cards_needed == could_count == cards
        )
        return min(variant.cards_needed, could_count - (is_lost and would_win))
