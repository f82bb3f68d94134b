"""The dead end of games like Golf, where some ranks have too few cards to follow."""

from __future__ import annotations

from itertools import permutations

from ...tables import Tables, cards_of, members
from ...tables.constants import Win
from ..conditions import CLEARING, SHAPES, SINGLE_CARDS, STOCK_AND_WASTE


def may_count_neighbours(tables: Tables) -> bool:
    """Whether the tableau's cards must each follow a different card on one foundation.

    Proof. To win, each of them goes there, onto a card of a neighbouring rank that is now its top
    or is still to come. Nothing leaves it, so no two go on the same card. So no set of ranks has
    more cards in the tableau than there are such cards of the ranks next to them. The words
    admitted have no build that steps by more than one rank. Where the foundation must take every
    card, one may wait in a cell or another pile first. It cannot get into the stock or the waste,
    so no draw lays it on the foundation out of order.
    """
    takes_every_card = (
        tables.win == Win.FOUNDATIONS
        and tables.full == tables.cards
        and not any(tables.route[0])
        and {tables.stock, tables.waste}.isdisjoint(tables.targets)
    )
    return (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | CLEARING | SHAPES
        and tables.homes == 1
        and (takes_every_card or (tables.win == Win.TABLEAU and tables.targets == (0,)))
    )


def wraps(tables: Tables) -> bool:
    """Whether the highest rank and the lowest may follow each other on the first foundation."""
    takes, ends = tables.takes[tables.piles[0].takes], (tables.ranks[0], tables.ranks[-1])
    return any(
        takes[card] & cards_of(other)
        for one, other in permutations(ends)
        for card in members(cards_of(one))
    )
