"""A pile that has outgrown its room, drawn no tighter than it must be."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ....engine.cards import RANKS
from ....engine.drawing.terminal.glyphs import (
    Index,
    Pen,
    Piece,
    Row,
    Size,
    card_columns,
    length,
    top_edges,
    uncovered,
)
from ....engine.drawing.terminal.piles import (
    PileArea,
    backs_folded,
    indexes_of,
    label,
    last_of_fan,
    sharing_a_line,
)
from ....engine.drawing.visible import BACK, VisiblePile

_SHORTEST_FOLD = 3


class _Step(NamedTuple):
    slim: bool = False  # the top card is one line high
    folds: Literal["none", "buried", "all"] = "none"  # the runs in one suit, to their ends
    wraps: bool = False  # a column's cards share lines; a fan's share the line of its name
    packed: bool = False  # covered cards have no edges
    elides: bool = False  # the deepest cards, if they cannot move, are only counted


# Face-down cards are folded in all of them. A card that can move keeps its own spot the longest.
_STEPS = (
    _Step(),
    _Step(slim=True),
    _Step(slim=True, folds="buried"),
    _Step(slim=True, folds="buried", wraps=True),
    _Step(slim=True, folds="buried", wraps=True, packed=True),
    _Step(slim=True, folds="all", wraps=True, packed=True),
    _Step(slim=True, folds="all", wraps=True, packed=True, elides=True),
)


def tight_rows(
    pile: VisiblePile, pen: Pen, area: PileArea, lines: int, free: int, *, may_elide: bool
) -> list[Row]:
    """In so many lines with its name, if that can be. Its top `free` cards are those that move."""
    *covered, top = indexes_of(pile, pen)
    covered = backs_folded(covered, pen)
    size = pile.beneath + len(pile.cards)
    draw = _column if pile.place.spread == "down" else _fan
    for step in _STEPS if may_elide else _STEPS[:-1]:
        limit = {"none": 0, "buried": size - free, "all": size}[step.folds]
        if step.elides:
            choices = _elisions(covered, pile.beneath, size - free)
        else:
            choices = _foldings(covered, pen, area.columns, limit)
        for covered in choices:  # each step goes on from where the last one ended
            if sum(length(index.pieces) for index in covered) <= area.columns * lines:
                rows = draw(pile, [*covered, top], pen, area, lines, step)
                if len(rows) <= lines:
                    return rows
    return draw(pile, [*covered, top], pen, area, lines, _STEPS[-1])


def _elisions(indexes: list[Index], gone: int, most: int) -> Iterator[list[Index]]:
    """With ever more of the deepest cards left out, and their number in their place."""
    for at, index in enumerate(indexes, 1):
        gone += index.cards
        if gone > most:
            return
        yield [Index(BACK, (Piece(f"+{gone} ", "tag"),), gone), *indexes[at:]]


def _foldings(indexes: list[Index], pen: Pen, columns: int, limit: int) -> Iterator[list[Index]]:
    """As they are, then with the deepest run folded, and so on. Only cards under `limit` go."""
    yield indexes
    at = 0
    while at < len(indexes) and limit:
        run = _run(indexes[at:], limit)
        while len(run) > 1 and length(run[0].pieces + run[-1].pieces) >= columns:
            run.pop()
        if len(run) >= _SHORTEST_FOLD:
            [first], [last] = run[0].pieces, run[-1].pieces
            fold = Index(run[0].card, (first, Piece(pen.ellipsis, first.ink), last), len(run))
            indexes = [*indexes[:at], fold, *indexes[at + len(run) :]]
            yield indexes
        at += 1


def _run(indexes: list[Index], limit: int) -> list[Index]:
    """The first cards, for as long as their two ends tell all that lie between."""
    run: list[Index] = []
    for index in indexes:
        if not index.card.name or index.card.revealed or index.cards > 1:
            break
        if run:
            steps = {_step(run[-1], index), _step(run[0], [*run, index][1])}
            hides = len(run) > 1 and (run[-1].pieces[0].depth or 0) >= limit
            if hides or steps not in ({1}, {-1}):
                break
        run.append(index)
    return run


def _step(lower: Index, upper: Index) -> int:
    (rank, suit), (its_rank, its_suit) = tuple(lower.card.name), tuple(upper.card.name)
    return RANKS.index(its_rank) - RANKS.index(rank) if suit == its_suit else 0


def _sizes(area: PileArea, step: _Step) -> tuple[Size, Size]:
    """Of the covered cards, and of the top one."""
    size = "slim" if step.slim and area.size == "whole" else area.size
    return "bare" if step.packed else size, size


def _column(
    pile: VisiblePile, indexes: list[Index], pen: Pen, area: PileArea, lines: int, step: _Step
) -> list[Row]:
    """It reads like text, and only as many of its deepest cards share lines as must."""
    *covered, top = indexes
    size, top_size = _sizes(area, step)
    rows, last = [label(pile, pen, area, card_columns(area.size))], uncovered(top, pen, top_size)
    while covered:
        excess = len(rows) + len(covered) + len(last) - lines if step.wraps else 0
        count = sharing_a_line(covered[: max(excess, 0) + 1], size, area.columns)
        rows.append(top_edges(covered[:count], pen, size if count > 1 else top_size))
        del covered[:count]
    return [*rows, *last]


def _fan(
    pile: VisiblePile, indexes: list[Index], pen: Pen, area: PileArea, lines: int, step: _Step
) -> list[Row]:
    size, top_size = _sizes(area, step)
    covered, rows = last_of_fan(indexes, pen, size, area.columns, top_size)
    name = label(pile, pen, area, card_columns(area.size))
    while covered:
        if step.wraps and len(rows) == lines - 1:
            edges, room = top_edges(covered, pen, size), area.columns - length(name)
            if length(edges) <= room:
                return [edges + name if pile.place.spread == "left" else name + edges, *rows]
        count = sharing_a_line(covered[::-1], size, area.columns)
        rows.insert(0, top_edges(covered[-count:], pen, size))
        del covered[-count:]
    return [name, *rows]
