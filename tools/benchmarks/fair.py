"""Measures whether the fair player's chances are true.

It takes positions from the fair player's own games, sorts them into fifths by `hint`'s chance, and
counts in each how often the player really went on to win. It writes a line of JSON for each game,
and a last one for all of them together.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import monotonic

from patience.engine import Board, Limit, hint, solve

HIDING = [
    *("klondike", "klondike:draw=1", "backbone", "picture-gallery", "macedonian-phalanx"),
    *("first-and-last", "forty-thieves", "egyptian-pyramid"),
]
FIFTHS = 5


def positions_of(game, given, seed):
    """The chance at a few moves of one game, each with how that game ended."""
    name, _, rules = game.partition(":")
    board = Board(name, seed, dict(rule.split("=") for rule in rules.split(",") if rule))
    played = solve(board, Limit(given.time), fair=True)
    hidden = []
    for move in played.line:
        if len(set(board.view().unseen)) <= 1:  # from here on a chance is a proof
            break
        hidden.append(board.copy())
        board.push(move)
    # Each position is as likely to be taken as another, whatever comes after it. A fixed number
    # from each game would favour the short games, which are the lost ones.
    chance, limit = random.Random(seed), Limit(given.time, positions=given.max_positions)
    taken = [each for each in hidden if chance.random() * given.every < 1]
    return [(hint(each, limit, fair=True).chance, played.won, seed) for each in taken]


def row(positions):
    chance, won = (sum(each[at] for each in positions) / len(positions) for at in (0, 1))
    # The positions of one game share its end, so the error is reckoned by games.
    gaps = {}
    for its_chance, its_win, seed in positions:
        gaps[seed] = gaps.get(seed, 0) + (its_win - its_chance) - (won - chance)
    error = sum(gap**2 for gap in gaps.values()) ** 0.5 / len(positions)
    return {
        "from": round(positions[0][0], 3),
        "to": round(positions[-1][0], 3),
        "positions": len(positions),
        "chance": round(chance, 3),
        "won": round(won, 3),
        "standard_error": round(error, 3),
    }


def report(game, positions, seconds):
    """`fifths` hold equal numbers of positions; `bands` are 0 to 20%, 20 to 40% and so on."""
    # Among equal chances the order must not depend on who won.
    ordered = sorted(random.Random(0).sample(positions, len(positions)), key=lambda each: each[0])
    size = len(ordered)
    fifths = [ordered[size * n // FIFTHS : size * (n + 1) // FIFTHS] for n in range(FIFTHS)]
    bands = [
        [each for each in ordered if min(int(each[0] * FIFTHS), FIFTHS - 1) == n]
        for n in range(FIFTHS)
    ]
    rows = [row(part) for part in fifths if part]
    return {
        "game": game,
        "positions": size,
        "fifths": rows,
        "bands": [row(part) for part in bands if part],
        "worst_gap": round(max((abs(each["won"] - each["chance"]) for each in rows), default=0), 3),
        "seconds": round(seconds, 1),
    }


def seed_range(text):
    first, last = map(int, text.split(".."))
    return range(first, last + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("games", nargs="*", default=HIDING, help="as klondike, or klondike:draw=1")
    add("--seeds", type=seed_range, default="1..120", metavar="A..B")
    add("--every", type=float, default=100, metavar="N", help="take one position in N")
    add("--time", type=float, default=3, metavar="SEC", help="for each game, and each hint")
    add("--max-positions", type=int, metavar="N", help="the work of each hint")
    add("--jobs", type=int, default=1, metavar="N")
    add("--output", type=argparse.FileType("w"), default=sys.stdout, metavar="FILE")
    given = parser.parse_args()
    settings = argparse.Namespace(**{**vars(given), "output": None})  # a file cannot be pickled
    everything, began = [], monotonic()
    with ProcessPoolExecutor(given.jobs) as pool:
        for game in given.games:
            its_start = monotonic()
            games = pool.map(partial(positions_of, game, settings), given.seeds)
            positions = [position for each in games for position in each]
            everything += [(chance, won, (game, seed)) for chance, won, seed in positions]
            found = report(game, positions, monotonic() - its_start)
            print(json.dumps(found), file=given.output, flush=True)
    print(json.dumps(report("all", everything, monotonic() - began)), file=given.output)


if __name__ == "__main__":
    main()
