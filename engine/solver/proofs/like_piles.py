"""Symmetry: the order of interchangeable piles does not matter."""

from __future__ import annotations

from ..tables import NO_PILE, Tables, bits, members
from ..tables.constants import Collect, Effect
from .conditions import (
    ANY_PLAY,
    CLEARING,
    COUPLES,
    FULL_SUITS,
    OUTRANKED,
    PAIRS,
    RARER_PLAY,
    SHAPES,
    SHUFFLES,
)


def like_piles(tables: Tables) -> tuple[int, ...]:
    """Return for each pile the first one that it could exchange cards with, to no effect.

    Proof. If exchanging two piles' numbers leaves every table as it is, it maps legal moves to
    legal moves and wins to wins. Two kinds of rule escape the tables' rows and columns: those that
    name a pile, and actions that go through the tableau in order, so neither may touch the two.
    A rule that looks for a higher card in a set of piles must have both of them or neither.
    A card drawn to the first empty pile is no such action if all the tableau piles are alike.
    Full suits leave pile by pile, but the order tells only when the foundations run out, and with
    one for each suit they do not.

    So the Zobrist key ignores the order of like piles, and only the first empty one is played to.
    """
    every = range(len(tables.piles))
    proved = ANY_PLAY | CLEARING | COUPLES | SHAPES | PAIRS | FULL_SUITS
    if not tables.words <= proved | RARER_PLAY | OUTRANKED | SHUFFLES:
        return tuple(every)
    if tables.collect == Collect.SUITS and tables.full < tables.cards:
        return tuple(every)
    apart = {tables.stock, tables.waste, *(pile.mate for pile in tables.piles)}
    apart.update(cover for pile in tables.piles for cover in members(pile.covers))
    for action in tables.actions:
        apart.update((action.pile, *members(action.emptied | action.occupied)))
    for route in tables.routes:
        apart.update((route.refill, *members(route.emptied | route.occupied | route.started)))
        apart.update(route.more_refills)
    if tables.actions[0].effect == Effect.TO_EACH_PILE:
        apart.update(tables.row)

    def alike(one: int, other: int) -> bool:
        route = tables.route
        return (
            tables.roles[one] == tables.roles[other]
            and apart.isdisjoint((one, other))
            and tables.piles[one]._replace(sources=0) == tables.piles[other]._replace(sources=0)
            and all(r.outranked >> one & 1 == r.outranked >> other & 1 for r in tables.routes)
            and route[one][other] == route[other][one]
            and all(
                route[one][third] == route[other][third]
                and route[third][one] == route[third][other]
                for third in every
                if third not in (one, other)
            )
        )

    orderless = (Effect.NONE, Effect.TO_PILE, Effect.SORT, Effect.TURN_WASTE, Effect.BOTTOM_TO_TOP)
    if any(action.effect not in orderless for action in tables.actions) or (
        tables.actions[0].starters
        and not all(alike(tables.tableau[0], t) for t in tables.tableau[1:])
    ):
        apart.update(tables.tableau)
    return tuple(
        next((earlier for earlier in range(pile) if alike(earlier, pile)), pile) for pile in every
    )


def idle_sources(tables: Tables) -> int:
    """Return the piles that need not be moved whole to an empty pile like them.

    Proof. Such a move only exchanges two like piles, unless it brings a refill. But it is legal,
    so where an action waits until no card can move, it must be listed to hold that action back.
    """
    if any(action.when_stuck for action in tables.actions):
        return 0
    refilled = {source for source, _, route in tables.each_route() if route.refill != NO_PILE}
    return bits(set(range(len(tables.piles))) - refilled)
