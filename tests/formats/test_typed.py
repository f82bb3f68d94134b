"""The public functions for moves that are typed word by word."""

import pytest

from patience import formats
from patience.engine import Board, IllegalMoveError
from patience.formats import NotationError, parse_records, push_word
from support import FIXTURES

UNKNOWN_DEAL = (FIXTURES / "unknown/klondike.txt").read_text().partition("\n\n")[0] + "\n"


def test_every_public_name_can_be_had():
    assert all(hasattr(formats, name) and name in dir(formats) for name in formats.__all__)
    assert not hasattr(formats, "tokens")


def test_a_line_is_cut_into_words_and_a_comment():
    words, comment = formats.split_line("1. t1 - t2 +??, draw? # why")
    assert words == [(3, "t1 - t2", False, ""), (11, "+??", True, ""), (16, "draw", False, "?")]
    assert comment == "# why"


def test_each_word_has_its_kind():
    kinds = {"10h": "card", "т3": "pile", "f": "pile", "Сдать": "draw", "draw*2": "move"}
    kinds |= {"9H-f": "move", "undo": None, "forty-thieves": None, "t99": None, "": None}
    assert {word: formats.word_kind(Board("klondike", 1), word) for word in kinds} == kinds


@pytest.mark.parametrize("text", ["", "+", "11H", "draw", "t1-t2 t2-t3"])
def test_what_is_no_card_or_move_is_refused(text):
    with pytest.raises(NotationError):
        formats.parse_card(text)
    with pytest.raises(NotationError):
        push_word(Board("klondike", 1), text + "*0" * (text == "draw"))


def test_the_draws_before_an_illegal_one_stand():
    board = Board("spider", 1)
    with pytest.raises(IllegalMoveError):
        push_word(board, "draw*9")
    assert len(board.move_stack) == 5


def test_repeated_draws_stop_for_a_name():
    board = next(parse_records(UNKNOWN_DEAL)).board()
    assert (push_word(board, "draw*4"), len(board.move_stack)) == (3, 1)


def test_two_piles_are_no_move_while_a_card_waits():
    board = next(parse_records(UNKNOWN_DEAL + "AS-f\n")).board()
    assert not formats.are_one_move(board, "t5", "t1")
