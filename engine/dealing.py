"""The steps of a deal. Each lays cards from the front of a list and returns the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .cards import SUITS
from .piles import FOUNDATION

if TYPE_CHECKING:
    from .position import Position


class TakeOut(NamedTuple):
    """One card of this rank, of the pile's suit in C D H S order, to each of these foundations."""

    rank: str
    numbers: range

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        for number in self.numbers:
            card = self.rank + SUITS[(number - 1) % len(SUITS)]
            cards.remove(card)
            position.piles[f"{FOUNDATION}{number}"].append(card)
        return cards


class BaseCard(NamedTuple):
    """The next card starts the first foundation of its suit."""

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        position.row(FOUNDATION)[SUITS.index(cards[0][1])].append(cards[0])
        return cards[1:]


class InRounds(NamedTuple):
    """`cards` cards, or all, one to each pile in turn; to the first `piles` piles, or all."""

    letter: str
    cards: int | None = None
    piles: int | None = None

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        row = position.row(self.letter)[: self.piles]
        dealt = cards[: self.cards]
        for place, pile in enumerate(row):
            pile += dealt[place :: len(row)]
        return cards[len(dealt) :]


class InPackets(NamedTuple):
    """The first `size` cards to the first pile, the next to the second, while they last."""

    letter: str
    size: int

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        laid = 0
        for pile in position.row(self.letter):
            pile += cards[laid : laid + self.size]
            laid += self.size
        return cards[laid:]


class Staircase(NamedTuple):
    """A card to every pile, then to all but the first, and so on."""

    letter: str

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        row = position.row(self.letter)
        hand = iter(cards)
        for first in range(len(row)):
            for pile in row[first:]:
                pile.append(next(hand))
        return list(hand)


Step = TakeOut | BaseCard | InRounds | InPackets | Staircase
