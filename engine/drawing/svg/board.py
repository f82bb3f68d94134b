"""A board as an SVG document that needs no other file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from ...cards import face
from ...spelling.shown import shown_ranks
from ...translation import _, pgettext
from ..captions import captions_of
from ..scene import Scene
from ..spans import Span, columns, flowed
from .deck import definitions
from .fans import MARGIN, Fan, layout_of

_PAPER, _INK = "#eef3ec", "#1f3d2c"  # pale, to print well
_TEXT_SIZE, _LEADING = 15, 21
_COLUMN = 0.62 * _TEXT_SIZE  # captions are monospaced, so that their width is known
_TITLE_BASE, _TITLE_SIZE = 40, 26
_WIDEST_LETTER = 0.7  # of a title, on average, in ems
_DOT = " · "


def svg_board(scene: Scene) -> str:
    words = captions_of(scene)
    fans, width, table_height = layout_of(scene)
    above = _wrapped(words.deal, width)
    below = _wrapped([words.status_word, *words.counts], width) + _wrapped(words.outcomes, width)
    table_top = _TITLE_BASE + _LEADING * len(above) + 14
    height = table_top + table_height + _LEADING * len(below) + MARGIN
    title_size = min(
        _TITLE_SIZE, int((width - 2 * MARGIN) / _WIDEST_LETTER / (columns(words.title) or 1))
    )
    cards = (card.name for fan in fans for card in fan.cards if card.name)
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" color="{_INK}" fill="{_INK}" '
            f'font-family="monospace" font-size="{_TEXT_SIZE}">',
            f"<title>{escape(_DOT.join([words.title, *words.deal]))}</title>",
            definitions(cards, (fan.shape.wants for fan in fans)),
            f'<rect width="{width}" height="{height}" rx="12" fill="{_PAPER}"/>',
            f'<text x="{MARGIN}" y="{_TITLE_BASE}" font-family="serif" font-size="{title_size}" '
            f'font-weight="bold">{escape(words.title)}</text>',
            *_texts(above, _TITLE_BASE + 2),
            f'<g transform="translate(0 {table_top})">',
            *map(_pile, fans),
            "</g>",
            *_texts(below, table_top + table_height - 2),
            "</svg>\n",
        ]
    )


def _wrapped(phrases: Sequence[str], width: int) -> list[str]:
    lines = flowed(map(Span, phrases), Span(_DOT), int((width - 2 * MARGIN) / _COLUMN))
    return ["".join(span.text for span in line) for line in lines]


def _texts(lines: Sequence[str], top: int) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        y = top + number * _LEADING
        yield f'<text x="{MARGIN}" y="{y}" xml:space="preserve">{escape(line)}</text>'


def _pile(fan: Fan) -> str:
    shape = fan.shape
    unknown = pgettext("a card", "unknown")
    faces = ", ".join(
        shown_ranks(face(card.name)) if card.name else unknown if card.unnamed else _("face down")
        for card in fan.cards
    )
    spoken = f"{shape.label}: " + (faces or _("empty"))
    label = (
        f'<text x="{shape.label_x}" y="{shape.label_y}" text-anchor="{shape.anchor}" '
        f'font-weight="bold">{escape(shape.label)}</text>'
    )
    drawn = label * (not shape.is_covered) + drawn_cards(fan)
    return f'<g role="img" aria-label="{escape(spoken)}">{drawn}</g>'


def drawn_cards(fan: Fan) -> str:
    """Draw a fan's cards, or its space, by referring to the pack's drawings."""
    shape = fan.shape
    layers = [
        (
            f"card-{card.name}" if card.name else "back",
            "revealed" * card.revealed,
            "moved" * card.moved,
        )
        for card in fan.cards
    ] or [("space", shape.wants and f"wants-{shape.wants}", "")]
    turn = f"rotate({shape.turn})" if shape.turn else ""
    return "".join(
        '<use href="#{}" transform="translate({} {}){}"/>'.format(name, *shape.spot(index), turn)
        for index, names in enumerate(layers)
        for name in names
        if name
    )
