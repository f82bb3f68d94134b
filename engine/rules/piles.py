"""The piles that a game is laid out with, and what each takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from sys import intern
from typing import Literal, NamedTuple

from ..cards import ONE_PACK, RANKS, SUITS, is_red
from ..translation import Text

STOCK = "s"
WASTE = "w"

NO_LIMIT = 999

UP = (1,)
DOWN = (-1,)
UP_OR_DOWN = (1, -1)
ANY_RANK = tuple(range(len(RANKS)))  # A build with these steps always wraps.

Role = Literal["foundation", "tableau", "cell", "reserve", "stock", "waste"]
Match = Literal["suit", "alternate", "colour", "other-suit", "suit-or-rank", "any"]
# up: all show. down: none do. top: only the top card, until the game has ended.
# turned: some are dealt face down, and each turns up once it is uncovered.
# uncovered: its card shows once the piles of its `covered_by` are empty.
Facing = Literal["up", "down", "top", "turned", "uncovered"]
# What an empty pile takes. fixed: its `first` ranks. base: the rank that the deal picked.
# above: the rank above the card on its `closer`. below-base: the rank below the base rank.
Start = Literal["fixed", "base", "above", "below-base"]
# What comes to a foundation. Each value has its class in `leaving`.
Collects = Literal["cards", "pairs", "suits"]

Followers = Mapping[str, frozenset[str]]


class Build(NamedTuple):
    """Which card may lie on which."""

    steps: tuple[int, ...]  # in rank, from the card beneath; with none, no card may
    match: Match = "suit"
    wrap: bool = False  # the highest rank and the lowest are neighbours
    ranks: str = RANKS  # those of the pack from the lowest up, unless it `is_own_order`
    from_base: bool = False  # it wraps, but the base rank counts as the lowest: see `starting_at`
    is_own_order: bool = False  # `ranks` is the pile's own sequence, and it builds up that

    def starting_at(self, base: str) -> Build:
        """Return the build that `from_base` stands for, once the deal has picked the base rank."""
        at = self.ranks.index(base)
        return Build(self.steps, self.match, ranks=self.ranks[at:] + self.ranks[:at])

    def rank_after(self, rank: str, step: int = 1) -> str:
        """Return the rank so many steps on.

        It wraps past the highest, even if the build does not.
        """
        return self.ranks[(self.ranks.index(rank) + step) % len(self.ranks)]


@cache
def followers(build: Build | None) -> Followers:
    """Return, for each card, those that may go on it. With no build, all may."""
    if build is None:
        return dict.fromkeys(ONE_PACK, frozenset(ONE_PACK))
    if build.match == "suit-or-rank":
        return {
            card: frozenset(each for each in ONE_PACK if card[0] == each[0] or card[1] == each[1])
            for card in ONE_PACK
        }
    suits = {suit: _matching(suit, build.match) for suit in SUITS}
    return {
        card: frozenset(
            intern(build.rank_after(card[0], step) + suit)
            for step in (build.steps if card[0] in build.ranks else ())
            if build.wrap or 0 <= build.ranks.index(card[0]) + step < len(build.ranks)
            for suit in suits[card[1]]
        )
        for card in ONE_PACK
    }


def value_of(rank: str) -> int:
    """Return a rank's value in a sum: the ace is 1, and the king 13."""
    return RANKS.index(rank) + 1


@cache
def partners(total: int) -> Followers:
    """Return, for each card, those that make up the total with it, or with 0 those of its rank."""
    return {
        card: frozenset(
            other
            for other in ONE_PACK
            if (value_of(card[0]) + value_of(other[0]) == total if total else card[0] == other[0])
        )
        for card in ONE_PACK
    }


def _matching(suit: str, match: Match) -> str:
    if match in ("suit", "any"):
        return suit if match == "suit" else SUITS
    if match == "other-suit":
        return SUITS.replace(suit, "")
    same = match == "colour"
    return "".join(each for each in SUITS if (is_red(f"A{each}") == is_red(f"A{suit}")) == same)


def span(names: Sequence[str]) -> str:
    """Name consecutive piles of one letter as `t1..t8`, since `t1-t8` would read as a move."""
    return names[0] if len(names) == 1 else f"{names[0]}..{names[-1]}"


def spans(names: Sequence[str]) -> list[str]:
    """Name the piles in order, with each consecutive stretch as one span."""
    rows: list[list[str]] = []
    for name in names:
        if rows and name[1:] and rows[-1][-1] == f"{name[0]}{int(name[1:]) - 1}":
            rows[-1].append(name)
        else:
            rows.append([name])
    return list(map(span, rows))


class Pile(NamedTuple):
    name: str  # as a move writes it: a letter, and most often a number
    role: Role
    title: Text | None = None  # what its row is called, if not just by its role
    build: Build | None = None
    start: Start = "fixed"
    first: str = RANKS
    closer: str = ""  # the pile whose one card is the last to go on this one
    capacity: int = NO_LIMIT
    suits: str = SUITS  # those that it takes
    facing: Facing = "up"
    face_down: int = 0  # how many the deal leaves so; never the top card
    face_up_rows: tuple[int, ...] = ()  # of those, the ones that lie face up after all; from 1
    covered_by: tuple[str, ...] = ()  # no card leaves it until these piles are empty
    collects: Collects = "cards"
    by_hand: bool = False  # a full suit comes only when a move brings it
    total: int = 0  # that a pair adds up to; with 0, a pair is two cards of one rank
    with_cover: bool = False  # a card of a shape may pair with the only card that covers it
    left: str = ""  # when it is empty, it takes only a card that builds on this neighbour's
    closes_up: bool = False  # when it is empty, the tableau's later piles move along at once

    def face_down_rows(self) -> list[int]:
        """Return the rows that are dealt face down, counted from 1."""
        return [row for row in range(1, self.face_down + 1) if row not in self.face_up_rows]

    def highest_face_down(self, height: int) -> int:
        """Return the height of the top card that was dealt face down, at or below this height."""
        while height in self.face_up_rows:
            height -= 1
        return height


def in_sequence(kinds: Sequence[Pile], piles: Sequence[Sequence[str]]) -> Iterator[bool]:
    """Say of each place in rows with gaps whether the row is in order from its start to there."""
    is_in_order = False
    for at, (kind, pile) in enumerate(zip(kinds, piles, strict=True)):
        if not pile or not kind.left:
            is_in_order = bool(pile) and pile[0][0] in kind.first
        else:
            is_in_order = is_in_order and pile[0] in followers(kind.build)[piles[at - 1][0]]
        yield is_in_order


@cache
def takes(pile: Pile) -> Followers:
    """Return, for each top card of the pile, the cards that a move may put on it."""
    if pile.collects == "cards":
        return followers(pile.build)
    return dict.fromkeys(ONE_PACK, frozenset(card for card in ONE_PACK if card[0] in pile.first))
