"""The public face of the engine."""

import pickle

import pytest

import patience.engine
from patience.engine import Board, IllegalMoveError, Move, RulesError
from patience.formats import read_records
from support import FIXTURES


def test_what_is_offered():
    assert set(patience.engine.__all__) >= {
        *("GAMES", "Board", "Move", "PatienceError", "RulesError", "DealError"),
        *("IllegalMoveError", "AmbiguousMoveError"),
    }


def test_push_and_pop():
    board = Board("mill", 42)
    dealt = board.piles
    board.push(Move("2H", "t3", "f3"))
    assert board.piles["f3"] == ["AH", "2H"]
    assert str(board.pop()) == "2H@t3-f3"
    assert (board.piles, board.move_stack) == (dealt, [])
    with pytest.raises(IndexError):
        board.pop()


def test_a_board_from_a_record_can_be_taken_back_to_its_deal():
    (record,) = read_records(FIXTURES / "won/klondike.txt")
    board = record.board()
    while board.move_stack:
        board.pop()
    assert board.piles == record.start().piles
    assert board.face_down == record.start().face_down


@pytest.mark.parametrize(
    "move",
    [
        Move("QC", "t1", "f1"),
        Move("2H", "t99", "f3"),
        Move("XX", "t3", "f3"),
        Move(action="fly"),
        Move(),
    ],
    ids=str,
)
def test_a_refused_move_changes_nothing(move):
    board = Board("mill", 42)
    assert not board.is_legal(move)
    with pytest.raises(IllegalMoveError):
        board.push(move)
    assert (board.piles, board.move_stack) == (Board("mill", 42).piles, [])


def test_copies_are_their_own():
    board = Board("mill", 42, {"redeals": "unlimited"})
    board.piles["t1"].clear()
    for twin in (board.copy(), pickle.loads(pickle.dumps(board))):
        twin.push(twin.legal_moves[0])
        assert (twin.redeals_left, twin.rules["redeals"]) == (None, "unlimited")
    assert board.piles == Board("mill", 42).piles


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Egyptian Pyramid", "egyptian-pyramid"),
        ("first_and_last", "first-and-last"),
        ("МЕЛЬНИЦА", "mill"),
        ("Обрученные", "betrothed"),
        ("Обручённые", "betrothed"),
        ("Free Cell", "freecell"),
    ],
)
def test_names_of_games(name, game):
    assert Board(name, 1).game == game


@pytest.mark.parametrize(
    ("game", "rules", "words"),
    [
        ("mil", {}, "did you mean mill?"),
        ("phalanx", {}, "did you mean macedonian-phalanx?"),
        ("mill", {"redeal": 1}, "did you mean redeals?"),
        ("mill", {"redeals": 100}, "0 to 99 or unlimited"),
        ("mill", {"reach": "adjacnt"}, "did you mean adjacent?"),
        ("freecell", {"cells": 9}, "0 to 8"),
        ("klondike", {"draw": 14}, "1 to 13"),
    ],
)
def test_unknown_games_and_options(game, rules, words):
    with pytest.raises(RulesError) as refusal:
        Board(game, 1, rules)
    assert words in str(refusal.value)
