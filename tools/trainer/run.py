"""Rounds of self-play, each followed by learning from the latest games."""

from collections import deque
from typing import NamedTuple

import numpy as np

from patience.engine.fair.features.inputs import SETS
from patience.engine.fair.networks import PROFILES

from .games import play_batch, targets_of
from .network import Adam, Network
from .plan import variants_of

KEPT_ROUNDS = 4  # each is learnt from so many times
BATCH = 1024
PROFILE_OF = {profile.network: profile for profile in PROFILES}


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


def train(name, plan):
    random, variants = np.random.default_rng(list(name.encode())), variants_of(plan.games)
    network = Network.fresh(SETS[PROFILE_OF[name].inputs], random)
    batch = play_batch(variants, network, PROFILE_OF[name], plan, random, noise=0)
    network.set_level(batch.features, batch.stages, targets_of(batch, network, 1, plan.credit[0]))
    stage = Stage(plan.rounds, (plan.rate, 0.00015), plan.noises, plan.credit, 0.5, 0.02)
    return _run(name, plan, stage, network, random)


def polish(name, plan, weights):
    """Small steps and a long mean, for the search would choose by any noise in the weights."""
    credits = plan.credit[1], plan.credit[1] / 2
    noises = plan.noises[1], plan.noises[1] // 2
    stage = Stage(plan.polish, (0.00015, 0.00003), noises, credits, 0.7, 0.002)
    random = np.random.default_rng([0, *name.encode()])
    return _run(name, plan, stage, Network.read(SETS[PROFILE_OF[name].inputs], weights), random)


def _run(name, plan, stage, network, random):
    variants, trainer = variants_of(plan.games), Adam(network, stage.averaging)
    kept, wins = deque(maxlen=KEPT_ROUNDS), []
    for done in range(1, stage.rounds + 1):
        share = done / stage.rounds
        noise, rate = round(between(stage.noises, share)), between(stage.rates, share)
        kept.append(play_batch(variants, trainer.mean, PROFILE_OF[name], plan, random, noise))
        wins += kept[-1].wins
        for batch in kept:
            targets = targets_of(batch, network, stage.trace, between(stage.credits, share))
            order = random.permutation(len(targets))
            for rows in np.array_split(order, max(len(order) // BATCH, 1)):
                trainer.step(batch.features[rows], batch.stages[rows], targets[rows], rate)
        if 10 * done // stage.rounds > 10 * (done - 1) // stage.rounds:
            print(f"{name}: round {done}, won {np.mean(wins):.1%} of {len(wins)}", flush=True)
            wins = []
    return trainer.mean.to_bytes()
