"""How PySolFC lays out the shipped games whose files have no `deal-numbers`.

That key deals one pack by the file's own steps, and must go on doing so in users' files. PySolFC
often takes other steps. A seed deals the same cards for ever, so no entry here may change.
"""

from __future__ import annotations

from typing import NamedTuple

from ..rules.actions import DealStep
from ..rules.game import Game, Rules


class PysolDeal(NamedTuple):
    steps: tuple[DealStep, ...] = ()  # With none, the game's own steps serve.
    taken_from: int = 0  # This pack, counted from 0, gives the cards that the deal takes out.
    seeks_from_end: bool = False  # Of each rank that the deal looks for, it takes the last card.


def _rounds(letter: str, *numbers: int, times: int = 1) -> DealStep:
    return DealStep("rounds", tuple(f"{letter}{n}" for n in numbers), len(numbers) * times)


_OWN_STEPS = PysolDeal()
_DEALS = {
    "accordion": _OWN_STEPS,
    "aces-up": _OWN_STEPS,
    "alternation": _OWN_STEPS,
    "beleaguered-castle": _OWN_STEPS,
    "black-hole": _OWN_STEPS,
    "calculation": PysolDeal(seeks_from_end=True),
    "canfield": PysolDeal(
        (
            DealStep("base-card", ("f1", "f2", "f3", "f4")),
            DealStep("rounds", ("r",), 13),
            _rounds("t", 4, 3, 2, 1),
        )
    ),
    "crescent": _OWN_STEPS,
    "easthaven": _OWN_STEPS,
    "eight-off": PysolDeal((_rounds("t", *range(1, 9), times=6), _rounds("c", 1, 3, 5, 7))),
    "forty-thieves": _OWN_STEPS,
    "gaps": _OWN_STEPS,
    "golf": _OWN_STEPS,
    "la-belle-lucie": PysolDeal((_rounds("t", *range(1, 18), times=3), _rounds("t", 18))),
    "napoleons-square": _OWN_STEPS,
    "napoleons-tomb": _OWN_STEPS,
    "pyramid": _OWN_STEPS,
    "scorpion": _OWN_STEPS,
    "seahaven-towers": PysolDeal((_rounds("t", *range(1, 11), times=5), _rounds("c", 2, 3))),
    "spider": PysolDeal(
        (
            _rounds("t", *range(1, 11), times=4),
            _rounds("t", 1, 4, 7, 10),
            _rounds("t", *range(1, 11)),
        )
    ),
    "tripeaks": _OWN_STEPS,
    "twenty": PysolDeal(taken_from=1),
    "yukon": PysolDeal(
        (
            DealStep("staircase", ("t2", "t3", "t4", "t5", "t6", "t7")),
            _rounds("t", *range(2, 8), times=4),
            _rounds("t", *range(1, 8)),
        )
    ),
}


def pysol_deal(game: Game) -> PysolDeal | None:
    return _DEALS.get(game.name) if game.is_shipped else None


def with_pysol_numbers(game: Game, rules: Rules) -> Rules:
    return rules._replace(deal_numbers=("pysol",)) if pysol_deal(game) else rules
