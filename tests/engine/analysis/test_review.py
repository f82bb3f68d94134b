"""The fair analysis of a game: chances, mistakes and luck."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from fair_laws import games, laws

from patience.engine import Board, Limit, analyze, hint, solve
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.costs import Judge
from patience.engine.analysis.fair.evaluation.base import ChanceNode
from patience.engine.analysis.fair.review import review_game
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW
from patience.engine.referee.variant import variant_of
from patience.engine.solver.move_facts import other_spelling
from patience.engine.solver.outcome import Limits, Outcome
from patience.engine.solver.search import BackwardSearch
from patience.engine.unseen.views import filled, first_view, make_seen, unseen_cards, views_along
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
# The network gives the position after these moves only 40%.
PYRAMID_WELL_BEGUN = """game: pyramid
seed: 7132

KD@t28-f 9C@t24-t26 draw*6 KS@s-f draw 3S@t25-s KH@s-f 7S@t18-s
"""


def review_of(text):
    return analyze(sheet_of(text).board(), Limit(None), fair=True)


def random_game(game, length, seed="7", **rules):
    start = from_seed(variant_of(game, rules), seed)
    moves = list(random_play(start.copy(), 1, length))
    return list(views_along(start, moves)), moves


def test_bad_cards_are_luck_and_no_mistake():
    review = review_of(THREE_LEFT + "draw +TS draw +JS")
    assert review.chances == pytest.approx((5 / 6, 1 / 2, 0), abs=1e-4)
    assert (review.mistakes, review.luck) == ((), pytest.approx(-5 / 6, abs=1e-4))
    assert (review.verdict, review.first_lost, review.losing_move) == ("unknown", 2, None)
    assert (review.all_seen_at, review.sees_every_card) == (2, False)


def test_a_bad_move_that_turns_a_card_is_a_mistake_and_no_luck():
    review = review_of(NINE_SHOWS + "draw +JS")
    (mistake,) = review.mistakes
    assert (mistake.move, mistake.played, str(mistake.better)) == (1, DRAW, "9S@w-f4")
    assert (review.chances, mistake.cost, review.luck) == ((1, 0), 1, 0)
    assert (review.costs, review.accuracy, mistake.kind) == ((1,), 0, "passed-over")
    assert "9♠" in mistake.reason


def test_a_record_may_end_before_it_names_the_last_card():
    review = review_of(THREE_LEFT + "draw +TS draw")
    assert review.chances[1:] == pytest.approx((1 / 2, 1 / 2), abs=1e-4)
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


def test_the_last_cards_luck_is_known_though_the_ending_is_not_settled(monkeypatch):
    undecided = Outcome("unknown", (), 1, 0, "compiled", None)
    for searcher in (Budget, BackwardSearch):
        monkeypatch.setattr(searcher, "solve", lambda *_, **__: undecided)
    review = review_of(THREE_LEFT + "draw +JS draw +9S")
    assert review.chances == pytest.approx((5 / 6, 1, None), abs=1e-4)
    assert (review.all_seen_at, review.unexplained) == (2, None)
    assert review.luck == pytest.approx(1 / 6, abs=1e-4)


def _played_at_random(board, count):
    for move in random_play(board._position.copy(), 1, count):
        board.push(move)
    return board


def test_a_win_thrown_away_is_charged_though_the_move_is_not_proved():
    limit = Limit(None, positions=300)
    boards = (_played_at_random(Board("freecell", seed), 30) for seed in range(40))
    board = next(each for each in boards if analyze(each, limit).likely_move)
    seeing, review = analyze(board, limit), analyze(board, limit, fair=True)
    assert review.costs.index(1) + 1 == seeing.likely_move
    assert (review.play, review.accuracy, review.unexplained, review.mistakes) == (-1, 0, 0, ())


def test_a_deal_that_cannot_be_won_has_no_accuracy():
    board = Board("mill", 1)
    board.push(board.legal_moves[0])
    review = analyze(board, Limit(None), fair=True)
    assert (review.chances, review.costs, review.accuracy) == ((0, 0), (0,), None)


def test_the_unseen_cards_do_not_change_the_answer():
    views, moves = random_game("klondike", 12)
    true, never_seen = from_seed(views[0].variant, "7"), unseen_cards(views[-1])
    swapped = dict(zip(never_seen, reversed(never_seen), strict=True))
    other = true.copy()
    for pile in other.piles.values():
        pile[:] = [swapped.get(card, card) for card in pile]
    assert other.piles != true.piles
    one = review_game(views, moves, Limits(None))
    two = review_game(list(views_along(other, moves)), moves, Limits(None))
    assert replace(one, seconds=0) == replace(two, seconds=0)
    assert one.samples
    assert not one.cut_short


def test_later_moves_do_not_change_the_figures_of_earlier_ones():
    views, moves = random_game("tripeaks", 24)
    whole, part = (review_game(views[: n + 1], moves[:n], Limits(None)) for n in (24, 12))
    assert (whole.chances[:13], whole.costs[:12]) == (part.chances, part.costs)
    assert any(part.costs)


@pytest.mark.parametrize(
    "game", ["klondike", "picture-gallery", "egyptian-pyramid", "freecell", "tripeaks", "spider"]
)
def test_with_no_time_the_chances_that_were_not_measured_are_not_known(game):
    views, moves = random_game(game, 30)
    review = review_game(views, moves, Limits(0))
    assert len(review.chances) == len(views)
    assert set(review.chances) <= {0, None}  # a loss may be proved at once
    assert None in review.chances
    assert review.accuracy is None
    assert game == "freecell" or review.luck is None
    assert game == "freecell" or (review.cut_short and not review.mistakes)


def test_a_hint_with_no_time_has_its_own_chance_and_no_other():
    found = hint(Board("klondike", 1), Limit(0), fair=True, all_moves=True)
    first, *others = found.all_moves
    assert (first.move, first.chance) == (found.move, found.chance)
    assert {each.chance for each in others} == {None}


def test_a_board_with_no_moves_has_one_chance():
    review = analyze(Board("klondike", 1), Limit(None), fair=True)
    assert (len(review.chances), review.mistakes, review.luck, review.accuracy) == (1, (), 0, 1)


@pytest.mark.parametrize(
    ("game", "moves"),
    [("klondike", 14), ("pyramid", 12), ("golf", 10), ("first-and-last", 10), ("spider", 4)],
)
def test_the_hints_table_and_the_review_give_the_same_figures(game, moves):
    board, random, tables = Board(game, 4), Random(2), []
    for _ in range(moves):
        found = hint(board, Limit(None), fair=True, all_moves=True)
        chances = [each.chance for each in found.all_moves]
        assert (found.all_moves[0].move, chances[0]) == (found.move, found.chance)
        assert chances == sorted(chances, reverse=True)
        tables.append({each.move: each.chance for each in found.all_moves})
        board.push(found.move if random.random() < 0.5 else random.choice(board.legal_moves))
    review = analyze(board, Limit(None), fair=True)
    played = zip(tables, board.move_stack, strict=True)
    assert review.costs == pytest.approx([max(t.values()) - t[move] for t, move in played])
    assert list(review.chances[:-1]) == [max(table.values()) for table in tables]
    assert any(review.costs)
    change = review.chances[-1] - review.chances[0]
    assert review.play + review.luck + review.unexplained == pytest.approx(change)


def lucks_of_each_card_drawn(view):
    evaluator, cards, lucks = Judge(view, Limits(None)).evaluator, unseen_cards(view), []
    for first in range(len(cards)):
        later = view.copy()
        make_seen(later, filled(view, cards[first:] + cards[:first]), DRAW)
        lucks.append(evaluator.luck(ChanceNode(view, DRAW), later))
    return lucks


@pytest.mark.parametrize(("game", "rules"), [("klondike", {"draw": 1}), ("canfield", {"draw": 1})])
def test_over_every_card_that_could_come_the_luck_adds_up_to_nothing(game, rules):
    lucks = lucks_of_each_card_drawn(first_view(from_seed(variant_of(game, rules), "1")))
    assert fmean(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0.001


def test_a_cards_luck_does_not_hang_on_the_order_in_which_the_pairs_left():
    record = (
        "game: pyramid\nseed: 33\ndraw*5 6H@t27-s draw*2 KD@s-f draw 9D@t25-s draw*3 AS@t26-s\n"
        "draw*2 TD@t22-s AH@s-w 5D@w-t24 KS@t18-f draw\n"
    )
    board = sheet_of(record).board()
    *_, view, later = views_along(board._start, board.move_stack)
    alike = view.copy()
    alike.piles["f"].reverse()
    fresh, used = (Judge(view, Limits(None)).evaluator for _ in range(2))
    used.worth(ChanceNode(alike, DRAW))
    lucks = [each.luck(ChanceNode(view, DRAW), later) for each in (fresh, used)]
    assert lucks == pytest.approx([-2 / 3, -2 / 3])


def test_with_playouts_it_does_so_within_their_error_though_the_network_is_far_out():
    board = sheet_of(PYRAMID_WELL_BEGUN).board()
    lucks = lucks_of_each_card_drawn(list(views_along(board._start, board.move_stack))[-1])
    assert fmean(lucks) == pytest.approx(0, abs=0.1)
    assert max(lucks) - min(lucks) > 0.001


def test_playouts_stop_early_where_their_endings_are_hard():
    *_, view = views_along(from_seed(variant_of("pyramid", {}), "26"), [DRAW] * 8)
    judge = Judge(view, Limits(None))
    judge.evaluator.worth(ChanceNode(view, DRAW))
    assert 150_000 < judge.player.budget.positions < 300_000  # All would take 640,000.


def test_a_blunder_costs_what_playouts_show_though_the_network_saw_little_to_lose():
    """The fair player won 300 of 300 games before the last move, and none after it."""
    review = review_of(PYRAMID_WELL_BEGUN + "JH@s-t22")
    assert review.chances[-2] > 0.92
    assert review.costs[-1] > 0.92
    assert review.mistakes[-1].move == 14


@pytest.mark.parametrize(
    ("game", "seed"),
    [
        *((game, 6) for game in ("klondike", "first-and-last", "tripeaks", "macedonian-phalanx")),
        ("canfield", 24),  # With few cards unseen, the fair player here misses a better move.
    ],
)
def test_the_fair_players_own_moves_cost_nothing(game, seed):
    board = Board(game, seed)
    for move in solve(board, Limit(None, positions=20_000), fair=True).line:
        board.push(move)
    review = analyze(board, Limit(None), fair=True)
    assert (review.play, review.accuracy, review.mistakes) == (0, 1, ())
    assert review.luck


def test_a_pair_spelt_the_other_way_keeps_to_the_plan():
    board = Board("pyramid", 3)
    plan = solve(board, Limit(None, positions=20_000), fair=True).line[:12]
    for move in plan:
        board.push(other_spelling(board._position, move) or move)
    assert board.move_stack != list(plan)
    assert not any(analyze(board, Limit(None), fair=True).costs)


def test_a_move_that_can_be_undone_costs_nothing():
    text = "game: klondike\ncomposed: yes\nt1: 9H 8S\nt2: 9D\nstock: unknown\n\n8S-t2 8S-t1 8S-t2"
    review = review_of(text)
    assert review.costs == (0, 0, 0)
    assert all(abs(a - b) < 0.03 for a, b in pairwise(review.chances))


@pytest.mark.parametrize("game", ["klondike", "canfield"])
@pytest.mark.parametrize("draw", [1, 3])
def test_a_look_through_a_stock_that_comes_round_costs_nothing(game, draw):
    for seed in range(1, 4):
        board = Board(game, seed, {"draw": draw})
        while DRAW in board.legal_moves:
            board.push(DRAW)
        assert not any(analyze(board, Limit(None), fair=True).costs)


def test_a_harmless_move_before_the_look_is_no_mistake():
    """In 600 playouts of each plan, the last move lost nothing."""
    review = review_of(
        "game: klondike\nrules: draw=1\nseed: 5100\n"
        "5C@t2-t1 8H@t5-t2 4H@t6-t1 9S@t2-t4 KC@t6-t2 draw*3 AH@w-f3 draw*2 AD@w-f2 draw 2H@w-f3\n"
        "draw*2 TC@w-t3 9D@t5-t3 3S@t5-t1 8C@t5-t3 7D@t6-t3 6S@t6-t3 9C@t6-t7\n"
    )
    assert review.costs[-1] < 0.05
    assert review.mistakes == ()


def test_a_move_is_not_judged_only_by_the_playouts_that_made_it_look_bad():
    """In 312 playouts of each plan, the last move lost nothing."""
    review = review_of(
        f"game: {FIXTURES / 'rules/demon.toml'}\nseed: 5023\n"
        "draw*12 redeal draw*4 6D@w-t4 draw*8 redeal 5S@t2-f4\n"
    )
    assert review.costs[-1] < 0.05
    assert review.mistakes == ()


def test_a_blunder_costs_what_long_playouts_show():
    """In 800 playouts of each plan, the last move lost 37 points."""
    moves = "JD@s-t1 6H@s-f3 5S@s-t2 6S@s-t2 KS@s-t3 5H@s-t2 KD@s-t2"
    review = review_of(f"game: calculation\nseed: 31\n{moves}\n")
    assert review.costs[-1] == pytest.approx(0.37, abs=0.08)


def test_only_safe_moves_come_before_a_free_look():
    text = "game: klondike\ncomposed: yes\nt1: 5C AS\nt2: 9H\nt3: ?? 8S\nstock: unknown\n\n"
    line = hint(sheet_of(text).board(), Limit(None), fair=True).line
    assert [move.card for move in line[:-1]] == ["AS"]
    assert line[-1] == DRAW


@pytest.mark.parametrize(
    ("game", "seed", "draws"), [("egyptian-pyramid", 3, 95), ("forty-thieves", 990001, 64)]
)
def test_a_player_who_only_draws_lost_by_play(cli, game, seed, draws):
    record = f"game: {game}\nseed: {seed}\ndraw*{draws}\n"
    assert "Play decided the game" in cli("analyze --fair --time inf", stdin=record).out


def test_of_two_arrangements_one_that_is_a_proved_win_gives_half_a_chance():
    board = sheet_of("game: backbone\nseed: 7\ndraw*73\n").board()
    assert len(board.view().unseen) == 2
    assert hint(board, Limit(None), fair=True).chance >= 0.5


def test_a_sampled_chance_never_passes_for_a_proof(cli):
    assert 0 < hint(Board("betrothed", 1), Limit(None), fair=True).chance < 0.2
    assert "leaves no choice" in cli("analyze betrothed --seed 1 --fair --time inf").out


def test_more_time_buys_more_samples():
    board = Board("first-and-last", 1)
    usual, longer = (hint(board, Limit(seconds), fair=True) for seconds in (10, 40))
    assert longer.samples == 2 * usual.samples
    assert longer.chance == pytest.approx(usual.chance, abs=0.05)
    assert longer.chance != usual.chance


def test_the_laws_hold_on_true_reviews_and_fail_on_false_ones():
    true = [games.reviewed("golf", "careless", seed) for seed in range(40)]
    lucks = [games.luck_of("golf", "careless", seed) for seed in range(40)]
    assert lucks == pytest.approx([each.luck for each in true], abs=0.002)
    assert laws.luck_averages_to_nothing(lucks)["holds"]
    assert laws.play_is_blamed(true)["holds"]
    assert not laws.good_play_is_not_blamed(true)["holds"]
    slips_as_luck = [each.last - each.first for each in true]
    assert not laws.luck_averages_to_nothing(slips_as_luck)["holds"]
    assert not laws.play_is_blamed([each._replace(play=each.play / 3) for each in true])["holds"]
    assert not laws.play_is_blamed([each._replace(play=each.play * 3) for each in true])["holds"]


@pytest.mark.parametrize(("bias", "holds"), [(0, True), (0.15, False)])
def test_the_law_of_chances_notices_a_bias(bias, holds):
    random = Random(1)
    chances = [0.8 * random.random() for _ in range(2000)]
    positions = [(each, random.random() < each + bias, at) for at, each in enumerate(chances)]
    assert laws.chances_are_true(positions)["holds"] == holds
