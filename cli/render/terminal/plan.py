"""Each pile's room on a screen. It depends on the game and the screen alone, so no pile moves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....engine.dealing.start import from_seed
from ....engine.drawing.overlap import Extent, places_of, tops_without_overlap
from ....engine.drawing.scene import Scene
from ....engine.drawing.terminal.glyphs import CARD_COLUMNS, UNICODE, Size, card_columns
from ....engine.drawing.terminal.piles import SIDEWAYS, PileArea, pile_rows
from ....engine.drawing.terminal.table import ROW_LINES, SLIM_ROW_LINES, Grid
from ....engine.drawing.visible import visible_piles
from ....engine.moves import DRAW
from ....engine.referee.position import Position
from ....engine.referee.variant import Variant
from ....engine.rules.layout import Place
from ....engine.rules.piles import STOCK

TALL_TABLE = 28  # lines: with so many, hardly a pile is short of room
_LEAST_COLUMN = 7  # lines, with its name, for a column that grows: with fewer, cards are slimmed
_MOST_GROWTH = {"down": 5, "left": 1, "right": 1}  # spare lines that are kept under a pile


class Room(NamedTuple):
    top: int
    lines: int
    area: PileArea


class FloorPlan(NamedTuple):
    grid: Grid
    rooms: dict[str, Room]


@lru_cache(maxsize=16)
def plan_of(variant: Variant, columns: int, lines: int) -> FloorPlan:
    places = places_of(variant)
    for grid, heights in _styles(variant, columns):
        if _bottom(_laid(grid, places, heights)) <= lines:
            break
    heights = _grown(variant, grid, heights, lines)
    extents = _laid(grid, places, heights)
    has_columns = any(place.spread == "down" and _grows(variant, place) for place in places)
    if _bottom(extents) < lines and (lines >= TALL_TABLE or not has_columns):
        extents = [extent._replace(top=extent.top + 1) for extent in extents]  # a gap above
    rooms = {
        place.pile: _room(grid, place, extent, extents, columns, lines)
        for place, extent in zip(places, extents, strict=True)
    }
    return FloorPlan(grid, rooms)


def _styles(variant: Variant, columns: int) -> Iterator[tuple[Grid, dict[str, int]]]:
    """Ever tighter grids, each with the lines that its piles ask for."""
    grid = Grid.usual(variant, columns)
    places = places_of(variant)
    size: Size = "slim" if grid.pitch > CARD_COLUMNS else "bare"
    if size == "slim":
        yield grid, _heights(variant, grid)
        spread = {place.pile for place in places if place.shape or _is_spread(place)}
        sizes = {pile: old if pile in spread else size for pile, old in grid.sizes.items()}
        for row_lines in range(grid.row_lines, SLIM_ROW_LINES - 1, -1):
            grid = grid._replace(row_lines=row_lines, sizes=sizes)
            yield grid, _heights(variant, grid)
    grid = grid._replace(row_lines=SLIM_ROW_LINES, sizes=dict.fromkeys(grid.sizes, size))
    heights = _heights(variant, grid)
    for most in range(max(heights.values()), SLIM_ROW_LINES - 1, -1):
        yield grid, {pile: min(height, most) for pile, height in heights.items()}


def _is_spread(place: Place) -> bool:
    return place.spread in _MOST_GROWTH and not place.shape


def _heights(variant: Variant, grid: Grid) -> dict[str, int]:
    """Enough for the deal, and for a column to take its share of the stock or grow a little."""
    deal = _deal(variant)
    share = len(deal.piles.get(STOCK, ())) // max(len(variant.tableau), 1)
    heights = {}
    for pile in visible_piles(Scene(deal)):
        place = pile.place
        height = ROW_LINES if grid.sizes[place.pile] == "whole" else SLIM_ROW_LINES
        if place.spread == "down":
            area = grid.area(place)
            height = len(pile_rows(pile, UNICODE, area, folded=True))
            if _grows(variant, place):
                height = max(height, _LEAST_COLUMN)
            if _grows(variant, place) and _is_dealt_to(variant, place):
                slim = pile_rows(pile, UNICODE, area._replace(size="slim"), folded=True)
                height = max(height, len(slim) + share)
        heights[place.pile] = height
    return heights


@lru_cache(maxsize=1)
def _deal(variant: Variant) -> Position:
    return from_seed(variant, "1")


def _is_dealt_to(variant: Variant, place: Place) -> bool:
    draw = variant.actions.get(DRAW.action)
    is_sorting = draw is not None and draw.effect == "sort"
    return place.pile in (variant.tableau if is_sorting else variant.drawn_row)


def _grows(variant: Variant, place: Place) -> bool:
    if not _is_spread(place) or variant.kinds[place.pile].capacity == 1:
        return False
    return _is_dealt_to(variant, place) or any(place.pile in ways for ways in variant.ways.values())


def _grown(variant: Variant, grid: Grid, heights: dict[str, int], lines: int) -> dict[str, int]:
    """With the spare lines shared out among the rows of piles that grow."""
    places = places_of(variant)
    for growth in range(max(_MOST_GROWTH.values())):
        rows: dict[tuple[bool, float], list[str]] = {}
        for place in places:
            if _grows(variant, place) and growth < _MOST_GROWTH[place.spread]:
                # Fans get a line all together or not at all, so that their rows are even.
                is_fan = place.spread in SIDEWAYS
                rows.setdefault((is_fan, 0 if is_fan else place.y), []).append(place.pile)
        for _key, row in sorted(rows.items()):
            taller = heights | {pile: heights[pile] + 1 for pile in row}
            if _bottom(_laid(grid, places, taller)) <= lines:
                heights = taller
    return heights


def _laid(grid: Grid, places: tuple[Place, ...], heights: dict[str, int]) -> list[Extent]:
    extents = [grid.extent(place, _columns(grid, place), heights[place.pile]) for place in places]
    tops = tops_without_overlap(extents)
    first = min(tops)
    return [each._replace(top=top - first) for each, top in zip(extents, tops, strict=True)]


def _columns(grid: Grid, place: Place) -> int:
    card = card_columns(grid.sizes[place.pile])
    if place.spread == "across":
        return card + grid.pitch
    return card if place.spread in ("squared", "down") else max(grid.area(place).columns, card)


def _bottom(extents: list[Extent]) -> int:
    return max(extent.top + extent.height for extent in extents)


def _room(
    grid: Grid, place: Place, own: Extent, extents: list[Extent], columns: int, lines: int
) -> Room:
    """Down to the next pile beneath it. A column may also spread to the next one on its right."""
    others = [extent for extent in extents if extent is not own]
    beneath = (
        other.top
        for other in others
        if other.top > own.top and other.left < own.right and own.left < other.right
    )
    bottom = max(min(beneath, default=lines), own.top + own.height)
    area = grid.area(place)._replace(columns=own.right - own.left)
    if place.spread not in (*SIDEWAYS, "apart"):
        # Another pile may reach down past its own extent, so any that begins higher is in the way.
        last = bottom if place.spread == "down" else own.top + 1
        first = 0 if place.spread == "down" else own.top
        beside = (
            other.left - 1
            for other in others
            if other.left >= own.right and other.top < last and first < other.top + other.height
        )
        widest = own.left + max(grid.area(place).columns, grid.pitch + 1)
        right = min([*beside, columns, widest])
        area = area._replace(columns=max(right - own.left, area.columns))
    return Room(own.top, bottom - own.top, area)
