"""The kinds of pile that a game is laid out with."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..cards import RANKS, SUITS
from ..translation import N_
from .building import ACE, ANY_CARD, UP, BaseRank, Build, Start

STOCK = "s"
WASTE = "w"
TABLEAU = "t"
FOUNDATION = "f"
CELLS = "c"

NO_LIMIT = 999

# up: all show. down: none do. top: only the top card, until the pairing.
# turned: dealt face down under the top card, and turned up once uncovered.
Facing = Literal["up", "down", "top", "turned"]


class Piles(NamedTuple):
    """Like piles under one letter: `t1` to `t8`, or just `w` when they have no `numbers`."""

    letter: str
    title: str
    numbers: range | None = None
    build: Build | None = None
    start: Start = ANY_CARD
    capacity: int = NO_LIMIT
    suited: bool = False  # the piles take C D H S in turn, each its suit alone
    facing: Facing = "up"
    dealt_first_card: bool = False  # the deal puts one there, so it is never empty
    holds: str = RANKS  # the ranks that can ever lie there, above a `founder`
    founder: str = ""  # the rank that lies at the bottom, and nowhere else in the pile

    @property
    def names(self) -> tuple[str, ...]:
        if self.numbers is None:
            return (self.letter,)
        return tuple(f"{self.letter}{number}" for number in self.numbers)

    def suits_of(self, name: str) -> str:
        return SUITS[(int(name[1:]) - 1) % len(SUITS)] if self.suited else SUITS


def numbered(last: int, first: int = 1) -> range:
    return range(first, last + 1)


def foundations(count: int) -> Piles:
    """The usual kind: up in suit from ace to king."""
    return Piles(
        FOUNDATION, N_("foundations"), numbered(count), Build(UP), ACE, len(RANKS), suited=True
    )


def tableau(count: int) -> Piles:
    return Piles(TABLEAU, N_("tableau"), numbered(count))


STOCK_PILE = Piles(STOCK, N_("stock"), facing="down")
WASTE_PILE = Piles(WASTE, N_("waste"))
BASE_RANK_FOUNDATIONS = foundations(8)._replace(build=Build(UP, wrap=True), start=BaseRank())
