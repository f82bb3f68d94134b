"""A tableau of single cards that overlap, as its `shape` draws it."""

from __future__ import annotations

import re

from ....translation import _
from ...layout import Shape
from .groups import PileGroup

_WIDEST = 25  # columns: the table's 13 places


def read_shape(group: PileGroup) -> Shape:
    """Empty for piles that have none."""
    section = group.section
    if group.role != "tableau" or (rows := section["shape"]) is None:
        return {}
    if not all(isinstance(row, str) and re.fullmatch("[xX. ]*[xX][. ]*", row) for row in rows):
        reason = _('each row is text in quotes, with an x for a card and dots between, as ".x.x"')
        raise section.fault("shape", reason)
    spots = [(found.start(), y) for y, row in enumerate(rows) for found in re.finditer("[xX]", row)]
    if len(spots) != len(group.names):
        reason = _("it draws {count} cards, and piles is {piles}")
        raise section.fault("shape", reason.format(count=len(spots), piles=len(group.names)))
    if any("xx" in row.lower() for row in rows):
        raise section.fault("shape", _("a card is two places wide, so put a dot after each x"))
    left = min(x for x, _y in spots)
    if max(x for x, _y in spots) - left >= _WIDEST:
        raise section.fault("shape", _("a row may be {most} places long").format(most=_WIDEST))
    return {name: (x - left, y) for name, (x, y) in zip(group.names, spots, strict=True)}


def covers_of(name: str, shape: Shape) -> tuple[str, ...]:
    x, y = shape[name]
    return tuple(other for other, (at, row) in shape.items() if row == y + 1 and abs(at - x) <= 1)
