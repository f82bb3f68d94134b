"""The cards of a deal in writing, in the order in which a dealer lays them."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.cards import UNKNOWN, face, is_red
from ....engine.drawing.scene import Scene
from ....engine.drawing.visible import visible_piles
from ....engine.referee.position import Position
from ....engine.rules.piles import STOCK
from ....engine.spelling.russian import shown_name
from ....engine.spelling.shown import shown_ranks


class WrittenCard(NamedTuple):
    text: str
    is_red: bool


class WrittenPile(NamedTuple):
    name: str
    cards: list[WrittenCard]
    has_face_down: bool


def written_piles(scene: Scene) -> list[WrittenPile]:
    """Write out every pile but the stock for a dealer.

    A player gets only the piles with cards that may be seen, but that the picture squares away.
    """
    position = scene.position
    names = list(position.piles) if scene.reveal else _squared_piles(scene)
    return [
        _pile(position, name, reveal=scene.reveal)
        for name in names
        if name != STOCK and position.piles[name]
    ]


def written_stock(position: Position) -> list[WrittenCard]:
    """Write out the stock, beginning with the card that is drawn first."""
    return [_card(card) for card in reversed(position.piles.get(STOCK, []))]


def _squared_piles(scene: Scene) -> list[str]:
    return [
        pile.place.pile
        for pile in visible_piles(scene)
        if any(not scene.position.is_hidden(pile.place.pile, at) for at in range(pile.beneath))
    ]


def _pile(position: Position, name: str, *, reveal: bool) -> WrittenPile:
    hidden = position.hidden_depths(name)
    cards = [
        _card(card if reveal or depth not in hidden else UNKNOWN, depth in hidden)
        for depth, card in enumerate(position.piles[name])
    ]
    return WrittenPile(shown_name(name), cards, bool(position.hidden(name)))


def _card(card: str, is_face_down: bool = False) -> WrittenCard:
    text = shown_ranks(face(card))
    return WrittenCard(f"[{text}]" if is_face_down else text, card != UNKNOWN and is_red(card))
