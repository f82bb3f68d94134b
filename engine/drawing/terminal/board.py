"""A whole board laid out for a terminal, before it is coloured or left plain."""

from __future__ import annotations

from ..captions import captions_of
from ..overlap import tops_without_overlap
from ..scene import Scene
from ..spans import Line, Span, flowed
from ..visible import listings, visible_piles
from .glyphs import Pen, face, pen_for
from .piles import pile_rows
from .table import Grid, extent_of, lines_of, painted, trimmed

COLUMNS = 78  # and a record's "# " before them
_SCREEN_LINES = 24


def board_lines(scene: Scene, ascii_only: bool, on_terminal: bool) -> list[Line]:
    pen = pen_for(ascii_only=ascii_only, on_terminal=on_terminal)
    words = captions_of(scene, pen.words)
    dot = Span(pen.dot, "faint")
    lines = flowed([Span(words.title, "title"), *map(Span, words.deal)], dot, COLUMNS)
    foot = flowed([Span(words.status_word, words.status), *map(Span, words.counts)], dot, COLUMNS)
    foot += flowed(map(Span, words.outcomes), dot, COLUMNS)
    table = _table_lines(scene, pen, folded=False)
    if len(lines) + 1 + len(table) + len(foot) > _SCREEN_LINES:
        table = min(table, _table_lines(scene, pen, folded=True), key=len)
    lines += [[], *table, *listing_lines(scene, pen, COLUMNS)]
    if len(lines) + len(foot) != _SCREEN_LINES:  # a gap is not worth scrolling for
        lines.append([])
    return [trimmed(line) for line in lines + foot]


def listing_lines(scene: Scene, pen: Pen, columns: int) -> list[Line]:
    lines: list[Line] = []
    for caption, cards in listings(scene):
        lines += [[], *flowed([Span(pen.words(caption), "name")], Span(""), columns)]
        lines += flowed((face(card, pen, 3) for card in cards), Span(" "), columns)
    return lines


def _table_lines(scene: Scene, pen: Pen, *, folded: bool) -> list[Line]:
    grid = Grid.usual(scene.position.variant, COLUMNS)
    piles = visible_piles(scene)
    blocks = [pile_rows(pile, pen, grid.area(pile.place), folded=folded) for pile in piles]
    extents = [extent_of(grid, pile.place, rows) for pile, rows in zip(piles, blocks, strict=True)]
    tops = tops_without_overlap(extents)
    strokes = painted(grid, zip((pile.place for pile in piles), tops, blocks, strict=True))
    return lines_of(strokes[next((at for at, line in enumerate(strokes) if line), 0) :])
