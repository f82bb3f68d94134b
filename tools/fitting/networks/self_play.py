"""Self-play: the kernel's games, as positions to learn from."""

from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from patience.engine.analysis.fair.careless import start_carelessly
from patience.engine.dealing.start import from_seed
from patience.engine.fair.build import build_fair_kernel
from patience.engine.fair.limits import Noise
from patience.engine.solver.outcome import GIB
from patience.engine.unseen.views import first_view

HASTY_TURNS = 30  # A hasty game is so for fewer turns than this, and is learnt from after them.
HEAD = 4  # words of a sample, before its features


class Batch(NamedTuple):
    """A row for each position, in the order of play."""

    features: csr_matrix
    stages: np.ndarray
    is_leaf: np.ndarray
    regrets: np.ndarray  # in log-odds, by which the noise made the choice worse than the best
    ends: list  # for each game: the row after its last, whether it was won, how far it got
    wins: list  # in the first variant, but for hasty and careless games


def progress(start, end, by_turning):
    """The share of the way to a win, as `progress_of` in the kernel has it; or the share of the
    face-down cards that were turned. A game of full suits needs both."""
    variant, face_down = start.variant, sum(start.unturned.values())
    cards = len(variant.rules.pack)
    if variant.goal.empties == "tableau":
        return 1 - (cards - end.most_home) / sum(len(start.piles[each]) for each in variant.tableau)
    home = end.most_home / min(variant.cards_needed or 1, cards)
    if not (by_turning and face_down):
        return home
    turned = (1 - end.face_down / face_down) ** 2
    return (home + turned) / 2 if variant.leaving.full_suits else turned


def sample_starts(samples):
    """Yield the number of the 16-bit word at which each of a playout's samples begins."""
    words, at = memoryview(samples).cast("H"), 0
    while at < len(words):
        yield at
        at += words[at] + HEAD


def training_deal(variant, seed):
    return from_seed(variant, f"train-{seed}")


def ends_a_tenth(done, rounds):
    """Whether the trainer reports after this round."""
    return 10 * done // rounds > 10 * (done - 1) // rounds


def _planning(kernel, limits):
    return lambda view: kernel.plan(view, limits, GIB).solution


def play_batch(variants, network, settings, plan, random, noise):
    """Games of the variants in turn, until they give the plan's rows."""
    weights, settings = network.to_bytes(), settings._replace(move_cost=plan.move_cost)
    kernels = {each: build_fair_kernel(each, weights, settings) for each in set(variants)}
    chunks, heads, ends, wins = [], [], [], []
    words = 0
    while len(heads) < plan.rows:
        variant, seed = variants[len(ends) % len(variants)], int(random.integers(1 << 62))
        hasty = int(random.integers(1, HASTY_TURNS)) if random.random() < plan.hasty else 0
        world = training_deal(variant, seed)
        kernel, view, start = kernels[variant], first_view(world), world.copy()
        careless = plan.careless and random.random() < plan.careless
        if careless:
            start_carelessly(_planning(kernel, plan.limits), view, world, Random(seed))
        end = kernel.play_out(view, world, plan.limits, GIB, Noise(seed, noise, hasty), True)
        heads += (words + at for at in sample_starts(end.samples))
        words += len(end.samples) // 2
        chunks.append(end.samples)
        ends.append((len(heads), end.won, progress(start, end, plan.by_turning)))
        if variant is variants[0] and not (hasty or careless):
            wins.append(end.won)
    data, heads = np.frombuffer(b"".join(chunks), np.uint16), np.array(heads)
    columns = np.delete(data, (heads[:, None] + np.arange(HEAD)).ravel()).astype(np.int32)
    starts = np.concatenate([[0], np.cumsum(data[heads], dtype=np.int32)])
    features = csr_matrix(
        (np.ones(len(columns), np.float32), columns, starts), (len(heads), len(network.inputs))
    )
    return Batch(features, data[heads + 1], data[heads + 2] > 0, data[heads + 3] / 1024, ends, wins)


def targets_of(batch, network, trace, credit):
    """TD(λ), with `trace` for λ. A lost game earns up to `credit` for how far it got."""
    chances = network.forward(batch.features, batch.stages)[1].astype(float)
    odds = np.exp(batch.regrets) * chances
    best, chances = (odds / (odds + 1 - chances)).tolist(), chances.tolist()
    is_leaf, targets, first = batch.is_leaf.tolist(), [0.0] * len(chances), 0
    for end, won, reached in batch.ends:
        ahead = 1.0 if won else credit * reached**2
        for row in range(end - 1, first - 1, -1):
            if is_leaf[row]:
                target, ahead = ahead, best[row] + trace * (ahead - chances[row])
            targets[row] = target  # a position on the way to a leaf is worth as much
        first = end
    return np.array(targets, np.float32)
