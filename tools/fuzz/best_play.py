"""Holds the shortest wins and the most cards home to searches that leave nothing out.

It takes endgames of every game under every option, and then random rule files.

Usage: PYTHONPATH=tests python tools/fuzz/best_play.py FIRST_SEED ENDGAMES FILES
"""

import random
import sys
import traceback
from collections import Counter

from tally import print_tally

from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from random_rules import random_rules
from solver_laws import compare_best_play, sample_positions
from solving import endgame
from support import every_variant, variant_id


def trials(first, endgames, files):
    for variant in every_variant():
        seeds = range(first, first + endgames)
        positions = (endgame(variant, seed, 7 + seed % 9, 3 + seed % 2) for seed in seeds)
        yield f"{variant_id(variant)}\n", positions
    for seed in range(first, first + files):
        variant = variant_of(game_from_source(text := random_rules(seed)))
        yield f"seed {seed}\n{text}", sample_positions(variant, random.Random(seed), 4)


def main(first, endgames, files):
    counts = Counter()
    for name, positions in trials(first, endgames, files):
        try:
            compare_best_play(positions, counts, by_referee=300, by_kernel=10_000)
        except Exception:
            counts["trials", "FAILED"] += 1
            print(f"# {name}{traceback.format_exc(-2)}", flush=True)
    print_tally(counts)
    return bool(counts["trials", "FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
