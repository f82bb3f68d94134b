"""Fits the weights of a family's own search again, from those shipped. See docs/tuning.md."""

import argparse
from itertools import count, islice
from math import log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from patience.engine.dealing.start import from_seed
from patience.engine.solver.schedule.build import build_kernel
from patience.engine.solver.searches.families import family_of, shipped_weights
from patience.engine.solver.tables import tables_of
from patience.engine.solver.tuning import tactics_for
from tune import positive
from tuner.trials import UNKNOWN_FACTOR, search, variant_named

WEIGHTS = Path(__file__).parents[1] / "engine/solver/searches/families/families.toml"
HEADING = "# Weights of the families' own searches: see __init__.py, and docs/tuning.md.\n"
NUDGE = 0.25  # of a weight's size, and of the typical weight's
RATE = 0.02
SEARCH_COST = 100  # in positions
# For each set: its games, the limit of a search, the deals of a step, and what a move of the
# solution costs beside the logarithm of the positions.
PLANS = {
    "klondike": (("klondike", "klondike", "klondike draw=1"), 3000, 150, 0.015),
    "freecell": (("freecell",), 2500, 300, 0.025),
    "egyptian-pyramid": (("egyptian-pyramid",), 40_000, 10, 0),
    "forty-thieves": (("forty-thieves",), 20_000, 20, 0),
    "crescent": (("crescent",), 200_000, 10, 0),
}


def gains(label, game, one, other, seeds):
    """On each deal, how much less the first weights cost than the second."""
    _, positions, _, move_cost = PLANS[label]
    variant = variant_named(game)
    family, tactics = family_of(tables_of(variant)), tactics_for(variant)
    kernels = [
        build_kernel(variant, tactics, family=family._replace(weights=each))
        for each in (one, other)
    ]
    for seed in seeds:
        found = [search(kernel, from_seed(variant, seed), positions) for kernel in kernels]
        first, second = (
            log(SEARCH_COST + each.positions * (UNKNOWN_FACTOR if each.verdict == "unknown" else 1))
            for each in found
        )
        lengths = [len(each.solution) for each in found]
        yield second - first + move_cost * (lengths[1] - lengths[0]) * all(lengths)


def fit(label, start, steps):
    """By SPSA, as `tuner/spsa.py` has it. The result is the mean of the last third of the steps."""
    games, _, deals, _ = PLANS[label]
    chance, seeds = Random(0), (f"tune-{number}" for number in count(1))
    typical = sorted(map(abs, start.values()))[len(start) // 4]
    nudges = {name: NUDGE * (abs(weight) + typical) for name, weight in start.items()}
    point, settled = dict(start), []
    for step in range(steps):
        moved = {name: chance.choice((-1, 1)) * nudge for name, nudge in nudges.items()}
        pair = ({name: round(point[name] + way * moved[name]) for name in point} for way in (1, -1))
        gain = sum(gains(label, games[step % len(games)], *pair, islice(seeds, deals))) / sqrt(
            deals
        )
        point = {name: point[name] + RATE * max(-3, min(gain, 3)) * moved[name] for name in point}
        settled += [point] * (step >= steps * 2 // 3)
    return {name: round(fmean(each[name] for each in settled)) for name in start}


def is_better(label, old, new):
    games, _, deals, _ = PLANS[label]
    seeds = [f"accept-{number + 1}" for number in range(30 * deals)]
    found = [gain for game in dict.fromkeys(games) for gain in gains(label, game, new, old, seeds)]
    error = stdev(found) / sqrt(len(found))
    print(f"{label}: a gain of {fmean(found):.3f}, with a standard error of {error:.3f}")
    return fmean(found) > 2 * error


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=PLANS)
    parser.add_argument("--steps", type=positive, default=1000, help="of the fit (1000)")
    parser.add_argument("--file", type=Path, default=WEIGHTS, help="the weights file to write")
    given = parser.parse_args(arguments)
    sets = dict(shipped_weights())
    new = fit(given.set, sets[given.set], given.steps)
    if not is_better(given.set, sets[given.set], new):
        print("rejected: it gains no more than chance would")
        return
    sets[given.set] = new
    lines = [HEADING]
    for label, weights in sets.items():
        lines += [f"\n[{label}]\n", *(f"{name} = {weight}\n" for name, weight in weights.items())]
    given.file.write_text("".join(lines), encoding="utf-8", newline="\n")
    print("accepted")


if __name__ == "__main__":
    main()
