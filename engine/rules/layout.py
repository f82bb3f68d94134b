"""Where piles lie on the table, as plain data that every picture of a board is drawn from.

`x` counts card places from the left, and `y` from the top; a table is at most 13 places wide.
A pile that outgrows its place pushes down whatever lies beneath it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

# squared: only the top card shows. across: the same, lying on its side.
# down, right: fanned that way from the bottom card. left: fanned out from under the top card.
# few: the top three, fanned to the right. apart: side by side, none covering another.
Spread = Literal["squared", "across", "down", "right", "left", "few", "apart"]


class Place(NamedTuple):
    pile: str
    x: float
    y: float
    spread: Spread = "squared"
    room: float = 1  # how many places wide it may be; a longer fan goes on in a new line


Table = tuple[Place, ...]


def line(
    letter: str,
    numbers: Iterable[int],
    x: float,
    y: float,
    spread: Spread = "squared",
    *,
    room: float = 1,
    step: tuple[float, float] | None = None,
) -> Table:
    """Piles side by side from (x, y), or else each a `step` right and down from the last."""
    right, down = step or (room, 0)
    return tuple(
        Place(f"{letter}{number}", x + right * index, y + down * index, spread, room)
        for index, number in enumerate(numbers)
    )


def stock_and_waste(x: float, y: float) -> Table:
    """Together they are 3.6 places wide."""
    return Place("s", x, y), Place("w", x + 1.2, y, "few", 2.4)
