"""Holds the solver to the referee on many random rule files, and counts the comparisons.

Usage: PYTHONPATH=tests python tools/fuzz/solver.py FIRST_SEED FILES
"""

import sys
import traceback
from collections import Counter

from tally import print_tally

from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from random_rules import random_rules
from solver_laws import compare_searches


def main(first, files):
    counts = Counter()
    for seed in range(first, first + files):
        text = random_rules(seed)
        try:
            counts += compare_searches(variant_of(game_from_source(text)), seed, starts=6)
        except Exception:
            counts["files", "FAILED"] += 1
            print(f"# seed {seed}\n{text}{traceback.format_exc(-2)}", flush=True)
    print_tally(counts)
    return bool(counts["files", "FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
