"""Which piles may send a card to which, and on what conditions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..translation import Text
from .piles import Build

# one: the top card. runs: with the cards built on it. suit-runs: the same, if all of one suit.
# groups: with whatever lies on it.
Load = Literal["one", "runs", "suit-runs", "groups"]
# How long a run may be. cells: the empty cells plus one. cells-and-spaces: that, doubled for each
# empty tableau pile but the target.
Room = Literal["none", "cells", "cells-and-spaces"]

Test = Literal[
    "empty",  # `piles` are all empty
    "occupied",  # none of them is
    "target-holds",  # from `least` to `most` cards
    "keep-first",  # the source's bottom card stays
    "not-ranks",  # the card is none of `ranks`
    "next-to",  # the two piles are neighbours, in rows of `most`
    "fits-two",  # the card could go on two foundations
    "full-suit",  # the card and those on it are a full suit
    "in-order",  # an empty target waits until the pile numbered before it has a card
    "only-ranks",  # the tableau holds nothing but `ranks`
    "not-only-ranks",  # it holds something else
    "uncovered",  # `piles`, which lie over the source or a pair's target, are all empty
    "from-base",  # the card does not follow the target's top across the base rank
    "not-on",  # the target's top card is none of `ranks`
    "touching",  # as `next-to`, but the piles may also meet corner to corner
    "to-left",  # the target's number is less than the source's by one of `distances`
    "one-or-all",  # a single card moves, or else the whole pile
    "outranked",  # another of `piles` has a higher card of the suit on top
    "rank-in-previous",  # the pile numbered before the target holds a card of the rank
    "follows-left",  # the card builds on that of the empty target's `left` neighbour
    "can-close",  # closing up the tableau, and filling it from the stock, would move a card
]


class Condition(NamedTuple):
    test: Test
    piles: tuple[str, ...] = ()
    ranks: str = ""
    least: int = 0
    most: int = 0
    why: Text | None = None  # the game's own words for it
    distances: tuple[int, ...] = ()


# What a `why` may name in braces. `blocker` is the top card of a pile that should be empty.
WHY_FIELDS = ("card", "source", "target", "blocker")


class Route(NamedTuple):
    """Where two routes join the same piles, the later one stands."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]
    load: Load = "one"
    room: Room = "none"
    # The first of these piles that has a card at once fills a source that is left empty.
    refill: tuple[str, ...] = ()
    uncovering: Build | None = None  # a looser build, if the card uncovered could go home
    pairs_to: str = ""  # the card leaves for this foundation, and the target's top goes with it
    whole_pile: bool = False  # the card takes along all that lie beneath it


def targets_by_source(routes: Iterable[Route], piles: Iterable[str]) -> dict[str, set[str]]:
    """A pile is among its own targets where a route joins its whole row to itself."""
    reach: dict[str, set[str]] = {name: set() for name in piles}
    for route in routes:
        for source in route.sources:
            reach[source].update(route.targets)
    return reach


class Restriction(NamedTuple):
    """A condition on every move between these piles."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]
    condition: Condition


class Refusal(NamedTuple):
    """The game's own words for why no route joins these piles."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]
    why: Text
