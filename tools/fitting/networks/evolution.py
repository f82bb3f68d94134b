"""An evolution strategy: it moves a network's weights towards those with which more is won.

Temporal differences make a network predict well, which is not quite the same as choosing well.
"""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import svds

from patience.engine.fair.build import build_fair_kernel
from patience.engine.fair.limits import Noise
from patience.engine.solver.outcome import GIB
from patience.engine.unseen.views import first_view, hides_nothing, make_seen

from .self_play import HEAD, ends_a_tenth, progress, sample_starts, training_deal

RIVALS = 6000  # The directions are found from so many pairs of rival leaves.
RIVAL_NOISE = 60  # A rival is the choice under so much noise.
AVERAGED = 3  # The network that is kept is a mean over about the last 1/AVERAGED of the steps.


def evolve(network, settings, variant, stage, by_turning, random):
    """Return the new weights. Only those of the first unit change, which is a plain sum.

    Each deal is played with a random change to them, and again with its opposite. The step is along
    that change, by how much better the one game went than the other. A lost game scores its
    progress.
    """
    kernel = build_fair_kernel(variant, network.to_bytes(), settings)
    rivals = _rivals(kernel, variant, stage.limits, len(network.inputs), random)
    directions, first = _directions(rivals, stage.directions, random), network.inputs[:, 0].copy()

    def weights(changes):
        network.inputs[:, 0] = first + directions @ changes
        return network.to_bytes()

    def play(changes, start):
        kernel = build_fair_kernel(variant, weights(changes), settings)
        end = kernel.play_out(first_view(start), start.copy(), stage.limits, GIB)
        return end.won, 1 if end.won else progress(start, end, by_turning)

    changes, mean, games = np.zeros(stage.directions), np.zeros(stage.directions), []
    for done in range(1, stage.rounds + 1):
        start, trial = _deal(variant, random), random.normal(0, stage.size, stage.directions)
        games += play(changes + trial, start), play(changes - trial, start)
        changes += stage.rate * (games[-2][1] - games[-1][1]) * trial
        mean += (changes - mean) * min(AVERAGED / done, 1)
        if ends_a_tenth(done, stage.rounds):
            won, score = np.mean(games, axis=0)
            print(f"  round {done}, won {won:.1%}, scored {score:.3f}", flush=True)
            games = []
    return weights(mean)


def _deal(variant, random):
    return training_deal(variant, random.integers(1 << 62))


def _rivals(kernel, variant, limits, inputs, random):
    """Return rows that each hold the features of a chosen leaf, less those of a rival."""

    def leaf(view, world, noise):
        end = kernel.play_out(view, world.copy(), limits._replace(turns=1), GIB, noise, True)
        words = np.frombuffer(end.samples, np.uint16)
        last = max(sample_starts(end.samples), default=0)
        return np.bincount(words[last + HEAD :], minlength=inputs).astype(np.float32)

    rows = []
    while len(rows) < RIVALS:
        world = _deal(variant, random)
        view = first_view(world)
        while not hides_nothing(view) and (chosen := leaf(view, world, Noise())).any():
            rival = leaf(view, world, Noise(int(random.integers(1 << 62)), RIVAL_NOISE))
            if rival.any() and (rival != chosen).any():
                rows.append(chosen - rival)
            for move in kernel.plan(view, limits, GIB).solution:
                make_seen(view, world, move)
    return csr_matrix(np.array(rows))


def _directions(rivals, count, random):
    """Return the ways in which rivals differ most. A unit of each moves their gap by about 1."""
    _rows, sizes, directions = svds(rivals, count, v0=random.random(min(rivals.shape)))
    return directions.T / sizes * np.sqrt(rivals.shape[0])
