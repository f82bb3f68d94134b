"""The dead end of games like Pyramid, where the tableau can never be paired off."""

from __future__ import annotations

from ...tables import Tables
from ...tables.constants import Collect, Win
from ..conditions import CLEARING, PAIRS, SHAPES, SINGLE_CARDS, STOCK_AND_WASTE


def may_test_pairing(tables: Tables) -> bool:
    """Whether a position is lost if its tableau cannot be cleared under easier rules.

    There, every card outside the tableau and the foundation is free, and cards go by rank alone.

    Proof. A winning line's moves that take cards from the tableau are legal there too, and clear
    it. The test tries every such line, but for one thing: a card goes first if it leaves alone, or
    if the cards to hand are enough for all of its rank and all of its partners' rank. No card then
    needs one of the tableau, and a card that has left is in nobody's way.
    """
    return (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | CLEARING | SHAPES | PAIRS
        and tables.collect == Collect.PAIRS
        and (tables.win == Win.TABLEAU or tables.full == tables.cards)
        and all(tables.piles[pile].capacity == 1 for pile in tables.tableau)
        and tables.cards < 16 * len(tables.ranks)  # the kernel counts a rank in four bits
    )
