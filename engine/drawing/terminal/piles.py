"""Piles drawn in characters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ...rules.piles import STOCK
from ...spelling.russian import SHORT_STOCK
from ..visible import BACK, VisiblePile
from .glyphs import (
    DRAWINGS_KEPT,
    INDEX_COLUMNS,
    Index,
    Pen,
    Piece,
    Row,
    Size,
    card_columns,
    index_of,
    left_edge,
    length,
    space,
    top_edge,
    top_edges,
    uncovered,
)

SIDEWAYS = ("left", "right", "few")


class PileArea(NamedTuple):
    """The card size and the columns that the table gives a pile."""

    size: Size
    columns: int
    pitch: int  # the columns from one place to the next


def pile_rows(pile: VisiblePile, pen: Pen, area: PileArea, folded: bool = False) -> list[Row]:
    """The pile under its name. When `folded`, face-down cards in a column share a line."""
    spread, size, indexes = pile.place.spread, area.size, indexes_of(pile, pen)
    if pile.is_gone:
        return []
    if pile.place.shape:
        return _shape_card(pile, indexes, pen, area)
    inside = INDEX_COLUMNS + (area.pitch if spread == "across" else 0)
    if not indexes:
        rows = list(space(pile.wants, pen, size, inside))
    elif spread in SIDEWAYS:
        rows = _fan(indexes, pen, size, area.columns)
    elif spread == "apart":
        cards = [uncovered(index, pen, size) for index in indexes]
        gap = [(Piece(" " * (area.pitch - card_columns(size))),)] * len(cards[0])
        rows = _beside([block for card in cards for block in (gap, card)][1:])
    else:
        covered = backs_folded(indexes[:-1], pen) if folded else indexes[:-1]
        rows = [top_edge(index, pen, size) for index in covered]
        rows += uncovered(indexes[-1], pen, size, inside)
    return [label(pile, pen, area, inside - INDEX_COLUMNS + card_columns(size)), *rows]


def indexes_of(pile: VisiblePile, pen: Pen) -> list[Index]:
    return [index_of(card, depth, pen) for depth, card in enumerate(pile.cards, pile.beneath)]


def backs_folded(indexes: Sequence[Index], pen: Pen) -> list[Index]:
    """Face-down cards that lie together as one, with their number."""
    folded = []
    for card, group in groupby(indexes, lambda index: index.card):
        alike = list(group)
        if card == BACK and len(alike) > 1:
            alike = [_backs(len(alike), pen)]
        folded += alike
    return folded


@lru_cache(DRAWINGS_KEPT)
def _backs(count: int, pen: Pen) -> Index:
    return Index(BACK, (Piece(str(count).center(INDEX_COLUMNS, pen.back), "back"),), count)


def _fan(indexes: Sequence[Index], pen: Pen, size: Size, columns: int) -> list[Row]:
    """Sideways. The cards that find no room beside the top one show their top edges above it."""
    covered, rows = last_of_fan(indexes, pen, size, columns, size)
    while covered:
        count = sharing_a_line(covered[::-1], size, columns)
        rows.insert(0, top_edges(covered[-count:], pen, size))
        del covered[-count:]
    return rows


def last_of_fan(
    indexes: Sequence[Index], pen: Pen, size: Size, columns: int, top_size: Size
) -> tuple[list[Index], list[Row]]:
    """The cards that find no room beside the top one, and the drawing of the rest."""
    *covered, top = indexes
    blocks = [uncovered(top, pen, top_size)]
    used = length(blocks[0][0])
    while covered:
        edge = left_edge(covered[-1], pen, size)
        used += length(edge[0])
        if used > columns:
            break
        blocks.insert(0, edge)
        covered.pop()
    return covered, _beside(blocks)


def sharing_a_line(indexes: Sequence[Index], size: Size, columns: int) -> int:
    """How many of the first of these have room for their top edges side by side: one at least."""
    used = corner = int(size != "bare")
    for count, index in enumerate(indexes):
        used += corner + length(index.pieces)
        if used > columns:
            return max(count, 1)
    return len(indexes)


def _beside(blocks: Sequence[Sequence[Row]]) -> list[Row]:
    rows = list(blocks[0])
    for block in blocks[1:]:
        for at in range(len(rows)):
            rows[at] += block[at]
    return rows


def _shape_card(pile: VisiblePile, indexes: list[Index], pen: Pen, area: PileArea) -> list[Row]:
    """A free card has its pile's name at its lower edge, where no other card can lie."""
    size = area.size
    rows = list(uncovered(indexes[-1], pen, size))
    if pile.is_covered:
        return rows
    if size != "whole":
        return [*rows, label(pile, pen, area, card_columns(size))]
    name, [(edge, ink, depth)] = pen.name(pile.place.pile), rows[-1]
    before, after = Piece(edge[: -1 - len(name)], ink, depth), Piece(edge[-1], ink, depth)
    return [*rows[:-1], (before, Piece(name, "tag", depth), after)]


def label(pile: VisiblePile, pen: Pen, area: PileArea, over: int) -> Row:
    """Return a pile's name, centred over so many columns, or else followed by its size."""
    return _label(pile.place.pile, pile.size, pen, area, over)


@lru_cache(DRAWINGS_KEPT)
def _label(pile: str, cards: int | None, pen: Pen, area: PileArea, over: int) -> Row:
    name = pen.name(pile)
    size = "" if cards is None else f" ({cards})"
    if name != pile and pile == STOCK:
        # The Russian name leaves no room for the size, which the captions give anyway.
        name, size = name if len(name) <= max(area.columns, area.pitch) else SHORT_STOCK, ""
    if size:
        return Piece(name, "name"), Piece(size)
    indent = max((over - len(name) + 1) // 2, 0)
    return Piece(" " * indent), Piece(name, "name"), Piece(" " * (over - indent - len(name)))
