"""The marks that a record may put on its moves."""

import pytest

from patience.formats import RecordError, parse_records
from support import FIXTURES

MILL = "game: mill\nseed: 42\n"


def record_of(text):
    (record,) = parse_records(text)
    return record


@pytest.mark.parametrize(
    "moves", ["2H-f! 5D - 6D?! TH-JH? 3H-f", "2ч в дом! 5б на 6б?! т9-т2? 3ч-ф"]
)
def test_marks_are_kept_in_a_format_that_older_versions_refuse(moves):
    record = record_of(MILL + moves)
    assert record.marks == {1: "!", 2: "?!", 3: "?"}
    assert record.moves == record_of(MILL + "2H-f 5D-6D TH-JH 3H-f").moves
    assert record.text() == (
        "game: mill\nformat: 3\nseed: 42\n\n"
        "1. 2H@t3-f3!  2. 5D@t12-t8?!  3. TH@t9-t2?  4. 3H@t10-f3\n"
    )
    assert record_of(record.text()).text() == record.text()


def test_a_mark_is_told_from_an_unknown_card():
    text = (FIXTURES / "unknown/klondike.txt").read_text("utf-8")
    record = record_of(text.replace("draw +?? +??", "draw? ?? (??)"))
    assert record.marks == {7: "?"}
    assert record.text().endswith("7. draw? +?? +?? +KD\n")


def test_the_mark_of_a_repeat_is_its_last_moves():
    assert record_of("game: klondike\nseed: 1\ndraw*3? draw").marks == {3: "?"}


@pytest.mark.parametrize("move", ["2H-f??", "2H-f!!", "2H-f!?", "2H-f ?", "2H-f ?!"])
def test_other_marks_are_refused(move):
    assert "a move's mark is !, ? or ?!" in record_of(MILL + move).error.reason


def test_a_marked_move_is_still_judged():
    error = record_of(MILL + "2H-f! 5D-7D?").error
    assert (error.kind, error.move, error.text, error.column) == ("illegal", 2, "5D-7D", 7)


def test_a_mark_goes_with_its_move():
    record = record_of(MILL + "2H-f 5D-6D! TH-JH?")
    other = record.replace(board=record_of(MILL + "2H-f 5D-6D JH-QH").board())
    assert (other.marks, len(record.marks)) == ({2: "!"}, 2)
    assert "format" not in record.replace(board=record.start()).text()


def test_the_page_shows_them(cli):
    page = cli("replay --format html", stdin=MILL + "2H-f?! 5D-7D? 3H-f!").out
    assert "2H@t3-f3?!</button>" in page
    assert "3H-f!</li>" in page


def test_replay_shows_them(cli):
    assert "\n1. 2H@t3-f3?!\n" in cli("replay", stdin=MILL + "2H-f?!").out


def test_play_takes_the_moves_of_a_marked_record(cli, here):
    typed = "1. 2H@t3-f3!  2. 5б на 6б?!  3. TH-JH?\nundo TH-JH\n"
    assert cli("play mill --seed 42 --save game.txt", stdin=typed).status == 0
    record = record_of((here / "game.txt").read_text("utf-8"))
    assert (len(record.moves), record.marks) == (3, {1: "!", 2: "?!"})


def test_play_explains_a_wrong_mark_as_a_record_does(cli):
    assert "a move's mark is !, ? or ?!" in cli("play mill --seed 42", stdin="2H-f??").err


def test_marks_can_be_replaced():
    record = record_of(MILL + "2H-f! 5D-6D")
    assert record.replace(marks={2: "?"}).text().endswith("1. 2H@t3-f3  2. 5D@t12-t8?\n")
    for marks in ({1: "??"}, {0: "!"}, {3: "!"}):
        with pytest.raises(RecordError, match="cannot have the mark"):
            record.replace(marks=marks)
