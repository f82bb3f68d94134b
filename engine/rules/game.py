"""A game's description: `Game` names it and its options, `Rules` is one way to play it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..solver.weights import Tactics
from .actions import Action
from .deal_steps import Step
from .goals import AllHome, Goal
from .layout import Table
from .options import Option, Options
from .piles import Piles
from .routes import Route


class Rules(NamedTuple):
    pack: tuple[str, ...]
    piles: tuple[Piles, ...]
    deal: tuple[Step, ...]  # what it leaves is the stock
    routes: tuple[Route, ...]
    draw: Action | None = None
    redeal: Action | None = None  # as often as the option `redeals` says
    pair: Action | None = None  # ends the game
    goal: Goal = AllHome()
    table: Table = ()
    tactics: Tactics = Tactics()


class Game(NamedTuple):
    name: str
    title: str
    russian: str  # its Russian name, which records may use
    summary: str
    text: tuple[str, ...]  # the rules for players, a paragraph each
    options: tuple[Option, ...]
    describe: Callable[[Options], Rules]
    reconstructed: str = ""  # what its source leaves open, and how that was settled
    deal_numbers: tuple[str, ...] = ()  # the programs whose numbers deal it
