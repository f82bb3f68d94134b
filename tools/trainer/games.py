"""Self-play: the kernel's games, as positions to learn from."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from patience.engine.dealing.start import from_seed
from patience.engine.solver.kernel.build import build_fair_kernel
from patience.engine.solver.kernel.inputs import INPUTS
from patience.engine.solver.outcome import GIB
from patience.engine.unseen.views import first_view

NOISY_SHARE = 0.2  # of games that begin carelessly, to reach the positions that people do
NOISY_TURNS = 12


class Batch(NamedTuple):
    """A row for each position, in the order of play."""

    features: csr_matrix
    stages: np.ndarray
    is_leaf: np.ndarray
    ends: list  # for each game: the row after its last, whether it was won, the share of cards home
    clean_wins: list  # of the games played with care throughout
    positions: int


def play_batch(variants, network, reach, random, rows):
    """Games of the variants in turn, until they give so many rows."""
    weights = network.to_bytes()
    kernels = {variant: build_fair_kernel(variant, weights) for variant in set(variants)}
    chunks, heads, ends, clean_wins = [], [], [], []
    words = positions = 0
    while len(heads) < rows:
        variant, seed = variants[len(ends) % len(variants)], int(random.integers(1 << 62))
        noisy = int(random.integers(NOISY_TURNS)) + 1 if random.random() < NOISY_SHARE else 0
        world = from_seed(variant, f"train-{seed}")
        won, searched, home, samples = kernels[variant].play_out(
            first_view(world), world, reach, GIB, True, noisy, seed
        )
        chunk, at = memoryview(samples).cast("H"), 0
        while at < len(chunk):
            heads.append(words + at)
            at += chunk[at] + 3
        words += at
        positions += searched
        chunks.append(samples)
        ends.append((len(heads), won, home / max(variant.cards_needed, 1)))
        if variant is variants[0] and not noisy:
            clean_wins.append(won)
    data, heads = np.frombuffer(b"".join(chunks), np.uint16), np.array(heads)
    columns = np.delete(data, np.concatenate([heads, heads + 1, heads + 2])).astype(np.int32)
    starts = np.concatenate([[0], np.cumsum(data[heads], dtype=np.int32)])
    features = csr_matrix(
        (np.ones(len(columns), np.float32), columns, starts), (len(heads), INPUTS)
    )
    return Batch(features, data[heads + 1], data[heads + 2] > 0, ends, clean_wins, positions)


def targets_of(batch, network, trace, credit):
    """TD(λ), with `trace` for λ. A lost game earns up to `credit` for its cards home."""
    chances = network.forward(batch.features, batch.stages)[1].tolist()
    is_leaf, targets, first = batch.is_leaf.tolist(), [0.0] * len(chances), 0
    for end, won, home in batch.ends:
        ahead = 1.0 if won else credit * home
        for row in range(end - 1, first - 1, -1):
            if is_leaf[row]:
                target, ahead = ahead, chances[row] + trace * (ahead - chances[row])
            targets[row] = target  # a position on the way to a leaf is worth as much
        first = end
    return np.array(targets, np.float32)
