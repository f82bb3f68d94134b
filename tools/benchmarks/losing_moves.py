"""Measures how often `analyze` proves the very move that lost a game, and prints a table.

The games are the simple player's losses, on deals that a short search can win.
"""

import argparse
from collections import Counter
from itertools import count, islice

from patience.engine.analysis.budget import Budget
from patience.engine.analysis.losing_move import find_losing_move, first_suspect
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.referee import is_won
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import solve
from patience.engine.solver.threads import cores

GAMES = (
    "klondike",
    "freecell",
    "backbone",
    "picture-gallery",
    "crescent",
    "forty-thieves",
    "egyptian-pyramid",
)
DEAL_SEARCH = Limits(seconds=None, positions=500_000)
END_SEARCH = Limits(seconds=None, positions=50_000)


def lost_games(game, prefix):
    """Where the simple player gives up a game that can plainly still be won, no move lost it."""
    for number in count(1):
        start = from_seed(variant_of(game), f"{prefix}{number}")
        moves = play_simply(end := start.copy())
        if is_won(end) or solve(end, END_SEARCH, shortening=False).verdict == "winnable":
            continue
        if solve(start, DEAL_SEARCH, shortening=False).verdict == "winnable":
            yield start, moves


def tally(games, limits, longer):
    """A guess is counted even in a game where `analyze` would not name it."""
    counts = Counter()
    for start, moves in games:
        found = find_losing_move(start, moves, Budget(limits))
        if found.last_winnable == len(moves):
            continue
        guess = None if found.losing_move else first_suspect(found)
        counts.update(games=1, proved=bool(found.losing_move), guessed=bool(guess))
        if guess and longer:
            check = find_losing_move(start, moves, Budget(limits._replace(seconds=longer)))
            counts.update(
                confirmed=check.losing_move == guess, overturned=(check.last_winnable or 0) >= guess
            )
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="how many of each patience")
    parser.add_argument("--seeds", default="bench-", help="their prefix; try- is for tuning")
    parser.add_argument("--time", type=float, default=5, help="seconds for each game")
    parser.add_argument("--check", type=float, help="seconds for a search that checks each guess")
    parser.add_argument("--threads", type=int, default=cores())
    asked = parser.parse_args()
    columns = ["games", "proved", "guessed", *(["confirmed", "overturned"] if asked.check else [])]
    print("| Game |", " | ".join(map(str.capitalize, columns)), "|")
    print("|---|" + "---:|" * len(columns))
    total, limits = Counter(), Limits(asked.time, threads=asked.threads)
    for game in GAMES:
        counts = tally(islice(lost_games(game, asked.seeds), asked.games), limits, asked.check)
        total += counts
        print(f"| {game} |", " | ".join(f"{counts[each]:d}" for each in columns), "|", flush=True)
    print("| all |", " | ".join(str(total[each]) for each in columns), "|")
    print(f"\nThe very move is proved in {total['proved'] / max(total['games'], 1):.0%}.")


if __name__ == "__main__":
    main()
