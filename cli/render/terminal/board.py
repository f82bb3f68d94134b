"""A whole board laid out for a terminal, before it is coloured or left plain."""

from __future__ import annotations

from collections import defaultdict

from ....engine.rules.layout import Place
from ..captions import captions_of
from ..overlap import Extent, tops_without_overlap
from ..spans import Line, Span, flowed, overlaid, width
from ..view import Scene
from ..visible import listings, visible_piles
from .glyphs import ASCII, CARD_COLUMNS, UNICODE, Pen, face, pile_lines, shape_card_lines

COLUMNS = 78  # and a record's "# " before them
_WIDEST_PITCH = 8
_SHAPE_PITCH = CARD_COLUMNS + 1  # so that a card lies on both of those that it covers
_ROW_LINES, _SLIM_ROW_LINES = 4, 2  # a name and a card
_SCREEN_LINES = 24
_MOST_ROWS = 5  # of whole cards, that a screen holds


def board_lines(view: Scene, ascii_only: bool) -> list[Line]:
    pen = ASCII if ascii_only else UNICODE
    words = captions_of(view)
    dot = Span(pen.dot, "faint")
    lines = flowed([Span(words.title, "title"), *map(Span, words.deal)], dot, COLUMNS)
    foot = flowed([Span(words.status_word, words.status), *map(Span, words.counts)], dot, COLUMNS)
    foot += flowed(map(Span, words.outcomes), dot, COLUMNS)
    table = _table_lines(view, pen, folded=False)
    if len(lines) + 1 + len(table) + len(foot) > _SCREEN_LINES:
        table = min(table, _table_lines(view, pen, folded=True), key=len)
    lines += [[], *table]
    for caption, cards in listings(view):
        lines += [[], *flowed([Span(caption, "name")], dot, COLUMNS)]
        lines += flowed((face(card, pen, 3) for card in cards), Span(" "), COLUMNS)
    if len(lines) + len(foot) != _SCREEN_LINES:  # a gap is not worth scrolling for
        lines.append([])
    return [_trimmed(line) for line in lines + foot]


def _table_lines(view: Scene, pen: Pen, *, folded: bool) -> list[Line]:
    table = view.position.variant.rules.layout
    widest = _SHAPE_PITCH if any(place.shape for place in table) else _WIDEST_PITCH
    pitch = min(int((COLUMNS + 1) / max(place.right for place in table)), widest)
    crowded = _crowded_letters(table)
    row_lines = _SLIM_ROW_LINES if crowded else _ROW_LINES
    piles = visible_piles(view)
    shape_tops = {pile.place.shape: pile.place.y for pile in reversed(piles)}
    extents, blocks = [], []
    for pile in piles:
        place = pile.place
        left = _nearest(place.x * pitch)
        if place.shape:
            # Its place is kept when the card has gone, so that nothing else shifts.
            start = shape_tops[place.shape]
            top = round(start * row_lines) + 1 + _nearest((place.y - start) * _ROW_LINES)
            extents.append(Extent(left, left + CARD_COLUMNS, top, _ROW_LINES - 1, place.shape))
            blocks.append([(left, line) for line in shape_card_lines(pile, pen)])
            continue
        slim = place.pile[0] in crowded
        room = int(place.room * pitch) - 1
        if place.spread == "left":
            room = min(room, left + CARD_COLUMNS)
        block = pile_lines(pile, pen, slim=slim, folded=folded, room=room, pitch=pitch)
        lefts = [
            left + CARD_COLUMNS - width(line) if place.spread == "left" else left for line in block
        ]
        blocks.append(list(zip(lefts, block, strict=True)))
        right = max(start + width(line) for start, line in blocks[-1])
        top = round(place.y * row_lines)
        extents.append(Extent(min(lefts), right, top, len(block), (place.y, slim)))
    beside: dict[int, list[tuple[int, Line]]] = defaultdict(list)
    over: dict[int, list[tuple[int, Line]]] = defaultdict(list)
    for pile, top, placed in zip(piles, tops_without_overlap(extents), blocks, strict=True):
        for number, piece in enumerate(placed, top):
            (over if pile.place.shape else beside)[number].append(piece)
    used = [*beside, *over] or [0]
    return [_joined(beside[number], over[number]) for number in range(min(used), max(used) + 1)]


def _nearest(measure: float) -> int:
    return int(round(measure, 3) + 0.5)


def _crowded_letters(table: tuple[Place, ...]) -> set[str]:
    """The kinds of pile that lie in too many rows for whole cards."""
    rows = defaultdict(set)
    for place in table:
        if not place.shape:
            rows[place.pile[0]].add(place.y)
    return {letter for letter, heights in rows.items() if len(heights) > _MOST_ROWS}


def _joined(beside: list[tuple[int, Line]], over: list[tuple[int, Line]]) -> Line:
    line: Line = []
    used = 0
    for left, piece in sorted(beside):
        line += [Span(" " * (left - used)), *piece]
        used = left + width(piece)
    for left, piece in over:
        line = overlaid(line, left, piece)
    return line


def _trimmed(line: Line) -> Line:
    spans = [span for span in line if span.text]
    while spans and spans[-1].text.isspace():
        spans.pop()
    return [*spans[:-1], *(Span(text.rstrip(), ink) for text, ink in spans[-1:])]
