"""Calibrates a network for each shipped game that it plays, on the real player's games."""

import zlib
from itertools import chain, islice
from random import Random

from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.evaluation.calibrating import (
    observations_in,
    observed_games,
    unseen_at_the_deal,
)
from patience.engine.analysis.fair.evaluation.calibration import Calibration, Observation
from patience.engine.analysis.fair.evaluation.shuffling import (
    UNFITTED,
    evaluation_of,
    last_deal_verdict,
)
from patience.engine.analysis.fair.planners import KernelPlanner
from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.dealing.start import from_seed
from patience.engine.fair.build import build_fair_kernel
from patience.engine.fair.settings import settings_for
from patience.engine.moves import REDEAL
from patience.engine.profiles import PROFILES
from patience.engine.referee import is_won, legal_moves
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view, make_seen

from . import store
from .trials import variant_named

ENDING = 1_500_000  # The search of an ending gets so many positions, which take about a second.
# In these games most endings that a shorter search leaves undecided stay so, and they are many.
SHORTER_ENDINGS = dict.fromkeys(("egyptian-pyramid", "forty-thieves", "alternation"), 300_000)
# Each game is calibrated on so many deals. A profile's first is the prior for its other rules.
DEALS = {
    "backbone": 400,
    "egyptian-pyramid": 600,
    "macedonian-phalanx": 4000,
    "picture-gallery": 400,
    "first-and-last": 1500,
    "klondike": 1200,
    "klondike draw=1": 1000,
    "forty-thieves": 500,
    "spider": 600,
    "spider suits=2": 400,
    "spider suits=1": 300,
    "pyramid": 2000,
    "tripeaks": 3000,
    "golf": 4000,
    "yukon": 1000,
    "scorpion": 2000,
    "canfield": 2000,
    "canfield draw=1": 2000,
    "napoleons-square": 500,
    "alternation": 200,
    "twenty": 1000,
    "easthaven": 1500,
    "calculation": 800,
    "napoleons-tomb": 1000,
    "aces-up": 1500,
}


# These games hide only their shuffles. The last profile keeps their calibrations.
SHUFFLED_DEALS = {"gaps": 300, "la-belle-lucie": 800}


def observed_shuffles(variant, number):
    """Play a game, and return an observation of each of its shuffles.

    Every second game has only one redeal. Two games in three leave the first plan for random moves.
    """
    player, random = FairPlayer(variant, Limits(None)), Random(number)
    world = from_seed(variant, f"calibrate-{number}")
    world.redeals_left -= number % 2
    view, evaluations = first_view(world), []
    while view.may_shuffle() and not is_won(world):
        line, redeals = list(player.plan(view).moves), view.redeals_left
        if number % 3 and not evaluations:
            del line[random.randrange(len(line)) :]
        while view.redeals_left == redeals and not is_won(world):
            move = line.pop(0) if line else random.choice(legal_moves(world))
            evaluations += [evaluation_of(view)] if move == REDEAL else []
            make_seen(view, world, move)
    verdict = last_deal_verdict(world, player.budget)
    if verdict == "unknown":
        evaluations.append(evaluation_of(view))
        verdict = last_deal_verdict(world, player.budget, ENDING)
    return [Observation(each, verdict == "winnable", 1) for each in evaluations]


def make_shuffle_calibrations(folder, name, deals):
    calibrations = {}
    for label, usual in SHUFFLED_DEALS.items():
        games = (observed_shuffles(variant_named(label), each) for each in range(deals or usual))
        calibrations[label] = list(UNFITTED.fitted(chain.from_iterable(games)).lines)
        print(f"  {label}: {calibrations[label]}", flush=True)
    store.save(folder, name, "player", shuffles=calibrations)


def make_calibrations(folder, name, deals=None):
    if name == PROFILES[-1].name:
        make_shuffle_calibrations(folder, name, deals)
    network, calibrations = zlib.decompress((folder / f"{name}.weights").read_bytes()), {}
    for label in DEALS:
        variant = variant_named(label)
        settings = settings_for(variant)
        if settings.network != name:
            continue
        kernel = build_fair_kernel(variant, network, settings)
        planner = KernelPlanner(Budget(Limits(None)), kernel, settings)
        ending = SHORTER_ENDINGS.get(label, ENDING)
        games = islice(observed_games(variant, planner, ending), deals or DEALS[label])
        observations = observations_in(list(games))
        fitted = Calibration(unseen_at_the_deal(variant)).fitted(observations)
        calibrations[label] = list(fitted.lines)
        print(f"  {label}: {fitted.lines}", flush=True)
    if calibrations:
        store.save(folder, name, "player", calibrations=calibrations)
