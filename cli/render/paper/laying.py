"""The cards of a deal in writing, in the order in which a dealer lays them."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.cards import UNKNOWN, face, is_red
from ....engine.referee.position import Position
from ....engine.rules.piles import STOCK
from ....engine.translation import _
from ..view import Scene
from ..visible import visible_piles
from .document import tagged

_STOCK_ROW = 12  # as in the stylesheet
_SHORT_PILE = 3


def every_card(position: Position) -> Iterator[str]:
    yield from _piles(position, [name for name in position.piles if name != STOCK])
    if stock := position.piles.get(STOCK, [])[::-1]:
        how = _(
            "Stack these face up in this order, then turn the stack over: "
            "the first card is drawn first."
        )
        cells = (
            tagged("small", f"{at + 1}.") * (at % _STOCK_ROW == 0) + _card(card)
            for at, card in enumerate(stock)
        )
        heading = tagged("h2", _("The stock")) + tagged("p", how)
        yield f'<div>{heading}<div class="stock">{"".join(cells)}</div></div>'


def covered_cards(view: Scene) -> Iterator[str]:
    """The piles with cards that a player may see, but that the picture squares out of sight."""
    position = view.position
    names = [
        name
        for pile in visible_piles(view)
        if (name := pile.place.pile) != STOCK
        and any(not position.is_hidden(name, depth) for depth in range(pile.beneath))
    ]
    return _piles(position, names, reveal=False)


def _piles(position: Position, names: list[str], *, reveal: bool = True) -> Iterator[str]:
    if not (names := [name for name in names if position.piles[name]]):
        return
    rows = []
    for name in names:
        hidden = position.hidden_depths(name)
        cards = (
            _card(card if reveal or depth not in hidden else UNKNOWN, depth in hidden)
            for depth, card in enumerate(position.piles[name])
        )
        rows.append(f'<div class="pile">{tagged("b", name)}<p>{" ".join(cards)}</p></div>')
    how = _("Lay each pile from its bottom card, which comes first.")
    if any(map(position.hidden, names)):
        how += " " + _("A card in brackets lies face down.")
    is_short = all(len(position.piles[name]) <= _SHORT_PILE for name in names)
    heading = tagged("h2", _("The piles")) + tagged("p", how)
    yield f'<div>{heading}<div class="piles{" short" * is_short}">{"".join(rows)}</div></div>'


def _card(card: str, is_face_down: bool = False) -> str:
    text = card if card == UNKNOWN else face(card)
    colour = 'class="red"' if card != UNKNOWN and is_red(card) else ""
    return tagged("span", f"[{text}]" if is_face_down else text, colour)
