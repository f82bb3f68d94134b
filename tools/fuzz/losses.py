"""Holds the search's losses to the unpruned search, by the thousand, and counts the comparisons.

Usage: PYTHONPATH=tests python tools/fuzz/losses.py [--losses N] [GAME[,OPTION=VALUE]...]

A bad pruning shows where few lines win. So each loss is the first that the search proves along
random play, from a position on a deal's winning line or from a made-up endgame. No position on a
winning line may be called lost either.
"""

import argparse
import random
import sys
from collections import Counter
from functools import cache
from itertools import count

from patience.engine.dealing.start import from_seed
from patience.engine.moves import ACTIONS
from patience.engine.referee import after, legal_moves, make, objection
from patience.engine.referee.variant import variant_of
from patience.engine.solver.proofs.prunings import NO_PRUNING
from patience.engine.solver.schedule.build import build_kernel
from patience.engine.solver.search import solve
from patience.engine.solver.tables import tables_of
from patience.engine.solver.weights import tactics_for
from solving import endgame, exhaustive, one_pass, within

GAMES = ("backbone", "picture-gallery", "forty-thieves")
COLUMNS = ("confirmed", "of them pruned", "too large", "on winning lines", "wrong")
DEAL_SEARCH = within(50_000)
PRUNED_SEARCH = within(1500)
UNPRUNED_SEARCH = within(30_000)
LAST_MOVES = 120  # of a winning line: a loss before them is too large to prove
STARTS_A_DEAL = 80
RANDOM_MOVES = 40
STRIDE = 3  # random moves from one search to the next


def verdict(position, limits=PRUNED_SEARCH):
    return exhaustive(position.variant).search(position, limits, False).verdict


@cache
def both_unpruned(variant):
    return build_kernel(variant, tactics_for(variant), NO_PRUNING)


def report(position, counts):
    counts["wrong"] += 1
    print("# called lost, but winnable:", position.piles, position.redeals_left, flush=True)


def along_a_win(start, counts):
    """The positions of a winning line, if one is found."""
    positions = [start]
    for move in solve(start, DEAL_SEARCH, shortening=False).solution[:1000]:
        positions.append(after(positions[-1], move))
    for position in positions[1:]:
        counts["on winning lines"] += 1
        if verdict(position, within(30)) == "unwinnable":
            report(position, counts)
    return positions[1:]


def from_real_play(variant, chance, counts):
    while True:
        if positions := along_a_win(from_seed(variant, str(chance.random())), counts):
            yield from chance.choices(positions[-LAST_MOVES:], k=STARTS_A_DEAL)


def from_endgames(variant, chance, counts):
    has_ordered_stock = tables_of(variant).ordered_stock
    for number in count():
        lay_out = one_pass if number % 2 and has_ordered_stock else endgame
        start = lay_out(variant, chance.random(), chance.randint(10, 36), chance.randint(2, 6))
        if number % 10 < 2:
            along_a_win(start, counts)
        yield start


def first_loss(start, chance):
    """Draws and redeals are what loses these games, so play is more or less keen on them."""
    position, keenness = start.copy(), chance.random()
    for made in range(RANDOM_MOVES):
        moves = [each for each in ACTIONS if objection(position, each) is None]
        if not (moves and chance.random() < keenness):
            moves = legal_moves(position)
        if made % STRIDE == 0 or not moves:
            if verdict(position) == "unwinnable":
                return position
            if not moves:
                return None
        make(position, chance.choice(moves))
    return None


def compare(position, counts):
    variant = position.variant
    whole = exhaustive(variant, NO_PRUNING).search(position, UNPRUNED_SEARCH, False)
    if whole.verdict == "unknown":  # the best-first search may yet find a win
        whole = both_unpruned(variant).search(position, within(5000), False)
    if whole.verdict == "winnable":
        report(position, counts)
    elif whole.verdict == "unknown":
        counts["too large"] += 1
    else:
        counts["confirmed"] += 1
        pruned = exhaustive(variant).search(position, PRUNED_SEARCH, False)
        counts["of them pruned"] += pruned.positions < whole.positions


def check(variant, starts, losses, seed):
    chance, counts, met = random.Random(seed), Counter(), set()
    for start in starts(variant, chance, counts):
        if (position := first_loss(start, chance)) and position.key() not in met:
            met.add(position.key())
            compare(position, counts)
        if counts["confirmed"] >= losses:
            break
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--losses", type=int, default=1000, help="to confirm in each row")
    parser.add_argument("--seed", default="1")
    asked = parser.parse_args()
    print("| Game | From |", " | ".join(map(str.capitalize, COLUMNS)), "|")
    print("|---|---|" + "---:|" * len(COLUMNS))
    wrong = 0
    for game in asked.games:
        name, *options = game.split(",")
        variant = variant_of(name, dict(each.split("=") for each in options))
        for source, starts in (("real play", from_real_play), ("endgames", from_endgames)):
            counts = check(variant, starts, asked.losses, asked.seed)
            wrong += counts["wrong"]
            cells = " | ".join(str(counts[each]) for each in COLUMNS)
            print(f"| {game} | {source} | {cells} |", flush=True)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
