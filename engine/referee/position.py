"""Where every card lies. Only the referee changes a position."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from ..cards import UNKNOWN
from ..rules.piles import Followers, followers, takes
from .variant import Variant


class Position:
    __slots__ = ("ended", "piles", "redeals_left", "unturned", "variant")

    # Where a ruling depends on how the unknown cards lie, the move is refused unless this is set.
    is_hopeful = False

    def __init__(self, variant: Variant) -> None:
        """An empty table."""
        self.variant = variant
        self.piles: dict[str, list[str]] = {name: [] for name in variant.kinds}  # bottom first
        self.unturned = dict.fromkeys(variant.turned, 0)  # cards still face down in such piles
        self.redeals_left = variant.redeals  # None is unlimited
        self.ended = False  # by an action that ends the game

    def copy(self) -> Position:
        twin = Position.__new__(Position)
        twin.variant = self.variant
        twin.piles = {name: pile.copy() for name, pile in self.piles.items()}
        twin.unturned = self.unturned.copy()
        twin.redeals_left = self.redeals_left
        twin.ended = self.ended
        return twin

    def hopeful(self) -> Position:
        """These very piles, for rulings that give unknown cards the benefit of the doubt."""
        twin = Position.__new__(_HopefulPosition)
        for name in Position.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def has_unknown(self) -> bool:
        return any(UNKNOWN in pile for pile in self.piles.values())

    def key(self) -> Hashable:
        """Equal for two positions of one variant exactly when they are the same."""
        cards = "/".join(map("".join, self.piles.values()))
        return cards, tuple(self.unturned.values()), self.redeals_left, self.ended

    def is_same(self, other: Position) -> bool:
        """For two variants too, if they are played alike but list their piles in another order."""
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("piles", "unturned", "redeals_left", "ended")
        )

    def row(self, names: Iterable[str]) -> list[list[str]]:
        """These piles themselves, not copies."""
        return list(map(self.piles.__getitem__, names))

    def hidden(self, name: str) -> int:
        """How high in this pile lies the top card that a player cannot see.

        All beneath it are hidden too, but for any `face_up_rows`: see `is_hidden`.
        """
        facing = self.variant.kinds[name].facing
        if facing == "down":
            return len(self.piles[name])
        if facing == "top" and not self.ended:
            return max(len(self.piles[name]) - 1, 0)
        if facing == "uncovered" and self.is_covered(name):
            return len(self.piles[name])
        return self.unturned.get(name, 0)

    def is_hidden(self, name: str, depth: int) -> bool:
        """Of the card that has so many beneath it."""
        return depth < self.hidden(name) and depth + 1 not in self.variant.kinds[name].face_up_rows

    def hidden_depths(self, name: str) -> list[int]:
        face_up = self.variant.kinds[name].face_up_rows
        return [depth for depth in range(self.hidden(name)) if depth + 1 not in face_up]

    def showing(self, name: str) -> list[str]:
        """The cards of this pile that a player can see, bottom first."""
        pile, hidden = self.piles[name], self.hidden(name)
        rows = self.variant.kinds[name].face_up_rows
        return [pile[row - 1] for row in rows if row < hidden] + pile[hidden:]

    def is_covered(self, name: str) -> bool:
        """By the cards of other piles."""
        return any(map(self.piles.__getitem__, self.variant.kinds[name].covered_by))

    def face_down(self) -> dict[str, int]:
        """`hidden`, for each pile that hides a card."""
        return {name: count for name in self.variant.hiding if (count := self.hidden(name))}

    def face_up_beneath(self) -> dict[str, list[int]]:
        """For each pile that has any, the depths of the cards that show beneath a hidden one."""
        kinds = self.variant.kinds
        return {
            name: depths
            for name, height in self.unturned.items()
            if (depths := [row - 1 for row in kinds[name].face_up_rows if row < height])
        }

    def cards_home(self) -> int:
        return sum(len(self.piles[name]) for name in self.variant.foundations)

    def depth_of(self, card: str, name: str) -> int:
        """How many cards lie beneath this one. Of twins in a pile, a move names the upper."""
        pile = self.piles[name]
        return len(pile) - 1 - pile[::-1].index(card)

    def first_ranks(self, name: str) -> str:
        """The ranks that this pile takes when it is empty."""
        kinds = self.variant.kinds
        kind = kinds[name]
        if kind.start == "fixed":
            return kind.first
        if kind.start == "above":
            cards = self.piles[kind.closer]
            is_known = cards and cards[0] != UNKNOWN
            return kind.build.rank_after(cards[0][0]) if is_known and kind.build else ""
        return self.base_rank()

    def base_rank(self) -> str:
        """The one that the deal picked, if the game has one."""
        for name in self.variant.foundations:
            if (cards := self.piles[name]) and self.variant.kinds[name].start == "base":
                return cards[0][0]
        return ""

    def run_build(self, name: str) -> Followers | None:
        """What may follow what among cards that leave this pile as one; None if none do."""
        by_base = self.variant.run_builds_by_base
        return (by_base[self.base_rank()] if by_base else self.variant.run_builds).get(name)

    def next_for(self, name: str) -> frozenset[str]:
        """The cards that this pile's own build or start takes now, whatever their source."""
        kind, pile = self.variant.kinds[name], self.piles[name]
        if len(pile) >= kind.capacity:
            return frozenset()
        if pile and kind.build and kind.build.from_base:
            return followers(kind.build.starting_at(self.base_rank()))[pile[-1]]
        if pile:
            return (followers(kind.build) if kind.collects == "cards" else takes(kind))[pile[-1]]
        return frozenset(rank + suit for rank in self.first_ranks(name) for suit in kind.suits)

    def homes_for(self, card: str) -> list[str]:
        return [name for name in self.variant.foundations if card in self.next_for(name)]


class _HopefulPosition(Position):
    __slots__ = ()

    is_hopeful = True
