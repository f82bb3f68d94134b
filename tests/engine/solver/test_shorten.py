"""Solutions have no wasted move, on either back end."""

from itertools import islice

import pytest

from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of
from patience.engine.solver.deadline import Deadline
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import solve
from patience.engine.solver.shorten import shorten_line
from solving import endgame, exhaustive, needs_kernel, wins, within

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
    most = 6 if game == "black-hole" else 10  # a longer chain is seldom there by chance
    endgames = (endgame(variant_of(game), seed, most - seed % 5, 4) for seed in range(500))
    lines = ((start, solve(start, within(600, plain=True)).solution) for start in endgames)
    assert list(islice((wasted(start, line) for start, line in lines if line), 4)) == [None] * 4


@needs_kernel
@pytest.mark.parametrize("game", GAMES_WITH_CHOICES)
def test_the_kernels_solutions_of_whole_deals(game):
    deals = (from_seed(variant_of(game), str(seed)) for seed in range(100))
    lines = ((start, solve(start, within(80_000)).solution) for start in deals)
    assert list(islice((wasted(start, line) for start, line in lines if line), 3)) == [None] * 3


@needs_kernel
@pytest.mark.parametrize("game", ["backbone", "crescent", "freecell", "klondike", "forty-thieves"])
def test_both_shorten_a_rambling_line(game):
    rambling = 0
    for seed in range(12):
        start = endgame(variant_of(game), seed, cards=20)
        rough = exhaustive(start.variant).search(start, within(3000), False).solution
        if rough and wasted(start, rough):
            rambling += 1
            smooth = exhaustive(start.variant).search(start, within(3000), True).solution
            for line in (smooth, shorten_line(start, rough, Deadline(None))[0]):
                assert wins(start, line)
                assert wasted(start, line) is None
    assert rambling


@needs_kernel
@pytest.mark.parametrize(
    ("game", "options", "seed", "most"),
    [
        ("egyptian-pyramid", {"build": "any"}, 2142, 600),
        ("egyptian-pyramid", {"build": "any"}, 2153, 600),
        ("freecell", {"cells": 2}, 2298, 200),
    ],
)
def test_a_win_that_only_the_exhaustive_search_finds_is_short(game, options, seed, most):
    outcome = solve(from_seed(variant_of(game, options), str(seed)), within(2_000_000))
    assert outcome.shortened
    assert 0 < len(outcome.solution) < most


@needs_kernel
@pytest.mark.parametrize(
    ("game", "options", "cards"),
    [
        ("backbone", {}, 80),
        ("egyptian-pyramid", {"build": "any"}, 50),
        ("forty-thieves", {}, 50),
        ("freecell", {}, 52),
        ("picture-gallery", {}, 104),
    ],
)
def test_shortcuts_straighten_a_wandering_line(game, options, cards):
    variant = variant_of(game, options)
    pack, wandering = len(variant.rules.pack), 0
    for seed in range(10):
        start = endgame(variant, seed, cards) if cards < pack else from_seed(variant, str(seed))
        rough = exhaustive(variant).search(start, within(300_000), False).solution
        if len(rough) > 4 * pack:
            wandering += 1
            found = exhaustive(variant).search(start, within(300_000), True)
            assert found.shortened
            assert wins(start, found.solution)
            assert len(found.solution) <= 4 * pack
            assert wasted(start, found.solution) is None
    assert wandering


@needs_kernel
def test_shortening_costs_no_win_however_tight_the_memory():
    start = from_seed(variant_of("freecell"), "1")
    search, verdicts = exhaustive(start.variant).search, set()
    for cap in range(100_000, 700_000, 9973):
        rough, found = (
            search(start, Limits(None, None, cap), shortening) for shortening in (False, True)
        )
        assert found.verdict == rough.verdict
        assert wins(start, found.solution) == (found.verdict == "winnable")
        verdicts.add(found.verdict)
    assert verdicts == {"unknown", "winnable"}
