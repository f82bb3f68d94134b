"""Fits weights by simultaneous perturbation stochastic approximation (SPSA).

Each step nudges every weight up or down at random, searches a few fresh deals with that set and
with its mirror image, and moves a little towards whichever cost less.
"""

from itertools import count
from math import asinh, log, sinh, sqrt
from random import Random

from patience.engine.dealing.start import from_seed
from patience.engine.solver.weights import range_of

from .trials import cost_of, kernel_with, search, variant_named

# A weight moves on the scale of `asinh(weight / unit)`, so a large one moves by a share of itself.
NUDGE = 0.35
MOST_DIFFERENCE = 2  # One lucky deal must not throw the weights far.

# These stay as the start has them. Most decide what a position costs to search, and counting
# positions would favour the dearer choice. `growth` matters in searches far longer than a fit's.
FIXED = {
    "by_homes", "by_reserve", "by_loose", "lazy", "horizon", "haste", "head_start", "finding",
    "proving", "growth", "same_homes",
}  # fmt: skip
# The search skips the work for these when they are 0, so a fit leaves a 0 alone.
ONLY_IF_ON = {"span", "steep", "dig", "crowd", "greed"}
AT_LEAST_ONE = {"grain", "width", "crowd", "greed"}
# These are multiplied by large counts, so they move in smaller units.
FINE = {
    "wait", "gap", "span", "steep", "bury", "foot", "tall", "uneven", "length", "greed", "run",
    "deep", "knots", "top", "rank", "cell_rank", "foot_rank", "due", "due_soon", "follower_wait",
    "bearer_soon", "lead_blocked", "trail_blocked", "fits", "height",
}  # fmt: skip
# A game that reads one of these groups reads no other weight, but only the settings of the queues.
SOLE_GROUPS = {"rows", "line"}
QUEUE_SETTINGS = {"length", "crowd", "grain", "greed", "width"}
UNITS = {"grain": 1, "width": 1} | dict.fromkeys(FINE, 3)
USUAL_UNIT = 20


def free_weights(weights):
    """Return the paths of the weights that a fit may move."""
    # A game of full suits reads the weights of links, and no other game does.
    in_use = {path.rpartition(".")[0] for path, value in weights.items() if value}
    by_links = "links" in in_use
    sole = in_use & SOLE_GROUPS

    def is_free(path):
        group, _, name = path.rpartition(".")
        if sole or group in SOLE_GROUPS:
            is_read = group in sole or path in QUEUE_SETTINGS
        else:
            is_read = not group or ("links" in group) == by_links
        is_on = weights["timing.horizon"] if group == "timing" else True
        return is_read and is_on and name not in FIXED and (weights[path] or name not in ONLY_IF_ON)

    return list(filter(is_free, weights))


def _weight_at(path, place, unit):
    name = path.rpartition(".")[2]
    allowed = range_of(name)
    least = 1 if name in AT_LEAST_ONE else allowed[0]
    return max(least, min(round(unit * sinh(place)), allowed[-1]))


def _advantage(kernels, variant, seeds, plan):
    """Return how much less the first kernel costs, on as many deals as a step can afford."""
    total = spent = deals = 0
    while spent < plan.positions and deals < plan.deals:
        position = from_seed(variant, next(seeds))
        first, second = (search(kernel, position, plan.positions) for kernel in kernels)
        total += log(cost_of(second) / cost_of(first))
        spent += first.positions + second.positions
        deals += 1
    return max(-MOST_DIFFERENCE, min(total / sqrt(deals), MOST_DIFFERENCE))


def fit(part, start, plan):
    """Return the mean of the weights over the last third of the steps, which evens out noise."""
    random, seeds = Random(0), (f"tune-{number}" for number in count(1))
    units = {
        path: plan.scale * UNITS.get(path.rpartition(".")[2], USUAL_UNIT)
        for path in free_weights(start)
    }

    def weights_at(places):
        return start | {path: _weight_at(path, places[path], units[path]) for path in units}

    point = {path: asinh(start[path] / unit) for path, unit in units.items()}
    mean, settled = dict(point), plan.steps * 2 // 3
    for step in range(plan.steps):
        variant = variant_named(plan.fitted_on[step % len(plan.fitted_on)])
        signs = {path: 1 if random.random() < 0.5 else -1 for path in point}
        pair = (
            weights_at({path: point[path] + nudge * signs[path] for path in point})
            for nudge in (NUDGE, -NUDGE)
        )
        # A family's search would hide what the general search's weights do.
        kernels = [kernel_with(variant, part, each, with_family=part != "search") for each in pair]
        gain = plan.rate * _advantage(kernels, variant, seeds, plan)
        for path in point:
            point[path] += gain * signs[path]
            mean[path] += (point[path] - mean[path]) / max(step - settled + 1, 1)
    return weights_at(mean)
