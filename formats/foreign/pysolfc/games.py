"""PySolFC's games that are also ours, by its ids, and the names of all the others."""

from __future__ import annotations

import os
import tomllib
from functools import cache
from typing import NamedTuple

from ....engine.referee.variant import variant_of
from ....engine.rules.piles import STOCK, WASTE
from ....engine.translation import N_
from ...records.heading import option_pairs
from ..saves.saved_game import HOME, Counterpart, Piles


class PysolGame(NamedTuple):
    game: str
    rules: str
    # Its piles in order: s stock, w waste, f foundations, t tableau, c cells, r reserve, and x for
    # one that we lack, such as a redeal passes cards through.
    order: str
    suits: str = "CSHD"  # of the cards' ids, in thirteens, as our pack has them

    def counterparts(self) -> list[Counterpart]:
        """List our rules to try. Moving suits by hand is not our default, so it comes last."""
        usual = Counterpart(self.game, option_pairs(self.rules))
        if "by-hand" not in variant_of(self.game).options:
            return [usual]
        return [usual, Counterpart(self.game, {**usual.options, "by-hand": "yes"})]

    def difference(self, redeals_made: int) -> str:
        """An untranslated message on how PySolFC's rules differ from ours, if they do."""
        variant = variant_of(self.game)
        if variant.shuffles and redeals_made != variant.redeals:
            return _OTHER_SHUFFLE
        return _DIFFERENCES.get(self.game, "")

    def pile_names(self) -> list[str]:
        variant = variant_of(self.game, option_pairs(self.rules))
        homes = [f"{HOME}{number}" for number in range(len(variant.foundations))]
        names: list[str] = []
        for letter in self.order:
            if letter in ("f", "t", "c", "r"):
                names += homes if letter == "f" else variant.rows.get(letter, ())
            else:
                names.append({"s": STOCK, "w": WASTE}.get(letter, f"x{len(names)}"))
        return names

    def as_ours(self, piles: Piles) -> Piles:
        """Return a table with its cards in the piles where our game keeps them."""
        variant = variant_of(self.game)
        ours = {name: list(cards) for name, cards in piles.items() if not name.startswith("x")}
        if WASTE in ours and WASTE not in variant.kinds:  # The stock's top card shows there.
            ours[STOCK] += ours.pop(WASTE)
        if STOCK in ours and STOCK not in variant.kinds:  # The line may be dealt as play goes on.
            spaces = [name for name in variant.tableau if not ours[name]]
            for name, card in zip(spaces, reversed(ours.pop(STOCK)), strict=False):
                ours[name] = [card]
        return ours


_BACK = "take-back=yes"
_CANFIELD = "wrap=yes part-runs=no"

GAMES = {
    2: PysolGame("klondike", "draw=1", "swft"),
    991: PysolGame("klondike", "draw=1", "swft"),
    18: PysolGame("klondike", "", "swft"),
    61: PysolGame("klondike", "draw=1 redeals=2", "swft"),
    129: PysolGame("klondike", "draw=1 redeals=0", "swft"),
    224: PysolGame("easthaven", "", "sft"),
    8: PysolGame("freecell", _BACK, "sftc"),
    336: PysolGame("freecell", _BACK, "sftc"),
    1900: PysolGame("freecell", f"{_BACK} cells=2", "sftc"),
    1901: PysolGame("freecell", f"{_BACK} cells=0", "sftc"),
    45: PysolGame("freecell", f"{_BACK} build=suit", "sftc"),
    258: PysolGame("eight-off", _BACK, "ftcs"),
    9: PysolGame("seahaven-towers", _BACK, "cfts"),
    34: PysolGame("beleaguered-castle", "", "fts"),
    146: PysolGame("beleaguered-castle", "aces=in", "fts"),
    11: PysolGame("spider", "", "sft"),
    10: PysolGame("spider", "deal-to-space=yes", "sft"),
    269: PysolGame("spider", "suits=1", "sft", "SSSS"),
    270: PysolGame("spider", "suits=2", "sft", "SSHH"),
    29: PysolGame("scorpion", "", "sft"),
    19: PysolGame("yukon", "", "sft"),
    20: PysolGame("yukon", "build=suit", "sft"),
    105: PysolGame("canfield", _CANFIELD, "swfrt"),
    99: PysolGame("canfield", f"{_CANFIELD} draw=1 redeals=2", "swfrt"),
    835: PysolGame("canfield", f"{_CANFIELD} draw=1 redeals=0", "swfrt"),
    13: PysolGame("forty-thieves", _BACK, "ftsw"),
    295: PysolGame("napoleons-square", _BACK, "ftsw"),
    631: PysolGame("alternation", _BACK, "ftsw"),
    647: PysolGame("crescent", f"{_BACK} transfer=yes", "sftxx"),
    443: PysolGame("twenty", _BACK, "sft"),
    36: PysolGame("golf", "", "tsf"),
    260: PysolGame("golf", "wrap=yes", "tsf"),
    22216: PysolGame("tripeaks", "", "tsf"),
    22231: PysolGame("tripeaks", "", "tsf"),
    98: PysolGame("black-hole", "", "tfs"),
    38: PysolGame("pyramid", "goal=foundations", "tswf"),
    193: PysolGame("pyramid", "", "tswf"),
    53: PysolGame("gaps", "redeal-when=any", "tsx"),
    901: PysolGame("la-belle-lucie", _BACK, "fts"),
    772: PysolGame("accordion", "", "tsx"),
    903: PysolGame("aces-up", "", "stf"),
    256: PysolGame("calculation", "transfer=yes", "ftsw"),
    277: PysolGame("napoleons-tomb", "transfer=yes", "swcf"),
}

_OTHER_SHUFFLE = N_(
    "a redeal that is still to come will shuffle the cards otherwise than PySolFC would, so a "
    "solution holds there only up to it"
)
_DIFFERENCES = {
    "crescent": N_(
        "PySolFC's game has no holding places; ours has them, so a hint or a solution may not be "
        "legal there"
    ),
    "spider": N_(
        "in PySolFC, a full suit stays until it is moved; here it leaves at once, unless the rules "
        "have by-hand=yes"
    ),
}


@cache
def _names() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "names.toml"), "rb") as file:
        return tomllib.load(file)


def name_of(game_id: int) -> str:
    return _names().get(str(game_id), f"#{game_id}")
