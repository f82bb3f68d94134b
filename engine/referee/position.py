"""Where every card lies. Only the referee changes a position."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

from ..cards import UNKNOWN
from ..rules.piles import Followers, followers
from ..rules.shuffles import NO_KEY, Shuffles
from .ways import NO_CARDS, Lookups, cards_of

if TYPE_CHECKING:
    from .variant import Variant


class Position:
    __slots__ = (
        "_lookups", "ended", "is_hopeful", "piles", "redeals_left", "shuffles", "unturned",
        "variant",
    )  # fmt: skip

    def __init__(self, variant: Variant) -> None:
        """An empty table."""
        self.variant = variant
        # The piles are always in the order of the rules, and each has its bottom card first.
        self.piles: dict[str, list[str]] = {name: [] for name in variant.kinds}
        self.unturned = dict.fromkeys(variant.turned, 0)  # cards still face down in such piles
        self.redeals_left = variant.redeals  # None is unlimited
        self.ended = False  # by an action that ends the game
        self.shuffles = NO_KEY
        # Where a ruling depends on how the unknown cards lie, only this allows the move.
        self.is_hopeful = False
        self._lookups: Lookups | None = None

    def __reduce__(self) -> tuple[Callable[..., Position], tuple[Any, ...]]:
        fields = self.piles, self.unturned, self.redeals_left, self.ended, self.is_hopeful
        return _unpickled, (self.variant, self.shuffles, *fields)

    def lookups(self) -> Lookups:
        """The variant's, which are made when they are first needed."""
        if self._lookups is None:
            self._lookups = self.variant.lookups
        return self._lookups

    def _twin(self) -> Position:
        twin = Position.__new__(Position)
        twin.variant = self.variant
        twin.piles = self.piles
        twin.unturned = self.unturned
        twin.redeals_left = self.redeals_left
        twin.ended = self.ended
        twin.shuffles = self.shuffles
        twin.is_hopeful = False
        twin._lookups = self._lookups
        return twin

    def copy(self) -> Position:
        twin = self._twin()
        twin.piles = self.piles.copy()
        for name, pile in self.piles.items():
            twin.piles[name] = pile[:]
        twin.unturned = self.unturned.copy()
        return twin

    def hopeful(self) -> Position:
        """These very piles, for rulings that give unknown cards the benefit of the doubt."""
        twin = self._twin()
        twin.is_hopeful = True
        return twin

    def has_unknown(self) -> bool:
        return any(UNKNOWN in pile for pile in self.piles.values())

    def may_shuffle(self) -> bool:
        """Whether a redeal that shuffles is still to come."""
        return bool(self.variant.shuffles and self.redeals_left and not self.ended)

    def shuffle_key(self) -> str:
        """Return the key of the redeals that are still to come, or empty text."""
        return self.shuffles.key if self.shuffles.key and self.may_shuffle() else ""

    def next_redeal(self) -> int:
        """Return the number of the next redeal, counted from 1, in a game that counts them."""
        return (self.variant.redeals or 0) - (self.redeals_left or 0) + 1

    def key(self) -> Hashable:
        """Equal for two positions of one variant exactly when they are the same."""
        cards = "/".join(map("".join, self.piles.values()))
        unturned = tuple(self.unturned.values())
        return cards, unturned, self.redeals_left, self.ended, self.shuffle_key()

    def is_same(self, other: Position) -> bool:
        """For two variants too, if they are played alike but list their piles in another order."""
        return self.shuffle_key() == other.shuffle_key() and all(
            getattr(self, name) == getattr(other, name)
            for name in ("piles", "unturned", "redeals_left", "ended")
        )

    def row(self, names: Iterable[str]) -> list[list[str]]:
        """These piles themselves, not copies."""
        return [self.piles[name] for name in names]

    def hidden(self, name: str) -> int:
        """How high in this pile lies the top card that a player cannot see.

        All beneath it are hidden too, but for any `face_up_rows`: see `is_hidden`.
        """
        kind = self.lookups().piles[name]
        if kind.shows_all:
            return 0
        facing = kind.facing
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
        kind = self.lookups().piles[name]
        return any(map(self.piles.__getitem__, kind.covered_by))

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
        count = 0
        for name in self.lookups().foundations:
            count += len(self.piles[name])
        return count

    def depth_of(self, card: str, name: str) -> int:
        """How many cards lie beneath this one. Of twins in a pile, a move names the upper."""
        pile = self.piles[name]
        for depth in range(len(pile) - 1, -1, -1):
            if pile[depth] == card:
                return depth
        raise ValueError(f"{card} is not in {name}")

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
        base = self.base_rank()
        if base and kind.start == "below-base":
            return self.variant.ranks[self.variant.ranks.index(base) - 1]
        return base

    def base_rank(self) -> str:
        """The one that the deal picked, if the game has one."""
        for name in self.variant.foundations:
            if (cards := self.piles[name]) and self.variant.kinds[name].start == "base":
                return cards[0][0]
        return ""

    def run_build(self, name: str) -> Followers | None:
        """What may follow what among cards that leave this pile as one; None if none do."""
        lookups = self.lookups()
        by_base = lookups.run_builds_by_base
        return (by_base[self.base_rank()] if by_base else lookups.run_builds).get(name)

    def next_for(self, name: str) -> frozenset[str]:
        """The cards that this pile's own build or start takes now, whatever their source."""
        kind, pile = self.lookups().piles[name], self.piles[name]
        if len(pile) >= kind.capacity:
            return NO_CARDS
        if pile and kind.from_base and kind.build:
            return followers(kind.build.starting_at(self.base_rank()))[pile[-1]]
        if pile:
            return kind.takes[pile[-1]]
        if kind.left:
            left = self.piles[kind.left]
            return kind.takes.get(left[-1], NO_CARDS) if left else NO_CARDS
        return cards_of(self.first_ranks(name), kind.suits)

    def homes_for(self, card: str) -> list[str]:
        return [name for name in self.variant.foundations if card in self.next_for(name)]


def _unpickled(variant: Variant, shuffles: Shuffles, *fields: Any) -> Position:
    found = Position(variant)
    found.shuffles = shuffles
    found.piles, found.unturned, found.redeals_left, found.ended, found.is_hopeful = fields
    return found
