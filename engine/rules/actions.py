"""The steps of a deal, and what `draw`, `redeal` and `pair` do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from .piles import NO_LIMIT
from .routes import Condition


class DealStep(NamedTuple):
    """Lays cards from the front of the pack."""

    # rounds: one to each pile in turn. packets: `cards` to each pile at once. staircase: one to
    # every pile, then to all but the first, and so on. take-out: each pile's card of `taken`.
    # base-card: one, to the first pile that takes its suit. take-first: to each pile, the first
    # card of its rank in `ranks`. base-rank: one to the first pile, and the others of its rank to
    # the rest, which are foundations.
    how: Literal[
        "rounds", "packets", "staircase", "take-out", "base-card", "take-first", "base-rank"
    ]
    piles: tuple[str, ...]
    cards: int = NO_LIMIT
    taken: tuple[str, ...] = ()
    ranks: str = ""
    sinks: str = ""  # cards of these ranks then go to the bottom of their piles
    sends_home: bool = False  # a card that a foundation takes goes there, and its pile gets none
    keeps_apart: bool = False  # a card goes under the pack if its pile has one of its rank

    @property
    def looks_at_cards(self) -> bool:
        """Whether it deals in turn, but where a card goes depends on its rank."""
        return bool(self.sinks or self.sends_home or self.keeps_apart)

    def sizes(self, left: int) -> Counter[str]:
        """Count what each pile gets when `left` cards remain.

        A base card counts for the first pile, and a card that is sent home for the pile it misses.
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
            sizes = [1] * {"base-card": 1, "base-rank": count - 1}.get(self.how, count)
        return Counter(dict(zip(self.piles, sizes, strict=False)))

    def turns(self, left: int) -> list[str]:
        """Return the pile that each card goes to, of rounds, packets or a staircase."""
        piles = self.piles
        if self.how == "rounds":
            return [piles[at % len(piles)] for at in range(min(self.cards, left))]
        if self.how == "packets":
            return [name for name in piles for _card in range(self.cards)][:left]
        return [name for first in range(len(piles)) for name in piles[first:]][:left]


def turns_of(steps: Iterable[DealStep], cards: int) -> list[str]:
    """Return the pile that each of so many cards goes to, as far as these steps deal them."""
    found: list[str] = []
    for step in steps:
        found += step.turns(cards - len(found))
    return found


Effect = Literal[
    "to-pile",  # `cards` cards, one by one, from the stock onto `pile`
    "sort",  # one card: of `aside` ranks to `pile`, of `starters` to a space, else to the waste
    "row",  # a card to each of `piles`, or else of the tableau, while the stock lasts
    "turn-waste",
    "deal",  # any stock in drawing order, then the tableau pile by pile, dealt by `step`
    "bottom-to-top",  # of each tableau pile
    "restock",  # the tableau piles, then the waste, stacked as they lie, are the new stock
    "repeat",  # as `deal`, but dealt by the steps of `deal`, and face down where the deal was
    "gaps",  # the cards that are not in sequence, dealt with a gap after each row's sequence
    "close-up",  # the tableau's piles move along to fill its spaces, and the stock fills the rest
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
    piles: tuple[str, ...] = ()
    deal: tuple[DealStep, ...] = ()
    shuffles: bool = False  # the cards that it gathers

    @property
    def steps(self) -> tuple[DealStep, ...]:
        """The steps by which it deals what it gathers."""
        return (self.step,) if self.step else self.deal
