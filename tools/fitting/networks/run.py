"""Rounds of self-play, each followed by learning from the latest games."""

import zlib
from collections import deque

import numpy as np

from patience.engine.fair.features.inputs import SETS
from patience.engine.fair.settings import settings_of
from patience.engine.profiles import PROFILES

from .. import store
from ..trials import variant_named
from .evolution import evolve
from .levels import levelled
from .network import Network
from .optimizers import Adam, Whitened
from .plan import TRAINING_PLANS, Evolution, Levelling, Stage
from .self_play import ends_a_tenth, play_batch, targets_of


def between(ends, share):
    first, last = ends
    return first * (last / first) ** share


def make_network(folder, name, rounds, command, resume=False):
    """Train a profile's network and save it. Any `rounds` replace those of each stage.

    With `resume` it starts from the saved network, and runs only the stages that it has not had.
    """
    plan, path = TRAINING_PLANS[name], folder / f"{name}.weights"
    if rounds:
        further = tuple(
            each if isinstance(each, Levelling) else each._replace(rounds=rounds)
            for each in plan.further
        )
        plan = plan._replace(rounds=rounds, polish=plan.polish and rounds, further=further)
    settings = settings_of(next(each for each in PROFILES if each.name == name))
    first = settings._replace(inputs=plan.first_inputs or settings.inputs)
    if resume:
        weights, done = zlib.decompress(path.read_bytes()), store.read(folder, name)["player"]
    else:
        weights, done = train(first, plan), {}
        weights = polish(first, plan, weights) if plan.polish else weights
    for number in range(done.get("further", 0), len(plan.further)):
        weights = train_further(settings, plan, weights, number)
    path.write_bytes(zlib.compress(weights, 9))
    changes = {} if resume else {"command": command, "origin": "fitted"}
    store.save(folder, name, "player", **changes, further=len(plan.further))


def train(settings, plan):
    random = np.random.default_rng(list(settings.network.encode()))
    network = Network.fresh(SETS[settings.inputs], random)
    variants = list(map(variant_named, plan.games))
    batch = play_batch(variants, network, settings, plan, random, noise=0)
    network.set_level(batch.features, batch.stages, targets_of(batch, network, 1, plan.credit[0]))
    stage = Stage(plan.rounds, (plan.rate, 0.00015), plan.noises, plan.credit, 0.5, 0.02, 1024, 4)
    return _run(settings, plan, stage, network, random)


def polish(settings, plan, weights):
    """Train on with small steps and a long mean, as the search would choose by any noise left."""
    credits = plan.credit[1], plan.credit[1] / 2
    noises = plan.noises[1], plan.noises[1] // 2
    stage = Stage(plan.polish, (0.00015, 0.00003), noises, credits, 0.7, 0.002, 1024, 4)
    random = np.random.default_rng([0, *settings.network.encode()])
    return _run(settings, plan, stage, Network.read(SETS[settings.inputs], weights), random)


def train_further(settings, plan, weights, number):
    """Run the further stage of this number, and return the new weights."""
    stage, tables = plan.further[number], SETS[settings.inputs]
    read = settings.inputs if number else plan.first_inputs or settings.inputs
    network = Network.read(SETS[read], weights)
    random = np.random.default_rng([number + 1, *settings.network.encode()])
    if isinstance(stage, Levelling):
        return levelled(network, stage)
    if isinstance(stage, Evolution):
        variant = variant_named(stage.game)
        return evolve(network.extended(tables), settings, variant, stage, plan.by_turning, random)
    network = network.widened(tables, stage.units) if stage.units else network.extended(tables)
    return _run(settings, plan._replace(**stage.changes), stage, network, random, waking=True)


def _run(settings, plan, stage, network, random, waking=False):
    variants, trainer = list(map(variant_named, plan.games)), Adam(network, stage.averaging)
    kept, wins = deque(maxlen=stage.kept), []
    for done in range(1, stage.rounds + 1):
        share = done / stage.rounds
        noise, rate = round(between(stage.noises, share)), between(stage.rates, share)
        kept.append(play_batch(variants, trainer.mean, settings, plan, random, noise))
        if stage.damping and done == 1:
            trainer = Whitened(network, stage.averaging, kept[0].features, stage.damping)
        elif waking and done == 1:
            trainer.wake_units(kept[0].features, random)
        wins += kept[-1].wins
        for batch in kept:
            targets = targets_of(batch, network, stage.trace, between(stage.credits, share))
            order = random.permutation(len(targets))
            if stage.on_the_way < 1:
                order = order[batch.is_leaf[order] | (random.random(len(order)) < stage.on_the_way)]
            for rows in np.array_split(order, max(len(order) // stage.batch, 1)):
                trainer.step(batch.features[rows], batch.stages[rows], targets[rows], rate)
        if ends_a_tenth(done, stage.rounds):
            print(f"  round {done}, won {np.mean(wins):.1%} of {len(wins)}", flush=True)
            wins = []
    return trainer.mean.to_bytes()
