"""A move, spelt out in full."""

from __future__ import annotations

from collections.abc import Iterable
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
        return texts_of((self,))[0]


def texts_of(moves: Iterable[Move]) -> list[str]:
    """Write these moves as records hold them. It is quicker than `str` of each."""
    return [action or f"{card}@{source}-{target}" for card, source, target, action in moves]


DRAW = Move(action="draw")
REDEAL = Move(action="redeal")
PAIR = Move(action="pair")
ACTIONS = (DRAW, REDEAL, PAIR)
