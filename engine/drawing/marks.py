"""Which cards the last move brought to where they lie."""

from __future__ import annotations

from ..moves import DRAW, Move
from ..referee.position import Position
from ..rules.piles import STOCK
from .scene import Scene


def needs_before(position: Position, last: Move | None) -> bool:
    """Whether only the position before this move tells where all its cards went."""
    if last is None or last.action:
        return last == DRAW
    return bool(position.variant.leaving.full_suits)


def moved_cards(scene: Scene) -> dict[str, int]:
    """Return, for each pile, how many of its top cards to mark. A redeal marks none."""
    position, last = scene.position, scene.last
    piles, variant = position.piles, position.variant
    if last is None:
        return {}
    if scene.before and needs_before(position, last):
        gains = {name: len(piles[name]) - len(old) for name, old in scene.before.piles.items()}
        return {name: gain for name, gain in gains.items() if gain > 0}
    if variant.leaving.full_suits and position.cards_home():
        return {}  # the cards that moved may have left with a suit, and their twins stayed
    if last.action:
        return _surely_drawn(position) if last == DRAW else {}
    if variant.leaving.is_pair(last):
        return {variant.foundations[0]: 2}
    if last.card in piles[last.target]:
        return {last.target: piles[last.target][::-1].index(last.card) + 1}
    return {}


def _surely_drawn(position: Position) -> dict[str, int]:
    """Count the cards surely drawn, when the position before is unknown.

    A last draw may be short.
    """
    draw = position.variant.actions[DRAW.action]
    whole = bool(position.piles[STOCK])
    if draw.effect == "to-pile":
        return {draw.pile: draw.cards if whole else 1}
    if draw.effect == "row":
        return dict.fromkeys(position.variant.drawn_row[: None if whole else 1], 1)
    return {STOCK: 1}
