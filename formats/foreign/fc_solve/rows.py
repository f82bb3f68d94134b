"""A FreeCell tableau typed row by row, as on the screen, and how to tell it from one in columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import gcd

from ....engine.translation import _
from ..fit import is_built
from .lines import SEPARATORS, Line, card_at, card_of, is_gap

COLUMNS = 8

Row = list[str | None]  # a card or a gap, for each column from the first
Edge = Callable[[re.Match[str]], int]  # where a word stands in its line

_HEADING = re.compile(r"\W*" + r"\W+".join(f"t?{n + 1}" for n in range(COLUMNS)) + r"\W*$", re.I)
_INNER_GAP = re.compile(r"[^\s,;|] {4,}+[^\s,;|]")
_FRESH_DEAL = [8, 8, 8, 8, 8, 8, 4]
_DEALT_DEPTH = len(_FRESH_DEAL)
_FEWEST_BUILDS = 4  # Lines with fewer builds than this may be rows that have them by chance.
_NARROWEST_PLACE = len("AS ")
_WIDEST_PLACE = 5  # A place of more characters than this may be two places.


def _is_heading(line: Line) -> bool:
    """Whether the line holds the numbers of the columns."""
    return bool(_HEADING.match(line.text))


def read_rows(lines: Sequence[Line], indent: int, has_blanks: bool) -> list[list[str]] | None:
    """Return the columns that these rows make, or None if each line is a column.

    `indent` is that of the board's labels, and `has_blanks` says that blank lines stand unevenly
    among these, as only empty columns do. Lines that could be either rows or columns are refused.
    """
    first = lines[0]
    if _is_heading(first):
        return _under_heading(first, lines[1:])
    packed = _packed(lines)
    has_dashes = any(None in row for row in packed)
    table = _table(lines)
    spaced = table or _aligned(lines, indent)
    if spaced and _has_gap(spaced, bool(table)) and (columns := _columns(spaced)):
        return columns  # a column has no gap inside it

    columns = _columns(packed)
    counts = [sum(map(bool, row)) for row in packed]
    if columns is None or not all(counts):
        return None
    spread = any(_INNER_GAP.search(line.text) for line in lines)
    if (counts == _FRESH_DEAL and not spread) or (has_dashes and _is_full(packed)):
        return columns
    # A spreadsheet keeps its gaps.
    if table and _is_full(table) and (len(lines) > COLUMNS or _unbuilt_eighth(packed)):
        return columns
    if len(lines) > COLUMNS:
        reason = _(
            "these lines are too many for columns; if they are rows, {fix}; if they are another "
            "game's board, name it with --game"
        )
    elif has_blanks or not _may_be_rows(packed) or _seem_columns(packed, columns):
        return None
    else:
        reason = _(
            "these lines could be rows as well as columns; put a colon before each column, or {fix}"
        )
    raise first.fault(reason.format(fix=_how_to_mark_rows()))


def _under_heading(heading: Line, lines: Sequence[Line]) -> list[list[str]]:
    """Read the columns below their numbers. The width of a gap is never guessed."""
    numbers = [number.start() for number in re.finditer(r"(?i)t?\d", heading.text)]
    rows = _table(lines, heading.text[: numbers[0]]) or _under_numbers(lines, numbers)
    if not rows and lines and (aligned := _aligned(lines, 0)):
        # A first row that reaches from the first column to the last shows where each one stands.
        is_whole = len(lines[0].words()) == COLUMNS or (aligned[0][0] and aligned[0][-1])
        rows = aligned if is_whole else None
    if not rows and not any(_has_wide_gap(line, numbers[0]) for line in lines):
        rows = _packed(lines)
    if rows is None or (columns := _columns(rows)) is None:
        raise heading.fault(_("these rows do not make eight columns; put a dash in each gap"))
    return columns


def _under_numbers(lines: Sequence[Line], numbers: list[int]) -> list[Row] | None:
    """Return the rows, if every card has its rank or its suit under one of the numbers."""
    if any(right - left < _NARROWEST_PLACE for left, right in pairwise(numbers)):
        return None
    for edge, shifts in ((re.Match.start, (0, -1)), (re.Match.end, (1, 2)), (_less_tens, (0, -1))):
        for shift in shifts:
            if rows := _placed(lines, edge, {at + shift: n for n, at in enumerate(numbers)}):
                return rows
    return None


def _has_wide_gap(line: Line, margin: int) -> bool:
    """Whether spaces may stand for a place, in a row that does not list all eight."""
    starts = [word.start() for word in line.words()]
    return len(starts) < COLUMNS and (
        starts[0] - margin >= _NARROWEST_PLACE - 1
        or any(right - left > _WIDEST_PLACE for left, right in pairwise(starts))
    )


def _packed(lines: Sequence[Line]) -> list[Row]:
    """Return the rows, if only dashes mark their gaps."""
    return [[_card_or_gap(line, word) for word in line.words()] for line in lines]


def _card_or_gap(line: Line, word: re.Match[str]) -> str | None:
    return None if is_gap(word[0]) else card_at(line, word)


def _how_to_mark_rows() -> str:
    return _("put the line 1 2 3 4 5 6 7 8 above the rows and a dash in each gap")


def _table(lines: Sequence[Line], margin: str = "") -> list[Row] | None:
    """Read the rows of a spreadsheet or a Markdown table.

    `margin` stands before the heading's 1.
    """
    separator = next((each for each in SEPARATORS if any(each in n.text for n in lines)), None)
    if separator is None:
        return None
    cells = [[cell.strip() for cell in line.text.split(separator)] for line in lines]
    if any(not is_gap(cell) and not card_of(cell) for row in cells for cell in row):
        return None
    rows = [[card_of(cell) for cell in row] for row in cells]
    if (skipped := margin.count(separator)) and not any(any(row[:skipped]) for row in rows):
        return [row[skipped:] for row in rows]
    if separator == "|" and all(line.text.lstrip().startswith("|") for line in lines):
        return [row[1 : COLUMNS + 1] if not any(row[COLUMNS + 1 :]) else row for row in rows]
    while any(any(row[COLUMNS:]) for row in rows) and not any(row and row[0] for row in rows):
        rows = [row[1:] for row in rows]
    return rows


def _aligned(lines: Sequence[Line], indent: int) -> list[Row] | None:
    """Return the rows of a text whose cards stand exactly under each other, by either edge."""
    first = lines[0].words()
    for edge in (re.Match.start, re.Match.end, _less_tens):
        places = _places([edge(word) for word in first], first[0].start() - indent)
        if places and (rows := _placed(lines, edge, places)):
            return rows
    return None


def _placed(lines: Sequence[Line], edge: Edge, places: dict[int, int]) -> list[Row] | None:
    """Return the rows, if `places` has a column for the edge of every word."""
    rows: list[Row] = [[None] * COLUMNS for _line in lines]
    for row, line in zip(rows, lines, strict=True):
        for word in line.words():
            if edge(word) not in places:
                return None
            row[places[edge(word)]] = _card_or_gap(line, word)
    return rows


def _less_tens(word: re.Match[str]) -> int:
    """Return where the word would begin if each `10` before it took one place, as `T` does."""
    return word.start() - word.string.count("10", 0, word.start())


def _places(edges: list[int], indent: int) -> dict[int, int] | None:
    """Return the column of each card in the first row, which has a gap for an empty column."""
    if len(edges) == COLUMNS:
        return {at: place for place, at in enumerate(edges)}
    width = gcd(*(at - edges[0] for at in edges))
    if width < _NARROWEST_PLACE:
        return None
    span = (edges[-1] - edges[0]) // width + 1
    if span > COLUMNS or (span < COLUMNS and width > _WIDEST_PLACE):
        return None
    first = min(max(indent, 0) // width, COLUMNS - span)
    return {at: first + (at - edges[0]) // width for at in edges}


def _has_gap(rows: list[Row], has_edges: bool) -> bool:
    """Whether a card has an empty place to its left that a mere indent does not explain."""
    used = [place for row in rows for place, card in enumerate(row) if card]
    first = 0 if has_edges and _is_full(rows) else min(used, default=0)
    return any(not left and right for row in rows for left, right in pairwise(row[first:]))


def _is_full(rows: list[Row]) -> bool:
    return all(len(row) >= COLUMNS for row in rows)


def _columns(rows: list[Row]) -> list[list[str]] | None:
    """Turn rows into columns, or return None if a card lies under a gap or past the last column."""
    columns: list[list[str]] = [[] for _column in range(COLUMNS)]
    for depth, row in enumerate(rows):
        for place, card in enumerate(row):
            if card:
                if place >= COLUMNS or len(columns[place]) != depth:
                    return None
                columns[place].append(card)
    return columns


def _may_be_rows(lines: list[Row]) -> bool:
    """Whether each card below the deal's last row could lie on a card of the line above it."""
    return all(
        any(under and is_built(under, card) for under in above)
        for above, line in pairwise(lines[_DEALT_DEPTH - 1 :])
        for card in filter(None, line)
    )


def _seem_columns(lines: list[Row], crosswise: list[list[str]]) -> bool:
    """Whether the lines are mostly runs, as columns are and rows are not."""
    neighbours = sum(map(len, crosswise)) - len(lines)
    along, across = _builds(lines), _builds(crosswise)
    return along >= _FEWEST_BUILDS + across and 3 * along > 2 * neighbours


def _builds(piles: Iterable[Sequence[str | None]]) -> int:
    """Count the cards that lie on the rank above their own."""
    pairs = (pair for pile in piles for pair in pairwise(pile))
    return sum(bool(under and over and is_built(under, over)) for under, over in pairs)


def _unbuilt_eighth(lines: list[Row]) -> bool:
    """Whether a line's eighth card is not built on its seventh, as no column's can be in play."""
    return any(len(line) == COLUMNS and not _builds([line[-2:]]) for line in lines)
