"""Measures the kernel on one core, and prints Markdown tables."""

import argparse
import resource
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from multiprocessing import get_context
from time import process_time

from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import backend, solve
from patience.engine.solver.weights import tactics_for

LONG = 1_000_000  # positions: a shorter search says little about speed or memory
LONGEST = 5_000_000
SEEDS_TRIED = 300  # for each thousand of `--seeds`
SEARCHES = 3  # the same
# Here some wins are found by the exhaustive search alone, whose lines wander.
WANDERING = (("egyptian-pyramid", {"build": "any"}), ("freecell", {"cells": 2}))
FIRST_FRESH_SEED = 10_001  # the shortening was tuned on earlier ones
LENGTH_SECONDS = 2


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def exhaustive(game, seeds):
    """The first few deals that keep the exhaustive search, on its own, busy for long."""
    from patience.engine.solver.schedule.build import build_kernel

    variant = variant_of(game)
    kernel = build_kernel(variant, tactics_for(variant)._replace(finding=0))
    before = peak_bytes()
    searches = []
    for seed in range(1, ceil(SEEDS_TRIED * seeds / 1000) + 1):
        position = from_seed(variant, str(seed))
        began = process_time()
        finding = kernel.search(position, Limits(seconds=None, positions=LONGEST), False)
        if finding.positions >= LONG and finding.verdict != "winnable":
            searches.append((finding.positions, process_time() - began))
            if len(searches) == 1:
                size = (peak_bytes() - before) / finding.positions
            if len(searches) >= SEARCHES * seeds / 1000:
                break
    if not searches:
        return game, "no search is that long", "", ""
    positions, seconds = map(sum, zip(*searches, strict=True))
    return game, len(searches), f"{positions / seconds / 1e6:.1f}", f"{size:.0f}"


def decided(game, seeds):
    variant = variant_of(game)
    verdicts, seconds, moves = Counter(), 0.0, 0
    for seed in range(1, seeds + 1):
        outcome = solve(from_seed(variant, str(seed)), Limits(seconds=1))
        verdicts[outcome.verdict] += 1
        seconds += outcome.seconds
        moves += len(outcome.solution)
    return (
        game,
        f"{1 - verdicts['unknown'] / seeds:.1%}",
        verdicts["winnable"],
        verdicts["unwinnable"],
        verdicts["unknown"],
        f"{1000 * seconds / seeds:.1f}",
        f"{moves / verdicts['winnable']:.0f}" if verdicts["winnable"] else "",
    )


def lengths(game, options, deals):
    variant = variant_of(game, options)
    seeds = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + deals)
    outcomes = (solve(from_seed(variant, str(seed)), Limits(LENGTH_SECONDS)) for seed in seeds)
    wins = [outcome for outcome in outcomes if outcome.verdict == "winnable"]
    moves = [len(win.solution) for win in wins]
    return (
        " ".join([game, *(f"{name}={value}" for name, value in options.items())]),
        len(wins),
        f"{sum(moves) / len(moves):.0f}" if moves else "",
        max(moves, default=""),
        sum(length > 1000 for length in moves),
        sum(not win.shortened for win in wins),
    )


def in_fresh_process(measure, *arguments):
    """So that the peak of memory is this game's own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def show(title, headings, rows):
    print(f"### {title}\n")
    print("| " + " | ".join(headings) + " |")
    print("|---" + "|---:" * (len(headings) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="deals of each game (1000)")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES, metavar="GAME")
    parser.add_argument("--only", choices=("speed", "decided", "lengths"), help="print one table")
    given = parser.parse_args()
    if backend() != "compiled":
        sys.exit("The kernel is not built.")
    if given.only in (None, "speed"):
        show(
            f"Exhaustive searches of {LONG:,} to {LONGEST:,} positions",
            ("Game", "Searches", "Million positions a CPU second", "Bytes a position"),
            (in_fresh_process(exhaustive, game, given.seeds) for game in given.games),
        )
    if given.only in (None, "decided"):
        show(
            f"Deals decided within one second, of seeds 1 to {given.seeds:,}",
            ("Game", "Decided", "Won", "Lost", "Unknown", "Mean ms", "Mean moves"),
            (decided(game, given.seeds) for game in given.games),
        )
    if given.only in (None, "lengths"):
        deals = 2 * given.seeds
        show(
            f"Solutions within {LENGTH_SECONDS} seconds, of {deals:,} deals",
            ("Game", "Won", "Mean moves", "Longest", "Over 1,000", "Not shortened"),
            (lengths(game, options, deals) for game, options in WANDERING if game in given.games),
        )


if __name__ == "__main__":
    main()
