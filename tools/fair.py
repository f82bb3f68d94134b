"""Measures whether reviews keep their laws: see docs/contributing/fair-player.md.

It prints a line for each law and game. The exit status is 1 if any law is missed twice.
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
FRESH_SEEDS = 100_000  # A second try's seeds are so much higher than the first's.
LAWS = (
    *(f"luck {player}" for player in games.PLAYERS),
    *(f"blame {player}" for player in games.PLAYERS[:-1]),
    *("accuracy", "explained", "chances", "blunders", "seconds"),
)
KINDS = tuple(dict.fromkeys(law.split()[0] for law in LAWS))


class Sample:
    """One game's measurements on one run of seeds. Each is made when a law first needs it."""

    def __init__(self, label, given, run, first_seed):
        self.label, self.given, self.run = label, given, run
        self.seeds = range(first_seed, first_seed + given.games)
        self._reviews = {}

    def reviews(self, player):
        if player not in self._reviews:
            seeds = self.seeds if player == "own" else self.seeds[: self.given.reviews]
            reviewing = partial(games.reviewed, self.label, player)
            self._reviews[player] = list(self.run(reviewing, seeds))
        return self._reviews[player]

    def lucks(self, player):
        found = [each.luck for each in self.reviews(player)]
        others = self.run(partial(games.luck_of, self.label, player), self.seeds[len(found) :])
        return [*found, *others]

    def positions(self):
        """Each of our own positions is as likely to be taken as another.

        A fixed number from each game would favour the short games, which are the lost ones.
        """
        own, half = self.reviews("own"), self.given.positions // 2
        every = [(c, each.won, number) for number, each in enumerate(own) for c in each.chances]
        careless, seeds = [], iter(range(self.seeds.stop, self.seeds.stop + TRIES * half))
        while len(careless) < half and (some := list(islice(seeds, half - len(careless)))):
            careless += filter(None, self.run(partial(games.careless_position, self.label), some))
        numbered = ((*each, -number) for number, each in enumerate(careless, 1))
        return [*Random(0).sample(every, min(half, len(every))), *numbered]

    def blunders(self):
        given, first = self.given, self.seeds.start
        found, work, seeds = [], 0, iter(range(first, first + BLUNDER_SEEDS))
        while (
            len(found) < given.blunders
            and work < given.planting_work
            and (some := list(islice(seeds, 2)))
        ):
            for blunder, positions in self.run(partial(games.planted_blunder, self.label), some):
                found += [blunder] if blunder else []
                work += positions
        return found[: given.blunders]

    def seconds(self):
        timed = (self.reviews(player)[: self.given.reviews] for player in games.PLAYERS)
        seconds = [each.seconds for its in timed for each in its]
        return {"mean": fmean(seconds), "most": max(seconds)}

    def figures(self, law):
        match law.split():
            case "luck", player:
                return laws.luck_averages_to_nothing(self.lucks(player))
            case "blame", player:
                return laws.play_is_blamed(self.reviews(player))
            case ["accuracy"]:
                return laws.good_play_is_not_blamed(self.reviews("own"))
            case ["explained"]:
                return laws.luck_explains_the_result(self.reviews("own"))
            case ["chances"]:
                return laws.chances_are_true(self.positions())
            case ["blunders"]:
                return laws.blunders_are_found(self.blunders())
        return self.seconds()


def measure(label, given, run):
    """Yield each law with its figures. Those of a miss also hold a second try, on fresh seeds."""
    first, fresh = (Sample(label, given, run, given.first_seed + by) for by in (0, FRESH_SEEDS))
    for law in LAWS:
        if law.split()[0] in given.laws:
            figures = first.figures(law)
            if figures.get("holds") is False:
                figures["again"] = fresh.figures(law)
            yield law, json.loads(json.dumps(figures), parse_float=lambda t: round(float(t), 3))


def save(path, label, law, figures):
    saved = json.loads(path.read_text()) if path.exists() else {}
    saved.setdefault(label, {})[law] = figures
    lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in saved.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", default=GAMES, metavar="GAME", help="'spider suits=2'")
    parser.add_argument("--laws", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--games", type=int, default=300, help="for each of the four players")
    parser.add_argument("--reviews", type=int, default=60, help="of those, to measure the blame")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--blunders", type=int, default=20)
    parser.add_argument("--planting-work", type=int, default=60_000_000, help="in positions")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--save", type=Path, help="a JSON file in which to keep the figures")
    given, status = parser.parse_args(), 0
    with ProcessPoolExecutor(given.jobs) as pool:
        for label in given.labels:
            for law, figures in measure(label, given, pool.map):
                print(f"{label}: {law}: {json.dumps(figures)}", flush=True)
                status |= laws.is_broken(figures)
                if given.save:
                    save(given.save, label, law, figures)
    return status


if __name__ == "__main__":
    sys.exit(main())
