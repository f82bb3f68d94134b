"""Where places lie among a terminal's lines and columns, and piles painted there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from ...referee.variant import Variant
from ...rules.layout import Place
from ..overlap import Extent, places_of
from ..spans import Span
from .glyphs import (
    CARD_COLUMNS,
    DRAWINGS_KEPT,
    INDEX_COLUMNS,
    Piece,
    Row,
    Size,
    card_columns,
    text_of,
)
from .piles import PileArea

ROW_LINES, SLIM_ROW_LINES = 4, 2  # a name and a card
_WIDEST_PITCH = 8
_SHAPE_PITCH = CARD_COLUMNS + 1  # so that a card lies on both of those that it covers
_LEAST_PITCH = INDEX_COLUMNS + 1
_MOST_ROWS = 5  # of whole cards, that a screen holds

_Text = TypeVar("_Text", Span, Piece)


class Grid(NamedTuple):
    pitch: int  # the columns of one place
    row_lines: int  # and its lines
    sizes: Mapping[str, Size]  # of each pile's cards
    shape_tops: Mapping[str, float]

    @staticmethod
    @lru_cache(maxsize=16)
    def usual(variant: Variant, columns: int) -> Grid:
        places = places_of(variant)
        widest = _SHAPE_PITCH if any(place.shape for place in places) else _WIDEST_PITCH
        pitch = min(int((columns + 1) / max(place.right for place in places)), widest)
        crowded = _crowded_letters(places)
        sizes: dict[str, Size] = {
            place.pile: "slim" if place.pile[0] in crowded and not place.shape else "whole"
            for place in places
        }
        shape_tops = {place.shape: place.y for place in reversed(places)}
        row_lines = SLIM_ROW_LINES if crowded else ROW_LINES
        return Grid(max(pitch, _LEAST_PITCH), row_lines, sizes, shape_tops)

    def area(self, place: Place) -> PileArea:
        size = self.sizes[place.pile]
        columns = int(place.room * self.pitch) - 1
        if place.spread == "left":
            columns = min(columns, _nearest(place.x * self.pitch) + card_columns(size))
        return PileArea(size, columns, self.pitch)

    def left(self, place: Place, columns: int) -> int:
        """Where a line of this pile begins, if it is so wide."""
        left = _nearest(place.x * self.pitch)
        if _grows_left(place):
            return left + card_columns(self.sizes[place.pile]) - columns
        return left

    def extent(self, place: Place, columns: int, lines: int) -> Extent:
        size = self.sizes[place.pile]
        if not place.shape:
            left = self.left(place, columns)
            top = round(place.y * self.row_lines)
            return Extent(left, left + columns, top, lines, (place.y, size))
        # Its place is kept when the card has gone, so that nothing else shifts.
        left, start = self.left(place, 0), self.shape_tops[place.shape]
        top = round(start * self.row_lines)
        if size == "whole":
            top, lines = top + 1 + _nearest((place.y - start) * ROW_LINES), ROW_LINES - 1
        else:
            top, lines = top + _nearest((place.y - start) * SLIM_ROW_LINES), SLIM_ROW_LINES
        return Extent(left, left + card_columns(size), top, lines, place.shape)


class Strip:
    """A row of a pile, where it lies in its line."""

    __slots__ = ("left", "pile", "right", "row", "text")

    left: int
    right: int
    row: Row
    text: str  # that of the row
    pile: str


def strip_at(left: int, row: Row, pile: str) -> Strip:
    strip = Strip.__new__(Strip)
    strip.row, strip.text, strip.pile = row, text_of(row), pile
    strip.left, strip.right = left, left + len(strip.text)
    return strip


class Block:
    """A pile in its columns. Its lines are settled only beside the other piles."""

    def __init__(self, grid: Grid, place: Place, rows: list[Row]) -> None:
        self.strips = _strips(grid, place, rows)
        self.extent = grid.extent(place, _widest(self.strips), len(rows))
        self.overlaps = bool(place.shape)  # It hides whatever was painted there before it.


def _strips(grid: Grid, place: Place, rows: list[Row]) -> list[Strip]:
    pile, left = place.pile, grid.left(place, 0)
    strips = [strip_at(left, row, pile) for row in rows]
    if _grows_left(place):
        for strip in strips:
            strip.left, strip.right = left - len(strip.text), left
    return strips


def _grows_left(place: Place) -> bool:
    return place.spread == "left" and not place.shape


def _widest(strips: list[Strip]) -> int:
    columns = 0
    for strip in strips:
        columns = max(columns, len(strip.text))
    return columns


def lines_taken(blocks: list[Block], tops: list[int]) -> range:
    """Return the numbers of the lines from the highest pile to the lowest: one at least."""
    start = end = 0
    for at, block in enumerate(blocks):
        if block.strips:
            top = tops[at]
            start, end = min(start, top) if end else top, max(end, top + len(block.strips))
    return range(start, max(end, 1))


def painted(blocks: list[Block], tops: list[int]) -> list[list[Strip]]:
    """Return the strips of each line, from left to right."""
    lines: list[list[Strip]] = [[] for _line in range(lines_taken(blocks, tops).stop)]
    for at, block in enumerate(blocks):
        number = tops[at]
        for strip in block.strips:
            if block.overlaps:
                _clear(lines[number], strip.left, strip.right)
            _insert(lines[number], strip)
            number += 1
    return lines


def _insert(line: list[Strip], strip: Strip) -> None:
    at = len(line)
    while at:
        other = line[at - 1]
        if other.left <= strip.left:
            break
        at -= 1
    line.insert(at, strip)


def _clear(line: list[Strip], left: int, right: int) -> None:
    for at in range(len(line) - 1, -1, -1):
        strip = line[at]
        if strip.left < right and left < strip.right:
            ends = between(strip, strip.left, left), between(strip, right, strip.right)
            line[at : at + 1] = [end for end in ends if end.row]


def between(strip: Strip, left: int, right: int) -> Strip:
    """Return the part of a strip that lies in these columns, which may be empty."""
    pieces, at = [], strip.left
    for piece in strip.row:
        if text := piece.text[max(left - at, 0) : max(right - at, 0)]:
            pieces.append(_piece(text, piece.ink, piece.depth))
        at += len(piece.text)
    return strip_at(max(left, strip.left), tuple(pieces), strip.pile)


_piece = lru_cache(DRAWINGS_KEPT)(Piece)  # Finding one is quicker than making it.


def line_of(strips: list[Strip]) -> list[Piece]:
    pieces: list[Piece] = []
    used = 0
    for strip in strips:
        if strip.left > used:
            pieces.append(_gap(strip.left - used))
        pieces += strip.row
        used = strip.right
    return pieces


def plain_line_of(strips: list[Strip]) -> str:
    """Return the text of `line_of`, which is quicker to join by whole strips."""
    texts, used = [], 0
    for strip in strips:
        texts.append(" " * (strip.left - used))
        texts.append(strip.text)
        used = strip.right
    return "".join(texts)


@cache
def _gap(columns: int) -> Piece:
    return Piece(" " * columns)


def trimmed(line: Sequence[_Text]) -> list[_Text]:
    """Return the line with no spaces at its end."""
    spans = list(line)
    while spans and not spans[-1].text.strip():
        spans.pop()
    if spans and (text := spans[-1].text)[-1].isspace():
        spans[-1] = spans[-1]._replace(text=text.rstrip())
    return spans


@lru_cache(DRAWINGS_KEPT)
def _nearest(measure: float) -> int:
    return int(round(measure, 3) + 0.5)


def _crowded_letters(places: tuple[Place, ...]) -> set[str]:
    """The kinds of pile that lie in too many rows for whole cards."""
    rows = defaultdict(set)
    for place in places:
        if not place.shape:
            rows[place.pile[0]].add(place.y)
    return {letter for letter, heights in rows.items() if len(heights) > _MOST_ROWS}
