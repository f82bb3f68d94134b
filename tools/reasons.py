"""Measures how many mistakes of careless games get no reason, in each family of games.

The exit status is 1 if in any family that is more than one in five.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from fair_laws.games import moves_of

from fitting.trials import variant_named
from patience.engine.analysis.fair.review import review_game
from patience.engine.dealing.start import from_seed
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import views_along

FAMILIES = {
    "The Russian games": (
        "backbone", "mill", "egyptian-pyramid", "macedonian-phalanx", "crescent",
        "picture-gallery", "first-and-last",
    ),
    "Klondike": ("klondike", "klondike draw=1", "easthaven", "yukon", "canfield"),
    "FreeCell": ("freecell", "seahaven-towers", "eight-off", "beleaguered-castle"),
    "Spider": ("spider suits=1", "spider suits=2", "scorpion"),
    "Pairs and chains": ("pyramid", "tripeaks", "golf", "black-hole"),
    "Forty Thieves": ("forty-thieves", "napoleons-square", "alternation", "twenty"),
}  # fmt: skip
MOST_UNEXPLAINED = 0.2
LIMITS = Limits(None, 20_000)  # These bound only the proofs.


def kinds_of_mistake(label, seed):
    start = from_seed(variant_named(label), str(seed))
    moves = moves_of("careless", start, seed)
    review = review_game(list(views_along(start, moves)), moves, LIMITS)
    return [mistake.kind for mistake in review.mistakes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=15, help="of each set of rules")
    parser.add_argument("--jobs", type=int, default=2)
    given, status = parser.parse_args(), 0
    with ProcessPoolExecutor(given.jobs) as pool:
        for family, labels in FAMILIES.items():
            games = product(labels, range(1, given.games + 1))
            found = pool.map(kinds_of_mistake, *zip(*games, strict=True))
            kinds = Counter(kind for each in found for kind in each)
            print(f"{family}: {kinds['other']} of {kinds.total()}; {dict(kinds)}", flush=True)
            status |= kinds["other"] > MOST_UNEXPLAINED * kinds.total()
    return status


if __name__ == "__main__":
    sys.exit(main())
