"""The steps of a deal. Each lays cards from the front of a list and returns the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..cards import ONE_PACK, RANKS, SUITS
from .piles import FOUNDATION

if TYPE_CHECKING:
    from ..referee.position import Position

_OF_RANK = {rank: ONE_PACK[place :: len(RANKS)] for place, rank in enumerate(RANKS)}


class TakeOut(NamedTuple):
    """One card of this rank, of the pile's suit in C D H S order, to each of these foundations."""

    rank: str
    numbers: range

    def lay(self, position: Position, cards: list[str]) -> list[str]:
        piles, names = position.piles, position.variant.foundations
        for number in self.numbers:
            card = _OF_RANK[self.rank][(number - 1) % len(SUITS)]
            piles[names[number - 1]].append(cards.pop(cards.index(card)))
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
        laid, size, piles = 0, self.size, position.piles
        for name in position.variant.rows[self.letter]:
            piles[name] += cards[laid : laid + size]
            laid += size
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
