"""The chance of a game that hides only the order of its shuffles.

A shuffle leaves nothing of a position but its redeals and the cards that were gathered. So the
chance of a redeal is read from a table, by the count of each. Where the cards are few their suits
matter too, and shuffles are played out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....moves import REDEAL
from ....profiles import PROFILES
from ....referee import after
from ....referee.position import Position
from ....referee.variant import Variant
from ....solver import search
from ....solver.outcome import Verdict
from ....unseen.views import any_world, first_view, sample
from ...budget import Budget
from ..before_shuffle import cards_left
from ..player import FairPlayer
from .calibration import LEAST_CHANCE

_SHORT_SEARCH = 50_000  # positions


class RedealChances(NamedTuple):
    """These are the fair player's chances as it redeals, with one card left, two, and so on."""

    last: Sequence[float]
    last_but_one: Sequence[float]
    undecided: float  # This is the chance in a last deal that a short search does not settle.

    def before_redeal(self, view: Position) -> float:
        """Each redeal beyond two is taken to save the same share of the losses as the second.

        That share is at least its mean over all counts, as play between redeals lowers the count.
        """
        cards, redeals, rows = cards_left(view), view.redeals_left, (self.last, self.last_but_one)
        one, two = (max(1 - row[min(cards, len(row)) - 1], LEAST_CHANCE) for row in rows)
        unsaved = min(two / one, (1 - fmean(self.last_but_one)) / (1 - fmean(self.last)))
        chance = 1 - (two * unsaved ** (redeals - 2) if redeals and redeals > 1 else one)
        return min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)

    def after_redeal(
        self, view: Position, player: FairPlayer, worth: Callable[[Position], float] | None = None
    ) -> float:
        """`worth` gives the chance at the next redeal, if the table is not to."""
        if view.may_shuffle():
            plan = player.plan(view)
            if plan.verdict == "unknown":
                return (worth or self.before_redeal)(after(view, *plan.moves[:-1]))
            return float(plan.verdict == "winnable")
        verdict = last_deal_verdict(view, player.budget)
        return self.undecided if verdict == "unknown" else float(verdict == "winnable")

    def played_out(self, view: Position, player: FairPlayer, random: Random) -> float:
        """Return the chance after one sample of the redeal that is due, and of the next."""

        def dealt(before: Position) -> Position:
            return first_view(after(sample(before, random), REDEAL))

        return self.after_redeal(
            dealt(view), player, lambda later: self.after_redeal(dealt(later), player)
        )


def last_deal_verdict(view: Position, budget: Budget, positions: int = _SHORT_SEARCH) -> Verdict:
    limits = budget.limits._replace(seconds=None, positions=positions)
    outcome = search.solve(any_world(view), limits, shortening=False, with_line=False)
    budget.positions += outcome.positions
    return outcome.verdict


def redeal_chances(variant: Variant) -> RedealChances | None:
    """Return the table of a shipped game that shuffles.

    It allows for the count of redeals, and the fair player gains nothing from their other options.
    """
    if not (variant.shuffles and variant.redeals and variant.game.is_shipped):
        return None
    table = PROFILES[-1].read("player")["shuffles"].get(variant.game.name)
    return RedealChances(**table) if table else None
