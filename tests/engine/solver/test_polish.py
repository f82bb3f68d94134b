"""Solutions have no wasted move, on either back end."""

import pytest

from patience.engine import referee
from patience.engine.deals import from_seed
from patience.engine.games import GAMES
from patience.engine.solver.polish import polished
from patience.engine.solver.search import solve
from patience.engine.variant import variant_of
from solving import endgame, needs_kernel, prover, wins, within

GAMES_WITH_CHOICES = [game for game in GAMES if game != "betrothed"]


def wasted(start, line):
    """The first fault that trying everything finds in a line, or None."""
    positions = [start]
    for move in line:
        positions.append(referee.after(positions[-1], move))
    if len({position.key() for position in positions}) < len(positions):
        return "a position repeats"
    for at, move in enumerate(line):
        if wins(positions[at], line[at + 1 :]):
            return f"{move} can be dropped"
        for then, later in enumerate(line[at + 1 :], at + 1):
            if move.card and (later.card, later.source) == (move.card, move.target):
                direct = [move._replace(target=later.target)] * (later.target != move.source)
                between, rest = line[at + 1 : then], line[then + 1 :]
                for shorter in ([*direct, *between, *rest], [*between, *direct, *rest]):
                    if wins(positions[at], shorter):
                        return f"{move} and {later} could be one move"
    return None


@pytest.mark.parametrize("game", GAMES_WITH_CHOICES)
def test_the_plain_searchs_solutions(game):
    endgames = [endgame(variant_of(game), seed, cards=10) for seed in range(8)]
    lines = [(start, solve(start, within(2500, plain=True)).solution) for start in endgames]
    assert {wasted(start, line) for start, line in lines if line} == {None}


@needs_kernel
@pytest.mark.parametrize("game", GAMES_WITH_CHOICES)
def test_the_kernels_solutions_of_whole_deals(game):
    deals = [from_seed(variant_of(game), str(seed)) for seed in range(8)]
    lines = [(start, solve(start, within(200_000)).solution) for start in deals]
    assert {wasted(start, line) for start, line in lines if line} == {None}


@needs_kernel
@pytest.mark.parametrize("game", ["backbone", "crescent", "freecell", "klondike", "forty-thieves"])
def test_both_polish_a_rambling_line(game):
    rambling = 0
    for seed in range(12):
        start = endgame(variant_of(game), seed, cards=20)
        rough = prover(start.variant).search(start, within(3000), False).solution
        if rough and wasted(start, rough):
            rambling += 1
            smooth = prover(start.variant).search(start, within(3000), True).solution
            for line in (smooth, polished(start, rough)):
                assert wins(start, line)
                assert wasted(start, line) is None
    assert rambling
