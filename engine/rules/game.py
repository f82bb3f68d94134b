"""A game's description: `Game` is its rule file, and `Rules` one way to play it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..cards import RANKS
from ..translation import Text
from .actions import Action, DealStep
from .goals import Goal
from .layout import Place
from .options import Option
from .piles import Pile, Role
from .routes import Refusal, Restriction, Route


class Rules(NamedTuple):
    pack: tuple[str, ...]  # as it is before the shuffle
    piles: tuple[Pile, ...]  # the foundations first
    deal: tuple[DealStep, ...]  # what it leaves is the stock
    routes: tuple[Route, ...]
    restrictions: tuple[Restriction, ...]
    refusals: tuple[Refusal, ...]
    actions: Mapping[str, Action]  # of `draw`, `redeal` and `pair`, those that the game has
    redeals: int | None  # None is unlimited
    goal: Goal
    layout: tuple[Place, ...]
    deal_numbers: tuple[str, ...]  # the programs whose numbers deal it
    ace_high: bool = False
    discards: str = ""  # once they are dealt, the cards of these ranks leave the game
    left_out: int = 0  # so many cards are not dealt, and take no part in the game

    @property
    def ranks(self) -> str:
        """Every rank, from the lowest up, even one that the pack lacks."""
        return RANKS[1:] + RANKS[0] if self.ace_high else RANKS

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards of the pack that can lie on the table."""
        discards = self.discards
        return tuple(c for c in self.pack if c[0] not in discards) if discards else self.pack

    def names(self, role: Role) -> tuple[str, ...]:
        return tuple(pile.name for pile in self.piles if pile.role == role)


class Game:
    """A game is a parsed rule file. Two are equal if their texts are, and their `is_shipped`."""

    __slots__ = (
        "data", "is_shipped", "name", "options", "reconstructed", "source", "summary", "text",
        "title",
    )  # fmt: skip

    name: str
    title: Text
    summary: Text | None
    text: tuple[Text, ...]  # prose for players, a paragraph each
    reconstructed: Text | None  # what its sources leave open, and how that was settled
    options: tuple[Option, ...]

    def __init__(self, source: str, data: Mapping[str, Any], is_shipped: bool) -> None:
        self.source = source
        self.data = data
        self.is_shipped = is_shipped

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (
            (self.source, self.is_shipped) == (other.source, other.is_shipped)
        )

    def __hash__(self) -> int:
        return hash(self.source)
