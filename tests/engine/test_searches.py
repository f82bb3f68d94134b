"""`solve`, `hint` and `analyze`, as a program calls them."""

import dataclasses
import math
import pickle
import subprocess
import sys

import pytest

from own_games import GOLF, PLAIN_ONLY, THREE_PACKS
from patience import engine
from patience.engine import Board, Limit, PatienceError, analyze, hint, parse_game, solve
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.win_rates import screen_deal
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits, Outcome
from patience.formats import Record

SMALL = parse_game(THREE_PACKS)
SURE = Limit(None, positions=100_000)
DEAL_KEYS = ("game", "own_rules", "seed", "rules")


def played(board, line):
    board = board.copy()
    for move in line:
        board.push(move)
    return board


@pytest.fixture(scope="module")
def blunder():
    """A winnable board, and a move that loses it."""
    for seed in range(15, 200):
        board = Board(SMALL, seed)
        for move in solve(board, SURE).line[:4]:
            for each in hint(board, SURE, all_moves=True).all_moves:
                if each.verdict == "unwinnable":
                    return board, each.move
            board.push(move)
    raise AssertionError("no move loses this game")


@pytest.mark.parametrize("shorten", [True, False])
def test_a_line_wins_and_the_board_stays(blunder, shorten):
    board, _move = blunder
    before = board.key(), board.move_stack
    result = solve(board, SURE, shorten=shorten)
    assert (board.key(), board.move_stack) == before
    assert (result.verdict, result.shortened, result.ran_out_of) == ("winnable", shorten, None)
    won = played(board, result.line)
    assert won.status == "won"
    assert (solve(won).verdict, solve(won).line, hint(won).move) == ("winnable", (), None)


def test_a_lost_game(blunder):
    board, move = blunder
    lost = played(board, [move])
    assert (solve(lost, SURE).verdict, hint(lost, SURE).move) == ("unwinnable", None)
    result = analyze(lost, SURE)
    assert (result.verdict, result.complete) == ("winnable", True)
    assert (result.losing_move, result.played_move) == (len(lost.move_stack), move)
    assert result.better_move == result.winning_line[0]
    assert played(board, result.winning_line).status == "won"


def test_a_hint_judges_every_move_only_if_asked(blunder):
    board, _move = blunder
    assert hint(board, SURE).all_moves is None
    result = hint(board, SURE, all_moves=True)
    assert sorted(each.move for each in result.all_moves) == sorted(board.legal_moves)
    for each in result.all_moves:
        assert each.verdict == solve(played(board, [each.move]), SURE).verdict
    assert played(board, result.line).status == "won"


@pytest.mark.parametrize(
    ("search", "command"), [(solve, "solve"), (hint, "hint"), (analyze, "analyze")]
)
def test_results_are_frozen_and_hold_what_the_json_does(cli, blunder, search, command):
    board = played(blunder[0], [blunder[1]]) if search is analyze else blunder[0]
    result = search(board, SURE)
    line = cli(command, "--json", "--max-positions", 100_000, stdin=Record(board).text()).json
    names = {"solution": "line", "all": "all_moves"}
    begins = {"winning_line": "last_winnable", "best_line": "best_line_from"}
    for key in line.keys() - {"source", "record", "tags", "moves", "result", *DEAL_KEYS, "seconds"}:
        value = getattr(result, names.get(key, key))
        if isinstance(value, tuple):
            value = str(value) if isinstance(value, engine.Move) else list(map(str, value))
        if key in begins and line[begins[key]] is None:  # There is no such line.
            assert (value, line[key]) == ([], None), key
        else:
            assert value == line[key], key
    assert hash(pickle.loads(pickle.dumps(result))) == hash(result)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.verdict = "unknown"


def test_limits_hold():
    board = Board("freecell", "ms:11982")
    result = solve(board, Limit(math.inf, positions=5, plain=True))
    assert (result.verdict, result.ran_out_of, result.backend) == ("unknown", "positions", "plain")
    assert solve(Board("mill", 6), Limit(10**400, positions=10**30)).verdict == "winnable"


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"seconds": -1}, PatienceError),
        ({"seconds": math.nan}, PatienceError),
        ({"seconds": "1"}, TypeError),
        ({"positions": 0}, PatienceError),
        ({"positions": 1e6}, TypeError),
        ({"positions": True}, TypeError),
        ({"memory": 512}, PatienceError),
        ({"memory": 2**60}, PatienceError),
        ({"memory": None}, TypeError),
        ({"plain": "no"}, TypeError),
    ],
    ids=str,
)
def test_a_bad_limit_is_named(given, error):
    with pytest.raises(error, match=f"^{next(iter(given))} is "):
        Limit(**given)


@pytest.mark.parametrize("search", [solve, hint, analyze])
def test_wrong_arguments_are_named(search):
    with pytest.raises(TypeError, match="takes a Board, not Record"):
        search(Record(Board("mill", 1)))
    with pytest.raises(TypeError, match=r"Limit\(seconds=1\), not int"):
        search(Board("mill", 1), 1)


def test_an_empty_tableau_needs_no_number_of_cards():
    assert analyze(Board(parse_game(GOLF), 1), Limit(positions=1)).cards_needed is None
    assert analyze(Board(SMALL, 1), Limit(positions=1)).cards_needed == 18


def test_efforts_follow_the_games_own_back_end(monkeypatch):
    game = parse_game(PLAIN_ONLY)
    variant = variant_of(game._game)
    assert next(Budget(Limits()).efforts(variant)) == 500
    assert hint(Board(game, 1)).backend == analyze(Board(game, 1)).backend == "plain"
    monkeypatch.setattr(
        "patience.engine.analysis.win_rates.solve",
        lambda _start, limits, shortening: Outcome("unknown", (), limits.positions, 0, "plain"),
    )
    assert screen_deal(variant, False, "1").outcome.positions == 20_000


def test_every_public_name_is_there():
    assert set(engine.__all__) <= set(dir(engine))
    assert all(hasattr(engine, name) for name in engine.__all__)
    assert not hasattr(engine, "Position")


def test_the_solver_is_loaded_only_when_it_is_asked_for():
    script = """
import sys, patience.engine, patience.formats
patience.engine.Board("mill", 1).key()
assert not any("solver" in name for name in sys.modules)
patience.engine.solve
assert "patience.engine.solver.search" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
