"""Other programs' deal numbers: `ms:N` and `pysol:N`."""

from __future__ import annotations

import re
from typing import NamedTuple

from .cards import RANKS
from .errors import DealError
from .language import _, clip

HIGHEST = {"ms": 2**33 - 1, "pysol": 10**20}

_NUMBERED = re.compile(r"(ms|pysol):(.*)", re.IGNORECASE)
_PYSOL_SUITS = "CSHD"


class DealNumber(NamedTuple):
    program: str
    number: int

    def __str__(self) -> str:
        return f"{self.program}:{self.number}"


def deal_number(seed: str) -> DealNumber | None:
    """The deal number that a clean seed is, or None for an ordinary seed."""
    match = _NUMBERED.fullmatch(seed)
    if not match:
        return None
    program, digits = match[1].lower(), match[2].strip()
    if not (digits.isascii() and digits.isdigit() and 1 <= int(digits) <= HIGHEST[program]):
        reason = _("{seed} is not a deal number: they run from {program}:1 to {program}:{highest}")
        raise DealError(reason.format(seed=clip(seed), program=program, highest=HIGHEST[program]))
    return DealNumber(program, int(digits))


def numbered_layout(deal: DealNumber, pysol_name: str) -> tuple[list[list[str]], list[str]]:
    """The columns, bottom first, and the talon, in drawing order, as that program lays them."""
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    shuffler = RandomBase.DEALS_MS if deal.program == "ms" else RandomBase.DEALS_PYSOLFC
    game = Game(pysol_name, deal.number, shuffler)
    game.deal()
    getattr(game, game.game_class)()
    *columns, talon = (
        [RANKS[card.rank - 1] + _PYSOL_SUITS[card.suit] for card in pile]
        for pile in (*game.board.columns.cols, getattr(game.board, "talon", ()))
    )
    return columns, talon
