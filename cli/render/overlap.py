"""Keeps piles apart: one that has grown pushes down those beneath it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Extent(NamedTuple):
    """The rectangle that a pile covers, in a picture's own units."""

    left: int
    right: int
    top: int  # where it would lie if nothing were in the way
    height: int
    row: Hashable  # the extents of one row stay level


def tops_without_overlap(extents: Sequence[Extent]) -> list[int]:
    rows: dict[Hashable, list[Extent]] = {}
    for extent in sorted(extents, key=lambda extent: extent.top):
        rows.setdefault(extent.row, []).append(extent)
    tops: dict[Hashable, int] = {}
    laid: list[Extent] = []
    for name, row in rows.items():
        bottoms = (
            tops[above.row] + above.height
            for extent in row
            for above in laid
            if above.left < extent.right and extent.left < above.right
        )
        tops[name] = max([row[0].top, *bottoms])
        laid += row
    return [tops[extent.row] for extent in extents]
