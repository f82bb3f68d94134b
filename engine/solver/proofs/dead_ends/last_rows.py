"""The dead end of games like Aces Up, where the last rows leave cards that nothing can outrank."""

from __future__ import annotations

from ...tables import Tables, bits
from ...tables.constants import MOST_COLUMNS, Effect
from ...tables.coverage import words
from ..conditions import OTHER_BUILDS, OUTRANKED, SINGLE_CARDS


def may_test_last_rows(tables: Tables) -> bool:
    """Whether a card can leave its pile only for a space, or for home while it is outranked.

    The test goes through the rows that are left. For each pile it keeps the *held* cards, which no
    line can have moved by then, and above each the cards that a line may have sent home or kept.

    Proof. While every pile has a held card there is no space, so the tableau's cards only go home.
    A pile's top is then its last held card or one of those above it. That held card can leave only
    if such a card of another pile outranks it, and then it is held no longer. Once some pile has no
    held card, anything may happen, so no card that has been dealt is held. The cards that are held
    after the last row never go home, and the game is lost if the foundations need more than the
    rest.
    """
    proved = words(restriction="test=not-ranks", draw="effect=row piles test=occupied")
    tableau = bits(tables.tableau)
    builds = [tables.takes[tables.piles[pile].takes] for pile in tables.tableau]
    return (
        tables.words <= SINGLE_CARDS | OTHER_BUILDS | OUTRANKED | proved
        and tables.actions[0].effect == Effect.TO_EACH_PILE
        and len(tables.piles) == tables.homes + len(tables.tableau) + 1
        and len(tables.tableau) <= MOST_COLUMNS
        and {*tables.row} <= {*tables.tableau}
        and not any(build[card] for build in builds for card in tables.copies)
        and all(
            source in tables.tableau
            and (target in tables.tableau or 0 < route.outranked == route.outranked & tableau)
            for source, target, route in tables.each_route()
        )
    )
