"""Whether grades predict a player that had no part in them. `make grades` runs this.

The simple player plays each graded deal. The scales were measured on other seeds.
"""

import argparse
from collections import Counter
from time import process_time

from patience import engine
from patience.engine.analysis.grades import QUARTERS
from patience.engine.analysis.simple_player import simple_player_wins

GAMES = [
    ("klondike", {"draw": 1}, 1000),
    ("klondike", {}, 1000),
    ("freecell", {}, 1000),
    ("tripeaks", {}, 1000),
    ("backbone", {}, 300),
    ("picture-gallery", {}, 300),
    ("macedonian-phalanx", {}, 300),
]


def row(game, rules, deals):
    graded, won, seconds = Counter(), Counter(), 0.0
    for seed in range(1, deals + 1):
        board, began = engine.Board(game, seed, rules), process_time()
        grade = engine.grade(board).grade
        seconds += process_time() - began
        graded[grade] += 1
        won[grade] += grade in QUARTERS and simple_player_wins(board._start)
    name = ", ".join([game, *(f"`{option}={value}`" for option, value in rules.items())])
    shares = (f"{won[each] / max(graded[each], 1):.0%} of {graded[each]}" for each in QUARTERS)
    cells = [name, *shares, str(graded["unknown"]), f"{1000 * seconds / deals:.0f}"]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    wanted = parser.parse_args().games
    print("| Game | Easy | Medium | Hard | Expert | Unknown | ms a deal |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for each in GAMES:
        if each[0] in wanted or not wanted:
            print(row(*each), flush=True)
