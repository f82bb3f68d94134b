"""A move, spelt out in full."""

from __future__ import annotations

from typing import NamedTuple


class Move(NamedTuple):
    """A card, with any run on it, going from one pile to another; or else an action.

    `str(move)` is the form that records hold: `9H@t3-t5`, or `draw`.
    """

    card: str = ""
    source: str = ""
    target: str = ""
    action: str = ""

    def __str__(self) -> str:
        return self.action or f"{self.card}@{self.source}-{self.target}"


DRAW = Move(action="draw")
REDEAL = Move(action="redeal")
PAIR = Move(action="pair")
ACTIONS = (DRAW, REDEAL, PAIR)
