"""Mends the levels of a Spider network: one weight for each count of rows left and face-down cards.

They are fitted once, to the first games, and later stages hardly move them. A level that those
games never reached is far too low, and one that they seldom reached is noisy.
"""

from itertools import pairwise

import numpy as np

from .network import level_column

CLIFF = 4  # A level that is so far below its neighbour, in log-odds, was never fitted.
MIDDLE = 6  # Games pass through this level with any number of rows left.
COMMON = slice(4, 11)  # Most positions have one of these levels.


def levelled(network, stage):
    """Return the new weights."""
    sizes, inputs = network.tables["suits_level"].values(), network.inputs
    table = np.flatnonzero(level_column(network.tables)).reshape(*sizes)
    for levels in table[min(stage.suits, 3) - 1]:
        for inner, outer in (*pairwise(levels[MIDDLE:]), *pairwise(levels[MIDDLE::-1])):
            if inputs[outer, 0] < inputs[inner, 0] - CLIFF:
                inputs[outer] = inputs[inner]
        if stage.flat:
            inputs[levels, 0] = inputs[levels[COMMON], 0].mean()
    return network.to_bytes()
