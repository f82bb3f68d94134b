"""The bisection, against searches whose answers are laid down."""

from itertools import combinations

import pytest

from patience.engine.analysis.budget import Budget
from patience.engine.analysis.losing_move import find_losing_move
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, REDEAL
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits, Outcome

START = from_seed(variant_of("backbone"), "1")
MOVES = [DRAW] * 6


def analysis_when(monkeypatch, first_lost, hard=(), effort_needed=None, start=START):
    numbers = {after(start, *MOVES[:n]).key(): n for n in range(len(MOVES) + 1)}

    def solve(position, limits):
        number = numbers[position.key()]
        if number in hard and (effort_needed is None or limits.positions < effort_needed):
            return Outcome("unknown", (), 1, 0, "plain", "positions")
        if number < first_lost:
            return Outcome("winnable", (REDEAL,), 1, 0, "plain")
        return Outcome("unwinnable", (), 1, 0, "plain")

    monkeypatch.setattr("patience.engine.analysis.budget.solve", solve)
    return find_losing_move(start, MOVES, Budget(Limits(None, 10**7, plain=True)))


@pytest.mark.parametrize("first_lost", range(8))
def test_it_finds_the_very_move(monkeypatch, first_lost):
    found = analysis_when(monkeypatch, first_lost, range(7), effort_needed=10**6)
    assert found.complete
    assert found.verdict == ("winnable" if first_lost else "unwinnable")
    assert found.losing_move == (first_lost if 1 <= first_lost <= 6 else None)


@pytest.mark.parametrize("first_lost", range(8))
def test_it_claims_only_what_was_proved(monkeypatch, first_lost):
    for hard in (each for size in range(1, 8) for each in combinations(range(7), size)):
        found = analysis_when(monkeypatch, first_lost, hard)
        assert found.last_winnable in (None, *set(range(first_lost)) - set(hard))
        assert found.first_lost in (None, *set(range(first_lost, 7)) - set(hard))
        if {first_lost - 1, first_lost} & set(hard):
            assert (found.losing_move, found.complete) == (None, False)


@pytest.mark.parametrize(("game", "guess"), [("forty-thieves", None), ("egyptian-pyramid", 2)])
def test_no_move_is_named_in_a_game_where_the_guess_misleads(monkeypatch, game, guess):
    start = from_seed(variant_of(game), "1")
    found = analysis_when(monkeypatch, 3, hard=(2, 3), start=start)
    assert (found.last_winnable, found.first_lost, found.likely_move) == (1, 4, guess)


def test_a_hard_stretch_gives_the_range_round_it(monkeypatch):
    found = analysis_when(monkeypatch, 3, hard=(2, 3))
    assert (found.last_winnable, found.first_lost, found.losing_move) == (1, 4, None)
    assert (found.likely_move, found.better_move, found.complete) == (2, None, False)


@pytest.mark.parametrize(("first_lost", "hard"), [(3, ()), (3, (0, 1, 2)), (3, (3, 4, 5, 6))])
def test_no_guess_beside_a_proof_or_without_a_win_and_a_loss(monkeypatch, first_lost, hard):
    assert analysis_when(monkeypatch, first_lost, hard).likely_move is None
