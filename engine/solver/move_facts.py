"""What a move does with pairs, shapes, chains and runs in suit. No fact reads a hidden card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..moves import Move
from ..referee import objection
from ..referee.position import Position


def other_spelling(position: Position, move: Move) -> Move | None:
    """Return the same pair with its other card named first, if that is legal and plays alike."""
    variant, (_card, source, target, _action) = position.variant, move
    if not variant.leaving.is_pair(move):
        return None
    other = Move(position.piles[target][-1], target, source)
    if objection(position, other) is not None:
        return None
    # If one pile refills both, the first named gets the first card.
    refills = [
        set(variant.ways[one][two].route.refill if len(position.piles[one]) == 1 else ())
        for one, two in ((source, target), (target, source))
    ]
    return None if any(position.row(refills[0] & refills[1])) else other


def is_same_move(position: Position, move: Move, other: Move) -> bool:
    """Whether two legal moves are the same, or are two spellings of one pair."""
    return move == other or other_spelling(position, move) == other


def begins_with(position: Position, line: Sequence[Move], move: Move) -> bool:
    return bool(line) and is_same_move(position, line[0], move)


def pairs_once(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Return these legal moves, with each pair only in the first of its spellings."""
    kept: dict[Move, None] = {}
    for move in moves:
        if other_spelling(position, move) not in kept:
            kept[move] = None
    return list(kept)


def uncovered_by(position: Position, move: Move) -> list[str]:
    """Return the piles of a shape that only the cards which this move takes were covering."""
    variant, piles = position.variant, position.piles
    left = variant.leaving.takes_off(move) or (move.source,)
    return [
        name
        for name in variant.tableau
        if piles[name]
        and (covers := {each for each in variant.kinds[name].covered_by if piles[each]})
        and covers.issubset(left)
    ]


def lies_on(position: Position, move: Move) -> str:
    """Return the card beneath those that would move, or empty text if none shows there."""
    depth = position.depth_of(move.card, move.source)
    return position.piles[move.source][depth - 1] if depth > position.hidden(move.source) else ""


def links_gained(position: Position, move: Move) -> int:
    """Return the links of a full suit that a card's move makes, less those that it breaks."""
    links, roles = position.variant.leaving.links, position.variant.roles
    target = position.piles[move.target]
    joins = bool(target) and roles[move.target] == "tableau" and (target[-1], move.card) in links
    parts = roles[move.source] == "tableau" and (lies_on(position, move), move.card) in links
    return joins - parts
