"""The arrow keys, from pile to pile and along a run."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Literal

from ....engine.referee.legality import free_cards
from ....engine.referee.position import Position
from ...render.terminal.fitted import Spot
from .picking import Point

Arrow = Literal["left", "right", "up", "down"]

_LINE_IN_COLUMNS = 2  # a line is about so many columns high
_OFF_COURSE = 3  # a pile straight ahead is preferred to a nearer one aside


def top_of(position: Position, pile: str) -> Point:
    size = len(position.piles[pile])
    return Point(pile, size - 1 if size else None)


def stepped(
    position: Position,
    spots: Iterable[Spot],
    cursor: Point | None,
    arrow: Arrow,
    targets: Collection[str] | None = None,
) -> Point | None:
    """Left and right go through the piles in reading order, so that every one can be reached."""
    corners: dict[str, tuple[int, int]] = {}
    for spot in sorted(spots):
        if spot.pile in targets if targets else not position.is_covered(spot.pile):
            corners.setdefault(spot.pile, (spot.line, (spot.left + spot.right) // 2))
    order = list(corners)
    if not (cursor and cursor.pile in corners):
        first = [name for name in order if name in position.variant.tableau] or order
        return top_of(position, first[0]) if first else None
    back = arrow in ("left", "up")
    if arrow in ("left", "right") or targets:
        return top_of(
            position, order[(order.index(cursor.pile) + (-1 if back else 1)) % len(order)]
        )
    size = len(position.piles[cursor.pile])
    if cursor.depth is not None:
        depth = cursor.depth + (-1 if back else 1)
        if size - len(free_cards(position, cursor.pile)) <= depth < size:
            return Point(cursor.pile, depth)
    line, column = corners[cursor.pile]
    distances = {
        name: abs(y - line) * _LINE_IN_COLUMNS + abs(x - column) * _OFF_COURSE
        for name, (y, x) in corners.items()
        if (y < line if back else y > line)
    }
    return top_of(position, min(distances, key=distances.__getitem__)) if distances else cursor
