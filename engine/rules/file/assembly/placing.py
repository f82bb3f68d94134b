"""A layout made by hand."""

from __future__ import annotations

from collections import Counter
from itertools import combinations

from ....translation import _
from ...layout import WIDEST, Place, shape_places
from ..sections import Section
from .groups import PileGroups
from .shapes import read_shape

_SLACK = 0.01  # for measures such as 1.1667


def read_layout(top: Section, groups: PileGroups) -> tuple[Place, ...]:
    placed = [(place, entry) for entry in top.entries("layout") for place in _line(entry, groups)]
    advice = _("; or delete every [[layout]], and the table is laid out by itself")
    counts = Counter(place.pile for place, _entry in placed)
    for name in groups.names():
        if counts[name] != 1:
            reason = _("each pile needs just one place, and {pile} has {count}")
            raise top.fault("layout", reason.format(pile=name, count=counts[name]) + advice)
    for place, entry in placed:
        if place.left < -_SLACK or place.right > WIDEST + _SLACK or place.y < 0:
            reason = _("{pile} lies off the table, which is {width} places wide")
            raise entry.fault(None, reason.format(pile=place.pile, width=WIDEST) + advice)
    for (one, _first), (other, entry) in combinations(placed, 2):
        if one.y == other.y and min(one.right, other.right) - max(one.left, other.left) > _SLACK:
            reason = _("{pile} lies on {other}").format(pile=other.pile, other=one.pile)
            raise entry.fault(None, reason + advice)
    return tuple(place for place, _entry in placed)


def _line(entry: Section, groups: PileGroups) -> list[Place]:
    names = groups.named_by(entry, "piles")
    shapes = [shape for group in groups.all if (shape := read_shape(group))]
    whole = next((shape for shape in shapes if tuple(shape) == names), None)
    if whole and "step-x" not in entry and "step-y" not in entry:
        return shape_places(whole, entry["x"], entry["y"])
    room, spread = entry["room"], entry["spread"]
    if room < (2 if spread == "across" else 1):
        raise entry.fault("room", _("a pile needs one place or more, and two if it lies across"))
    right = room if entry["step-x"] is None else entry["step-x"]
    x, y, down = entry["x"], entry["y"], entry["step-y"]
    firsts = {name: next(iter(shape)) for shape in shapes for name in shape}
    return [
        Place(name, x + right * at, y + down * at, "squared", room, firsts[name])
        if name in firsts
        else Place(name, x + right * at, y + down * at, spread, room)
        for at, name in enumerate(names)
    ]
