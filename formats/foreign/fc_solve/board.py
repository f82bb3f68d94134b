"""A FreeCell position as Freecell Solver reads and prints it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....engine.cards import RANKS, SUITS
from ....engine.dealing.start import from_piles
from ....engine.errors import DealError
from ....engine.referee.position import Position
from ....engine.referee.variant import Variant, variant_of
from ....engine.translation import _, quote
from ...notation.cards import HYPHENS
from .blanks import Numbering, blank_line_doubt, number_columns
from .games import CELLS, FOUNDATION, TABLEAU, own_names
from .lines import Line, card_at, card_of, is_gap
from .rows import COLUMNS, read_rows

_CELL_WIDTH = 4
_LABEL = re.compile(
    r"[\s,;]*(?:(?P<home>found(?:ation)?s?|decks?)|(?P<cells>fc|free ?cells?)"
    r"|(?P<talon>talon))? *:",
    re.IGNORECASE,
)
_FOUNDATION = re.compile(f"([^{HYPHENS}][\ufe0e\ufe0f]?)[{HYPHENS}]*(10|.)")


class Layout(NamedTuple):
    """A board's piles, by FreeCell's names, before the game's rules are known."""

    piles: dict[str, list[str]]
    first: Line
    foundations_line: Line | None
    cells_line: Line | None
    is_marked: bool  # a colon begins every column

    def cell_places(self) -> list[str]:
        """The cards and the dashes that the board lists as its cells."""
        line = self.cells_line
        return [word[0] for word in line.words(line.text.index(":") + 1)] if line else []

    def cells_listed(self) -> int | None:
        """The number of cells, if their list has a dash, for it then lists them all."""
        places = self.cell_places()
        return len(places) if len(places) > 1 and any(map(is_gap, places)) else None

    def cells_used(self) -> int:
        return max((int(name[1:]) for name in self.piles if name[0] == CELLS), default=0)

    def position(self, variant: Variant) -> Position:
        if self.cells_line and self.cells_used() > len(variant.cells):
            reason = _("the board uses more cells than the rules give; add --rule cells=N")
            raise self.cells_line.fault(reason)
        piles = {own_names(variant)[name]: cards for name, cards in self.piles.items()}
        try:
            return from_piles(variant, piles, {}, variant.redeals, False)
        except DealError as error:
            raise self.first.fault(str(error)) from None


def write_board(position: Position) -> str:
    kinds = position.variant.kinds
    homes = sorted(
        (kinds[name].suits, position.piles[name]) for name in position.variant.foundations
    )
    lines = [
        ["Foundations:", *(f"{suit}-{pile[-1][0] if pile else 0}" for suit, pile in homes)],
        [
            "Freecells:",
            *(pile[0] if pile else "-" for pile in position.row(position.variant.cells)),
        ],
        *([":", *pile] for pile in position.row(position.variant.tableau)),
    ]
    # Full cells do not show that there are no more. The solver reads nothing below the columns.
    cells = len(position.variant.cells)
    if cells < len(variant_of(position.variant.game).cells):
        lines.append([f"# cells={cells}"])
    return "".join(" ".join(words) + "\n" for words in lines)


def cells_noted(text: str) -> int | None:
    """Return the number of cells that `write_board` put in a comment."""
    noted = re.search(r"(?m)^[ >]*+# cells=([0-8]) *$", text)
    return int(noted[1]) if noted else None


def is_marked(line: Line) -> bool:
    """Whether a label or a colon shows that the line is part of a board."""
    return bool(_LABEL.match(line.text))


def cells_shown(boards: Sequence[Layout]) -> int | None:
    """Count the cells of a solution's boards, if the padding of the empty ones is intact.

    A solver that pads the cells also ends the foundations with a space.
    """
    texts = [board.cells_line.text.partition(":")[2] for board in boards if board.cells_line]
    homes = [board.foundations_line for board in boards]
    padded = all(line and line.text.endswith(" ") for line in homes) or (
        len(texts) > 1 and any(text.endswith(" ") for text in texts)
    )
    widths = set(map(len, texts))
    if not padded or len(widths) != 1 or not all(map(_is_printed, texts)):
        return None
    count, spare = divmod(widths.pop(), _CELL_WIDTH)
    return None if spare else count


def read_layout(lines: Sequence[Line], count: int) -> Layout:
    """Read a board of `count` columns from these lines, of which some but not all may be blank."""
    piles: dict[str, list[str]] = {}
    tableau: list[Line] = []
    foundations_line = cells_line = None
    filled = [line for line in lines if line.words()]
    for line in filled:
        label = _LABEL.match(line.text)
        if not (label and label.lastgroup):
            tableau.append(line)
        elif label["home"]:
            foundations_line = line
            piles |= _foundations(line, label.end())
        elif label["cells"]:
            cells_line = line
            piles |= _cells(line, label.end())
        else:
            raise line.fault(
                _("this board has a talon, and FreeCell's has none; use --from pysolfc")
            )
    numbering = number_columns(lines, tableau)
    columns = None
    if count != COLUMNS:
        columns = _listed_columns(tableau, count)
    elif tableau and not any(map(is_marked, tableau)):
        labelled = foundations_line or cells_line
        indent = labelled.words()[0].start() if labelled else 0
        has_blanks = len({right - left for left, right in pairwise(numbering.places)}) > 1
        columns = read_rows(tableau, indent, has_blanks and not numbering.doubtful)
    if columns is None:
        columns = _columns(tableau, numbering)
    piles |= {f"{TABLEAU}{number}": cards for number, cards in enumerate(columns, 1)}
    return Layout(piles, filled[0], foundations_line, cells_line, all(map(is_marked, tableau)))


def _columns(tableau: Sequence[Line], numbering: Numbering) -> list[list[str]]:
    if len(tableau) > COLUMNS:
        reason = _("this board has more than eight columns; name its game with --game")
        raise tableau[COLUMNS].fault(reason)
    places, doubtful = numbering
    if doubtful:
        raise tableau[0].fault(blank_line_doubt())
    columns: list[list[str]] = [[] for _column in range(COLUMNS)]
    for place, line in zip(places, tableau, strict=True):
        columns[place] = _column(line)
    return columns


def _listed_columns(tableau: Sequence[Line], count: int) -> list[list[str]]:
    """Read the columns of a game wider than FreeCell, where every column must have its line."""
    if tableau and len(tableau) != count:
        reason = _("this game has ten columns; give each a line, and an empty one a colon alone")
        raise tableau[0].fault(reason)
    return list(map(_column, tableau))


def _column(line: Line) -> list[str]:
    words = line.words(colon.end() if (colon := _LABEL.match(line.text)) else 0)
    while words and is_gap(words[-1][0]):
        words.pop()
    return [card_at(line, word) for word in words]


def _foundations(line: Line, start: int) -> dict[str, list[str]]:
    piles = {}
    for word in line.words(start):
        if is_gap(word[0]):
            continue
        suit, rank = match.groups() if (match := _FOUNDATION.fullmatch(word[0])) else ("", "")
        top = card_of(("2" if rank == "0" else rank) + suit) or card_of(word[0])
        if not top:
            reason = _("{text} is not a foundation, such as H-5").format(text=quote(word[0]))
            raise line.fault(reason, word.start() + 1)
        ranks = "" if rank == "0" else RANKS[: RANKS.index(top[0]) + 1]
        piles[f"{FOUNDATION}{SUITS.index(top[1]) + 1}"] = [each + top[1] for each in ranks]
    return piles


def _is_printed(cells: str) -> bool:
    """Whether the cells are spaced as the solver prints them, four characters to each."""
    return all(word.end() % _CELL_WIDTH == 0 for word in re.finditer(r"\S+", cells))


def _cells(line: Line, start: int) -> dict[str, list[str]]:
    printed = _is_printed(line.text[start:]) and not re.search("[,;|]", line.text)
    piles = {}
    for count, word in enumerate(line.words(start), 1):
        if not is_gap(word[0]):
            number = (word.end() - start) // _CELL_WIDTH if printed else count
            piles[f"{CELLS}{number}"] = [card_at(line, word)]
    return piles
