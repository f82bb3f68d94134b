"""Moves that were let through because unknown cards might allow them, judged by later names."""

from __future__ import annotations

from collections.abc import Sequence

from ..moves import Move
from ..referee import make, objection
from ..referee.position import Position
from ..referee.refusals import explain
from ..referee.unknown import NamedMove, bare
from .showing import TracedCard, with_traces


def filled_in(start: Position, moves: Sequence[Move]) -> Position:
    """The deal, with every card that these moves name in its place."""
    deal, traced = start.copy(), with_traces(start)
    for move in moves:
        for pile, depth, name in move.places if isinstance(move, NamedMove) else ():
            card = traced.piles[pile][depth]
            if isinstance(card, TracedCard):
                deal.piles[card.pile][card.depth] = name
                twin = traced.piles[pile][depth] = TracedCard(name)
                twin.pile, twin.depth = card.pile, card.depth
        make(traced, bare(move))
    return deal


def first_disproved(start: Position, moves: Sequence[Move]) -> tuple[int, str] | None:
    """The index of the first move that is illegal with the cards filled in, and why."""
    position = filled_in(start, moves).hopeful()
    for index, move in enumerate(moves):
        if (found := objection(position, move)) is not None:
            return index, explain(position, move, found)
        make(position, move)
    return None
