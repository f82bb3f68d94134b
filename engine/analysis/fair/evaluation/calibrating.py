"""Finds the calibration for a game's rules: a shipped one, or else one that is measured now."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from ....dealing.start import from_seed
from ....fair.limits import Evaluation
from ....fair.settings import settings_for
from ....profiles import profile_for
from ....referee import is_won
from ....referee.variant import Variant
from ....rules.piles import STOCK
from ....solver.outcome import Limits
from ....unseen.views import first_view, make_seen, unseen_count
from ...budget import Budget
from ..careless import start_carelessly
from ..planners import KernelPlanner, fair_kernel
from .calibration import Calibration, Observation

# Rules with no shipped calibration get this much work, which takes about a second. It is counted in
# positions, and each plan and its moves count as so many more.
_WORK, _PLAN_WORK = 600_000, 60
_SPACING = 4  # Neighbouring views say much the same, so only one in so many is evaluated.
_GAME_WEIGHT = 2  # The views of an average game together count as so many results.


class ObservedGame(NamedTuple):
    evaluations: list[Evaluation]
    won: bool


@lru_cache(maxsize=64)
def calibration_for(variant: Variant) -> Calibration:
    shipped = profile_for(variant, "player").read("player").get("calibrations", {})
    plain = uncalibrated(variant)
    if variant.game.is_shipped and variant.label in shipped:
        return plain._replace(lines=tuple(shipped[variant.label]))
    settings = settings_for(variant)._replace(in_play=None, rivals=None)
    budget = Budget(Limits(None))
    planner = KernelPlanner(budget, fair_kernel(variant), settings)
    games = []
    for game in observed_games(variant, planner, settings.limits.ending):
        games.append(game)
        budget.positions += _PLAN_WORK * (1 + _SPACING * len(game.evaluations))
        if budget.positions >= _WORK:
            break
    first = next(iter(shipped.values()), None)
    prior = plain._replace(lines=tuple(first)) if first else plain
    return prior.fitted(observations_in(games))


def observations_in(games: Sequence[ObservedGame]) -> list[Observation]:
    """Weigh all views alike. To weigh all games alike would favour the short, which are lost."""
    views = sum(len(game.evaluations) for game in games)
    weight = _GAME_WEIGHT * len(games) / max(views, _GAME_WEIGHT * len(games))
    return [
        Observation(each, game.won, 1 if each.kind == "undecided" else weight)
        for game in games
        for each in game.evaluations
    ]


def uncalibrated(variant: Variant) -> Calibration:
    """Return the calibration that takes the network at its word."""
    view = first_view(from_seed(variant, "calibrate"))
    stock = len(view.piles.get(STOCK, ())) if settings_for(variant).calibrated_by_stock else 0
    return Calibration(stock or max(unseen_count(view), 1), by_stock=stock > 0)


def observed_games(variant: Variant, planner: KernelPlanner, ending: int) -> Iterator[ObservedGame]:
    """Play game after game, and yield some evaluations from each with its result.

    Every second game starts carelessly. The search of an ending gets `ending` positions.
    """
    for number in count():
        world = from_seed(variant, f"calibrate-{number}")
        view, evaluations = first_view(world), []
        if number % 2:
            start_carelessly(planner.quick_line, view, world, Random(number))
        for turn in count(number // 2):
            if is_won(world) or unseen_count(view) <= 1:
                break
            if turn % _SPACING == 0:
                evaluations.append(planner.evaluate(view))
            if not (line := planner.line(view)):
                break
            for move in line:
                make_seen(view, world, move)
        won = is_won(world)
        if not won and unseen_count(view) <= 1:
            last = planner.evaluate(view)
            won = last.kind == "won"
            if last.kind == "undecided":
                won = planner.play_out(view, world, ending).kind == "won"
                evaluations.append(last)
        yield ObservedGame(evaluations, won)
