"""Keeps piles apart: one that has grown pushes down those beneath it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Plot(NamedTuple):
    """The ground that a pile covers, in a picture's own units."""

    left: int
    right: int
    top: int  # where it would lie if nothing were in the way
    height: int
    row: Hashable  # the plots of one row stay level


def settled_tops(plots: Sequence[Plot]) -> list[int]:
    rows: dict[Hashable, list[Plot]] = {}
    for plot in sorted(plots, key=lambda plot: plot.top):
        rows.setdefault(plot.row, []).append(plot)
    tops: dict[Hashable, int] = {}
    laid: list[Plot] = []
    for name, row in rows.items():
        bottoms = (
            tops[above.row] + above.height
            for plot in row
            for above in laid
            if above.left < plot.right and plot.left < above.right
        )
        tops[name] = max([row[0].top, *bottoms])
        laid += row
    return [tops[plot.row] for plot in plots]
