"""A game's description: `Game` is its rule file, and `Rules` one way to play it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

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
