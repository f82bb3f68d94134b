"""Calibrates a network for each shipped game that it plays, on the real player's games."""

import zlib
from itertools import islice

from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.evaluation.calibrating import (
    observations_in,
    observed_games,
    uncalibrated,
)
from patience.engine.analysis.fair.planners import KernelPlanner
from patience.engine.fair.build import build_fair_kernel
from patience.engine.fair.settings import settings_for
from patience.engine.profiles import PROFILES
from patience.engine.solver.outcome import Limits

from . import store
from .shuffles import measure_redeals
from .trials import variant_named

ENDING = 1_500_000  # The search of an ending gets so many positions, which take about a second.
# In these games most endings that a shorter search leaves undecided stay so, and they are many.
SHORTER_ENDINGS = dict.fromkeys(("egyptian-pyramid", "forty-thieves", "alternation"), 300_000)
# Each game is calibrated on so many deals. A profile's first is the prior for its other rules.
DEALS = {
    "backbone": 400,
    "egyptian-pyramid": 1200,
    "macedonian-phalanx": 4000,
    "picture-gallery": 400,
    "first-and-last": 1500,
    "klondike": 1200,
    "klondike draw=1": 1000,
    "forty-thieves": 600,
    "spider": 2000,
    "spider suits=2": 1600,
    "spider suits=1": 2400,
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
# These games hide only their shuffles. The last profile keeps the chances of their redeals.
SHUFFLED_DEALS = {"gaps": 300, "la-belle-lucie": 800}


def make_redeal_chances(folder, name, deals):
    tables = {}
    for label, usual in SHUFFLED_DEALS.items():
        tables[label] = measure_redeals(variant_named(label), deals or usual, ENDING)._asdict()
        print(f"  {label}: {tables[label]}", flush=True)
    store.save(folder, name, "player", shuffles=tables)


def make_calibrations(folder, name, deals=None):
    if name == PROFILES[-1].name:
        make_redeal_chances(folder, name, deals)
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
        fitted = uncalibrated(variant).fitted(observations)
        calibrations[label] = list(fitted.lines)
        print(f"  {label}: {fitted.lines}", flush=True)
    if calibrations:
        store.save(folder, name, "player", calibrations=calibrations)
