"""Where each card lies in a drawn picture: the SVG and the page share these measures."""

from __future__ import annotations

from typing import NamedTuple

from ...rules.layout import Place
from ...spelling.russian import shown_name
from ...spelling.shown import shown_text
from ..overlap import Extent, tops_without_overlap
from ..scene import Scene
from ..visible import Listing, VisibleCard, VisiblePile, listings, visible_piles
from .deck import HEIGHT, WIDTH

MARGIN = 16
_LABEL, _GAP = 22, 6  # above a pile, and below it
_PLACE_WIDTH, _PLACE_HEIGHT = WIDTH + 10, _LABEL + HEIGHT + _GAP
_LEAST_STEP, _MOST_STEP = 26, 32  # sideways: the least still shows a large index
_DOWN_STEP = 24
_LINE_STEP = 56  # between the lines of a sideways fan: it shows the suit under the rank
_LEAST_WIDTH = 560  # for the captions' sake


class Shape(NamedTuple):
    """Cards in lines. All measures are to the centres of cards."""

    label: str
    label_x: int
    label_y: int
    x: int
    y: int
    step: int = 0  # to the next card in a line
    drop: int = 0  # to the next line
    per_line: int = 1
    skip: int = 0  # places left empty at the start, so that the last line is the full one
    turn: int = 0  # degrees
    wants: str = ""
    anchor: str = "middle"  # of the label
    is_covered: bool = False  # by other piles, so its label is spoken but not drawn

    def spot(self, index: int) -> tuple[int, int]:
        line, place = divmod(index + self.skip, self.per_line)
        return self.x + place * self.step, self.y + line * self.drop


class Fan(NamedTuple):
    shape: Shape
    cards: tuple[VisibleCard, ...]
    pile: str = ""  # empty for a listing


class Drawing(NamedTuple):
    fans: list[Fan]
    width: int
    height: int


def layout_of(scene: Scene) -> Drawing:
    piles = visible_piles(scene)
    needed = max(_right_end(pile) for pile in piles) + 2 * MARGIN
    width = max(needed, _LEAST_WIDTH)
    fans = [_fan(pile, MARGIN + (width - needed) // 2) for pile in piles]
    shape_tops = {pile.place.shape: pile.place.y for pile in reversed(piles)}
    extents = [
        _shape_extent(fan, place, shape_tops[place.shape]) if place.shape else _extent(fan, place.y)
        for fan, (place, *_rest) in zip(fans, piles, strict=True)
    ]
    tops = tops_without_overlap(extents)
    fans = [
        _lowered(fan, top)
        for fan, top, pile in zip(fans, tops, piles, strict=True)
        if not pile.is_gone
    ]
    height = max(top + extent.height for top, extent in zip(tops, extents, strict=True))
    for listing in listings(scene):
        fan = _listed(listing, width)
        fans.append(_lowered(fan, height + _GAP))
        height += _GAP + _extent(fan, 0).height
    return Drawing(fans, width, height + _GAP)


def _right_end(pile: VisiblePile) -> int:
    place = pile.place
    further = place.room - 1 if place.spread not in ("left", "down", "squared") else 0
    return round((place.x + further) * _PLACE_WIDTH) + WIDTH


def _fan(pile: VisiblePile, margin: int) -> Fan:
    """As it would lie at the very top of the table."""
    place, count = pile.place, max(len(pile.cards), 1)
    x = margin + round(place.x * _PLACE_WIDTH) + WIDTH // 2
    slack = round((place.room - 1) * _PLACE_WIDTH)
    label = shown_name(place.pile)
    if pile.size is not None:  # A whole word leaves no room for brackets.
        label += f" {pile.size}" if label[1:].isalpha() else f" ({pile.size})"
    shape = Shape(label, x, _LABEL - 8, x, _LABEL + HEIGHT // 2, wants=pile.wants)
    if place.shape:  # the name goes beneath, where a free card has none lying on it
        below = _LABEL + HEIGHT + _LABEL - 6
        shape = shape._replace(label_y=below, is_covered=pile.is_covered)
    elif place.spread == "down":
        shape = shape._replace(drop=_DOWN_STEP)
    elif place.spread == "apart":
        shape = shape._replace(step=_PLACE_WIDTH, per_line=count)
    elif place.spread == "across":
        x += slack // 2
        shape = shape._replace(label_x=x, x=x, y=_LABEL + WIDTH // 2, turn=90)
    elif count > 1:
        per_line = min(count, slack // _LEAST_STEP + 1)
        step = min(slack // max(per_line - 1, 1), _MOST_STEP)
        if place.spread == "left":
            x -= step * (per_line - 1)
        shape = shape._replace(
            x=x, step=step, drop=_LINE_STEP, per_line=per_line, skip=-count % per_line
        )
    return Fan(shape, pile.cards, place.pile)


def _listed(listing: Listing, width: int) -> Fan:
    step = _LEAST_STEP
    shape = Shape(
        shown_text(listing.caption),
        MARGIN,
        _LABEL - 8,
        MARGIN + WIDTH // 2,
        _LABEL + HEIGHT // 2,
        step,
        HEIGHT + _GAP,
        per_line=(width - 2 * MARGIN - WIDTH) // step + 1,
        anchor="start",
    )
    return Fan(shape, listing.cards)


def _extent(fan: Fan, y: float) -> Extent:
    shape = fan.shape
    wide, high = (HEIGHT, WIDTH) if shape.turn else (WIDTH, HEIGHT)
    last_x, last_y = shape.spot(max(len(fan.cards) - 1, 0))
    top = round(y * _PLACE_HEIGHT)
    return Extent(shape.x - wide // 2, last_x + wide // 2, top, last_y + high // 2 + _GAP, y)


def _shape_extent(fan: Fan, place: Place, shape_top: float) -> Extent:
    """Its rows are measured in cards, as no label lies between them."""
    top = round(shape_top * _PLACE_HEIGHT + (place.y - shape_top) * HEIGHT)
    left = fan.shape.x - WIDTH // 2
    return Extent(left, left + WIDTH, top, _LABEL + HEIGHT + _LABEL, place.shape)


def _lowered(fan: Fan, by: int) -> Fan:
    shape = fan.shape
    return fan._replace(shape=shape._replace(y=shape.y + by, label_y=shape.label_y + by))
