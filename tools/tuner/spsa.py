"""Fits weights by simultaneous perturbation stochastic approximation (SPSA).

Each step nudges every weight up or down at random, searches a few fresh deals with that set and
with its mirror image, and moves a little towards whichever cost less.
"""

from itertools import count
from math import asinh, log, sinh, sqrt
from random import Random

from patience.engine.dealing.start import from_seed
from patience.engine.solver.schedule.build import build_kernel
from patience.engine.solver.weights import range_of

from .trials import cost_of, search

NUDGE = 0.35  # on the scale of `asinh(weight / unit)`: about a third, for a large weight
MOST_DEALS = 12  # of one step
MOST_DIFFERENCE = 2  # so that one lucky deal cannot throw the weights far

# These stay as the start has them. Most decide what a position costs to search, and counting
# positions would favour the dearer choice. `growth` matters in searches far longer than a fit's.
FIXED = {
    "by_homes", "by_reserve", "by_loose", "lazy", "horizon", "haste", "head_start", "finding",
    "proving", "growth",
}  # fmt: skip
# At 0 the kernel skips the code of these, so they too are never switched on.
ONLY_IF_ON = {"span", "steep", "dig", "crowd", "greed"}
AT_LEAST_ONE = {"grain", "width", "crowd", "greed"}
# These are multiplied by large counts, so they move in smaller units.
FINE = {"wait", "gap", "span", "steep", "bury", "foot", "tall", "uneven", "length", "greed"}
FINE |= {"run", "deep", "knots", "top"}
UNITS = {"grain": 1, "width": 1} | dict.fromkeys(FINE, 3)
USUAL_UNIT = 20


def free_weights(tactics):
    """Those that may move, by group and name. The group of `Tactics`' own is ``""``."""
    groups = {name: value for name, value in tactics._asdict().items() if isinstance(value, tuple)}
    if not tactics.timing.horizon:
        del groups["timing"]
    # A game of full suits reads the weights of links, and no other game does.
    groups = {
        name: each for name, each in groups.items() if ("links" in name) == any(tactics.links)
    }
    return {
        (group, name): value
        for group, weights in {"": tactics, **groups}.items()
        for name, value in weights._asdict().items()
        if isinstance(value, int) and name not in FIXED and (value or name not in ONLY_IF_ON)
    }


def _unit(name):
    return UNITS.get(name, USUAL_UNIT)


def _tactics_at(start, point):
    changes = {"": {}}
    for (group, name), place in point.items():
        value = round(_unit(name) * sinh(place))
        allowed = range_of(name)
        least = 1 if name in AT_LEAST_ONE else allowed[0]
        changes.setdefault(group, {})[name] = max(least, min(value, allowed[-1]))
    own = changes.pop("")
    groups = {group: getattr(start, group)._replace(**new) for group, new in changes.items()}
    return start._replace(**own, **groups)


def _advantage(variant, one, other, seeds, positions):
    """How much less `one` costs than `other`, on as many deals as a step can afford."""
    kernels = [build_kernel(variant, tactics) for tactics in (one, other)]
    total = spent = deals = 0
    while spent < positions and deals < MOST_DEALS:
        position = from_seed(variant, next(seeds))
        first, second = (search(kernel, position, positions) for kernel in kernels)
        total += log(cost_of(second) / cost_of(first))
        spent += first.positions + second.positions
        deals += 1
    return max(-MOST_DIFFERENCE, min(total / sqrt(deals), MOST_DIFFERENCE))


def fit(start, variants, steps, positions, rate):
    """The mean of the weights over the last third of the steps, which evens out the noise."""
    random = Random(0)
    seeds = (f"tune-{number}" for number in count(1))
    point = {key: asinh(value / _unit(key[1])) for key, value in free_weights(start).items()}
    mean, settled = dict(point), steps * 2 // 3
    for step in range(steps):
        signs = {key: 1 if random.random() < 0.5 else -1 for key in point}
        one, other = (
            _tactics_at(start, {key: point[key] + nudge * signs[key] for key in point})
            for nudge in (NUDGE, -NUDGE)
        )
        gain = rate * _advantage(variants[step % len(variants)], one, other, seeds, positions)
        for key in point:
            point[key] += gain * signs[key]
            mean[key] += (point[key] - mean[key]) / max(step - settled + 1, 1)
    return _tactics_at(start, mean)
