"""The end of a game that needs only moves to the foundations."""

from __future__ import annotations

from collections.abc import Hashable

from ..moves import Move
from ..referee import after, card_moves, is_won
from ..referee.position import Position
from ..referee.short_forms import distinct
from ..referee.unknown import waiting

_MOST_POSITIONS = 5000


def finishing_moves(start: Position) -> list[Move] | None:
    """A win by moves to the foundations alone. With two packs, their order can matter."""
    tries: list[tuple[Position, list[Move]]] = [(start, [])]
    seen: set[Hashable] = set()
    while tries and len(seen) < _MOST_POSITIONS:
        position, line = tries.pop()
        if is_won(position):
            return line
        if waiting(position):  # no line can be planned past a card that has no name
            continue
        homes = position.variant.foundations
        moves = [m for m in card_moves(position) if m.target in homes and m.source not in homes]
        for move in reversed(distinct(position, moves)):
            reached = after(position, move)
            if reached.key() not in seen:
                seen.add(reached.key())
                tries.append((reached, [*line, move]))
    return None
