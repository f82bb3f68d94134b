"""Where piles lie on the table, as plain data that every picture of a board is drawn from."""

from __future__ import annotations

from typing import NamedTuple


class Place(NamedTuple):
    pile: str
    x: float
    y: float


Table = tuple[Place, ...]
