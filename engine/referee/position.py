"""Where every card lies. Only the referee changes a position."""

from __future__ import annotations

from collections.abc import Hashable

from ..rules.building import followers
from .variant import Variant


class Position:
    __slots__ = ("paired", "piles", "redeals_left", "unturned", "variant")

    def __init__(self, variant: Variant) -> None:
        """An empty table."""
        self.variant = variant
        self.piles: dict[str, list[str]] = {name: [] for name in variant.kinds}  # bottom first
        self.unturned = dict.fromkeys(variant.turned, 0)  # cards still face down in such piles
        self.redeals_left = variant.redeals  # None is unlimited
        self.paired = False

    def copy(self) -> Position:
        twin = Position.__new__(Position)
        twin.variant = self.variant
        twin.piles = {name: pile.copy() for name, pile in self.piles.items()}
        twin.unturned = self.unturned.copy()
        twin.redeals_left = self.redeals_left
        twin.paired = self.paired
        return twin

    def key(self) -> Hashable:
        """Equal for two positions of one variant exactly when they are the same."""
        cards = "/".join(map("".join, self.piles.values()))
        return cards, tuple(self.unturned.values()), self.redeals_left, self.paired

    def row(self, letter: str) -> list[list[str]]:
        """The piles of one letter."""
        piles = self.piles
        return [piles[name] for name in self.variant.rows.get(letter, ())]

    def hidden(self, name: str) -> int:
        """How many cards, from the bottom of this pile, a player cannot see."""
        facing = self.variant.kinds[name].facing
        if facing == "down":
            return len(self.piles[name])
        if facing == "top" and not self.paired:
            return max(len(self.piles[name]) - 1, 0)
        return self.unturned.get(name, 0)

    def face_down(self) -> dict[str, int]:
        """`hidden`, for each pile that hides a card."""
        return {name: count for name in self.variant.hiding if (count := self.hidden(name))}

    def cards_home(self) -> int:
        return sum(len(self.piles[name]) for name in self.variant.foundations)

    def next_for(self, name: str) -> frozenset[str]:
        """The cards that this pile's own build or start takes now, whatever their source."""
        kind, pile = self.variant.kinds[name], self.piles[name]
        if len(pile) >= kind.capacity:
            return frozenset()
        if pile:
            return followers(kind.build)[pile[-1]]
        ranks = kind.start.ranks(self, name)
        return frozenset(rank + suit for rank in ranks for suit in kind.suits_of(name))

    def homes_for(self, card: str) -> list[str]:
        return [name for name in self.variant.foundations if card in self.next_for(name)]
