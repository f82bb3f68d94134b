"""Symmetry: it does not matter which of two like cards a run lies on."""

from __future__ import annotations

from itertools import combinations

from ..tables import CODES, KernelRoute, Tables, members
from ..tables.constants import Runs
from ..tables.coverage import words
from .conditions import (
    SINGLE_CARDS,
    STOCK_AND_WASTE,
    has_usual_actions,
    reach_every_pile_alike,
    without_refill,
)


def may_skip_shifts(tables: Tables) -> bool:
    """Whether a run leaves a card that it is built on, for another, only to let the first go home.

    Such a move, a *shift*, can only be to the one other card that takes the same cards: its kin.

    Proof. Runs of any length move, so two positions that differ only in which of two kin bears
    which run have the same moves: a card put on one is put on whichever is bare, and a run takes
    along whatever it bears. The results differ only in that way again, and have the same spaces and
    refills. The one exception is a card that goes home when its kin is the bare one, and then a
    shift first makes it bare. So the Zobrist key does not tell kin apart as bearers, and a shift is
    tried only with that move home.

    A run under a card that is out of order cannot shift, but then it has never moved, so it has the
    same bearer wherever it is met. Among twins the key could not tell which run that is. And a
    shift names no foundation, so no card may have a choice of two. Either kin must be in reach of
    every source; and no card may turn up already built on another, as with face-down rows.
    """
    if not (unfilled := without_refill(tables)):
        return False
    tables, first = unfilled, tables.piles[tables.tableau.start]
    takes = tables.takes[first.takes]
    bearing = [takes[card] for card in CODES.values() if takes[card]]
    whole, plain = KernelRoute(runs=Runs.WHOLE), KernelRoute()
    outward = [(s, t, route) for s, t, route in tables.each_route() if s in tables.tableau]
    return (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | words(route="load=runs")
        and not any(pile.face_up for pile in tables.piles)
        and reach_every_pile_alike(tables)
        and tables.ordered_stock
        and has_usual_actions(tables)
        and set(tables.copies.values()) == {1}
        and not any(a.suits & b.suits for a, b in combinations(tables.piles[: tables.homes], 2))
        and all(
            pile.takes == pile.run_takes == first.takes and pile.capacity >= tables.cards
            for pile in map(tables.piles.__getitem__, tables.tableau)
        )
        and all(bearing.count(uppers) == 2 for uppers in bearing)
        and all(one == other or not one & other for one in bearing for other in bearing)
        and all(u % 16 < card % 16 for card in CODES.values() for u in members(takes[card]))
        and outward
        == [
            (source, target, whole if target >= tables.homes else plain)
            for source in tables.tableau
            for target in (*range(tables.homes), *tables.tableau)
            if source != target
        ]
        and not any(route.guarded for route in tables.routes[1:])
    )
