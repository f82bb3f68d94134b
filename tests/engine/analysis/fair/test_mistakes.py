"""The choice of mistakes and of the better move. The costs are made up, so they never change."""

from types import SimpleNamespace

import pytest

from patience.engine import Mistake, analyze
from patience.engine.analysis.fair.mistakes import find_mistakes
from patience.engine.analysis.fair.player import Plan
from patience.engine.analysis.fair.reasons import how_it_ends
from patience.engine.moves import DRAW, Move
from patience.engine.unseen.views import views_along
from support import FIXTURES, sheet_of

# The first move and the two after it each turn up a card, with the whole stock still unseen.
GAME = sheet_of("game: klondike\nseed: 3\n\nTD@t3-t7 JS@t7-t4 AS@t7-f4 2S@t1-f4 9C@t7-t4")
VIEWS = list(views_along(GAME.sheet.start, GAME.moves))
JACK = Move("JS", "t7", "t4")


def mistakes(costs, cost_of_the_jack=0.5, is_late=False):
    """Name the mistakes, if a draw was always best and no move but the jack's was of any use."""
    judge = SimpleNamespace(
        player=SimpleNamespace(budget=SimpleNamespace(is_late=is_late)),
        cost=lambda _view, _plan, move: cost_of_the_jack if move == JACK else 0.5,
        plan_after=lambda _view, move: Plan((move,)),
    )
    costs = [*costs, *[0] * (len(GAME.moves) - len(costs))]
    lines = dict.fromkeys(range(len(costs)), (DRAW,))
    return find_mistakes(judge, VIEWS, GAME.moves, [0.6] * len(VIEWS), costs, lines)


def test_a_card_move_as_good_as_the_look_is_the_better_move():
    (mistake,) = mistakes([0.2], 0.02)
    assert (mistake.better, mistake.line, mistake.kind) == (JACK, (JACK,), "shallow-pile")
    assert mistake.reason == "it opens t3, with 2 cards face down, before t7, with 6"
    assert mistake.ending == "the rest depends on what turns up here"


@pytest.mark.parametrize(
    ("cost_of_the_jack", "words"),
    [(0.1, "the best card move was JS@t7-t4"), (0.3, "TD@t3-t7 was still the best card move")],
)
def test_the_best_card_move_is_named_beside_the_look(cost_of_the_jack, words):
    (mistake,) = mistakes([0.2], cost_of_the_jack)
    assert (mistake.better, mistake.kind) == (DRAW, "look-skipped")
    assert mistake.reason.endswith(f"a free look at the stock's 24 unseen cards; {words}")


def test_no_card_move_is_called_best_if_there_was_no_time_to_judge_them():
    (mistake,) = mistakes([0.2], 0.02, is_late=True)
    assert (mistake.better, "card move" in mistake.reason) == (DRAW, False)


def test_the_habit_is_named_once_at_its_costliest():
    (mistake,) = mistakes([0.12, 0.3, 0.2])
    assert (mistake.move, mistake.cost) == (2, 0.3)
    assert mistake.reason.endswith("; moves 1, 3 skipped the look too")


def test_only_the_three_costliest_moves_are_named_from_five_points():
    (mistake,) = mistakes([0.06, 0.09, 0.04, 0.07, 0.08])
    assert mistake.reason.endswith("; moves 4, 5 skipped the look too")
    assert mistakes([0.049]) == ()


def test_a_long_line_is_cut_and_says_how_far_the_win_is():
    board = sheet_of((FIXTURES / "lost/mill.txt").read_bytes()).board()
    (mistake,) = analyze(board, fair=True).mistakes
    assert mistake.short_line == mistake.line[:12]
    assert mistake.ending == f"from here {len(mistake.line) - 12} more moves win"


def test_a_cut_line_does_not_end_in_draws():
    line = (DRAW, JACK, *[DRAW] * 20, JACK)
    mistake = Mistake(move=1, played=JACK, better=DRAW, cost=0.1, reason="", line=line)
    assert mistake.short_line == (DRAW, JACK)


def test_a_whole_win_says_so():
    won = sheet_of((FIXTURES / "won/mill.txt").read_bytes())
    assert how_it_ends(won.sheet.start, won.moves, len(won.moves)) == "the game is won"
