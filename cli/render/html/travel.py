"""Where a move takes each card."""

from __future__ import annotations

from ....engine import referee
from ....engine.moves import Move
from ....engine.referee.position import Position
from ....engine.referee.unknown import NamedMove, bare

Spot = tuple[str, int]  # a pile, and how many cards lie beneath


class _Traced(str):
    """A card that knows where it lay, which tells it from its twin and from other unknown cards."""

    origin: Spot


def _traced(card: str, origin: Spot) -> str:
    traced = _Traced(card)
    traced.origin = origin
    return traced


def journeys(before: Position, move: Move) -> list[tuple[Spot, Spot]]:
    """From where to where, for each card that the move shifts; in each pile the lowest first."""
    position = before.copy()
    if isinstance(move, NamedMove):
        move.write_names(position)
    for name, pile in position.piles.items():
        pile[:] = [_traced(card, (name, depth)) for depth, card in enumerate(pile)]
    referee.make(position, bare(move))
    return [
        (card.origin, (name, depth))
        for name, pile in position.piles.items()
        for depth, card in enumerate(pile)
        if isinstance(card, _Traced) and card.origin != (name, depth)
    ]
