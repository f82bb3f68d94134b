"""The arrow keys, from pile to pile and along a run."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Literal

from ....engine import Board
from ...render.terminal.fitted import Spot
from .picking import Point

Arrow = Literal["left", "right", "up", "down"]

_LINE_IN_COLUMNS = 2  # A line is about so many columns high.
_SIDEWAYS_COST = 3  # A pile straight ahead is preferred to a nearer one aside.


def top_of(board: Board, pile: str) -> Point:
    size = len(board.pile(pile).cards)
    return Point(pile, size - 1 if size else None)


def stepped(
    board: Board,
    spots: Iterable[Spot],
    cursor: Point | None,
    arrow: Arrow,
    targets: Collection[str] | None = None,
) -> Point | None:
    """Move the cursor. Left and right take the piles in reading order, and so reach them all."""
    corners: dict[str, tuple[int, int]] = {}
    for spot in sorted(spots):
        if spot.pile in targets if targets else not board.pile(spot.pile).is_covered:
            corners.setdefault(spot.pile, (spot.line, (spot.left + spot.right) // 2))
    order = list(corners)
    if not (cursor and cursor.pile in corners):
        first = [name for name in order if board.pile(name).role == "tableau"] or order
        return top_of(board, first[0]) if first else None
    back = arrow in ("left", "up")
    if arrow in ("left", "right") or targets:
        return top_of(board, order[(order.index(cursor.pile) + (-1 if back else 1)) % len(order)])
    pile = board.pile(cursor.pile)
    if cursor.depth is not None:
        depth = cursor.depth + (-1 if back else 1)
        if len(pile.cards) - pile.free <= depth < len(pile.cards):
            return Point(cursor.pile, depth)
    line, column = corners[cursor.pile]
    distances = {
        name: abs(y - line) * _LINE_IN_COLUMNS + abs(x - column) * _SIDEWAYS_COST
        for name, (y, x) in corners.items()
        if (y < line if back else y > line)
    }
    return top_of(board, min(distances, key=distances.__getitem__)) if distances else cursor
