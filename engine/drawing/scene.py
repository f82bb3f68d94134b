"""What a picture of a board is asked to show."""

from __future__ import annotations

from typing import NamedTuple

from ..moves import Move
from ..referee.position import Position


class Scene(NamedTuple):
    position: Position
    seed: str | None = None  # None for a pack or a position
    moves: int = 0  # how many have been played
    last: Move | None = None  # the move to mark
    reveal: bool = False
    before: Position | None = None  # as it was before `last`: see `marks.needs_before`
    has_past: bool = True  # A view has none, so its picture gives no count of moves.
