"""Where piles lie on the table, as plain data that every picture of a board is drawn from.

`x` counts card places from the left, and `y` from the top. A pile that outgrows its place pushes
down whatever lies beneath it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal, NamedTuple

from .piles import STOCK, WASTE, Pile

WIDEST = 13  # places: as many cards as fit in 80 columns

# squared: only the top card shows. across: the same, lying on its side.
# down, right: fanned that way from the bottom card. left: fanned out from under the top card.
# few: the top three, or the last pair to leave, fanned to the right.
# apart: side by side, none covering another.
Spread = Literal["squared", "across", "down", "right", "left", "few", "apart"]

Shape = dict[str, tuple[int, int]]  # each pile's column, in half cards, and its row

_STOCK_ROOM, _WASTE_ROOM = 1.2, 2.4  # the stock's label gives its size, so is wider than a card
_OWN_SPREADS: dict[str, tuple[Spread, float]] = {"pairs": ("few", 2)}  # with the room for each
_GAP = 0.5
_ROOMY = 1.25  # places to a pile, where the tableau is narrow
_ROOMY_PILES = 7
_LOOSE = 7 / 6  # This gives each pile one more terminal column, where the row above is wider still.


class Place(NamedTuple):
    pile: str
    x: float
    y: float
    spread: Spread = "squared"
    room: float = 1  # how many places wide it may be; a longer fan goes on in a new line
    shape: str = ""  # the first pile of the shape that it is part of

    @property
    def left(self) -> float:
        return self.x + 1 - self.room if self.spread == "left" else self.x

    @property
    def right(self) -> float:
        return self.left + self.room


def shape_places(shape: Shape, x: float, y: float) -> list[Place]:
    """Place a shape's piles from this top left corner, each row half a card below the last."""
    first = next(iter(shape))
    return [
        Place(name, x + column / 2, y + row / 2, shape=first)
        for name, (column, row) in shape.items()
    ]


def usual_layout(
    piles: Sequence[Pile], shapes: Sequence[Shape] = (), per_row: int = 0
) -> tuple[Place, ...]:
    """Place the stock, waste, cells and foundations in a row above the tableau.

    `per_row` is the length of the tableau's rows, where the rules depend on it.
    """
    tableau = [pile for pile in piles if pile.role == "tableau"]
    roomy = len(tableau) <= _ROOMY_PILES and not any(pile.role == "cell" for pile in piles)
    pitch = _ROOMY if roomy and not shapes else 1
    places = list(_upper_rows(piles, pitch))
    if max((place.right for place in places), default=0) > WIDEST or any(p.y for p in places):
        pitch = 1
        places = list(_upper_rows(piles, pitch))
    top = max((place.y + 1 for place in places), default=0)
    width = max((place.right for place in places), default=0)
    for shape in shapes:
        its_width = max(column for column, _row in shape.values()) / 2 + 1
        places += shape_places(shape, max(width - its_width, 0) // 2, top)
        top = places[-1].y + 1
        tableau = [pile for pile in tableau if pile.name not in shape]
    if not tableau:
        return tuple(places)
    if not shapes and WIDEST < per_row <= len(tableau):
        return (*places, *_long_rows(tableau, per_row, top))
    if shapes or not 1 < per_row <= len(tableau):
        per_row = ceil(len(tableau) / ceil(len(tableau) / WIDEST))
    step = _LOOSE if pitch == 1 and per_row * _LOOSE < width - _GAP / 2 else pitch
    indent = max(width - (per_row - 1) * step - pitch, 0) / 2
    for at, pile in enumerate(tableau):
        row, column = divmod(at, per_row)
        places.append(Place(pile.name, indent + column * step, top + row, _spread(pile), pitch))
    return tuple(places)


def _spread(pile: Pile) -> Spread:
    return "squared" if pile.capacity == 1 or pile.closes_up else "down"


def _long_rows(tableau: Sequence[Pile], per_row: int, top: float) -> Iterator[Place]:
    """Start each row that is wider than the table on a new line, and indent the rest of it."""
    lines = ceil(per_row / (WIDEST - 1))
    per_line = ceil(per_row / lines)
    for at, pile in enumerate(tableau):
        row, place = divmod(at, per_row)
        line, column = divmod(place, per_line)
        yield Place(pile.name, column + bool(line), top + row * lines + line, _spread(pile))


def _upper_rows(piles: Sequence[Pile], pitch: float) -> Iterator[Place]:
    names = {pile.name for pile in piles}
    x = y = 0.0
    if STOCK in names:
        yield Place(STOCK, x, y)
        x += _STOCK_ROOM
    if WASTE in names:
        yield Place(WASTE, x, y, "few", _WASTE_ROOM)
        x += _WASTE_ROOM
    x = ceil(x / pitch) * pitch
    for role in ("cell", "reserve", "foundation"):
        row = [pile for pile in piles if pile.role == role]
        if row and x and x + len(row) * pitch > WIDEST:
            x, y = 0, y + 1
        for pile in row:
            # A lone reserve that hides its cards gives their number instead.
            is_fanned = role == "reserve" and pile.capacity > 1
            is_fanned &= pile.facing == "up" or len(row) > 1
            spread: Spread = "down" if is_fanned else "squared"
            spread, room = _OWN_SPREADS.get(pile.collects, (spread, pitch))
            if x + room > WIDEST:
                x, y = 0, y + 1
            yield Place(pile.name, x, y, spread, room)
            x += room
        if row and role != "foundation":
            x += _GAP
