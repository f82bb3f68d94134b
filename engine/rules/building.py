"""What a pile takes: on a card (`Build`), and when empty (`Start`)."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from sys import intern
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..cards import ONE_PACK, RANKS, SUITS, rank_after

if TYPE_CHECKING:
    from ..referee.position import Position

UP = (1,)
DOWN = (-1,)
UP_OR_DOWN = (1, -1)

_OTHER_COLOUR = {"C": "DH", "S": "DH", "D": "CS", "H": "CS"}


class Build(NamedTuple):
    """The ranks a card may lie from the one beneath it, and how their suits relate."""

    steps: tuple[int, ...]
    suits: Literal["suit", "alternate", "any"] = "suit"
    wrap: bool = False


@cache
def followers(build: Build | None) -> Mapping[str, frozenset[str]]:
    """For each card, those that may go on it. With no build, all may."""
    if build is None:
        return dict.fromkeys(ONE_PACK, frozenset(ONE_PACK))
    suits = {"suit": {suit: suit for suit in SUITS}, "alternate": _OTHER_COLOUR}.get(
        build.suits, dict.fromkeys(SUITS, SUITS)
    )
    return {
        card: frozenset(
            intern(rank_after(card[0], step) + suit)
            for step in build.steps
            if build.wrap or 0 <= RANKS.index(card[0]) + step < len(RANKS)
            for suit in suits[card[1]]
        )
        for card in ONE_PACK
    }


class OfRank(NamedTuple):
    """An empty pile takes these ranks."""

    allowed: str

    def ranks(self, position: Position, pile: str) -> str:
        return self.allowed


class BaseRank(NamedTuple):
    """An empty foundation takes the rank that the others began with."""

    def ranks(self, position: Position, pile: str) -> str:
        for name in position.variant.foundations:
            if cards := position.piles[name]:
                return cards[0][0]
        return ""


class RankAbove(NamedTuple):
    """An empty pile takes the rank above the card on the like-numbered pile of a letter."""

    letter: str

    def ranks(self, position: Position, pile: str) -> str:
        cards = position.piles[self.letter + pile[1:]]
        return rank_after(cards[0][0]) if cards else ""


Start = OfRank | BaseRank | RankAbove

ANY_CARD = OfRank(RANKS)
NO_CARD = OfRank("")
ACE = OfRank("A")
KING = OfRank("K")
