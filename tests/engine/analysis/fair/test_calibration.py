"""The map from a network's value to a chance."""

from math import exp
from random import Random

import pytest

from fitting.calibration import DEALS
from fitting.trials import variant_named
from patience.engine import Board, Limit, hint, parse_game
from patience.engine.analysis.fair.evaluation import calibrating
from patience.engine.analysis.fair.evaluation.calibration import Calibration, Observation
from patience.engine.fair.limits import Evaluation
from patience.engine.games.register import all_games, find_game
from patience.engine.moves import DRAW
from patience.engine.profiles import profile_for
from patience.engine.solver.tables.coverage import suits_fair_kernel
from solving import needs_kernel


def true_chance(each):
    return 1 / (1 + exp(-(2 * each.value / 1024 - each.unseen / 30)))


def test_a_fit_recovers_the_true_chances():
    random = Random(1)
    seen = [
        Evaluation("going", random.randint(-2000, 2000), random.randint(0, 60)) for _ in range(6000)
    ]
    fitted = Calibration(60).fitted(
        Observation(each, random.random() < true_chance(each), 1) for each in seen
    )
    assert max(abs(fitted.chance(each) - true_chance(each)) for each in seen) < 0.06
    assert max(abs(Calibration(60).chance(each) - true_chance(each)) for each in seen) > 0.3


@pytest.mark.parametrize("won", [False, True])
def test_only_a_result_is_certain_and_a_better_value_is_never_worse(won):
    seen = [Evaluation("going", value, 10) for value in range(-20_000, 20_000, 100)]
    fitted = Calibration(10).fitted(Observation(each, won, 1) for each in seen)
    chances = list(map(fitted.chance, seen))
    assert 0 < chances[0] <= chances[-1] < 1
    assert chances == sorted(chances)
    assert (fitted.chance(Evaluation("won")), fitted.chance(Evaluation("lost"))) == (1, 0)


def test_short_games_count_for_no_more_than_their_views():
    """Nine views in ten lead to a win, though only half of the games do."""
    view = Evaluation("going", 0, 10)
    games = [
        calibrating.ObservedGame([view] * 18, True),
        calibrating.ObservedGame([view] * 2, False),
    ]
    fitted = Calibration(10).fitted(calibrating.observations_in(games * 100))
    assert fitted.chance(view) == pytest.approx(0.9, abs=0.01)


def chance_after_rows(rows, suits):
    boards = [Board("spider", seed, {"suits": suits}) for seed in range(12)]
    for board in boards * rows:
        board.push(DRAW)
    return sum(hint(board, Limit(None), fair=True).chance for board in boards) / len(boards)


@needs_kernel
def test_one_suit_spider_with_its_rows_dealt_at_once_is_not_taken_for_a_game_half_won():
    """The fair player wins two in five of these, and nearly all of its own with as many unseen."""
    assert 0.25 < chance_after_rows(4, suits=1) < 0.7


@needs_kernel
def test_two_suit_spider_is_not_given_up_for_three_rows_dealt_at_once():
    """The fair player wins about a quarter of these."""
    assert 0.1 < chance_after_rows(3, suits=2) < 0.55


def test_every_shipped_game_that_hides_cards_and_leaves_a_choice_has_a_calibration():
    for label in DEALS:
        variant = variant_named(label)
        assert variant.label in profile_for(variant, "player").read("player")["calibrations"]
    hiding = {game.name for game in all_games() if len(set(Board(game.name, 1).view().unseen)) > 1}
    by_network = {name for name in hiding if suits_fair_kernel(variant_named(name))}
    assert by_network - set(DEALS) == {"betrothed"}


@needs_kernel
def test_a_users_game_is_calibrated_on_its_own_rules(monkeypatch):
    """The Pyramid with no redeal is won far less often than the one that its network knows."""
    monkeypatch.setattr(calibrating, "_WORK", 200_000)
    source = find_game("pyramid").source.replace('name = "pyramid"', 'name = "tomb"')
    boards = (Board(parse_game(source), seed, {"redeals": 0}) for seed in range(20))
    assert sum(hint(board, Limit(None), fair=True).chance for board in boards) / 20 < 0.15
