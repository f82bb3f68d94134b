"""Which cards the last move brought to where they lie."""

from __future__ import annotations

from ...engine.moves import DRAW
from ...engine.referee.position import Position
from ...engine.rules.piles import STOCK
from .view import Scene


def moved_cards(view: Scene) -> dict[str, int]:
    """For each pile, how many of its top cards to mark. A redeal moves too many to mark any."""
    piles, last = view.position.piles, view.last
    if last is None:
        return {}
    if last == DRAW:
        if view.before is None:
            return _surely_drawn(view.position)
        gains = {name: len(piles[name]) - len(old) for name, old in view.before.piles.items()}
        return {name: gain for name, gain in gains.items() if gain > 0}
    if last.card in piles.get(last.target, ()):
        return {last.target: piles[last.target][::-1].index(last.card) + 1}
    return {}


def _surely_drawn(position: Position) -> dict[str, int]:
    """The cards surely drawn, when the position before is unknown. A last draw may be short."""
    draw = position.variant.actions[DRAW.action]
    whole = bool(position.piles[STOCK])
    if draw.effect == "to-pile":
        return {draw.pile: draw.cards if whole else 1}
    if draw.effect == "row":
        return dict.fromkeys(position.variant.tableau[: None if whole else 1], 1)
    return {STOCK: 1}
