"""Rounds of self-play, each followed by learning from the latest games."""

import zlib
from collections import deque
from typing import NamedTuple

import numpy as np

from patience.engine.fair.features.inputs import SETS
from patience.engine.fair.settings import settings_of
from patience.engine.profiles import PROFILES

from .. import store
from ..trials import variant_named
from .network import Adam, Network
from .plan import TRAINING_PLANS
from .self_play import play_batch, targets_of

KEPT_ROUNDS = 4  # The games of each round are learnt from so many times.
BATCH = 1024


class Stage(NamedTuple):
    """Each pair is a value at first and at last."""

    rounds: int
    rates: tuple[float, float]
    noises: tuple[int, int]
    credits: tuple[float, float]
    trace: float
    averaging: float  # the weight of each step in the running mean


def between(ends, share):
    first, last = ends
    return first * (last / first) ** share


def make_network(folder, name, rounds, command):
    """Train a profile's network and save it. Any `rounds` replace those of each stage."""
    plan = TRAINING_PLANS[name]
    if rounds:
        plan = plan._replace(rounds=rounds, polish=plan.polish and rounds)
    settings = settings_of(next(each for each in PROFILES if each.name == name))
    weights = train(settings, plan)
    if plan.polish:
        weights = polish(settings, plan, weights)
    (folder / f"{name}.weights").write_bytes(zlib.compress(weights, 9))
    store.save(folder, name, "player", command=command, origin="fitted")


def train(settings, plan):
    random = np.random.default_rng(list(settings.network.encode()))
    network = Network.fresh(SETS[settings.inputs], random)
    variants = list(map(variant_named, plan.games))
    batch = play_batch(variants, network, settings, plan, random, noise=0)
    network.set_level(batch.features, batch.stages, targets_of(batch, network, 1, plan.credit[0]))
    stage = Stage(plan.rounds, (plan.rate, 0.00015), plan.noises, plan.credit, 0.5, 0.02)
    return _run(settings, plan, stage, network, random)


def polish(settings, plan, weights):
    """Train on with small steps and a long mean, as the search would choose by any noise left."""
    credits = plan.credit[1], plan.credit[1] / 2
    noises = plan.noises[1], plan.noises[1] // 2
    stage = Stage(plan.polish, (0.00015, 0.00003), noises, credits, 0.7, 0.002)
    random = np.random.default_rng([0, *settings.network.encode()])
    return _run(settings, plan, stage, Network.read(SETS[settings.inputs], weights), random)


def _run(settings, plan, stage, network, random):
    variants, trainer = list(map(variant_named, plan.games)), Adam(network, stage.averaging)
    kept, wins = deque(maxlen=KEPT_ROUNDS), []
    for done in range(1, stage.rounds + 1):
        share = done / stage.rounds
        noise, rate = round(between(stage.noises, share)), between(stage.rates, share)
        kept.append(play_batch(variants, trainer.mean, settings, plan, random, noise))
        wins += kept[-1].wins
        for batch in kept:
            targets = targets_of(batch, network, stage.trace, between(stage.credits, share))
            order = random.permutation(len(targets))
            for rows in np.array_split(order, max(len(order) // BATCH, 1)):
                trainer.step(batch.features[rows], batch.stages[rows], targets[rows], rate)
        if 10 * done // stage.rounds > 10 * (done - 1) // stage.rounds:
            print(f"  round {done}, won {np.mean(wins):.1%} of {len(wins)}", flush=True)
            wins = []
    return trainer.mean.to_bytes()
