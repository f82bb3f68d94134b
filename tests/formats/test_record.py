"""The public face of the formats."""

import io
import pickle

import pytest

from patience.engine import AmbiguousMoveError, Board, IllegalMoveError, PatienceError
from patience.formats import (
    Comment,
    NotationError,
    Record,
    RecordError,
    parse_move,
    parse_records,
    read_records,
)
from support import FIXTURES

WON = FIXTURES / "won/mill.txt"


def test_a_path_or_any_open_file_can_be_read():
    sources = [WON, str(WON), io.BytesIO(WON.read_bytes()), io.StringIO(WON.read_text("utf-8"))]
    for source in sources:
        (record,) = read_records(source)
        assert (record.game, record.result, record.board().status) == ("mill", "won", "won")
        assert record.text() == WON.read_text("utf-8")


def test_a_bad_record_carries_its_error():
    (record,) = read_records(FIXTURES / "illegal/mill.txt")
    assert (record.error.kind, record.error.move) == ("illegal", len(record.moves) + 1)
    assert record.start().move_stack == []
    assert str(pickle.loads(pickle.dumps(record.error))) == str(record.error)
    for call in (record.board, record.text):
        with pytest.raises(RecordError, match="is illegal"):
            call()


def test_a_bare_log():
    (record,) = parse_records("2H-f", game="mill", seed=42, rules={"redeals": 1})
    assert record.text() == "game: mill\nseed: 42\nrules: redeals=1\n\n1. 2H@t3-f3\n"


def test_parse_move():
    board = Board("backbone", 42)
    assert str(parse_move(board, "A♦ → f")) == "AD@t7-f2"
    for text, error in [
        ("t1-t2", IllegalMoveError),
        ("t1-t2 draw", NotationError),
        ("draw*2", NotationError),
        ("", NotationError),
    ]:
        with pytest.raises(error):
            parse_move(board, text)
    board.push(parse_move(board, "AD-f"))
    with pytest.raises(AmbiguousMoveError) as refusal:
        parse_move(board, "2H-t")
    assert list(map(str, refusal.value.moves)) == ["2H@t3-t7", "2H@t6-t7"]


@pytest.mark.parametrize(
    "tags", [{"seed": "1"}, {"note": "a\nb"}, {"note": "a # b"}, {"moves": "t3-f"}, {"": "x"}]
)
def test_a_tag_that_would_not_read_back_is_refused(tags):
    with pytest.raises(RecordError):
        Record(Board("mill", 42), tags)


def test_a_won_game_can_be_given_tags():
    (won,) = read_records(FIXTURES / "won/mill.txt")
    (again,) = parse_records(Record(won.board(), {"player": "Anna"}).text())
    assert (again.tags, again.result, again.moves) == ({"player": "Anna"}, "won", won.moves)


def test_a_replaced_record_keeps_the_rest_and_leaves_the_first_alone():
    text = "game: mill\nseed: 42\nhints: none\n\n1. 2H@t3-f3  # why not\nresult: lost\n"
    (record,) = parse_records(text)
    assert record.replace().text() == text
    assert record.replace(board=Board("mill", 42)).with_hint().text() == (
        "game: mill\nseed: 42\nhints: 1\n# why not\n# hints: none\n"
    )
    (again,) = parse_records(record.replace(tags={}, comments=[Comment("# a\rdraw", 1)]).text())
    assert (again.tags, again.comments, again.result) == ({}, [Comment("# a draw", 1)], "lost")
    assert record.text() == text


@pytest.mark.parametrize(
    "part",
    [
        {"board": Board("mill", 43)},
        {"board": Board("mill", 42, {"redeals": 5})},
        {"tags": {"seed": "7"}},
        {"comments": [Comment("draw")]},
        {"comments": [Comment("")]},
        {"comments": [Comment("# a\ndraw")]},
        {"comments": [Comment("# a\n# b", 1, beside=True)]},
    ],
)
def test_a_part_that_would_spoil_the_record_is_refused(part):
    with pytest.raises(PatienceError):
        Record(Board("mill", 42)).replace(**part)
