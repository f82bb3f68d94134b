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
from patience.engine.analysis.fair.reasons import reason_for
from patience.engine.analysis.fair.review import review_game
from patience.engine.analysis.simple_player import play_simply
from patience.engine.cards import RANKS
from patience.engine.dealing.start import from_seed
from patience.engine.moves import REDEAL, Move
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.solver import search
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view, sample, views_along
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
    text = f"game: {game}\ncomposed: yes\nredeals-left: 2\nshuffle-key: {'1' * 16}\n"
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


def _fans(redeals, *counts):
    """So many cards of each suit are left, all in one fan."""
    left = dict(zip("CDHS", counts, strict=True))
    piles = {
        f"f{number}": " ".join(rank + suit for rank in RANKS[: len(RANKS) - count])
        for number, (suit, count) in enumerate(left.items(), 1)
    }
    fan = [rank + suit for suit, count in left.items() for rank in RANKS[len(RANKS) - count :]]
    view = _view_of("la-belle-lucie", {**piles, "t1": " ".join(fan)})
    view.redeals_left = redeals
    return view


def _worth(view):
    return Judge(view, Limits(None)).evaluator.worth(ChanceNode(view, REDEAL))


@pytest.mark.parametrize("redeals", [1, 2])
@pytest.mark.parametrize("counts", [(6, 0, 0, 0), (2, 2, 2, 2), (9, 8, 7, 6)])
def test_the_luck_of_a_shuffle_averages_to_nothing(counts, redeals):
    view, random = _fans(redeals, *counts), Random(0)
    evaluator = Judge(view, Limits(None)).evaluator
    deals = (first_view(after(sample(view, random), REDEAL)) for _ in range(100))
    assert abs(fmean(evaluator.luck(ChanceNode(view, REDEAL), each) for each in deals)) < 0.12


def test_a_last_shuffle_of_two_cards_has_its_true_chance():
    """A king on its queen loses, and two kings always win."""
    assert _worth(_fans(1, 2, 0, 0, 0)) == pytest.approx(0.5, abs=0.06)
    assert _worth(_fans(1, 1, 1, 0, 0)) > 0.98
    assert _worth(_fans(2, 2, 0, 0, 0)) == pytest.approx(0.75, abs=0.06)
    assert _worth(_rows("CK -", "DK -", "HK -", "SJ KS - QS")) > 0.98


def test_a_redeal_of_the_same_cards_has_one_worth_however_they_lay():
    view = _fans(2, 3, 3, 2, 0)
    other = view.copy()
    other.piles["t2"] = [other.piles["t1"].pop(0)]
    assert _worth(view) == _worth(other)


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


def _long_win():
    """Return a deal of Gaps, and a win with no redeal that is beyond the fair player's search."""
    start = from_seed(variant_of("gaps"), "18")
    last = start.copy()
    last.redeals_left = 0
    return start, search.solve(last, Limits(None, 300_000)).solution


def test_no_move_of_a_win_that_took_no_redeal_is_blamed():
    start, win = _long_win()
    review = review_game(list(views_along(start, win)), win, Limits(None))
    assert (review.mistakes, review.play, set(review.chances)) == ((), 0, {1})


def test_a_reason_counts_the_cards_in_sequence_at_the_end_of_a_long_line():
    start, win = _long_win()
    left = cards_left(after(start, win[0]))
    assert f"leads to {left} more cards" in reason_for(first_view(start), win)
