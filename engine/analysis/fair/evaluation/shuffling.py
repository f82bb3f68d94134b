"""The chance of a game that hides only the order of its shuffles.

A shuffle leaves nothing of a position but its redeals and the cards that were gathered. So the
chance is a calibration of the count of those cards, with a line for each count of redeals.
"""

from __future__ import annotations

from ....fair.limits import Evaluation
from ....profiles import PROFILES
from ....referee.position import Position
from ....referee.variant import Variant
from ....solver import search
from ....solver.outcome import Verdict
from ...budget import Budget
from ..before_shuffle import cards_left
from .calibration import Calibration

UNFITTED = Calibration(3)  # Its knots then fall on whole counts of redeals.
_MIDDLE, _A_CARD = 24, 128  # So many cards have the value 0, and each more takes so much from it.
_SHORT_SEARCH = 50_000  # positions


def evaluation_of(view: Position) -> Evaluation:
    """Evaluate a view that is about to be shuffled or, with no redeal left, one just dealt."""
    value, redeals = (_MIDDLE - cards_left(view)) * _A_CARD, view.redeals_left or 0
    return Evaluation("going" if redeals else "undecided", value, redeals)


def last_deal_verdict(world: Position, budget: Budget, positions: int = _SHORT_SEARCH) -> Verdict:
    limits = budget.limits._replace(seconds=None, positions=positions)
    outcome = search.solve(world, limits, shortening=False, with_line=False)
    budget.positions += outcome.positions
    return outcome.verdict


def shuffle_calibration(variant: Variant) -> Calibration | None:
    """Return the calibration of a shipped game, which holds with fewer redeals too."""
    if not (variant.shuffles and variant.game.is_shipped):
        return None
    lines = PROFILES[-1].read("player").get("shuffles", {}).get(variant.game.name)
    is_covered = set(variant.changed_options) <= {"redeals"} and variant.redeals in (1, 2)
    return UNFITTED._replace(lines=tuple(lines)) if lines and is_covered else None
