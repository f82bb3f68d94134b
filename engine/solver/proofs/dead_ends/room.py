"""The dead end of games like Forty Thieves, where the tableau has too few piles."""

from __future__ import annotations

from ....cards import RANKS
from ...tables import CODES, Tables, cards_of
from ...tables.coverage import words
from ..conditions import SINGLE_CARDS, STOCK_AND_WASTE, builds_up_in_suit, has_usual_actions


def may_test_room(tables: Tables) -> bool:
    """Whether a position is lost if the tableau cannot hold what must leave the waste.

    Ranks are counted from the base, and go round. A card in the tableau is *tight* if it lies on
    the next higher of its suit, and *loose* if on the next rank of another, as a move that uncovers
    a card may put it. The test waits until no redeal is left and no card lies on another in any
    third way; that then stays so. In the easier game, the cards that have left the stock and the
    waste lie as we please.

    Proof. To win, each card now in the waste must leave it, from the top down. Just after one has
    left, those above it have left too, and so have all the cards drawn since, which are the stock's
    first so many. Each of these, and each card now in the tableau, is then home or in the tableau.
    The test tries every number of draws, no fewer for a deeper card, and every height that the
    foundations could have reached with those cards. That says what the tableau holds.

    Its piles are its cards less those that lie on others. Of a suit and rank, no more are tight
    than that suit has of the next rank. Each of the rest needs a pile unless it can be loose, and
    no more cards of a rank lie on others than there are of the next. A card that is not loose now
    first becomes so by leaving the next higher of its suit, which is then in the tableau and fits a
    foundation. Unless the card is of the highest rank, that foundation ends in its twin, and so is
    the higher of the two: now it is not past the twin, and at the moment in question it holds it.
    """
    below = {card: card - card % 16 + (card % 16 - 1) % len(RANKS) for card in CODES.values()}
    builds = {tables.takes[tables.piles[pile].takes] for pile in tables.tableau}
    loosely = tables.loosely if tables.uncovering_sources else (0,) * 64
    proved = words(route="uncovering", restriction="test=target-holds")
    return (
        tables.words <= SINGLE_CARDS | STOCK_AND_WASTE | proved
        and tables.ordered_stock
        and has_usual_actions(tables)
        and builds_up_in_suit(tables)
        and tables.ranks == RANKS
        and tables.copies == dict.fromkeys(CODES.values(), 2)
        and tables.full == tables.cards
        and len(tables.piles) == tables.homes + len(tables.tableau) + 2
        and all(takes[card] in (0, 1 << below[card]) for takes in builds for card in below)
        and not any(loosely[card] & ~cards_of(RANKS[below[card] % 16]) for card in below)
        and all(
            (source in tables.tableau or (source == tables.waste and not route.uncovering))
            and (target in tables.tableau or (target < tables.homes and not route.uncovering))
            for source, target, route in tables.each_route()
        )
    )
