"""The few facts about a game's rules by which its profile is chosen."""

from __future__ import annotations

from typing import NamedTuple

from ..referee.variant import Variant
from ..rules.piles import STOCK, WASTE


class Traits(NamedTuple):
    draw: str  # This is the draw's effect, `waste` if it deals to the waste, or `none`.
    by_ones: bool  # A draw turns one card.
    redeal: str  # This is the redeal's effect, or `none`.
    unlimited: bool  # There is no end to the redeals.
    one_pass: bool  # There is no redeal.
    build: str  # This is how suits go in the tableau, or `none` if nothing is built there.
    runs: bool  # Several cards may move as one.
    face_down: bool  # Some tableau cards are dealt face down.
    cell_count: int
    reserve: bool
    refill: bool  # The stock fills a space at once.
    open_stock: bool  # Cards are played straight from the stock.
    two_ways: bool  # The first foundation builds both up and down.
    start: str  # This is how the first foundation starts, or `none`.
    packs: int
    few_suits: bool  # The pack has one suit or two.
    collects: str  # The foundations collect `cards`, `pairs` or `suits`.
    goal: str
    groups: bool  # Cards that are out of order may move as one.
    shape: bool  # Cards of the tableau cover other piles.
    wide: bool  # The tableau has more than eight piles.
    own_order: bool  # Some foundation builds in a sequence of ranks of its own.
    outranking: bool  # Some card moves only if another pile shows a higher one of its suit.


def traits_of(variant: Variant) -> Traits:
    kinds, routes = variant.kinds, variant.rules.routes
    draw, redeal = map(variant.actions.get, ("draw", "redeal"))
    first = variant.tableau[0] if variant.tableau else ""
    is_built_on = any(first in route.targets for route in routes)
    build = kinds[first].build if is_built_on else None
    homes = [kinds[name].build for name in variant.foundations]
    home = homes[0] if homes else None
    return Traits(
        draw="none" if not draw else "waste" if draw.pile == WASTE else draw.effect,
        by_ones=draw is not None and draw.cards == 1,
        redeal=redeal.effect if redeal else "none",
        unlimited=bool(redeal) and variant.redeals is None,
        one_pass=not redeal or variant.redeals == 0,
        build=build.match if build and build.steps else "none",
        runs=any(route.load != "one" for route in routes),
        face_down=any(kinds[name].face_down for name in variant.tableau),
        cell_count=len(variant.cells),
        reserve="reserve" in variant.roles.values(),
        refill=any(STOCK in route.refill for route in routes),
        open_stock=any(STOCK in route.sources for route in routes),
        two_ways=bool(home and home.steps[1:]),
        start=kinds[variant.foundations[0]].start if variant.foundations else "none",
        packs=-(-len(variant.rules.pack) // 52),
        few_suits=len({card[-1] for card in variant.rules.pack}) <= 2,
        collects=variant.leaving.collects,
        goal=variant.rules.goal.kind,
        groups=any(route.load == "groups" for route in routes),
        shape=any(kinds[name].covered_by for name in variant.tableau),
        wide=len(variant.tableau) > 8,
        own_order=any(each.is_own_order for each in homes if each),
        outranking=any(each.condition.test == "outranked" for each in variant.rules.restrictions),
    )
