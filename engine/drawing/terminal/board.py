"""A whole board laid out for a terminal, before it is coloured or left plain."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ...referee.variant import Variant
from ..captions import captions_of
from ..overlap import tops_without_overlap
from ..scene import Scene
from ..spans import Line, Span, flowed
from ..visible import BACK, VisiblePile, listings, visible_piles
from .glyphs import DRAWINGS_KEPT, BoardLine, Pen, Piece, face, pen_for
from .piles import pile_rows
from .table import Block, Grid, line_of, lines_taken, painted, trimmed

COLUMNS = 78  # and a record's "# " before them
_SCREEN_LINES = 24


def board_lines(scene: Scene, ascii_only: bool, on_terminal: bool) -> list[BoardLine]:
    pen = pen_for(ascii_only=ascii_only, on_terminal=on_terminal)
    words = captions_of(scene, pen.words)
    dot = Span(pen.dot, "faint")
    head = flowed([Span(words.title, "title"), *map(Span, words.deal)], dot, COLUMNS)
    foot = flowed([Span(words.status_word, words.status), *map(Span, words.counts)], dot, COLUMNS)
    foot += flowed(map(Span, words.outcomes), dot, COLUMNS)
    lines: list[BoardLine] = [*map(trimmed, head), []]
    lines += _table_lines(scene, pen, _SCREEN_LINES - len(lines) - len(foot))
    lines += map(trimmed, listing_lines(scene, pen, COLUMNS))
    if len(lines) + len(foot) != _SCREEN_LINES:  # a gap is not worth scrolling for
        lines.append([])
    return [*lines, *map(trimmed, foot)]


def listing_lines(scene: Scene, pen: Pen, columns: int) -> list[Line]:
    lines: list[Line] = []
    for caption, cards in listings(scene):
        lines += [[], *flowed([Span(pen.words(caption), "name")], Span(""), columns)]
        lines += flowed((face(card, pen, 3) for card in cards), Span(" "), columns)
    return lines


def _table_lines(scene: Scene, pen: Pen, room: int) -> list[list[Piece]]:
    """Draw the piles. If they take more lines than `room`, face-down cards may be folded."""
    variant, piles = scene.position.variant, visible_piles(scene)
    table = _laid([_block(variant, pile, pen, False) for pile in piles])
    if len(table.lines) > room:
        folded = _laid([_block(variant, pile, pen, BACK in pile.cards) for pile in piles])
        table = folded if len(folded.lines) < len(table.lines) else table
    strips = painted(table.blocks, table.tops)
    return [trimmed(line_of(line)) for line in strips[table.lines.start :]]


@lru_cache(DRAWINGS_KEPT)
def _block(variant: Variant, pile: VisiblePile, pen: Pen, folded: bool) -> Block:
    grid = Grid.usual(variant, COLUMNS)
    return Block(grid, pile.place, pile_rows(pile, pen, grid.area(pile.place), folded=folded))


class _Table(NamedTuple):
    blocks: list[Block]
    tops: list[int]
    lines: range


def _laid(blocks: list[Block]) -> _Table:
    tops = _tops(tuple([block.extent for block in blocks]))
    return _Table(blocks, tops, lines_taken(blocks, tops))


_tops = lru_cache(DRAWINGS_KEPT)(tops_without_overlap)
