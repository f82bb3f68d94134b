"""A run that the solver moves as one, in a game that moves one card at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engine.moves import Move
from ....engine.referee import make, objection
from ....engine.referee.position import Position


def card_by_card(position: Position, source: str, target: str, count: int | None) -> list[Move]:
    """Legal moves that carry a run by way of the empty cells and piles; none if there is no way.

    With no count, the run is from the card nearest the top that fits.
    """
    variant, pile = position.variant, position.piles[source]
    way = variant.ways[source].get(target)
    if not way or way.route.load != "one" or not {source, target} <= set(variant.tableau):
        return []
    wanted = position.next_for(target)
    count = count or next((n for n, card in enumerate(reversed(pile), 1) if card in wanted), 0)
    cells, spaces = (
        [name for name in names if not position.piles[name] and name != target]
        for names in (variant.cells, variant.tableau)
    )
    if not 1 < count <= min(len(pile), (len(cells) + 1) << len(spaces)):
        return []
    reached, moves = position.copy(), []
    for giver, taker in _steps(count, source, target, cells, spaces):
        moves.append(move := Move(reached.piles[giver][-1], giver, taker))
        if objection(reached, move) is not None:
            return []
        make(reached, move)
    return moves


def _steps(
    count: int, source: str, target: str, cells: Sequence[str], spaces: Sequence[str]
) -> Iterator[tuple[str, str]]:
    if count <= len(cells) + 1:
        used = cells[: count - 1]
        yield from ((source, cell) for cell in used)
        yield source, target
        yield from ((cell, target) for cell in reversed(used))
    else:
        space, *others = spaces
        yield from _steps(count // 2, source, space, cells, others)
        yield from _steps(count - count // 2, source, target, cells, others)
        yield from _steps(count // 2, space, target, cells, others)
