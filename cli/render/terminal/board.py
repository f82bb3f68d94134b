"""A whole board laid out for a terminal, before it is coloured or left plain."""

from __future__ import annotations

from collections import defaultdict

from ....engine.rules.layout import Place
from ..captions import captions_of
from ..overlap import Extent, tops_without_overlap
from ..spans import Line, Span, flowed, width
from ..view import Scene
from ..visible import listings, visible_piles
from .glyphs import ASCII, CARD_COLUMNS, UNICODE, Pen, face, pile_lines

COLUMNS = 78  # and a record's "# " before them
_WIDEST_PITCH = 8
_ROW_LINES, _SLIM_ROW_LINES = 4, 2  # a name and a card
_SCREEN_LINES = 24
_MOST_ROWS = 5  # of whole cards, that a screen holds


def board_lines(view: Scene, ascii_only: bool) -> list[Line]:
    pen = ASCII if ascii_only else UNICODE
    words = captions_of(view)
    dot = Span(pen.dot, "faint")
    lines = flowed([Span(words.title, "title"), *map(Span, words.deal)], dot, COLUMNS)
    lines += [[], *_table_lines(view, pen)]
    for caption, cards in listings(view):
        lines += [[], *flowed([Span(caption, "name")], dot, COLUMNS)]
        lines += flowed((face(card, pen, 3) for card in cards), Span(" "), COLUMNS)
    foot = flowed([Span(words.status_word, words.status), *map(Span, words.counts)], dot, COLUMNS)
    foot += flowed(map(Span, words.outcomes), dot, COLUMNS)
    if len(lines) + len(foot) != _SCREEN_LINES:  # a gap is not worth scrolling for
        lines.append([])
    return [_trimmed(line) for line in lines + foot]


def _table_lines(view: Scene, pen: Pen) -> list[Line]:
    table = view.position.variant.rules.layout
    pitch = min(int((COLUMNS + 1) / max(place.right for place in table)), _WIDEST_PITCH)
    crowded = _crowded_letters(table)
    row_lines = _SLIM_ROW_LINES if crowded else _ROW_LINES
    extents, blocks = [], []
    for pile in visible_piles(view):
        place = pile.place
        slim = place.pile[0] in crowded
        left = int(round(place.x * pitch, 3) + 0.5)
        room = int(place.room * pitch) - 1
        if place.spread == "left":
            room = min(room, left + CARD_COLUMNS)
        block = pile_lines(pile, pen, slim=slim, room=room, pitch=pitch)
        lefts = [
            left + CARD_COLUMNS - width(line) if place.spread == "left" else left for line in block
        ]
        blocks.append(list(zip(lefts, block, strict=True)))
        right = max(start + width(line) for start, line in blocks[-1])
        top = round(place.y * row_lines)
        extents.append(Extent(min(lefts), right, top, len(block), (place.y, slim)))
    pieces: dict[int, list[tuple[int, Line]]] = defaultdict(list)
    for top, placed in zip(tops_without_overlap(extents), blocks, strict=True):
        for number, piece in enumerate(placed, top):
            pieces[number].append(piece)
    return [_joined(pieces[number]) for number in range(max(pieces) + 1)]


def _crowded_letters(table: tuple[Place, ...]) -> set[str]:
    """The kinds of pile that lie in too many rows for whole cards."""
    rows = defaultdict(set)
    for place in table:
        rows[place.pile[0]].add(place.y)
    return {letter for letter, heights in rows.items() if len(heights) > _MOST_ROWS}


def _joined(pieces: list[tuple[int, Line]]) -> Line:
    line: Line = []
    used = 0
    for left, piece in sorted(pieces):
        line += [Span(" " * (left - used)), *piece]
        used = left + width(piece)
    return line


def _trimmed(line: Line) -> Line:
    spans = [span for span in line if span.text]
    while spans and spans[-1].text.isspace():
        spans.pop()
    return [*spans[:-1], *(Span(text.rstrip(), ink) for text, ink in spans[-1:])]
