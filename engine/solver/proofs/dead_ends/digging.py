"""The dead end of games like Klondike, where face-down cards can never be uncovered."""

from __future__ import annotations

from ....cards import RANKS
from ....rules.piles import DOWN, Build, followers
from ...tables import CODES, Tables, bits, cards_of
from ...tables.constants import NO_CARD, Start
from ..conditions import builds_up_in_suit
from ..shifts import may_skip_shifts


def may_test_digging(tables: Tables) -> bool:
    """Whether a position is lost if its piles cannot be dug out even under easier rules.

    Call a card *planted* if it is face down or the lowest face up in its pile, unless it is a king
    with nothing under it; the top planted card is its pile's *head*. All others are *loose*. To
    win, the planted cards must leave, one at a time, each while it is a head. In a stripped pack,
    the highest rank stands for the king.

    Proof. Look at the table just after a head has left, before what it uncovered bears anything. A
    loose card that was not in the stock or the waste, and has a lower card of its suit still
    planted, cannot be home, so it lies in the tableau. There it hangs by a run of loose cards from
    another head, or from a king in a pile with nothing planted. Going down the ranks in each of the
    two sequences of colours, the cards of a rank that can lie so are at most the bearers of the
    rank above, and the bearers of a rank are at most those cards and its heads. The test searches
    every order of leaving for one in which the bearers always suffice. A winning line would give
    such an order.
    """
    takes = tables.takes[tables.piles[tables.tableau.start].takes]
    runs = followers(Build(DOWN, "alternate", ranks=tables.ranks))
    return (
        may_skip_shifts(tables)
        and builds_up_in_suit(tables)
        and tables.piles[0].start == Start.FIXED
        and tables.full == tables.cards
        and RANKS.startswith(tables.ranks)
        and tables.targets == (*range(tables.homes), *tables.tableau)
        and len(tables.piles) == len(tables.targets) + 2
        and takes[NO_CARD] == cards_of(tables.ranks[-1])
        and all(takes[code] == bits(map(CODES.__getitem__, runs[c])) for c, code in CODES.items())
    )
