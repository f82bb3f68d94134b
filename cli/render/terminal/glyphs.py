"""Cards and piles drawn in characters."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ....engine.cards import SUIT_SYMBOLS, UNKNOWN, is_red, rank_face
from ..spans import Ink, Line, Span, width
from ..visible import VisibleCard, VisiblePile

CARD_COLUMNS = 5
_FACE = CARD_COLUMNS - 2


class Pen(NamedTuple):
    """A frame is its top, middle and bottom, each as left, filling and right."""

    card: tuple[str, str, str]
    moved: tuple[str, str, str]
    space: tuple[str, str, str]
    back: str
    dot: str
    suits: dict[str, str]


UNICODE = Pen(
    ("╭─╮", "│ │", "╰─╯"), ("╔═╗", "║ ║", "╚═╝"), ("┌ ┐", "   ", "└ ┘"), "░", " · ", SUIT_SYMBOLS
)
ASCII = Pen(
    (".-.", "| |", "'-'"),
    ("***", "* *", "***"),
    (". .", "   ", "' '"),
    "#",
    " | ",
    {suit: suit for suit in SUIT_SYMBOLS},
)
_SLIM_SIDES = "[ ]"
_REVEALED_SIDES = "< >"  # as a record writes a card that lies face down


def face(card: VisibleCard, pen: Pen, least: int = 0) -> Span:
    if card.unnamed:
        return Span(UNKNOWN.rjust(least), "black")
    if not card.name:
        return Span(pen.back * max(least, 1), "back")
    text = rank_face(card.name[0]) + pen.suits[card.name[1]]
    return Span(text.rjust(least), "red" if is_red(card.name) else "black")


def _frame(card: VisibleCard, pen: Pen) -> tuple[tuple[str, str, str], Ink]:
    if card.moved:
        return pen.moved, "moved"
    return pen.card, "edge" if card.name else "back"


def _rule(part: str, inside: int) -> str:
    return part[0] + part[1] * inside + part[2]


def _whole(card: VisibleCard, pen: Pen, slim: bool, inside: int = _FACE) -> list[Line]:
    """A card that nothing covers."""
    (top, sides, bottom), ink = _frame(card, pen)
    if slim and not card.moved:
        sides, ink = _SLIM_SIDES, "black"
    if card.revealed:
        sides = _REVEALED_SIDES
    text, colour = face(card, pen, _FACE)
    middle = [Span(sides[0], ink), Span(text.center(inside), colour), Span(sides[2], ink)]
    if slim:
        return [middle]
    return [[Span(_rule(top, inside), ink)], middle, [Span(_rule(bottom, inside), ink)]]


def _top_edge(card: VisibleCard, pen: Pen) -> Line:
    """What shows of a card under one that lies lower."""
    (top, _, _), ink = _frame(card, pen)
    ends = _REVEALED_SIDES if card.revealed else top
    return [Span(ends[0], ink), face(card, pen, _FACE), Span(ends[2], ink)]


def _top_edges(cards: Sequence[VisibleCard], pen: Pen, folded: bool) -> list[Line]:
    """When `folded`, face-down cards that lie together share one line, with their number."""
    lines: list[Line] = []
    for card, alike in groupby(cards):
        edge, count = _top_edge(card, pen), len(list(alike))
        if folded and count > 1 and card == VisibleCard(""):
            lines.append([edge[0], Span(str(count).center(_FACE, pen.back), "back"), edge[2]])
        else:
            lines += [edge] * count
    return lines


def _left_edge(card: VisibleCard, pen: Pen, slim: bool) -> list[Line]:
    """What shows of a card under one that lies to its right."""
    (top, sides, bottom), ink = _frame(card, pen)
    index = face(card, pen)
    middle = [Span(_REVEALED_SIDES[0] if card.revealed else sides[0], ink), index]
    if slim:
        return [middle]
    above, below = (Span(part[0] + part[1] * len(index.text), ink) for part in (top, bottom))
    return [[above], middle, [below]]


def _space(wants: str, pen: Pen, slim: bool, inside: int) -> list[Line]:
    hint = (pen.suits.get(wants) or rank_face(wants)).center(inside)
    top, sides, bottom = pen.space
    if slim:
        return [[Span(_SLIM_SIDES[0] + hint + _SLIM_SIDES[2], "faint")]]
    lines = (_rule(top, inside), sides[0] + hint + sides[2], _rule(bottom, inside))
    return [[Span(text, "faint")] for text in lines]


def _beside(blocks: Sequence[list[Line]]) -> list[Line]:
    return [[span for line in lines for span in line] for lines in zip(*blocks, strict=True)]


def _fan(cards: Sequence[VisibleCard], pen: Pen, slim: bool, room: int) -> list[Line]:
    """Sideways. The cards that find no room beside the top one lie in lines above it."""
    *covered, top = cards
    blocks = [_whole(top, pen, slim)]
    used = CARD_COLUMNS
    while covered:
        edge = _left_edge(covered[-1], pen, slim)
        used += width(edge[0])
        if used > room:
            break
        blocks.insert(0, edge)
        covered.pop()
    above: list[Line] = []
    for card in reversed(covered):
        [index] = _left_edge(card, pen, slim=True)
        if not above or width(index + above[0]) > room:
            above.insert(0, [])
        above[0][:0] = index
    return above + _beside(blocks)


def shape_card_lines(pile: VisiblePile, pen: Pen) -> list[Line]:
    """A free card has its pile's name in its lower edge, where no other card can lie."""
    if not pile.cards:
        return []
    lines = _whole(pile.cards[-1], pen, slim=False)
    if not pile.is_covered:
        name, [(edge, ink)] = pile.place.pile, lines[-1]
        lines[-1] = [Span(edge[: -1 - len(name)], ink), Span(name, "tag"), Span(edge[-1], ink)]
    return lines


def pile_lines(
    pile: VisiblePile, pen: Pen, *, slim: bool, folded: bool, room: int, pitch: int
) -> list[Line]:
    """The pile under its name. `slim` cards are one line high; `pitch` is a place's columns."""
    spread, cards = pile.place.spread, pile.cards
    inside = _FACE + pitch if spread == "across" else _FACE
    if not cards:
        lines = _space(pile.wants, pen, slim, inside)
    elif spread in ("left", "right", "few"):
        lines = _fan(cards, pen, slim, room)
    elif spread == "apart":
        wholes = [_whole(card, pen, slim) for card in cards]
        gap = [[Span(" " * (pitch - CARD_COLUMNS))]] * len(wholes[0])
        lines = _beside([block for whole in wholes for block in (gap, whole)][1:])
    else:
        lines = _top_edges(cards[:-1], pen, folded)
        lines += _whole(cards[-1], pen, slim, inside)
    return [_label(pile, inside + 2), *lines]


def _label(pile: VisiblePile, over: int) -> Line:
    name = pile.place.pile
    if pile.size is not None:
        return [Span(name, "name"), Span(f" ({pile.size})")]
    indent = (over - len(name) + 1) // 2
    return [Span(" " * indent), Span(name, "name"), Span(" " * (over - indent - len(name)))]
