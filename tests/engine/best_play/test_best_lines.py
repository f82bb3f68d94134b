"""A line is called the shortest, or the one with most cards home, only when it is."""

import _thread
import random
import threading
from collections import Counter

import pytest

from patience.engine import Board, Limit, PatienceError, analyze, solve
from patience.engine.analysis import costliest_move
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.costliest_move import with_most_home
from patience.engine.analysis.losing_move import find_losing_move
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import all_games, game_from_source
from patience.engine.moves import DRAW
from patience.engine.referee import after
from patience.engine.referee.variant import variant_of
from patience.engine.solver import search
from patience.engine.solver.best_play import plain_layers
from patience.engine.solver.best_play.attempt import Attempt
from patience.engine.solver.best_play.counting import Counted
from patience.engine.solver.best_play.improving import BestLine, most_home, shortest_win
from patience.engine.solver.outcome import Limits
from patience.engine.solver.proofs.best_play.most_home import KEEP_THE_MOST
from patience.engine.solver.proofs.best_play.shortest import KEEP_THE_SHORTEST
from random_rules import random_rules
from solver_laws import best_by_the_referee, compare_best_play, sample_positions
from solving import BACK_ENDS, endgame, made_up, needs_kernel, position_of, within
from support import random_play, sheet_of, vectors

NO_CLOCK = Limit(None)
both = pytest.mark.parametrize("plain", BACK_ENDS)


def deal(game, seed):
    return from_seed(variant_of(game), str(seed))


@needs_kernel
@pytest.mark.parametrize("case", vectors("best-play"), ids=lambda case: case["record"])
def test_the_vectors(case):
    board = sheet_of(case["record"]).board()
    if "fewest_moves" in case:
        found = solve(board, NO_CLOCK, shortest=True)
        assert (len(found.line), found.won, found.shortest) == (case["fewest_moves"], True, True)
    else:
        found = solve(board, NO_CLOCK, best=True)
        assert (found.verdict, found.won, found.best) == ("unwinnable", False, True)
        played = sheet_of(case["record"] + " ".join(map(str, found.line)))
        assert found.cards_home == played.cards_home() == case["most_home"]
        assert analyze(board, NO_CLOCK).most_home == case["most_home"]


@needs_kernel
def test_the_claims_are_those_of_searches_that_leave_nothing_out():
    counts = Counter()
    for game in all_games():
        before = counts["compiled", "moves"] + counts["compiled", "cards"]
        endgames = (endgame(variant_of(game), seed, 2 + 2 * seed, 3) for seed in range(5))
        compare_best_play(endgames, counts, 60)
        assert counts["compiled", "moves"] + counts["compiled", "cards"] > before, game.name
    # In these, a safe card's move home from the stock would make the win longer.
    for game, options, seed in (("canfield", {"draw": 1}, 30), ("pyramid", {}, 12)):
        compare_best_play([endgame(variant_of(game, options), seed, 8, 3)], counts)
    for seed in range(30):
        variant = variant_of(game_from_source(random_rules(seed)))
        compare_best_play(sample_positions(variant, random.Random(seed), 2), counts, 60, 1500)
    for aim, prunings in (("moves", KEEP_THE_SHORTEST), ("cards", KEEP_THE_MOST)):
        assert [each for each in prunings if not counts[each.name, aim]] == []
        assert min(counts[name, aim] for name in ("referee", "plain", "narrow", "wide")) >= 15


@needs_kernel
def test_the_shortest_win_is_not_lost_to_the_prunings_of_shifts_or_splits():
    shifts = endgame(variant_of("klondike"), 654, 12, 3)
    runs = made_up(ranks="A2345", tableau={"piles": 4, "move": "runs", "spaces": "5"})
    home = {"f1": "AC 2C", "f2": "AD 2D 3D", "f4": "AS 2S 3S"}
    splits = position_of(runs, **home, t1="3C 5D", t2="4D 2H 5H", t3="5S 4H AH 4C", t4="3H 5C 4S")
    counts = Counter()
    compare_best_play([shifts, splits], counts, by_kernel=6000)
    assert counts["wide", "moves"] == 2


@needs_kernel
@pytest.mark.parametrize(("game", "seed"), [("klondike", 103), ("freecell", 101)])
def test_a_limit_gives_the_same_shorter_win_and_no_claim(game, seed):
    board, limit = Board(game, seed), Limit(None, positions=60_000)
    found, again = (solve(board, limit, shortest=True) for _ in range(2))
    assert len(found.line) < len(solve(board, limit).line)
    assert (found.won, found.shortest, found.ran_out_of) == (True, False, None)
    assert (found.line, found.positions) == (again.line, again.positions)
    assert 60_000 < found.positions <= 120_000


@both
def test_an_undecided_deal_gets_a_line_and_no_claim(plain):
    limit = Limit(None, positions=400 if plain else 20_000, plain=plain)
    found = solve(Board("forty-thieves", 101), limit, best=True, shortest=True)
    assert (found.verdict, found.ran_out_of) == ("unknown", "positions")
    assert (found.best, found.shortest, found.won) == (False, None, False)
    assert after(deal("forty-thieves", 101), *found.line).cards_home() == found.cards_home > 0


@needs_kernel
def test_a_win_is_best_only_if_it_leaves_no_card_that_could_count():
    golf, pyramid = (solve(Board(*each), best=True) for each in (("golf", 103), ("pyramid", 111)))
    assert (golf.won, golf.cards_home, golf.best) == (True, 36, True)
    assert (pyramid.won, pyramid.cards_home < 52, pyramid.best) == (True, True, False)


@needs_kernel
def test_whichever_allocation_fails_no_claim_is_false():
    lost, won = Counted.of(deal("mill", 103)), deal("mill", 39)
    win = search.solve(won, within(10**6)).solution
    fewest, proofs = len(shortest_win(won, win, within(None)).line), Counter()
    assert fewest < len(win)
    for cap in range(0, 1 << 20, 16_411):
        most = most_home(lost, Limits(None, None, cap), 51, tidy=False)
        assert not most.is_proved or lost.after(*most.line).home == 40
        shortest = shortest_win(won, win, Limits(None, None, cap))
        assert not shortest.is_proved or len(shortest.line) == fewest
        proofs.update([("most", most.is_proved), ("shortest", shortest.is_proved)])
    assert len(proofs) == 4


@both
def test_the_memory_or_the_time_ends_a_search(plain):
    root = Counted.of(deal("forty-thieves", 101))
    for limits in (Limits(None, None, 1 << 20, plain), Limits(0, plain=plain)):
        found = most_home(root, limits, 104, tidy=False)
        assert not found.is_proved
        assert 0 < found.positions < 200_000


@both
def test_ctrl_c_stops_a_search_without_limits(plain):
    interrupter = threading.Timer(0.05, _thread.interrupt_main)
    root = Counted.of(deal("forty-thieves", 101))
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupter.start()
        most_home(root, Limits(None, plain=plain), 104)
    interrupter.join()


def test_the_referee_refuses_a_false_line(monkeypatch):
    monkeypatch.setattr(plain_layers, "search", lambda *_: Attempt((DRAW,), True, 1))
    with pytest.raises(RuntimeError, match="illegal"):
        most_home(Counted.of(deal("mill", 1)), Limits(plain=True), 52)
    with pytest.raises(RuntimeError, match="does not win"):
        shortest_win(deal("golf", 1), (DRAW, DRAW), Limits(plain=True))


@pytest.mark.parametrize("asked", [{"fair": True}, {"solution": False}])
def test_what_has_no_line_to_improve_is_refused(asked):
    for aim in ("shortest", "best"):
        with pytest.raises(PatienceError, match="cannot be used"):
            solve(Board("mill", 1), **asked, **{aim: True})


@both
def test_analyze_seeks_the_most_cards_briefly_unless_the_limit_asks_for_more(plain, monkeypatch):
    given = []

    def note_the_limit(_root, limits, *_args, **_keys):
        given.append(limits.positions)
        return BestLine((), False, 0)

    monkeypatch.setattr(costliest_move, "most_home", note_the_limit)
    lost = analyze(Board("mill", 101), Limit(None, plain=plain))
    given.clear()
    for game in ("klondike", "pyramid", "golf"):
        with_most_home(lost, deal(game, 1), (), Budget(Limits(plain=plain)))
    assert given == ([2_000] * 3 if plain else [200_000, 200_000, 5_000_000])
    for limits in (Limits(11), Limits(None), Limits(positions=10**7)):
        with_most_home(lost, deal("klondike", 1), (), Budget(limits._replace(plain=plain)))
    assert given[3:] == [None, None, 10**7]
    for spent in (100_000, 10**7):
        budget = Budget(Limits(plain=plain))
        budget.positions = spent
        with_most_home(lost, deal("klondike", 1), (), budget)
    assert given[6:] == ([2_000] * 2 if plain else [300_000, 1_000_000])


@both
def test_the_costliest_move_is_the_first_with_the_greatest_fall(plain):
    costs = Counter()
    for seed in range(40):
        start = endgame(variant_of(("mill", "golf")[seed % 2]), seed, 12 - 3 * (seed % 2), 4)
        moves = list(random_play(start.copy(), seed, 12))
        if (best_by_the_referee(start, 150) or ("moves",))[0] == "moves":
            continue
        mosts = []
        for made in range(len(moves) + 1):
            here = Counted.of(start, moves[:made])
            mosts.append(best_by_the_referee(here.position, 150)[1] - sum(here.drawn))
        falls = [mosts[at] - mosts[at + 1] for at in range(len(moves))]
        cost, budget = max(falls, default=0), Budget(within(None, plain))
        found = with_most_home(find_losing_move(start, moves, budget), start, moves, budget)
        assert (found.most_home, found.cards_given_away) == (mosts[0], cost)
        assert found.costliest_move == (falls.index(cost) + 1 if cost else None)
        line = [*moves[: found.best_line_from], *found.best_line]
        assert Counted.of(start).after(*line).home == mosts[found.best_line_from]
        costs[bool(cost)] += 1
    assert min(costs[True], costs[False]) >= 3
