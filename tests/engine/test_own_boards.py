"""Boards of users' games, and the key of a position."""

import copy
import os
import pickle
import subprocess
import sys

import pytest

from own_games import OURS, THREE_PACKS, edited
from patience.engine import GAMES, Board, Move, RuleFile, RuleFileError, load_game, parse_game
from patience.engine.referee.position import Position
from patience.engine.referee.variant import Variant
from patience.engine.rules.game import Game
from patience.formats import Record, parse_records, read_records

DRAW, REDEAL = Move(action="draw"), Move(action="redeal")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "ours.toml").write_text(OURS, "utf-8")
    return tmp_path / "ours.toml"


def test_a_rule_file_stands_wherever_a_name_does(path):
    game = load_game(path)
    assert (game.name, game.title, game.text) == ("Наша косынка", "Klondike", OURS)
    assert {game, parse_game("\ufeff" + OURS.replace("\n", "\r\n")), copy.deepcopy(game)} == {game}
    log = path.with_name("log.txt")
    log.write_text("draw")
    for given in (game, path, str(path)):
        board = Board(given, 1)
        board.push(DRAW)
        assert (board.game, board.rule_file, len(board.piles["w"])) == (game.name, game, 2)
        for (record,) in (
            read_records(log, game=given, seed=1),
            parse_records("draw", game=given, seed=1),
        ):
            assert record.board().key() == board.key()


def test_an_unchanged_copy_is_still_a_users_game():
    for game, is_own in (("mill", False), (parse_game(edited("mill")), True)):
        board = Board(game, 1)
        (record,) = parse_records(Record(board).text())
        assert (board.game, record.game) == ("mill", "mill")
        assert board.own_rules is record.own_rules is record.start().own_rules is is_own
        assert (board.rule_file is not None) is is_own


def test_a_bad_rule_file(path):
    path.write_text(THREE_PACKS.replace("piles = 4", "piles = 4\nspace = 'any'"))
    for read in (load_game, Board, lambda game: parse_records("", game=str(game))):
        with pytest.raises(RuleFileError) as raised:
            read(path)
        error = pickle.loads(pickle.dumps(raised.value))
        assert (error.file, error.line, error.key) == (str(path), 7, "tableau.space")
        assert "did you mean spaces?" in error.reason
    with pytest.raises(RuleFileError, match="there is no such file"):
        Board(path.with_name("mill"))


@pytest.mark.parametrize("call", [RuleFile, lambda: Board(None), lambda: parse_game(b"")])
def test_what_is_no_game(call):
    with pytest.raises(TypeError, match=r"load_game|RuleFile"):
        call()


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_is_its_own_and_needs_no_file(path, twin_of):
    board = Board(path, 1, {"draw": 1})
    board.push(DRAW)
    path.unlink()
    twin = twin_of(board)
    assert (twin.key(), twin.own_rules, twin.seed) == (board.key(), True, "1")
    assert twin.pop() == DRAW
    assert (board.move_stack, len(board.piles["w"])) == ([DRAW], 1)


def test_no_public_name_leads_inside(path):
    board = Board(path, 1)
    for value in (board, board.rule_file, Record(board)):
        for name in (name for name in dir(value) if not name.startswith("_")):
            assert not isinstance(getattr(value, name), Position | Variant | Game), name


@pytest.mark.parametrize(("redeals", "positions"), [("unlimited", 9), (1, 10)])
def test_a_key_is_of_the_position_and_not_of_the_moves(redeals, positions):
    board = Board("klondike", 1, {"redeals": redeals})
    keys = {board.key()}
    for move in [DRAW] * 8 + [REDEAL]:
        board.push(move)
        keys.add(board.key())
    assert len(keys) == positions


def test_a_key_tells_rules_apart_but_not_words_or_the_order_of_a_file():
    def key(*changes):
        return Board(parse_game(edited("freecell", *changes)), 1).key()

    usual = Board("freecell", 1).key()
    assert usual == key(('"freecell"', '"mine"'), ('"FreeCell"', '"Mine"'))
    cells = "[cells]\npiles = 4\n"
    assert usual == key((cells, ""), ("[options.cells]", cells + "[options.cells]"))
    assert usual != key(('spaces = "any"', 'spaces = "K"'))
    assert usual != Board("freecell", 1, {"build": "suit"}).key()
    assert usual != Board("freecell", 2).key()


def test_a_key_is_the_same_in_another_process():
    script = "from patience.engine import *; print([Board(game, 1).key() for game in GAMES])"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    theirs = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert theirs.strip() == str([Board(game, 1).key() for game in GAMES])
