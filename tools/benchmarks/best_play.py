"""Measures how often the best line is proved, and how much shorter wins get. It prints a table."""

import argparse
from itertools import count, islice
from statistics import fmean
from time import process_time

from patience.engine import Board, Limit, solve

AIMS = {
    "shortest": ("tripeaks", "pyramid", "golf", "klondike", "freecell"),
    "best": ("mill", "golf", "black-hole", "macedonian-phalanx"),
}
VERDICTS = {"shortest": "winnable", "best": "unwinnable"}


def deals(game, verdict, prefix, limit):
    """Yield the deals that a search within the limit gives this verdict, each with its line."""
    for number in count(1):
        board = Board(game, f"{prefix}{number}")
        if (usual := solve(board, limit)).verdict == verdict:
            yield board, usual.line


def row(game, aim, asked):
    limit = Limit(None, positions=asked.positions) if asked.positions else Limit()
    proved, seconds, before, after = 0, [], [], []
    for board, line in islice(deals(game, VERDICTS[aim], asked.seeds, limit), asked.deals):
        began = process_time()
        found = solve(board, limit, **{aim: True})
        seconds.append(process_time() - began)
        proved += bool(getattr(found, aim))
        before.append(len(line))
        after.append(len(found.line))
    moves = ""
    if aim == "shortest":
        moves = f"{fmean(before):.1f} → {fmean(after):.1f}, {sum(after) / sum(before) - 1:+.1%}"
    figures = (len(seconds), proved, f"{fmean(seconds):.2f}", f"{max(seconds):.1f}")
    return f"{game} `--{aim}`", *figures, moves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40, help="how many won or lost of each game")
    parser.add_argument("--seeds", default="bench-", help="their prefix")
    parser.add_argument("--positions", type=int, help="a limit in place of the default ten seconds")
    parser.add_argument("--aims", nargs="+", choices=AIMS, default=AIMS)
    parser.add_argument("--games", nargs="+", help="in place of the usual ones")
    asked = parser.parse_args()
    print("| Search | Deals | Proved | Mean CPU seconds | Most | Mean moves |")
    print("|---" + "|---:" * 5 + "|")
    for aim in asked.aims:
        for game in asked.games or AIMS[aim]:
            print("|", " | ".join(map(str, row(game, aim, asked))), "|", flush=True)


if __name__ == "__main__":
    main()
