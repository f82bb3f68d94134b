"""Keeps piles apart: one that has grown pushes down those beneath it. Only a shape overlaps."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..referee.variant import Variant
from ..rules.layout import Place

# How far below a card of a shape another may lie, in places.
_COVERING_DROP = 0.5  # leaves its index in sight
_CLEAR_DROP = 1.25  # leaves all of it, and its name
_TOUCHING = 0.99  # places: cards nearer than this side by side would overlap


class Extent(NamedTuple):
    """The rectangle that a pile covers, in a picture's own units."""

    left: int
    right: int
    top: int  # where it would lie if nothing were in the way
    height: int
    row: Hashable  # the extents of one row, or of one shape, move together


def tops_without_overlap(extents: Sequence[Extent]) -> list[int]:
    rows: dict[Hashable, list[Extent]] = {}
    for extent in sorted(extents, key=attrgetter("top")):
        rows.setdefault(extent.row, []).append(extent)
    shifts: dict[Hashable, int] = {}
    laid: list[_Laid] = []
    for name, row in rows.items():
        shifts[name] = _shift(row, laid)
        laid += [_Laid(extent, shifts[name]) for extent in row]
    return [extent.top + shifts[extent.row] for extent in extents]


class _Laid:
    """An extent that has been moved down by `shift`."""

    def __init__(self, extent: Extent, shift: int) -> None:
        self.left, self.right, self.top, self.height, _row = extent
        self.shift = shift


def _shift(row: list[Extent], laid: list[_Laid]) -> int:
    """Return how far down a row must go to be clear of the piles that are laid already."""
    shift, needed = -1, 0
    while needed > shift:
        shift = needed
        for left, right, top, height, _row in row:
            for other in laid:
                if other.left >= right or left >= other.right:
                    continue
                # A pile may lie in a shape's empty corner, for as long as it fits there.
                if other.top <= top or other.top + other.shift < top + shift + height:
                    needed = max(needed, other.top + other.shift + other.height - top)
    return shift


@lru_cache(maxsize=16)
def places_of(variant: Variant) -> tuple[Place, ...]:
    """The layout in the order of drawing, with no card of a shape hiding what must be read."""
    layout = variant.rules.layout
    shaped = sorted((each for each in layout if each.shape), key=lambda each: (each.shape, each.y))
    places = [place for place in layout if not place.shape]
    for _shape, members in groupby(shaped, lambda place: place.shape):
        places += _spaced(list(members), variant)
    return tuple(places)


def _spaced(shape: list[Place], variant: Variant) -> list[Place]:
    """A layout made by hand may have rows too close, or a card over one that it does not cover."""
    over: dict[str, set[str]] = {}  # the piles that must go before each is free
    for pile in reversed(variant.rules.piles):
        over[pile.name] = set(pile.covered_by).union(*(over[name] for name in pile.covered_by))
    laid: list[Place] = []
    for y, members in groupby(shape, lambda place: place.y):
        row = list(members)
        lowest = (
            above.y + (_COVERING_DROP if place.pile in over[above.pile] else _CLEAR_DROP)
            for place in row
            for above in laid
            if abs(place.x - above.x) < _TOUCHING
        )
        top = max(y, max(lowest, default=y))
        laid += [place._replace(y=top) for place in row]
    return laid
