"""A board that fits a screen and stays put, with what lies at each spot of it."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.drawing.overlap import tops_without_overlap
from ....engine.drawing.scene import Scene
from ....engine.drawing.spans import Ink, Line, Span
from ....engine.drawing.terminal.board import listing_lines
from ....engine.drawing.terminal.glyphs import Pen, Piece, Row, length, pen_for
from ....engine.drawing.terminal.piles import label, pile_rows
from ....engine.drawing.terminal.table import (
    Block,
    Strip,
    between,
    line_of,
    painted,
    strip_at,
    trimmed,
)
from ....engine.drawing.visible import VisiblePile, visible_piles
from ....engine.referee.legality import free_cards
from ....engine.referee.position import Position
from .heading import heading
from .plan import TALL_TABLE, FloorPlan, plan_of
from .tight import tight_rows

_SHORT_SCREEN = 18  # lines: with fewer, the heading has only one


class Spot(NamedTuple):
    """A run of columns on one line that belongs to a pile."""

    line: int
    left: int
    right: int  # exclusive
    pile: str
    depth: int | None  # how many cards lie beneath the card drawn here; None if it is no one card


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


class Marks(NamedTuple):
    chosen: tuple[str, int] | None = None  # pile and depth: that card and those on it are picked up
    targets: frozenset[str] = frozenset()  # the piles that would take it
    cursor: tuple[str, int | None] | None = None  # the keyboard's place: a card, or an empty pile


class FittedBoard(NamedTuple):
    lines: list[Line]
    spots: list[Spot]
    fits: bool  # if not, it has too many lines or has been cut at the right


_NO_MARKS = Marks()


def fitted_board(
    scene: Scene, columns: int, lines: int, *, ascii_only: bool = False, marks: Marks = _NO_MARKS
) -> FittedBoard:
    pen = pen_for(ascii_only=ascii_only, on_terminal=True)
    columns = max(columns, 1)
    head = heading(scene, pen, columns, 1 if lines < _SHORT_SCREEN else 2)
    foot = listing_lines(scene, pen, columns)
    left_over = lines - len(head) - len(foot)
    plan = plan_of(scene.position.variant, columns, left_over)
    piles = visible_piles(scene)
    # A tall screen has room for a huge pile to push down those beneath it, and so lose no card.
    for may_elide in (False, True) if left_over >= TALL_TABLE else (True,):
        blocks = [_rows(scene.position, pile, pen, plan, may_elide) for pile in piles]
        strips = _painted(piles, blocks, plan)
        if fits := len(strips) <= left_over and not _is_wider(strips, columns):
            break
    if _is_wider(strips, columns):
        strips = [[between(strip, 0, columns) for strip in line] for line in strips]
    table = list(map(_strokes, strips))
    spots = [spot for number, line in enumerate(table, len(head)) for spot in _spots(number, line)]
    if marks != _NO_MARKS:
        table = _marked(table, marks, pen, {pile.place.pile for pile in piles if pile.place.shape})
    return FittedBoard([*head, *map(_line, table), *map(trimmed, foot)], spots, fits)


def _is_wider(table: list[list[Strip]], columns: int) -> bool:
    return any(line[0].left < 0 or line[-1].right > columns for line in table if line)


def _rows(
    position: Position, pile: VisiblePile, pen: Pen, plan: FloorPlan, may_elide: bool
) -> list[Row]:
    """The pile as `show` draws it, or tighter if it has outgrown its room."""
    name = pile.place.pile
    _top, lines, area = plan.rooms[name]
    if pile.size is not None and length(label(pile, pen, area, 0)) > area.columns + 1:
        pile = pile._replace(size=None)
    rows = pile_rows(pile, pen, area)
    if len(pile.cards) < 2 or pile.place.shape:
        return rows
    if len(rows) <= lines and length(rows[-1]) <= area.columns:
        return rows
    free = min(len(free_cards(position, name)), len(position.showing(name)))
    return tight_rows(pile, pen, area, lines, free, may_elide=may_elide)


def _painted(piles: list[VisiblePile], rows: list[list[Row]], plan: FloorPlan) -> list[list[Strip]]:
    blocks = [Block(plan.grid, pile.place, each) for pile, each in zip(piles, rows, strict=True)]
    rooms = [plan.rooms[pile.place.pile] for pile in piles]
    tops = [room.top for room in rooms]
    if any(len(each) > room.lines for each, room in zip(rows, rooms, strict=True)):
        extents = [block.extent._replace(top=top) for block, top in zip(blocks, tops, strict=True)]
        tops = tops_without_overlap(extents)
    return painted(blocks, tops)


def _strokes(line: list[Strip]) -> list[Stroke]:
    strokes = []
    for strip in line:
        left = strip.left
        for text, ink, depth in strip.row:
            if text:
                strokes.append(Stroke(left, text, ink, strip.pile, depth))
                left += len(text)
    return sorted(strokes, key=lambda stroke: stroke.left)


def _line(strokes: list[Stroke]) -> Line:
    strips = [strip_at(left, (Piece(text, ink),), pile) for left, text, ink, pile, _ in strokes]
    return [Span(text, ink) for text, ink, _depth in line_of(strips)]


def _spots(number: int, line: list[Stroke]) -> list[Spot]:
    spots: list[Spot] = []
    for stroke in line:
        left = stroke.left
        if spots and spots[-1][2:] == (left, stroke.pile, stroke.depth):
            left = spots.pop().left
        spots.append(Spot(number, left, stroke.right, stroke.pile, stroke.depth))
    return spots


def _marked(
    table: list[list[Stroke]], marks: Marks, pen: Pen, shaped: set[str]
) -> list[list[Stroke]]:
    cursor = marks.cursor
    if cursor and not any(stroke[3:] == cursor for line in table for stroke in line):
        cursor = cursor[0], None  # its card is folded away
    marked = []
    for line in table:
        strokes: list[Stroke] = []
        for stroke in line:
            ink = _mark(stroke, marks, cursor, stroke.pile in shaped)
            if stroke.text == pen.ellipsis and strokes and strokes[-1].ink.startswith("chosen"):
                ink = strokes[-1].ink
            strokes.append(stroke._replace(ink=ink) if ink else stroke)
        # The pointer takes the place of a card's left edge, and shows on a chosen card too.
        at = next((at for at, stroke in enumerate(line) if stroke[3:] == cursor), None)
        if at is not None and line[at].depth is not None and _is_edge(line[at : at + 2]):
            strokes[at] = line[at]._replace(text=pen.pointer, ink="cursor")
        marked.append(strokes)
    return marked


def _is_edge(strokes: list[Stroke]) -> bool:
    return len(strokes[0].text) == 1 and [each[3:] for each in strokes] == [strokes[0][3:]] * 2


def _mark(
    stroke: Stroke, marks: Marks, cursor: tuple[str, int | None] | None, is_shaped: bool
) -> Ink | None:
    _, _, ink, pile, depth = stroke
    if ink == "plain":
        return None
    if marks.chosen and pile == marks.chosen[0] and depth is not None and depth >= marks.chosen[1]:
        return "chosen-red" if ink == "red" else "chosen"
    if pile in marks.targets and ink in ("name", "tag") and (is_shaped or ink == "name"):
        return "target"
    if (pile, depth) == cursor:
        return "cursor-red" if ink == "red" else "cursor"
    return "target" if pile in marks.targets and is_shaped and ink in ("edge", "moved") else None
