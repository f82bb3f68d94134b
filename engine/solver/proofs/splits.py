"""Dominance: a run is split only to let the card beneath it go home."""

from __future__ import annotations

from itertools import permutations, product

from ..tables import CODES, KernelRoute, Tables, bits, members
from ..tables.constants import NO_CARD, Runs
from ..tables.coverage import words
from .conditions import (
    SINGLE_CARDS,
    STOCK_AND_WASTE,
    builds_up_in_suit,
    has_usual_actions,
    reach_every_pile_alike,
    suit_homes,
    without_refill,
)


def may_skip_splits(tables: Tables) -> bool:
    """Whether a run is split only to let a card go home, though spaces or several kin take it.

    A *split* takes a run from a face-up card X that it is built on, to another pile. Call it *idle*
    unless X goes home at the next move. Keys are left alone, and every split counts in the weight.
    A card may leave the tableau only for a foundation, and those of a suit must be alike both ways.

    Proof. Take a winning line's last idle split, of the run A from X to Y: a kin of X, or a space.
    Leave it out, and follow the line. Our position differs only in that X bears what Y bears in the
    line, and the other way round; either may be bare. Ranks fall along a run, so neither X nor Y
    can be put on those runs, and any length moves. So each move that leaves the two alone is ours
    too, and what the line puts on the one, we put on the other. When the line takes a run from X or
    Y to a third place, which then stands for it, we take the run that we have there, if any: it
    fits the same cards, and the same card goes home next. When the head of such a run goes
    home, we send that card; if that leaves us a run in a space where the line has it on a card,
    we move it there, and the positions are the same. When the line sends home a bare X or Y that
    for us bears a run, we first move that to the other, which is no idle split, and again the
    positions are the same. So one idle split is gone, and at most one move has taken its place.

    A reserve that fills spaces leaves none while it lasts, so Y is a space only once it is empty.
    A position can be written with both, and there the kernel tries every split.

    Where shifts are left out too, the key does not tell which of two kin a run lies on. There a
    split to a space is kept, as a move of its own, whenever either could go home. That keeps every
    split that is not idle, so a game with no other splits to spaces is won whenever ours is. The
    other proofs, with shifts weightless, are then of that game: positions of one key have the same
    such splits, and sending safe cards home early leaves those of all other cards as they were.
    """
    if not (unfilled := without_refill(tables)):
        return False
    tables, first = unfilled, tables.piles[tables.tableau.start]
    takes = tables.takes[first.takes]
    bearing = {takes[card] for card in CODES.values()}
    built = bits(card for uppers in bearing for card in members(uppers))
    whole, plain = KernelRoute(runs=Runs.WHOLE), KernelRoute()
    routes = {(source, target): route for source, target, route in tables.each_route()}
    others = [pile for pile in range(len(tables.piles)) if pile not in tables.tableau]
    return (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | words(route="load=runs")
        and has_usual_actions(tables)
        and builds_up_in_suit(tables)
        and all(
            pile.takes == pile.run_takes == first.takes and pile.capacity >= tables.cards
            for pile in map(tables.piles.__getitem__, tables.tableau)
        )
        and takes[NO_CARD] & built in (0, built)
        and all(one == other or not one & other for one in bearing for other in bearing)
        and all(u % 16 < card % 16 for card in CODES.values() for u in members(takes[card]))
        and len(tables.tableau) > 1
        and all(routes.get(ends) == whole for ends in permutations(tables.tableau, 2))
        and all(routes.get(ends) == plain for ends in product(tables.tableau, range(tables.homes)))
        and not any(ends in routes for ends in product(tables.tableau, others[tables.homes :]))
        and all(len({row[h] for h in hs}) <= 1 for hs in suit_homes(tables) for row in tables.route)
        and reach_every_pile_alike(tables)
        and all(len({tables.route[home] for home in hs}) <= 1 for hs in suit_homes(tables))
        and not any(route.guarded for route in tables.routes[1:])
    )
