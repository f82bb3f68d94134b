"""Cards drawn in characters. The same few are drawn again and again, so the drawings are kept."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from ...cards import SUIT_SYMBOLS, UNKNOWN, is_red, rank_face
from ...spelling.russian import RUSSIAN_SUITS, shown_name, speaks_russian
from ...spelling.shown import shown_ranks, shown_text
from ..spans import Ink, Span
from ..visible import VisibleCard

CARD_COLUMNS = 5
INDEX_COLUMNS = CARD_COLUMNS - 2
DRAWINGS_KEPT = 4096  # by each function that keeps them

# whole: three lines high. slim: one line. bare: one line, and only the index.
Size = Literal["whole", "slim", "bare"]


class Piece(NamedTuple):
    """A span that knows whose it is. Every character is one column wide."""

    text: str
    ink: Ink = "plain"
    depth: int | None = None  # how many cards lie beneath the one that it is part of


Row = tuple[Piece, ...]
BoardLine = Sequence[Span | Piece]


@dataclass(frozen=True, eq=False)
class Index:
    """What shows of a card, or of several that are folded into one.

    It equals only itself, so that the drawings kept for it are found at once.
    """

    card: VisibleCard  # whose frame it has
    pieces: Row
    cards: int = 1


@dataclass(frozen=True, eq=False)
class Pen:
    """A frame is its top, middle and bottom, each as left, filling and right."""

    card: tuple[str, str, str]
    moved: tuple[str, str, str]
    space: tuple[str, str, str]
    back: str
    dot: str
    suits: dict[str, str]
    ellipsis: str
    pointer: str
    is_russian: bool = False  # Ranks and piles have the letters of a Russian keyboard.

    def rank(self, rank: str) -> str:
        return shown_ranks(rank_face(rank)) if self.is_russian else rank_face(rank)

    def name(self, pile: str) -> str:
        return shown_name(pile) if self.is_russian else pile

    def words(self, text: str) -> str:
        return shown_text(text, has_symbols=self.suits == SUIT_SYMBOLS) if self.is_russian else text


UNICODE = Pen(
    ("╭─╮", "│ │", "╰─╯"),
    ("╔═╗", "║ ║", "╚═╝"),
    ("┌ ┐", "   ", "└ ┘"),
    "░",
    " · ",
    SUIT_SYMBOLS,
    "…",
    "»",
)
ASCII = Pen(
    (".-.", "| |", "'-'"),
    ("***", "* *", "***"),
    (". .", "   ", "' '"),
    "#",
    " | ",
    {suit: suit for suit in SUIT_SYMBOLS},
    "~",
    ">",
)
_RUSSIAN = {
    UNICODE: replace(UNICODE, is_russian=True),
    ASCII: replace(ASCII, suits=RUSSIAN_SUITS, is_russian=True),
}
_SLIM_SIDES = "[ ]"
_REVEALED_SIDES = "< >"  # as a record writes a card that lies face down


def pen_for(*, ascii_only: bool, on_terminal: bool) -> Pen:
    """Choose a pen. A pipe or a record gets Latin letters in any language."""
    pen = ASCII if ascii_only else UNICODE
    return _RUSSIAN[pen] if on_terminal and speaks_russian() else pen


@lru_cache(DRAWINGS_KEPT)
def face(card: VisibleCard, pen: Pen, least: int = 0) -> Span:
    if card.unnamed:
        return Span(UNKNOWN.rjust(least), "black")
    if not card.name:
        return Span(pen.back * max(least, 1), "back")
    text = pen.rank(card.name[0]) + pen.suits[card.name[1]]
    return Span(text.rjust(least), "red" if is_red(card.name) else "black")


def text_of(line: BoardLine) -> str:
    return "".join([span.text for span in line])


def length(row: Row) -> int:
    columns = 0
    for piece in row:
        columns += len(piece.text)
    return columns


def card_columns(size: Size) -> int:
    return INDEX_COLUMNS if size == "bare" else CARD_COLUMNS


@lru_cache(DRAWINGS_KEPT)
def index_of(card: VisibleCard, depth: int, pen: Pen) -> Index:
    return Index(card, (Piece(*face(card, pen), depth),))


def _frame(card: VisibleCard, pen: Pen) -> tuple[tuple[str, str, str], Ink]:
    if card.moved:
        return pen.moved, "moved"
    return pen.card, "edge" if card.name else "back"


def _rule(part: str, inside: int) -> str:
    return part[0] + part[1] * inside + part[2]


def _padded(index: Index, pen: Pen) -> Row:
    """As wide as the inside of a card."""
    (text, ink, depth), *others = index.pieces
    if others:
        return index.pieces
    if ink == "back":
        return (Piece(text.center(INDEX_COLUMNS, pen.back), ink, depth),)
    return (Piece(text.rjust(INDEX_COLUMNS), ink, depth),)


@lru_cache(DRAWINGS_KEPT)
def uncovered(index: Index, pen: Pen, size: Size, inside: int = INDEX_COLUMNS) -> Sequence[Row]:
    (top, sides, bottom), ink = _frame(index.card, pen)
    if size != "whole" and not index.card.moved:
        sides, ink = _SLIM_SIDES, "black"
    if index.card.revealed:
        sides = _REVEALED_SIDES
    [(text, colour, depth)] = _padded(index, pen)
    centre = Piece(text.center(inside), colour, depth)
    if size == "bare":
        return [(centre,)]
    middle = Piece(sides[0], ink, depth), centre, Piece(sides[2], ink, depth)
    if size == "slim":
        return [middle]
    above, below = (Piece(_rule(part, inside), ink, depth) for part in (top, bottom))
    return [(above,), middle, (below,)]


@lru_cache(DRAWINGS_KEPT)
def _corners(index: Index, pen: Pen) -> tuple[Piece, Piece]:
    (top, _, _), ink = _frame(index.card, pen)
    ends = _REVEALED_SIDES if index.card.revealed else top
    return Piece(ends[0], ink, index.pieces[0].depth), Piece(ends[2], ink, index.pieces[-1].depth)


@lru_cache(DRAWINGS_KEPT)
def top_edge(index: Index, pen: Pen, size: Size) -> Row:
    """What shows of a card under one that lies lower."""
    if size == "bare" or len(index.pieces) > 1:  # a folded run is as wide as a card already
        return _padded(index, pen)
    left, right = _corners(index, pen)
    return left, *_padded(index, pen), right


def top_edges(indexes: list[Index], pen: Pen, size: Size) -> Row:
    """The same of several cards that are fanned sideways."""
    if len(indexes) == 1:
        return top_edge(indexes[0], pen, size)
    if size == "bare":
        return tuple(piece for index in indexes for piece in index.pieces)
    row = [piece for index in indexes for piece in (_corners(index, pen)[0], *index.pieces)]
    return *row, _corners(indexes[-1], pen)[1]


@lru_cache(DRAWINGS_KEPT)
def left_edge(index: Index, pen: Pen, size: Size) -> Sequence[Row]:
    """What shows of a card under one that lies to its right."""
    if size == "bare":
        return [index.pieces]
    (top, sides, bottom), ink = _frame(index.card, pen)
    depth = index.pieces[0].depth
    side = _REVEALED_SIDES[0] if index.card.revealed else sides[0]
    middle = Piece(side, ink, depth), *index.pieces
    if size == "slim":
        return [middle]
    inside = length(index.pieces)
    above, below = (Piece(part[0] + part[1] * inside, ink, depth) for part in (top, bottom))
    return [(above,), middle, (below,)]


def space(wants: str, pen: Pen, size: Size, inside: int) -> Sequence[Row]:
    hint = pen.suits.get(wants) or pen.rank(wants)
    top, sides, bottom = pen.space
    if size == "whole":
        lines = [_rule(top, inside), sides[0] + hint.center(inside) + sides[2]]
        lines.append(_rule(bottom, inside))
    elif size == "bare" and len(hint) > 1:
        lines = [hint.center(inside)]
    else:
        inside -= CARD_COLUMNS - card_columns(size)
        lines = [_SLIM_SIDES[0] + hint.center(inside) + _SLIM_SIDES[2]]
    return [(Piece(text, "faint"),) for text in lines]
