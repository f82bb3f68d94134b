"""Dominance: in some games one card move is as good as any other."""

from __future__ import annotations

from ..tables import ALL_CARDS, CODES, NO_PILE, KernelRoute, Tables
from ..tables.constants import NO_CARD, Effect, Win
from ..tables.coverage import words
from .conditions import COUPLES, SINGLE_CARDS, builds_up_in_suit


def any_move_will_do(tables: Tables) -> bool:
    """Whether the first legal card move is the only move that need be tried."""
    return _only_discards(tables) or _only_picks(tables)


def _only_discards(tables: Tables) -> bool:
    """Whether each card move is a discard that depends on the card alone.

    No action may be legal while a discard is.

    Proof. One discard never stops another, so all orders reach the same tableau before any action
    is legal, and nothing reads the order of the discards.
    """
    _, redeal, pair = tables.actions
    proved = words(
        restriction="test=not-ranks",
        redeal="effect=deal step how=rounds how=packets only_when_stuck"
        " test=only-ranks test=not-only-ranks",
    )
    return (
        tables.words <= SINGLE_CARDS | COUPLES | proved
        and tables.win == Win.COUPLES
        and tables.waste != NO_PILE
        and (redeal.effect == Effect.NONE or redeal.when_stuck)
        and tables.piles[tables.waste].capacity >= tables.cards
        and {tables.takes[tables.piles[tables.waste].takes][c] for c in (NO_CARD, *CODES.values())}
        == {ALL_CARDS}
        and all(
            source in tables.tableau
            and target == tables.waste
            and route == KernelRoute(cards=route.cards)
            and pair.only
            and not route.cards & pair.only
            for source, target, route in tables.each_route()
        )
    )


def _only_picks(tables: Tables) -> bool:
    """Whether cards lie one to a pile and go only to foundations in suit, with no action left.

    Proof. After any n moves the cards in reach are those there now and the stock's first n, less
    those played. If a card can go home now, a winning line plays it or its twin to that height of
    that suit at some time. Play it first instead: every move that came earlier still finds its
    card in reach and a foundation at the right height, and from then on the same cards are home.
    """
    pick = KernelRoute(refill=tables.stock)
    return (
        tables.words <= SINGLE_CARDS | words(route="refill")
        and builds_up_in_suit(tables)
        and all(tables.piles[pile].capacity == 1 for pile in tables.tableau)
        and tables.each_route()
        == [(t, f, pick) for t in tables.tableau for f in range(tables.homes)]
    )
