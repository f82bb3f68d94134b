"""What the user says beside another program's file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.game import Game

Source = Literal["fc-solve", "standard", "pysolfc", "kpat", "solvitaire", "minimal-klondike"]


class Asked(NamedTuple):
    source: Source | None = None  # None: it is recognised
    game: Game | None = None
    rules: str = ""  # as `cells=3 build=suit`
    seed: str | None = None
    board: Position | None = None
    encoding: str | None = None
    # This is called when the file proves to be of FreeCell or its like, and is dealt by the seed.
    on_freecell_seed: Callable[[Variant, str], None] | None = None

    @property
    def has_deal(self) -> bool:
        return self.seed is not None or self.board is not None
