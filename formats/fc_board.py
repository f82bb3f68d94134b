"""A FreeCell position as Freecell Solver reads and prints it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.cards import RANKS, SUITS
from ..engine.deals import from_piles
from ..engine.errors import DealError
from ..engine.language import _, clip, quote
from ..engine.piles import CELLS, FOUNDATION, TABLEAU
from ..engine.position import Position
from ..engine.variant import Variant
from .faults import NotationError, RecordError
from .spelling import read_card

GAME = "freecell"  # the one game that these formats hold

_CELL_WIDTH = 4


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, reason: str, column: int = 1) -> RecordError:
        return RecordError("syntax", reason, self.number, column, None, clip(self.text.strip()))


def write_board(position: Position) -> str:
    homes = zip(SUITS, position.row(FOUNDATION), strict=True)
    lines = [
        ["Foundations:", *(f"{suit}-{pile[-1][0] if pile else 0}" for suit, pile in homes)],
        ["Freecells:", *(pile[0] if pile else "-" for pile in position.row(CELLS))],
        *([":", *pile] for pile in position.row(TABLEAU)),
    ]
    return "".join(" ".join(words) + "\n" for words in lines)


def cells_shown(boards: Iterable[Sequence[Line]]) -> int | None:
    """How many cells a solution's boards have, if the padding of the empty ones is intact."""
    widths = {
        len(line.text.removeprefix("Freecells:"))
        for lines in boards
        for line in lines
        if line.text.startswith("Freecells:")
    }
    count, spare = divmod(widths.pop(), _CELL_WIDTH) if len(widths) == 1 else (0, 1)
    return None if spare else count


def read_board(variant: Variant, lines: Sequence[Line]) -> Position:
    piles: dict[str, list[str]] = {}
    columns = iter(variant.rows[TABLEAU])
    for line in lines:
        label, colon, rest = line.text.strip().partition(":")
        try:
            if label.lower() in ("foundations", "founds"):
                piles |= _foundations(variant, rest)
            elif label.lower() in ("freecells", "fc"):
                piles |= _cells(variant, rest)
            elif name := next(columns, None):
                words = rest if colon and not label else line.text
                piles[name] = [read_card(word) for word in words.split()]
            else:
                raise NotationError(_("a board has only eight columns"))
        except NotationError as error:
            raise line.fault(str(error)) from None
    try:
        return from_piles(variant, piles, {}, variant.redeals, False)
    except DealError as error:
        raise lines[0].fault(str(error)) from None


def _foundations(variant: Variant, text: str) -> dict[str, list[str]]:
    piles = {}
    for word in text.upper().split():
        suit, _dash, rank = word.partition("-")
        if suit not in tuple(SUITS) or rank not in ("0", "10", *RANKS):
            raise NotationError(
                _("{text} is not a foundation, such as H-5").format(text=quote(word))
            )
        height = RANKS.find("T" if rank == "10" else rank) + 1
        piles[variant.foundations[SUITS.index(suit)]] = [each + suit for each in RANKS[:height]]
    return piles


def _cells(variant: Variant, text: str) -> dict[str, list[str]]:
    """The solver prints each cell in four columns; by hand, an empty one is a dash."""
    words = list(re.finditer(r"\S+", text))
    aligned = all(word.end() % _CELL_WIDTH == 0 for word in words)
    cells = variant.rows.get(CELLS, ())
    piles = {}
    for count, word in enumerate(words):
        place = word.end() // _CELL_WIDTH - 1 if aligned else count
        if word[0] in ("-", "*"):
            continue
        if place >= len(cells):
            raise NotationError(
                _("the board uses more cells than the rules give; add --rule cells=N")
            )
        piles[cells[place]] = [read_card(word[0])]
    return piles
