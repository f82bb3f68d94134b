"""The network of `engine/fair/network.pxd` in floating point, and its gradients."""

from math import prod

import numpy as np

from patience.engine.fair.features.inputs import BLOCK, OUTPUTS, size_of

ONE = 1024  # in the kernel's whole numbers
ROUNDING = 4  # coarser input weights play as well, and make a smaller file
LEVEL = 20  # keeps the first unit above 0, so that it is a plain sum

# The first network's costs, in log-odds. Without them the first games of a hard patience are all
# lost alike, and teach nothing.
FIRST_COSTS = {
    "card_wait": lambda outside, lie, wait: 0.08 + 0.08 * outside + 0.12 * (lie in (1, 3)),
    "card_depth": lambda outside, depth, wait, block: (
        (0, 0.03, 0.15, 0.3)[block] + 0.03 * depth * (wait == 0)
    ),
    "waste_wait": lambda depth, wait, block: 0.14 + (0, 0, 0.08, 0.12)[block],
    "stock_wait": lambda reach, offset, wait, fit: 0.1,
    "spaces": lambda count, stage: -0.25 * count,
    "rank_supply": lambda takers, later_takers, unseen, laid: -0.15 * (takers > 0),
    "home_next": lambda size, depth, then_depth: 0.3 * (size == 0) + 0.01 * (size - 6) ** 2,
    "rank_depth": lambda wait, depth, laid: 0.04 * depth * (wait == 0 and laid > 0),
    # Single games show too little of these two for a network to learn them unaided. A card should
    # lie late if it is needed late, and should wait for its twin, which gives a choice of places.
    "place_last": lambda place, wait, stock: -0.002 * (place - 7) * (wait - 5),
    "place_first": lambda place, wait, twin, stock: -0.3 * (wait == 0 and twin == 1),
    "hidden": lambda count, just_turned: 0.2 * count,
    "run_rank": lambda link, rank, over_hidden: (0.05, 0.15, 0.1, *[0.22] * 6)[link],
    "column": lambda hidden, runs, loose: 0.15 * hidden,
    "suits_spaces": lambda count, rows, turned, suits: -0.4 * count - 0.3 * turned,
    "suits_level": lambda suits, rows, hidden: -LEVEL + 0.8 * rows,
    "laid_place": lambda over, under, seen: 0.2,
    "clearing_level": lambda stock, wraps: -LEVEL - 0.2 * stock,
    "way_waits": lambda first, second: 0.08,
    "way_level": lambda pairs, turned: -LEVEL + 0.1 * pairs,
    "held_waits": lambda in_cell, soonest, latest: 0.08,
    "held_order": lambda between, before, after, unseen: 0.015 * (after - before),
    "held_gap": lambda gap, needed, lower_needed: 0.03 * min(gap, 3),
    "rehearsed_unseen": lambda backwards, used, stage: 0.06 * used * backwards,
    "rehearsed_stuck": lambda backwards, stuck, stage: 0.2 * stuck,
    "sequence_room": lambda spaces, latest, stage: -0.1 * spaces,
    "sequence_level": lambda unseen: -LEVEL,
    "highest_place": lambda place, highest, depth, period: 0.2 * place,
    "lower_rank": lambda rank, zone, highest: 0.2 + 0.02 * rank,
    "outranked_level": lambda rows: -LEVEL,
    "unseen": lambda pairs: -LEVEL,
}
# Each view has one feature of these tables.
LEVELS = "unseen", "suits_level", "clearing_level", "way_level", "sequence_level", "outranked_level"


def table_column(tables, values):
    """A number for each input, from a function of the indices for some of the tables."""
    return np.array(
        [
            values[name](*indices) if name in values else 0
            for name, sizes in tables.items()
            for indices in np.ndindex(*sizes.values())
        ],
        np.float32,
    )


def level_column(tables):
    return table_column(tables, dict.fromkeys(LEVELS, lambda *_: 1))


def _noise(tables, units, random):
    """Noise only in the small tables sets the units apart, and leaves the file small."""
    small = {name: lambda *_: 1 for name, sizes in tables.items() if prod(sizes.values()) < 400}
    return random.normal(0, 0.008, (size_of(tables), units)) * table_column(tables, small)[:, None]


class Network:
    def __init__(self, tables, inputs, outputs):
        self.tables, self.inputs, self.outputs = tables, inputs, outputs
        self.units = inputs.shape[1]

    @classmethod
    def fresh(cls, tables, random):
        inputs = _noise(tables, BLOCK, random)
        inputs[:, 0] = -table_column(tables, FIRST_COSTS)
        outputs = np.tile([1, *np.resize([0.2, -0.2], BLOCK - 1), -LEVEL], (OUTPUTS, 1))
        return cls(tables, inputs.astype(np.float32), outputs.astype(np.float32))

    @classmethod
    def read(cls, tables, data):
        weights = np.frombuffer(data, "<i2").astype(np.float32) / ONE
        units = (len(weights) - OUTPUTS) // (size_of(tables) + OUTPUTS)
        inputs, outputs = np.split(weights, [size_of(tables) * units])
        return cls(tables, inputs.reshape(-1, units), outputs.reshape(OUTPUTS, units + 1))

    def widened(self, tables, units):
        """Return a network with the first unit alone, and room for more inputs and units.

        The new units come in pairs whose outputs cancel, so long as their inputs are alike.
        """
        inputs = np.zeros((size_of(tables), units), np.float32)
        inputs[: len(self.inputs), 0] = self.inputs[:, 0]
        outputs = np.tile([0, 0, *np.resize([0.2, -0.2], units - 2), 0], (OUTPUTS, 1))
        outputs[:, [0, -1]] = self.outputs[:, [0, -1]]
        return Network(tables, inputs, outputs.astype(np.float32))

    def extended(self, tables):
        """Return the same network for a set of inputs that begins with its own."""
        added = size_of(tables) - len(self.inputs)
        return Network(tables, np.pad(self.inputs, [(0, added), (0, 0)]), self.outputs)

    def copy(self):
        return Network(self.tables, self.inputs.copy(), self.outputs.copy())

    def to_bytes(self):
        inputs = np.rint(self.inputs * (ONE / ROUNDING)) * ROUNDING
        weights = np.concatenate([inputs.ravel(), np.rint(self.outputs * ONE).ravel()])
        return weights.astype(np.int32).astype("<i2").tobytes()

    def arrays(self):
        return self.inputs, self.outputs

    def forward(self, features, stages):
        """The hidden layer, and the chance of a win, for each row of a sparse matrix."""
        hidden = np.maximum(features @ self.inputs, 0)
        weights = self.outputs[stages]
        odds = np.einsum("ij,ij->i", hidden, weights[:, :-1]) + weights[:, -1]
        return hidden, 1 / (1 + np.exp(-np.clip(odds, -30, 30)))

    def set_level(self, features, stages, targets):
        """Fit the mean chance for each count of unseen cards. Few choices change by it."""
        for row in np.flatnonzero(level_column(self.tables)):
            chosen = features[:, row].nonzero()[0]
            its = features[chosen], stages[chosen]
            for _step in range(20 if len(chosen) else 0):
                ratio = (targets[chosen].mean() + 1e-4) / (self.forward(*its)[1].mean() + 1e-4)
                self.inputs[row, 0] += np.clip(np.log(ratio), -1, 1)

    def gradients(self, features, stages, targets):
        """Of the cross-entropy."""
        hidden, chances = self.forward(features, stages)
        errors = ((chances - targets) / len(targets)).astype(np.float32)[:, None]
        inputs = features.T @ (errors * self.outputs[stages, :-1] * (hidden > 0))
        by_stage = (stages == np.arange(OUTPUTS)[:, None]).astype(np.float32)
        return inputs, by_stage @ np.hstack([errors * hidden, errors])
