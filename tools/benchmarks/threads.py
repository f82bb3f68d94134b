"""Measures how much quicker threads make the search of one hard deal, and prints a table.

*By the clock* is what a user gains, and needs an idle machine. *By the processor* holds on a busy
one too: each turn of the search on one thread is timed, and the turns are then dealt out to the
threads as the solver would deal them.
"""

import argparse
from itertools import count
from time import thread_time
from unittest.mock import patch

from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import solve
from patience.engine.solver.threads import take_turns
from timing import heading, row

GAMES = (
    "egyptian-pyramid",
    "crescent",
    "picture-gallery",
    "first-and-last",
    "forty-thieves",
    "yukon",
    "scorpion",
    "canfield",
)
POSITIONS = 1_500_000  # A deal is hard if these do not decide it. They take over a second.


def time_on_threads(turns, threads):
    """Return how long these turns take, each being a search and its seconds."""
    waiting, running, now = list(turns), {}, 0
    while waiting or running:
        free = next((turn for turn in waiting if turn[0] not in running), None)
        if free and len(running) < threads:
            waiting.remove(free)
            running[free[0]] = now + free[1]
        else:
            now = running.pop(min(running, key=running.get))
    return now


def on_one_thread(start, threads):
    """Return the outcome, and the speed that so many threads would give by the processor's time."""
    rounds = []

    def timed_round(plan, take, _threads):
        turns = []

        def timed_turn(at):
            began, goes_on = thread_time(), take(at)
            turns.append((plan[at], thread_time() - began))
            return goes_on

        take_turns(plan, timed_turn, 1)
        rounds.append(turns)

    with patch("patience.engine.solver.schedule.sharing.take_turns", timed_round):
        began, outcome = thread_time(), searched(start, 1)
        seconds = thread_time() - began
    saved = sum(time_on_threads(turns, 1) - time_on_threads(turns, threads) for turns in rounds)
    return outcome, seconds / (seconds - saved)


def searched(start, threads):
    return solve(start, Limits(None, POSITIONS, threads=threads), shortening=False)


def first_hard_deal(game):
    """Its search is also the warm-up, which builds the game's searches and touches the memory."""
    deals = ((seed, from_seed(variant_of(game), seed)) for seed in map(str, count(1)))
    return next((seed, start) for seed, start in deals if searched(start, 1).verdict == "unknown")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--threads", type=int, default=2)
    asked = parser.parse_args()
    heading("Game", "First hard seed", "One thread, seconds", "By the clock", "By the processor")
    for game in asked.games:
        seed, start = first_hard_deal(game)
        alone, by_processor = on_one_thread(start, asked.threads)
        shared = searched(start, asked.threads)
        by_clock = alone.seconds / shared.seconds
        assert shared._replace(seconds=0) == alone._replace(seconds=0)
        row(game, seed, f"{alone.seconds:.2f}", f"{by_clock:.2f}×", f"{by_processor:.2f}×")


if __name__ == "__main__":
    main()
