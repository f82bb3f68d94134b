"""The dead end of games like Yukon and Scorpion, where some cards wait for each other for ever."""

from __future__ import annotations

from ...tables import Tables, bits
from ...tables.constants import NO_CARD, Collect, Win
from ...tables.coverage import words
from ..conditions import FULL_SUITS, GROUPS, RUNS, SINGLE_CARDS, builds_up_in_suit


def may_test_deadlock(tables: Tables) -> bool:
    """Whether a position is lost if some card could not go home even if no move used anything up.

    There is one of each card, and no pile but the foundations, the tableau and a stock that is
    dealt in rows. A card *leaves* when it is first parted from what it lies on now, and is *bare*
    when it tops a pile of the tableau. The test finds the least sets that meet these rules.

    - A card can be bare if it tops a pile now, or is in the stock, or the card on it can leave. So
      can a card of a foundation, if cards come back from there and it has a place to go.
    - There can be a space if there is one now, or the bottom card of a pile can leave.
    - A card can *lead* a move if it can be bare, or if it is face up and in order with the card on
      it, which can lead one.
    - A card that can lead can leave for a space that takes it, or for a card that takes it and can
      be bare. If that one lies above it now, a card must first be able to leave from between them.
    - A card that can be bare can go home, and so leave, if the card before it is home or can go.
    - With full suits, a card is *joined* if it lies on the next of its suit, or can leave for that
      card, or is in the stock. A suit can go home, so that its highest card leaves, if all the
      others are joined and the lowest can be bare.

    Proof. By induction along any line, whatever happens in it is in these sets. Until a card has
    left, the one beneath it is covered and stays next to it, wherever the two are carried; and a
    face-down card turns up only when it is bare. So each rule lists every way for its event to come
    about for the first time, from events that came earlier. A row only covers cards, and fills
    spaces. A win sends every card home.

    The test is off where a space takes any card, as it would then find almost nothing.
    """
    first = tables.piles[tables.tableau.start]
    proved = SINGLE_CARDS | RUNS | GROUPS | FULL_SUITS | words(draw="effect=row test=occupied")
    return (
        tables.words <= proved - words(pile="role=cell role=reserve role=waste face_up_rows")
        and set(tables.copies.values()) == {1}
        and tables.win == Win.FOUNDATIONS
        and tables.full == tables.cards
        and (tables.collect == Collect.SUITS or builds_up_in_suit(tables))
        and all(tables.piles[pile].takes == first.takes for pile in tables.tableau)
        and all(tables.piles[pile].run_takes == first.run_takes for pile in tables.tableau)
        and all(tables.stock not in ends for *ends, _ in tables.each_route())
        and bits(tables.copies) & ~tables.takes[first.takes][NO_CARD] != 0
    )
