"""The fair analysis of a game: chances, mistakes and luck."""

from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise
from random import Random

import pytest

from patience.engine import Board, Limit, analyze, hint
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.player import FairPlayer, Plan
from patience.engine.analysis.fair.review import review_game
from patience.engine.analysis.fair.review.stages import StagedGame
from patience.engine.analysis.fair.review.worlds import Unseen, cards_of
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, Move
from patience.engine.referee.variant import variant_of
from patience.engine.solver.move_facts import other_spelling
from patience.engine.solver.outcome import Limits, Outcome
from patience.engine.unseen.views import filled, unseen_cards, views_along
from solving import needs_kernel
from support import FIXTURES, random_play, sheet_of

pytestmark = needs_kernel

# One pass, and no room on the tableau. Of the six orders of 9♠ 10♠ J♠, only 10♠ J♠ 9♠ is lost.
ENDING = """game: klondike
composed: yes
rules: draw=1 redeals=0 take-back=no
f1: KC
f2: KD
f3: KH
t1: KS QS
"""
THREE_LEFT = ENDING + "f4: 8S\nstock: unknown\n\n"
NINE_SHOWS = ENDING + "f4: 8S\nw: 9S\nstock: unknown\n\n"


def review_of(text):
    return analyze(sheet_of(text).board(), Limit(None), fair=True)


def random_game(game, length, seed="7", **rules):
    start = from_seed(variant_of(game, rules), seed)
    moves = list(random_play(start.copy(), 1, length))
    return list(views_along(start, moves)), moves


def test_bad_cards_are_luck_and_no_mistake():
    review = review_of(THREE_LEFT + "draw +TS draw +JS")
    assert review.chances == pytest.approx((5 / 6, 1 / 2, 0), abs=0.07)
    assert (review.mistakes, review.luck) == ((), pytest.approx(-review.chances[0]))
    assert (review.verdict, review.first_lost, review.losing_move) == ("unknown", 2, None)
    assert (review.all_seen_at, review.sees_every_card) == (2, False)


def test_a_bad_move_that_turns_a_card_is_a_mistake_and_no_luck():
    review = review_of(NINE_SHOWS + "draw +JS")
    (mistake,) = review.mistakes
    assert (mistake.move, mistake.played, str(mistake.better)) == (1, DRAW, "9S@w-f4")
    assert (review.chances, mistake.cost, review.luck) == ((1, 0), 1, 0)
    assert "9♠" in mistake.reason


def test_a_record_may_end_before_it_names_the_last_card():
    review = review_of(THREE_LEFT + "draw +TS draw")
    assert review.chances[1:] == pytest.approx((1 / 2, 1 / 2), abs=0.07)
    assert (review.mistakes, review.first_lost, review.status) == ((), None, "playing")


def test_once_every_card_is_known_the_losing_move_is_proved():
    review = review_of(THREE_LEFT + "draw +JS draw +9S draw +TS")
    assert review.chances[2:] == (1, 0)
    assert [(each.move, each.cost) for each in review.mistakes] == [(3, 1)]
    assert (review.verdict, review.losing_move) == ("winnable", 3)


def test_a_game_that_hides_nothing_keeps_its_proofs():
    board = sheet_of((FIXTURES / "lost/mill.txt").read_text("utf-8")).board()
    seeing, review = analyze(board, Limit(None)), analyze(board, Limit(None), fair=True)
    assert (review.chances, review.luck) == ((1, 1, 1, 0, 0), 0)
    assert [(m.move, m.better, m.reason) for m in review.mistakes] == [
        (seeing.losing_move, seeing.better_move, seeing.reason)
    ]


def test_a_position_that_the_search_cannot_settle_has_no_chance():
    review = analyze(Board("crescent", 1), Limit(None, positions=1), fair=True)
    assert (review.verdict, review.chances, review.luck) == ("unknown", (None,), 0)


def test_luck_is_not_known_where_the_last_card_leads_to_an_unsettled_ending(monkeypatch):
    undecided = Outcome("unknown", (), 1, 0, "compiled", None)
    for method in ("solve", "solve_backward"):
        monkeypatch.setattr(Budget, method, lambda *_, **__: undecided)
    review = review_of(THREE_LEFT + "draw +JS draw +9S")
    assert review.chances[:2] == pytest.approx((5 / 6, 1), abs=0.07)
    assert (review.all_seen_at, review.chances[2], review.luck) == (2, None, None)


def test_the_positions_of_a_stage_that_came_too_late_are_not_judged():
    views, moves = random_game("klondike", 12)
    player = FairPlayer(views[0].variant, Limits(None))
    for is_late in (False, True):
        staged = StagedGame(views, moves, len(views), player, lambda late=is_late: late)
        assert {stage.is_judged for stage in staged.stages if stage.exit} == {not is_late}


def test_neither_the_unseen_cards_nor_the_threads_change_the_answer():
    views, moves = random_game("klondike", 5)
    other = filled(views[0], _start_with_other_unseen_cards(views, moves))
    limits = Limits(None, positions=3)
    one = review_game(views, moves, limits, jobs=1)
    three = review_game(list(views_along(other, moves)), moves, limits, jobs=3)
    assert replace(one, seconds=0) == replace(three, seconds=0)
    assert one.samples
    assert not one.cut_short


def _start_with_other_unseen_cards(views, moves):
    true = from_seed(views[0].variant, "7")
    never_seen = unseen_cards(views[-1])
    other = dict(zip(never_seen, reversed(never_seen), strict=True))
    hidden = [true.piles[name][depth] for name, depth in Unseen(views[0]).places]
    return [other.get(card, card) for card in hidden]


@pytest.mark.parametrize(
    "game", ["klondike", "picture-gallery", "egyptian-pyramid", "freecell", "tripeaks", "spider"]
)
def test_with_no_time_the_chances_that_were_not_measured_are_not_known(game):
    views, moves = random_game(game, 30)
    review = review_game(views, moves, Limits(0))
    assert len(review.chances) == len(views)
    assert set(review.chances) <= {0, None}  # a loss may be proved at once
    assert None in review.chances
    assert game == "freecell" or review.luck is None
    assert game == "freecell" or (review.cut_short and not review.mistakes)


def test_a_game_too_long_for_the_usual_work_still_gets_its_chances(monkeypatch):
    monkeypatch.setattr(
        "patience.engine.analysis.fair.review.playouts._WORK", {"compiled": 1, "plain": 1}
    )
    views, moves = random_game("golf", 5)
    review = review_game(views, moves, Limits(None))
    assert (review.samples, None in review.chances) == (8, False)
    review = review_game(views, moves, Limits(None, positions=1))
    assert (review.samples, set(review.chances), review.luck) == (1, {None}, None)


def test_a_hint_with_no_time_has_a_move_but_no_chance():
    found = hint(Board("klondike", 1), Limit(0), fair=True, all_moves=True)
    assert (found.samples, found.chance, bool(found.move)) == (1, None, True)
    assert {each.chance for each in found.all_moves} == {None}


def test_a_board_with_no_moves_has_one_chance():
    review = analyze(Board("klondike", 1), Limit(None, positions=1), fair=True)
    assert (len(review.chances), review.mistakes, review.luck) == (1, (), 0)


@pytest.mark.parametrize("game", ["pyramid", "tripeaks", "spider", "canfield", "alternation"])
def test_a_carried_world_always_fits_the_view(game):
    views, _ = random_game(game, 60)
    world = Unseen(views[0]).shuffled(Random(1))
    for view in views:
        world = Unseen(view).carried(world)
        assert Counter(chain(*filled(view, cards_of(world)).piles.values())) == Counter(
            view.variant.rules.pack
        )
    assert len(world) < len(unseen_cards(views[0]))


def test_a_pair_spelt_the_other_way_keeps_to_the_plan():
    board = Board("pyramid", 3)
    player = FairPlayer(board._start.variant, Limits(None, plain=True))
    plan = player.plan(board._views()[0]).moves
    for move in plan:
        board.push(other_spelling(board._position, move) or move)
    assert board.move_stack != list(plan)
    staged = StagedGame(board._views(), board.move_stack, len(plan), player, lambda: False)
    assert (staged.choices, len(set(staged.stages[0].steps))) == ([], 1)


def test_a_late_review_stops_dating_a_loss(monkeypatch):
    views, moves = random_game("forty-thieves", 0)
    views, moves, asked = views * 64, [Move("AS", "t1", "t2")] * 63, []
    player = FairPlayer(views[0].variant, Limits(None, plain=True))
    monkeypatch.setattr(player, "plan", lambda view: asked.append(view) or Plan((), "unwinnable"))
    monkeypatch.setattr(
        "patience.engine.analysis.fair.review.stages.ends_by_showing", lambda *_: False
    )
    staged = StagedGame(views, moves, len(views), player, lambda: len(asked) > 1)
    assert (len(asked), staged.first_lost, staged.is_whole) == (2, 31, False)


def test_carried_worlds_stay_even_and_change_little():
    views, _ = random_game("forty-thieves", 12)
    first, last, random = Unseen(views[0]), Unseen(views[-1]), Random(1)
    shown, tops = len(first.places) - len(last.places), Counter()
    for _ in range(3000):
        earlier = first.shuffled(random)
        later = last.carried(earlier)
        assert sum(later[place] != earlier[place] for place in later) <= shown
        tops[cards_of(later)[-1]] += 1
    assert sorted(cards_of(later)) == unseen_cards(views[-1])
    for card, copies in Counter(unseen_cards(views[-1])).items():
        assert tops[card] == pytest.approx(3000 * copies / len(last.places), rel=0.5)


@pytest.fixture
def coin_player(monkeypatch):
    """A player that always plans to draw, and wins by the toss of a coin with the given odds."""

    def install(odds):
        def wins(self, view, world):
            self.budget.positions += 25
            return Random(repr(world.key())).random() < odds(view)

        monkeypatch.setattr(FairPlayer, "plan", lambda self, view: Plan((DRAW,)))
        monkeypatch.setattr(FairPlayer, "wins", wins)
        return Limits(None, positions=420)  # about 3,000 playouts

    return install


def test_noise_is_never_a_mistake(coin_player):
    views, moves = random_game("forty-thieves", 60)
    review = review_game(views, moves, coin_player(lambda view: 0.5))
    assert sum(move != DRAW for move in moves) > 10
    assert review.mistakes == ()
    assert review.luck == pytest.approx(review.chances[-1] - review.chances[0], abs=0.15)


def test_one_blunder_is_found_among_harmless_moves(coin_player):
    views, moves = random_game("forty-thieves", 60)
    limits = coin_player(lambda view: 0.35 if view.cards_home() else 0.65)
    review = review_game(views, moves, limits)
    (mistake,) = review.mistakes
    assert (views[mistake.move - 1].cards_home(), views[mistake.move].cards_home()) == (0, 1)
    assert mistake.cost == pytest.approx(0.3, abs=0.12)
    assert review.chances[mistake.move - 1] - review.chances[mistake.move] == mistake.cost


def test_a_move_that_can_be_undone_costs_nothing(coin_player):
    text = "game: klondike\ncomposed: yes\nt1: 9H 8S\nt2: 9D\nstock: unknown\n\n8S-t2 8S-t1 8S-t2"
    limits = coin_player(lambda view: "8S" in view.piles["t1"])
    board = sheet_of(text).board()
    review = review_game(board._views(), board.move_stack, limits)
    assert review.mistakes == ()
    assert all(a == b for a, b in pairwise(review.chances))
