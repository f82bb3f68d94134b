"""Fair play where only the order of a coming shuffle is unseen."""

import pytest

from patience.engine import Board, Limit, hint
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.before_shuffle import cards_left, furthest_line
from patience.engine.analysis.fair.costs import Judge
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.moves import REDEAL
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view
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
