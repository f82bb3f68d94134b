"""Two ways to step down a network's gradient. Each keeps a running mean of the network."""

import numpy as np
from scipy.linalg import inv
from scipy.sparse import block_diag, csr_matrix, hstack, identity

from .network import level_column

DETAIL = 0.3
DECAY = 0.1  # so that a rare feature counts for little
HIDDEN_PACE = 5  # The units after the first take steps so many times as long.
WHITENED_PACE = 2  # This is the same for `Whitened`.
OUTPUT_PACE = 0.02  # There the outputs' steps have this share of the rate.
CHUNK = 4000  # So many rows at a time are made dense.


def basis(tables):
    """Changes to the input weights that training may make: to one feature, scaled by DETAIL; to
    all of a table that share an index; and in proportion to an index. So like features learn
    together, and a rare one cannot stray far from its kind."""
    blocks = []
    for sizes in tables.values():
        indices = np.indices(list(sizes.values())).reshape(len(sizes), -1)
        changes = [DETAIL * identity(indices.shape[1])]
        for index, size in zip(indices, sizes.values(), strict=True):
            changes += [0.5 * csr_matrix(np.eye(size)[index]), index[:, None] / size]
        blocks.append(hstack(list(map(csr_matrix, changes))))
    return block_diag(blocks, "csr", np.float32)


class Adam:
    """Trains a network, and keeps a running mean of it, which plays better than its last step."""

    def __init__(self, network, averaging):
        self.averaging = averaging
        self.network, self.first_inputs = network, network.inputs.copy()
        self.mean = network.copy()
        self.basis = basis(network.tables)
        self.transposed = self.basis.T.tocsr()
        self.changes = np.zeros((self.basis.shape[1], network.units), np.float32)
        trained = self.changes, network.outputs
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in trained]
        self.steps = 0
        self.levels = np.flatnonzero(level_column(network.tables))
        self.centres = np.zeros((len(self.levels), len(network.inputs)), np.float32)
        self.paces = np.ones(network.units, np.float32)

    def wake_units(self, features, random):
        """Make the units after the first learn. Without this they stay near 0, and add nothing.

        They take longer steps, and each change is measured from the mean features of these rows at
        each level. Otherwise a step would only move a unit up or down in all positions at once.
        Units that have no inputs yet get random ones, alike in each pair.
        """
        at_level = features[:, self.levels].T
        self.centres = (at_level @ features).toarray() / (at_level.sum(1).A + 1)
        self.centres[:, self.levels] = 0
        self.paces[1:] = HIDDEN_PACE
        if not self.first_inputs[:, 1:].any():
            pairs = random.normal(0, 0.03, (len(self.changes), self.network.units // 2 - 1))
            self.changes[:, 2:] = pairs.repeat(2, axis=1)
            self._apply_changes()
            self.mean.inputs[:] = self.network.inputs

    def _apply_changes(self):
        changes = self.basis @ self.changes
        changes[self.levels] -= self.centres @ changes
        self.network.inputs = self.first_inputs + changes

    def step(self, features, stages, targets, rate):
        self.steps += 1
        rate = np.float32(rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps))
        of_inputs, of_outputs = self.network.gradients(features, stages, targets)
        of_inputs -= self.centres.T @ of_inputs[self.levels]
        trained = (
            (self.changes, self.transposed @ of_inputs, self.paces),
            (self.network.outputs, of_outputs, 1),
        )
        for (weights, gradient, pace), (first, second) in zip(trained, self.moments, strict=True):
            # Numbers any nearer to 0 than this are slow.
            first += 0.1 * (gradient - first) + 1e-20
            second += 0.01 * (gradient * gradient - second) + 1e-20
            weights -= rate * pace * first / (np.sqrt(second) + 3e-5 / pace)
        self.changes *= 1 - rate * DECAY
        self._apply_changes()
        _follow(self.mean, self.network, self.averaging)


class Whitened:
    """Trains a network with steps that are divided by the covariance of its inputs.

    Rival moves differ in few features, and in ways that vary little from game to game. Adam is slow
    to learn those, and this is not. But it forgets as quickly, so it harms a network that has
    already learnt from more games than the stage will play.
    """

    def __init__(self, network, averaging, features, damping):
        """`features` is a sample of rows. An input that it lacks is not trained."""
        self.network, self.mean, self.averaging = network, network.copy(), averaging
        self.rows = np.flatnonzero(features.sum(0).A1 > 1)
        count, changes = features.shape[0], basis(network.tables)[self.rows]
        chunks = (features[at : at + CHUNK, self.rows].toarray() for at in range(0, count, CHUNK))
        covariance = sum(chunk.T @ chunk for chunk in chunks) / count
        self.whitening = inv(covariance + damping * inv((changes @ changes.T).toarray()))
        self.paces = np.array([1] + [WHITENED_PACE] * (network.units - 1), np.float32)
        self.moments, self.steps = [[0, 0], [0, 0]], 0

    def step(self, features, stages, targets, rate):
        """Change each unit's sum by about `rate`, in an average position."""
        self.steps += 1
        of_inputs, of_outputs = self.network.gradients(features, stages, targets)
        of_inputs, of_outputs[:, 0] = of_inputs[self.rows], 0
        whitened = self.whitening @ of_inputs
        step = self._scaled(self.moments[0], whitened, (of_inputs * whitened).sum(0), 0.3, 1e-12)
        self.network.inputs[self.rows] -= rate * self.paces * step
        step = self._scaled(self.moments[1], of_outputs, of_outputs**2, 0.1, 1e-9)
        self.network.outputs -= rate * OUTPUT_PACE * step
        _follow(self.mean, self.network, self.averaging)

    def _scaled(self, moments, change, square, weight, least):
        """Return the running mean of a change, over the root of its square's."""
        moments[0] += weight * (change - moments[0])
        moments[1] += 0.02 * (square - moments[1])
        return moments[0] / np.sqrt(moments[1] / (1 - 0.98**self.steps) + least)


def _follow(mean, network, averaging):
    for its_mean, weights in zip(mean.arrays(), network.arrays(), strict=True):
        its_mean += averaging * (weights - its_mean)
