"""What a move does with pairs, shapes, chains and runs in suit. No fact reads a hidden card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ..moves import DRAW, Move
from ..referee import objection
from ..referee.position import Position
from ..referee.variant import Variant


@lru_cache(maxsize=256)
def plays_chains(variant: Variant) -> bool:
    """As in Golf: each card played decides which may follow, so a move home is never just safe."""
    draw = variant.actions.get(DRAW.action)
    builds = (variant.kinds[name].build for name in variant.foundations)
    goes_both_ways = any(build and len(build.steps) > 1 for build in builds)
    return goes_both_ways or (draw is not None and draw.pile in variant.foundations)


def clears_cards(variant: Variant) -> bool:
    """Whether the game is in choosing which cards to take off: pairs, or chains."""
    return variant.collects == "pairs" or plays_chains(variant)


def is_pair(variant: Variant, move: Move) -> bool:
    return (
        variant.collects == "pairs"
        and not move.action
        and variant.roles[move.target] != "foundation"
    )


def takes_off(variant: Variant, move: Move) -> tuple[str, ...]:
    """The piles whose top cards this move puts on a foundation."""
    if is_pair(variant, move):
        return move.source, move.target
    homes = variant.foundations
    return (move.source,) if move.target in homes and move.source not in homes else ()


def other_spelling(position: Position, move: Move) -> Move | None:
    """The same pair with its other card named first, if that is legal and plays alike."""
    variant, (_card, source, target, _action) = position.variant, move
    if not is_pair(variant, move):
        return None
    other = Move(position.piles[target][-1], target, source)
    if objection(position, other) is not None:
        return None
    # If one pile refills both, the first named gets the first card.
    refills = [
        len(position.piles[one]) == 1 and variant.ways[one][two].route.refill
        for one, two in ((source, target), (target, source))
    ]
    return None if refills[0] and refills[0] == refills[1] and position.piles[refills[0]] else other


def is_same_move(position: Position, move: Move, other: Move) -> bool:
    """Of two legal moves."""
    return move == other or other_spelling(position, move) == other


def begins_with(position: Position, line: Sequence[Move], move: Move) -> bool:
    return bool(line) and is_same_move(position, line[0], move)


def pairs_once(position: Position, moves: Iterable[Move]) -> list[Move]:
    """These legal moves, with each pair in the first of its spellings."""
    if position.variant.collects != "pairs":
        return list(moves)
    kept: dict[Move, None] = {}
    for move in moves:
        if other_spelling(position, move) not in kept:
            kept[move] = None
    return list(kept)


def uncovered_by(position: Position, move: Move) -> list[str]:
    """The piles of a shape that only the cards which this move takes were covering."""
    variant, piles = position.variant, position.piles
    left = takes_off(variant, move) or (move.source,)
    return [
        name
        for name in variant.tableau
        if piles[name]
        and (covers := {each for each in variant.kinds[name].covered_by if piles[each]})
        and covers.issubset(left)
    ]


def lies_on(position: Position, move: Move) -> str:
    """The card beneath those that would move; empty text if there is none, or it is hidden."""
    depth = position.depth_of(move.card, move.source)
    return position.piles[move.source][depth - 1] if depth > position.hidden(move.source) else ""


def follows_in_suit(variant: Variant, upper: str, lower: str) -> bool:
    """Whether the two lie as they do in a full suit."""
    return (lower, upper) in _suit_links(variant)


@lru_cache(maxsize=256)
def _suit_links(variant: Variant) -> frozenset[tuple[str, str]]:
    suits = variant.full_suits.values()
    return frozenset(link for suit in suits for link in pairwise(suit))


def links_gained(position: Position, move: Move) -> int:
    """1 if a card's move joins two cards in suit, -1 if it parts two, and 0 for both or neither."""
    variant, target = position.variant, position.piles[move.target]
    is_built_on = bool(target) and variant.roles[move.target] == "tableau"
    joins = is_built_on and follows_in_suit(variant, move.card, target[-1])
    was_built = variant.roles[move.source] == "tableau"
    return joins - (was_built and follows_in_suit(variant, move.card, lies_on(position, move)))
