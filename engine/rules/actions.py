"""The steps of a deal, and what `draw`, `redeal` and `pair` do."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from .piles import NO_LIMIT
from .routes import Condition


class DealStep(NamedTuple):
    """Lays cards from the front of the pack."""

    # rounds: one to each pile in turn. packets: `cards` to each pile at once. staircase: one to
    # every pile, then to all but the first, and so on. take-out: each pile's card of `taken`.
    # base-card: one, to the first pile that takes its suit.
    how: Literal["rounds", "packets", "staircase", "take-out", "base-card"]
    piles: tuple[str, ...]
    cards: int = NO_LIMIT
    taken: tuple[str, ...] = ()

    def sizes(self, left: int) -> Counter[str]:
        """Count what each pile gets when `left` cards remain.

        A base card counts for the first pile.
        """
        count = len(self.piles)
        if self.how == "rounds":
            dealt = min(self.cards, left)
            sizes = [len(range(place, dealt, count)) for place in range(count)]
        elif self.how == "packets":
            sizes = [min(max(left - place * self.cards, 0), self.cards) for place in range(count)]
        elif self.how == "staircase":
            sizes = list(range(1, count + 1))
        else:
            sizes = [1] * (count if self.how == "take-out" else 1)
        return Counter(dict(zip(self.piles, sizes, strict=False)))


Effect = Literal[
    "to-pile",  # `cards` cards, one by one, from the stock onto `pile`
    "sort",  # one card: of `aside` ranks to `pile`, of `starters` to a space, else to the waste
    "row",  # a card to each tableau pile, while the stock lasts
    "turn-waste",
    "deal",  # any stock in drawing order, then the tableau pile by pile, dealt by `step`
    "bottom-to-top",  # of each tableau pile
    "restock",  # the tableau piles, then the waste, stacked as they lie, are the new stock
]


class Action(NamedTuple):
    effect: Effect
    conditions: tuple[Condition, ...] = ()
    only_when_stuck: bool = False  # that is, when no card can move
    ends_game: bool = False
    cards: int = 1
    pile: str = ""
    aside: str = ""
    starters: str = ""  # such a card takes the whole waste onto it
    step: DealStep | None = None
    top_first: bool = False  # how each pile is gathered
