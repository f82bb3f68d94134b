"""The search from a game's end backwards gives each position the verdict that it has alone."""

import subprocess
import sys
from collections import Counter

import pytest

from patience.engine import referee
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.losing_move import find_losing_move
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import GIB, Limits
from patience.engine.solver.search import BackwardSearch, solve
from solving import endgame, exhaustive, needs_kernel, successors, wins, within
from support import random_play

pytestmark = needs_kernel


def simple_game(game, seed):
    start = from_seed(variant_of(game), seed)
    return start, play_simply(start.copy())


@pytest.mark.parametrize("game", GAMES)
def test_verdicts_are_those_of_separate_searches(game):
    compared = Counter()
    for seed in range(6):
        start = endgame(variant_of(game), seed, cards=10 + 2 * seed, piles=4)
        position = start.copy()
        positions = [start, *(position.copy() for _ in random_play(position, seed, 20))]
        backward = BackwardSearch(start, GIB)
        for position in reversed(positions):
            found = backward.solve(position, within(2000)).verdict
            alone = exhaustive(start.variant).search(position, within(2000), False).verdict
            assert {found, alone} != {"winnable", "unwinnable"}
            compared[found == alone != "unknown"] += 1
    assert compared[True] >= 6


def test_it_meets_no_position_twice_and_resumes():
    start, moves = simple_game("picture-gallery", "try-1")
    earlier, later = (referee.after(start, *moves[:count]) for count in (-8, -4))
    alone = exhaustive(start.variant).search(earlier, within(None), False)
    backward = BackwardSearch(start, GIB)
    steps = [backward.solve(later, within(None))]
    while len(steps) == 1 or steps[-1].ran_out_of == "positions":
        steps.append(backward.solve(earlier, within(1000)))
    assert len(steps) > 3
    assert {steps[0].verdict, steps[-1].verdict, alone.verdict} == {"unwinnable"}
    assert sum(each.positions for each in steps) == alone.positions


def test_an_unfinished_search_proves_nothing_lost():
    start = from_seed(variant_of("forty-thieves"), "1")
    backward = BackwardSearch(start, GIB)
    assert backward.solve(start, within(1)).verdict == "unknown"
    assert {backward.solve(each, within(1)).verdict for _, each in successors(start)} == {"unknown"}


@pytest.mark.parametrize("memory", [0, 50_000, 300_000, 1 << 20])
def test_it_keeps_to_its_memory(memory):
    start = from_seed(variant_of("forty-thieves"), "1")
    assert BackwardSearch(start, memory).solve(start, within(10**6)).ran_out_of == "memory"


def test_a_position_of_another_game_is_refused():
    start, other = (from_seed(variant_of("klondike"), seed) for seed in "12")
    search = BackwardSearch(start, GIB)
    for _time in range(2):
        with pytest.raises(ValueError, match="does not follow"):
            search.solve(other, within(10))


def test_the_analysis_closes_a_gap_that_a_bisection_leaves():
    start, moves = simple_game("picture-gallery", "try-21")
    found = find_losing_move(start, moves, Budget(Limits(None, 10**6)))
    before, lost = (referee.after(start, *moves[: found.losing_move - back]) for back in (1, 0))
    assert wins(before, found.winning_line)
    assert solve(lost, within(50_000)).verdict == "unknown"
    assert exhaustive(start.variant).search(lost, within(10**6), False).verdict == "unwinnable"


def test_an_unfinished_search_may_be_collected_with_its_kernel():
    """The fault was a crash of the interpreter, so the test has a process of its own."""
    program = """if True:
        import gc
        from patience.engine import Board
        from patience.engine.solver import search
        from patience.engine.solver.outcome import Limits

        start = Board("forty-thieves", 1)._position
        search.kernel_for(start.variant)
        gc.collect()
        backward = search.BackwardSearch(start, 1 << 26)
        assert backward.solve(start, Limits(positions=1000)).verdict == "unknown"
        backward.itself = backward
        del backward
        search.kernel_for.cache_clear()
        gc.collect()
    """
    subprocess.run([sys.executable, "-X", "dev", "-c", program], check=True)
