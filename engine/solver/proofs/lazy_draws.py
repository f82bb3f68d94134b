"""Dominance: cards are drawn only on the way to playing one of them."""

from __future__ import annotations

from ..tables import KernelRoute, Tables, bits
from ..tables.constants import Win
from .conditions import (
    CLEARING,
    NARROWER_MOVES,
    OTHER_BUILDS,
    OTHER_MOVES,
    RUNS,
    SINGLE_CARDS,
    STOCK_AND_WASTE,
    has_usual_actions,
)


def may_draw_lazily(tables: Tables) -> bool:
    """Whether to draw, and turn the waste, only on the way to playing a card from it.

    Proof. Draws and turns touch the ordered stock alone, and no other move reads it, so they can be
    put off until just before the next play from the waste. A win leaves none over, as it needs the
    ordered stock empty, or else ends with a move from the tableau. A second turn before that play
    only shows again what the first one showed, and a card that can be reached without a turn leaves
    the same position with a redeal more, which is never worse. So each redeal goes with a card of
    the ordered stock, and when there are as many redeals as cards their number is left out of the
    Zobrist key, as is any place in the ordered stock that offers the same plays as its start.
    """
    proved = SINGLE_CARDS | RUNS | OTHER_MOVES | STOCK_AND_WASTE | CLEARING
    return (
        tables.words <= proved | OTHER_BUILDS | NARROWER_MOVES
        and tables.ordered_stock
        and has_usual_actions(tables)
        and (tables.win == Win.TABLEAU or tables.full == tables.cards)
        and all(
            route == KernelRoute()
            if source == tables.waste
            else not (route.emptied | route.occupied) & bits((tables.stock, tables.waste))
            for source, _, route in tables.each_route()
        )
    )
