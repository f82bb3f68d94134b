"""Fair play where only the order of a coming shuffle is unseen."""

from random import Random
from statistics import fmean

import pytest

from patience.engine import Board, Limit, hint
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.before_shuffle import cards_left, furthest_line
from patience.engine.analysis.fair.costs import Judge
from patience.engine.analysis.fair.evaluation.base import ChanceNode
from patience.engine.analysis.fair.longest_rows import longest_rows
from patience.engine.analysis.simple_player import play_simply
from patience.engine.cards import RANKS
from patience.engine.dealing.start import from_seed
from patience.engine.moves import REDEAL, Move
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view, sample
from solving import needs_kernel
from support import sheet_of

pytestmark = needs_kernel
GAMES = "gaps", "la-belle-lucie"


@pytest.mark.parametrize("game", GAMES)
def test_a_plan_leaves_fewer_cards_to_shuffle_than_the_simple_player_does(game):
    saved = 0
    for seed in range(8):
        start = from_seed(variant_of(game), str(seed))
        line = furthest_line(first_view(start), Budget(Limits(None)))
        left, start.redeals_left = cards_left(after(start, *line)), 0
        play_simply(start)
        saved += cards_left(start) - left
    assert saved >= 8 * 4


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_the_same_whatever_order_the_shuffle_will_have(game):
    board, hints = Board(game, 3), []
    piles = "".join(f"{name}: {' '.join(pile)}\n" for name, pile in board._position.piles.items())
    for key in ("1111111111111111", "2222222222222222"):
        text = f"game: {game}\nredeals-left: 2\nshuffle-key: {key}\n{piles}"
        found = hint(sheet_of(text).board(), Limit(None), fair=True)
        hints.append((found.line, found.chance, found.reason))
    assert hints[0] == hints[1]
    assert (found.line[-1], found.played_by) == (REDEAL, "fair")
    assert 0 < found.chance < 1


def test_a_redeal_before_the_cards_have_gone_home_has_a_cost():
    view = first_view(from_seed(variant_of("la-belle-lucie"), "2"))
    judge = Judge(view, Limits(None))
    plan = judge.plan(view)
    assert cards_left(after(view, *plan.moves[:-1])) <= 20
    assert judge.cost(view, plan, REDEAL) > 0.03


def _view_of(game, piles):
    text = f"game: {game}\nredeals-left: 2\nshuffle-key: {'1' * 16}\n"
    text += "".join(f"{name}: {cards}\n" for name, cards in piles.items())
    return first_view(sheet_of(text).board()._position)


def _rows(*rows):
    """Each row is its sequence's suit and top rank, as C9 or CA for none, and its other places."""
    places = []
    for row in rows:
        (suit, top), *rest = row.split()
        places += [rank + suit for rank in RANKS[1 : RANKS.index(top) + 1]] + rest
    piles = {f"t{number}": card for number, card in enumerate(places, 1) if card != "-"}
    return _view_of("gaps", piles)


def _fans():
    homes = {f"f{n}": " ".join(rank + suit for rank in RANKS) for n, suit in enumerate("CDH", 1)}
    homes["f4"] = " ".join(rank + "S" for rank in RANKS[:9])
    return _view_of("la-belle-lucie", {**homes, "t1": "TS JS KS", "t2": "QS"})


@pytest.mark.parametrize("redeals", [1, 2, 4])
@pytest.mark.parametrize("game", GAMES)
def test_the_luck_of_a_shuffle_of_few_cards_averages_to_nothing(game, redeals):
    view = _rows("CK -", "DK -", "HK -", "S9 QS JS TS KS -") if game == "gaps" else _fans()
    view.redeals_left = redeals
    evaluator, random = Judge(view, Limits(None)).evaluator, Random(0)
    deals = (first_view(after(sample(view, random), REDEAL)) for _ in range(150))
    assert abs(fmean(evaluator.luck(ChanceNode(view, REDEAL), each) for each in deals)) < 0.1


def test_a_two_that_has_left_the_head_of_its_sequence_is_put_back():
    hearts = " ".join(rank + "H" for rank in RANKS[2:])
    view = _rows("CK -", "DK -", f"HA - {hearts} -", "H2 KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")
    assert longest_rows(view)[0][0] == Move("2H", "t40", "t27")


@pytest.mark.parametrize("option", [{"take-back": "yes"}, {"redeals": 5}])
def test_options_keep_the_fair_player_and_never_lower_its_chance(option):
    usual = hint(Board("la-belle-lucie", 9), Limit(None), fair=True)
    found = hint(Board("la-belle-lucie", 9, option), Limit(None), fair=True)
    assert found.played_by == "fair"
    assert found.chance >= usual.chance
    assert (found.chance > usual.chance) == ("redeals" in option)
