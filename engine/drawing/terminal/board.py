"""A whole board laid out for a terminal, before it is coloured or left plain."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ...referee.variant import Variant
from ...rules.layout import Place
from ..captions import captions_of
from ..overlap import tops_without_overlap
from ..scene import Scene
from ..spans import Line, Span, flowed
from ..visible import BACK, VisiblePile, listings, visible_piles
from .glyphs import DRAWINGS_KEPT, Pen, face, pen_for
from .piles import PileArea, pile_rows
from .table import Block, Grid, Strip, lines_taken, painted

COLUMNS = 78  # and a record's "# " before them
_SCREEN_LINES = 24


class BoardLines(NamedTuple):
    above: list[Line]
    table: list[list[Strip]]
    below: list[Line]


def board_lines(scene: Scene, ascii_only: bool, on_terminal: bool) -> BoardLines:
    """A line may end in spaces."""
    pen = pen_for(ascii_only=ascii_only, on_terminal=on_terminal)
    words = captions_of(scene, pen.words)
    dot = Span(pen.dot, "faint")
    head = flowed([Span(words.title, "title"), *map(Span, words.deal)], dot, COLUMNS)
    foot = flowed([Span(words.status_word, words.status), *map(Span, words.counts)], dot, COLUMNS)
    foot += flowed(map(Span, words.outcomes), dot, COLUMNS)
    head.append([])
    room = _SCREEN_LINES - len(head) - len(foot)
    table, listing = _table_lines(scene, pen, room), listing_lines(scene, pen, COLUMNS)
    if len(table) + len(listing) != room:  # a gap is not worth scrolling for
        listing.append([])
    return BoardLines(head, table, listing + foot)


def listing_lines(scene: Scene, pen: Pen, columns: int) -> list[Line]:
    lines: list[Line] = []
    for caption, cards in listings(scene):
        lines += [[], *flowed([Span(pen.words(caption), "name")], Span(""), columns)]
        lines += flowed((face(card, pen, 3) for card in cards), Span(" "), columns)
    return lines


def _table_lines(scene: Scene, pen: Pen, room: int) -> list[list[Strip]]:
    """Draw the piles. If they take more lines than `room`, face-down cards may be folded."""
    variant, piles = scene.position.variant, visible_piles(scene)
    table = _laid([_block(variant, pile, pen, False) for pile in piles])
    if len(table.lines) > room:
        folded = _laid([_block(variant, pile, pen, BACK in pile.cards) for pile in piles])
        table = folded if len(folded.lines) < len(table.lines) else table
    return painted(table.blocks, table.tops)[table.lines.start :]


@lru_cache(DRAWINGS_KEPT)
def _block(variant: Variant, pile: VisiblePile, pen: Pen, folded: bool) -> Block:
    grid, area = _grid_and_area(variant, pile.place)
    return Block(grid, pile.place, pile_rows(pile, pen, area, folded))


@lru_cache(DRAWINGS_KEPT)
def _grid_and_area(variant: Variant, place: Place) -> tuple[Grid, PileArea]:
    grid = Grid.usual(variant, COLUMNS)
    return grid, grid.area(place)


class _Table(NamedTuple):
    blocks: list[Block]
    tops: list[int]
    lines: range


def _laid(blocks: list[Block]) -> _Table:
    tops = _tops(tuple([block.extent for block in blocks]))
    return _Table(blocks, tops, lines_taken(blocks, tops))


_tops = lru_cache(DRAWINGS_KEPT)(tops_without_overlap)
