"""The table alone, cut close and with no background, from the measures that the SVG uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from ....engine.drawing.svg.board import drawn_cards
from ....engine.drawing.svg.deck import HEIGHT, WIDTH
from ....engine.drawing.svg.fans import Fan
from ....engine.translation import _, visible

_EDGE = 4
_LABEL_HEIGHT, _LABEL_LETTER = 14, 9
_LARGEST = 0.25  # A unit is at most so many millimetres.


def picture(fans: Sequence[Fan]) -> str:
    """Draw the fans as SVG. It uses the pack's drawings, which the page must hold."""
    xs, ys = zip(*(corner for fan in fans for corner in _corners(fan)), strict=True)
    left, top = min(xs) - _EDGE, min(ys) - _EDGE
    width, height = max(xs) + _EDGE - left, max(ys) + _EDGE - top
    return (
        f'<svg viewBox="{left} {top} {width} {height}" style="max-height:{height * _LARGEST}mm" '
        f'role="img" aria-label="{escape(_("Board"))}">{"".join(map(_drawn, fans))}</svg>'
    )


def _corners(fan: Fan) -> Iterator[tuple[int, int]]:
    shape = fan.shape
    wide, high = (HEIGHT, WIDTH) if shape.turn else (WIDTH, HEIGHT)
    for x, y in map(shape.spot, range(len(fan.cards) or 1)):
        yield x - wide // 2, y - high // 2
        yield x + wide // 2, y + high // 2
    half = len(shape.label) * _LABEL_LETTER // 2
    yield shape.label_x - half, shape.label_y - _LABEL_HEIGHT
    yield shape.label_x + half, shape.label_y


def _drawn(fan: Fan) -> str:
    shape = fan.shape
    place = f'x="{shape.label_x}" y="{shape.label_y}" text-anchor="{shape.anchor}"'
    label = f"<text {place}>{escape(visible(shape.label))}</text>"
    return label * (not shape.is_covered) + drawn_cards(fan)
