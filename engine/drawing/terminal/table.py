"""Where places lie among a terminal's lines and columns, and piles painted there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...referee.variant import Variant
from ...rules.layout import Place
from ..overlap import Extent, places_of
from ..spans import Ink, Line, Span
from .glyphs import CARD_COLUMNS, INDEX_COLUMNS, Row, Size, card_columns, length
from .piles import PileArea

ROW_LINES, SLIM_ROW_LINES = 4, 2  # a name and a card
_WIDEST_PITCH = 8
_SHAPE_PITCH = CARD_COLUMNS + 1  # so that a card lies on both of those that it covers
_LEAST_PITCH = INDEX_COLUMNS + 1
_MOST_ROWS = 5  # of whole cards, that a screen holds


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
        if place.spread == "left" and not place.shape:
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


class Stroke(NamedTuple):
    """A piece of a pile, where it lies in its line."""

    left: int
    text: str
    ink: Ink
    pile: str
    depth: int | None

    @property
    def right(self) -> int:
        return self.left + len(self.text)

    def between(self, left: int, right: int) -> Stroke:
        start = max(left, self.left)
        text = self.text[start - self.left : max(right - self.left, 0)]
        return self._replace(left=start, text=text)


def extent_of(grid: Grid, place: Place, rows: list[Row]) -> Extent:
    return grid.extent(place, max(map(length, rows), default=0), len(rows))


def painted(grid: Grid, piles: Iterable[tuple[Place, int, list[Row]]]) -> list[list[Stroke]]:
    """Each line's strokes from left to right. A pile lies over those that came before it."""
    lines: dict[int, list[Stroke]] = defaultdict(list)
    for place, top, rows in piles:
        for number, row in enumerate(rows, top):
            columns = length(row)
            left = grid.left(place, columns)
            if place.shape:
                lines[number] = list(_cleared(lines[number], left, left + columns))
            for text, ink, depth in row:
                if text:
                    lines[number].append(Stroke(left, text, ink, place.pile, depth))
                    left += len(text)
    return [sorted(lines[number], key=_left) for number in range(max(lines, default=0) + 1)]


def _left(stroke: Stroke) -> int:
    return stroke.left


def _cleared(line: list[Stroke], left: int, right: int) -> Iterator[Stroke]:
    for stroke in line:
        if stroke.left >= right or stroke.right <= left:
            yield stroke
        else:
            ends = stroke.between(stroke.left, left), stroke.between(right, stroke.right)
            yield from (end for end in ends if end.text)


def lines_of(strokes: list[list[Stroke]]) -> list[Line]:
    lines = []
    for line in strokes:
        spans, used = [], 0
        for left, text, ink, _pile, _depth in line:
            if left > used:
                spans.append(Span(" " * (left - used)))
            spans.append(Span(text, ink))
            used = left + len(text)
        lines.append(spans)
    return lines


def trimmed(line: Line) -> Line:
    spans = [span for span in line if span.text]
    while spans and spans[-1].text.isspace():
        spans.pop()
    return [*spans[:-1], *(Span(text.rstrip(), ink) for text, ink in spans[-1:])]


def _nearest(measure: float) -> int:
    return int(round(measure, 3) + 0.5)


def _crowded_letters(places: tuple[Place, ...]) -> set[str]:
    """The kinds of pile that lie in too many rows for whole cards."""
    rows = defaultdict(set)
    for place in places:
        if not place.shape:
            rows[place.pile[0]].add(place.y)
    return {letter for letter, heights in rows.items() if len(heights) > _MOST_ROWS}
