"""What a player sees of each pile. Pictures draw only this, so none can leak a hidden card."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from ..cards import ONE_PACK, UNKNOWN
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.layout import Place
from ..rules.piles import ANY_RANK, NO_LIMIT, STOCK, WASTE
from ..translation import _
from .marks import moved_cards
from .overlap import places_of
from .scene import Scene

_SHOWING = {"squared": 1, "across": 1, "few": 3}
_LONGEST_HINT = 3  # as wide as "10♥"

_new = tuple.__new__  # builds a named tuple in half the time that its own constructor takes


class VisibleCard(NamedTuple):
    name: str  # empty when only its back shows
    moved: bool = False
    revealed: bool = False  # it lies face down, and shows only on request
    unnamed: bool = False  # it lies face up, but the record does not say what it is


BACK = VisibleCard("")
_FACE_UP = {card: VisibleCard(card) for card in ONE_PACK} | {UNKNOWN: VisibleCard("", unnamed=True)}
_REVEALED = {card: VisibleCard(face.name, revealed=True) for card, face in _FACE_UP.items()}


class VisiblePile(NamedTuple):
    place: Place
    cards: tuple[VisibleCard, ...]  # those that show, bottom first
    size: int | None  # given where the cards cannot be counted by eye
    wants: str  # what an empty pile takes: a suit, a rank, a sum as "13", or a full suit as "K-A"
    is_covered: bool = False  # Cards of its shape cover it, so that no move can name it.
    beneath: int = 0  # how many cards lie squared under those that show
    is_gone: bool = False  # It has left a shape, or a line that closes up, and no space is drawn.


class Listing(NamedTuple):
    """A revealed pile that is too long to spread in its place."""

    caption: str
    cards: tuple[VisibleCard, ...]


class _Showing(NamedTuple):
    """How a pile shows, whatever it holds."""

    place: Place
    most: int  # so many of its top cards are drawn
    is_loose: bool  # It is a foundation whose cards lie in no order.
    is_counted: bool  # Its size is given.
    is_lone_reserve: bool  # Its size is given while any card is out of sight.


@lru_cache(maxsize=16)
def _showings(variant: Variant) -> dict[str, _Showing]:
    showings = {}
    for place in places_of(variant):
        role = variant.roles[place.pile]
        is_loose = role == "foundation" and not variant.leaving.keeps_order
        build = variant.kinds[place.pile].build
        takes_any = role == "foundation" and build is not None and build.steps == ANY_RANK
        showings[place.pile] = _Showing(
            place,
            _SHOWING.get(place.spread, NO_LIMIT),
            is_loose,
            is_counted=is_loose or takes_any or role in ("stock", "waste"),
            is_lone_reserve=role == "reserve" and len(place.pile) == 1,
        )
    return showings


def visible_piles(scene: Scene) -> list[VisiblePile]:
    position, reveal, moved = scene.position, scene.reveal, moved_cards(scene)
    showings = _showings(position.variant).items()
    return [_pile(position, showing, reveal, moved.get(name, 0)) for name, showing in showings]


def _pile(position: Position, showing: _Showing, reveal: bool, moved: int) -> VisiblePile:
    place, _most, _is_loose, is_counted, is_lone_reserve = showing
    name = place.pile
    pile = position.piles[name]
    is_covered = bool(place.shape) and position.is_covered(name)
    if not pile:
        is_gone = bool(place.shape) or position.variant.kinds[name].closes_up
        return _new(VisiblePile, (place, (), None, _wants(position, name), is_covered, 0, is_gone))
    first = _out_of_sight(position, showing)
    cards = [_FACE_UP[card] for card in pile[first:]]
    for depth in range(first, position.hidden(name)):
        if position.is_hidden(name, depth):  # The stock is never revealed here, but listed.
            cards[depth - first] = _REVEALED[pile[depth]] if reveal and name != STOCK else BACK
    if moved:
        cards[-moved:] = map(_as_moved, cards[-moved:])
    size = len(pile) if is_counted or (is_lone_reserve and first) else None
    return _new(VisiblePile, (place, tuple(cards), size, "", is_covered, first, False))


@cache
def _as_moved(card: VisibleCard) -> VisibleCard:
    return card._replace(moved=True)


def _out_of_sight(position: Position, showing: _Showing) -> int:
    """Count the cards that lie squared beneath those that are drawn."""
    place, most = showing.place, showing.most
    pile = position.piles[place.pile]
    if pile and showing.is_loose and place.spread == "few":
        most = 1 if pile[-1][0] in position.variant.kinds[place.pile].first else 2
    return len(pile) - most if len(pile) > most else 0


def _wants(position: Position, name: str) -> str:
    kind, leaving = position.variant.kinds[name], position.variant.leaving
    if kind.role == "foundation" and not leaving.is_built:
        return leaving.label if len(leaving.label) <= _LONGEST_HINT else ""
    choice = kind.suits if len(kind.suits) == 1 else position.first_ranks(name)
    return choice if len(choice) == 1 else ""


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
        if variant.roles[place.pile] in ("reserve", "tableau")
        and _out_of_sight(position, _showings(variant)[place.pile])
    ]
    return [
        Listing(caption, tuple([BACK if card == UNKNOWN else _FACE_UP[card] for card in cards]))
        for caption, cards in orders
        if cards
    ]
