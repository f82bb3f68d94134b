"""What a player sees of each pile. Pictures draw only this, so none can leak a hidden card."""

from __future__ import annotations

from typing import NamedTuple

from ..cards import UNKNOWN
from ..referee.position import Position
from ..rules.layout import Place
from ..rules.piles import STOCK, WASTE
from ..translation import _
from .marks import moved_cards
from .overlap import places_of
from .scene import Scene

_SHOWING = {"squared": 1, "across": 1, "few": 3}
_LONGEST_HINT = 3  # as wide as "10♥"


class VisibleCard(NamedTuple):
    name: str  # empty when only its back shows
    moved: bool = False
    revealed: bool = False  # it lies face down, and shows only on request
    unnamed: bool = False  # it lies face up, but the record does not say what it is


class VisiblePile(NamedTuple):
    place: Place
    cards: tuple[VisibleCard, ...]  # those that show, bottom first
    size: int | None  # given where the cards cannot be counted by eye
    wants: str  # what an empty pile takes: a suit, a rank, a sum as "13", or a full suit as "K-A"
    is_covered: bool = False  # Cards of its shape cover it, so that no move can name it.
    beneath: int = 0  # how many cards lie squared under those that show


class Listing(NamedTuple):
    """A revealed pile that is too long to spread in its place."""

    caption: str
    cards: tuple[VisibleCard, ...]


def visible_piles(scene: Scene) -> list[VisiblePile]:
    moved = moved_cards(scene)
    table = places_of(scene.position.variant)
    return [_pile(scene, place, moved.get(place.pile, 0)) for place in table]


def _pile(scene: Scene, place: Place, moved: int) -> VisiblePile:
    position, name = scene.position, place.pile
    pile, hidden = position.piles[name], set(position.hidden_depths(name))
    reveal = scene.reveal and name != STOCK  # the stock is listed instead
    first = _out_of_sight(position, place)
    cards = tuple(
        VisibleCard(
            _name(card) if depth not in hidden or reveal else "",
            moved=depth >= len(pile) - moved,
            revealed=depth in hidden and reveal,
            unnamed=depth not in hidden and card == UNKNOWN,
        )
        for depth, card in enumerate(pile[first:], first)
    )
    role = position.variant.roles[name]
    is_counted = role in ("stock", "waste") or (role == "reserve" and first and len(name) == 1)
    is_counted = is_counted or (role == "foundation" and not position.variant.leaving.keeps_order)
    size = len(pile) if pile and is_counted else None
    wants = "" if pile else _wants(position, name)
    is_covered = bool(place.shape) and position.is_covered(name)
    return VisiblePile(place, cards, size, wants, is_covered, first)


def _out_of_sight(position: Position, place: Place) -> int:
    """Count the cards that lie squared beneath those that are drawn."""
    pile, kind = position.piles[place.pile], position.variant.kinds[place.pile]
    showing = _SHOWING.get(place.spread, len(pile))
    is_loose = kind.role == "foundation" and not position.variant.leaving.keeps_order
    if pile and is_loose and place.spread == "few":
        showing = 1 if pile[-1][0] in kind.first else 2
    return max(len(pile) - showing, 0)


def _name(card: str) -> str:
    return "" if card == UNKNOWN else card


def _wants(position: Position, name: str) -> str:
    kind, leaving = position.variant.kinds[name], position.variant.leaving
    if kind.role == "foundation" and not leaving.is_built:
        return leaving.label if len(leaving.label) <= _LONGEST_HINT else ""
    choices = (kind.suits, position.first_ranks(name))
    return next((choice for choice in choices if len(choice) == 1), "")


def listings(scene: Scene) -> list[Listing]:
    if not scene.reveal:
        return []
    position = scene.position
    piles, variant = position.piles, position.variant
    orders = [
        (_("stock, next card first"), piles.get(STOCK, [])[::-1]),
        (_("waste, top card last"), piles.get(WASTE, [])),
    ]
    orders += [
        (_("{pile}, top card last").format(pile=place.pile), piles[place.pile])
        for place in variant.rules.layout
        if variant.roles[place.pile] in ("reserve", "tableau") and _out_of_sight(position, place)
    ]
    return [
        Listing(caption, tuple(VisibleCard(_name(card)) for card in cards))
        for caption, cards in orders
        if cards
    ]
