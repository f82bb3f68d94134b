"""Measures whether reviews keep their laws: see docs/contributing/fair-player.md.

It prints a line for each law and game. The exit status is 1 if any law does not hold.
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

from fair_laws import games, laws

from fitting.calibration import DEALS, SHUFFLED_DEALS

# The last two are users' games.
GAMES = [*DEALS, *SHUFFLED_DEALS, "whitehead", "fixtures/rules/demon.toml"]
TRIES = 20  # At most so many seeds are tried for each position that is wanted.
BLUNDER_SEEDS = 1000


def _found(run, function, wanted, first):
    """Return the first results that are not None, from as few seeds as will give them."""
    found, seeds = [], iter(range(first, first + TRIES * wanted))
    while len(found) < wanted and (some := list(islice(seeds, max(wanted - len(found), 4)))):
        found += filter(None, run(function, some))
    return found[:wanted]


def _blunders(run, label, given):
    found, work, seeds = [], 0, iter(range(given.first_seed, given.first_seed + BLUNDER_SEEDS))
    while (
        len(found) < given.blunders
        and work < given.blunder_work
        and (some := list(islice(seeds, 2)))
    ):
        for blunder, positions in run(partial(games.planted_blunder, label), some):
            found += [blunder] if blunder else []
            work += positions
    return found[: given.blunders]


def measure(label, given, run):
    seeds = range(given.first_seed, given.first_seed + given.games)
    reviews, found = {}, {}
    for name in games.PLAYERS:
        count = given.games if name == "own" else given.reviews
        its = reviews[name] = list(run(partial(games.reviewed, label, name), seeds[:count]))
        others = run(partial(games.luck_of, label, name), seeds[count:])
        found[f"luck {name}"] = laws.luck_averages_to_nothing([*(e.luck for e in its), *others])
        if name != "own":
            found[f"blame {name}"] = laws.play_is_blamed(its)
    own = reviews["own"]
    found["accuracy"] = laws.good_play_is_not_blamed(own)
    found["explained"] = laws.luck_explains_the_result(own)
    if half := given.positions // 2:
        # Each position is as likely to be taken as another. A fixed number from each game would
        # favour the short games, which are the lost ones.
        every = [(c, each.won, number) for number, each in enumerate(own) for c in each.chances]
        careless = _found(run, partial(games.careless_position, label), half, seeds.stop)
        positions = Random(0).sample(every, min(half, len(every)))
        positions += [(*each, -number) for number, each in enumerate(careless, 1)]
        found["chances"] = laws.chances_are_true(positions)
    found["blunders"] = laws.blunders_are_found(_blunders(run, label, given))
    seconds = [each.seconds for its in reviews.values() for each in its[: given.reviews]]
    found["seconds"] = {"games": given.games, "mean": fmean(seconds), "most": max(seconds)}
    return json.loads(json.dumps(found), parse_float=lambda text: round(float(text), 3))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", default=GAMES, metavar="GAME", help="'spider suits=2'")
    parser.add_argument("--games", type=int, default=300, help="for each of the four players")
    parser.add_argument("--reviews", type=int, default=60, help="of those, to measure the blame")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument("--blunder-work", type=int, default=60_000_000, help="in positions")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--save", type=Path, help="a JSON file in which to keep the figures")
    given, status = parser.parse_args(), 0
    with ProcessPoolExecutor(given.jobs) as pool:
        for label in given.labels:
            found = measure(label, given, pool.map)
            for law, figures in found.items():
                print(f"{label}: {law}: {json.dumps(figures)}", flush=True)
                status |= figures.get("holds") is False
            if given.save:
                saved = json.loads(given.save.read_text()) if given.save.exists() else {}
                saved[label] = found
                lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in saved.items())
                given.save.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return status


if __name__ == "__main__":
    sys.exit(main())
