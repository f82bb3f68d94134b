"""What a player sees of each pile. Pictures draw only this, so none can leak a hidden card."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.cards import UNKNOWN
from ...engine.referee.position import Position
from ...engine.rules.layout import Place
from ...engine.rules.piles import STOCK, WASTE
from ...engine.translation import _
from .marks import moved_cards
from .view import Scene

_SHOWING = {"squared": 1, "across": 1, "few": 3}


class VisibleCard(NamedTuple):
    name: str  # empty when only its back shows
    moved: bool = False
    revealed: bool = False  # it lies face down, and shows only on request
    unnamed: bool = False  # it lies face up, but the record does not say what it is


class VisiblePile(NamedTuple):
    place: Place
    cards: tuple[VisibleCard, ...]  # those that show, bottom first
    size: int | None  # given where the cards cannot be counted by eye
    wants: str  # the one suit, or else the one rank, that an empty pile takes


class Listing(NamedTuple):
    """A revealed pile that is too long to spread in its place."""

    caption: str
    cards: tuple[VisibleCard, ...]


def visible_piles(view: Scene) -> list[VisiblePile]:
    moved = moved_cards(view)
    table = view.position.variant.rules.layout
    return [_pile(view, place, moved.get(place.pile, 0)) for place in table]


def _pile(view: Scene, place: Place, moved: int) -> VisiblePile:
    position, name = view.position, place.pile
    pile, hidden = position.piles[name], position.hidden(name)
    reveal = view.reveal and name != STOCK  # the stock is listed instead
    first = max(len(pile) - _SHOWING.get(place.spread, len(pile)), 0)
    cards = tuple(
        VisibleCard(
            _name(card) if depth >= hidden or reveal else "",
            moved=depth >= len(pile) - moved,
            revealed=depth < hidden and reveal,
            unnamed=depth >= hidden and card == UNKNOWN,
        )
        for depth, card in enumerate(pile[first:], first)
    )
    role = position.variant.roles[name]
    is_counted = role in ("stock", "waste") or (role == "reserve" and first and len(name) == 1)
    size = len(pile) if pile and is_counted else None
    return VisiblePile(place, cards, size, "" if pile else _wants(position, name))


def _name(card: str) -> str:
    return "" if card == UNKNOWN else card


def _wants(position: Position, name: str) -> str:
    choices = (position.variant.kinds[name].suits, position.first_ranks(name))
    return next((choice for choice in choices if len(choice) == 1), "")


def listings(view: Scene) -> list[Listing]:
    if not view.reveal:
        return []
    piles = view.position.piles
    orders = (
        (_("stock, next card first"), piles.get(STOCK, [])[::-1]),
        (_("waste, top card last"), piles.get(WASTE, [])),
    )
    return [
        Listing(caption, tuple(VisibleCard(_name(card)) for card in cards))
        for caption, cards in orders
        if cards
    ]
