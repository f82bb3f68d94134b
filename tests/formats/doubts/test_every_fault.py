"""One reading reports each word of a record that cannot be read."""

import pytest

from patience.formats import parse_records

MILL = "game: mill\nseed: 42\n"


def errors(text):
    (record,) = parse_records(text)
    assert record.errors[:1] == [record.error]
    return [(error.line, error.move, error.text) for error in record.errors]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (MILL + "2H-f 5D-6X\nJH-QH t99-f", [(3, 2, "5D-6X"), (4, 4, "t99-f")]),
        (MILL + "t1-t2 2H-f 5D-6X", [(3, 1, "t1-t2"), (3, 3, "5D-6X")]),
        (
            "game: mill\nsead: 42\nresult: wan\n2H-g",
            [(2, None, "sead:"), (3, None, "wan"), (4, 1, "2H-g")],
        ),
        (
            "game: freecell\nt1: 1X 2C\nt2: 3C 4Z\nt1-x",
            [(2, None, "1X"), (3, None, "4Z"), (4, 1, "t1-x")],
        ),
        ("game: freecell\npack: 1X 2C\npack: 4Z", [(2, None, "1X"), (3, None, "4Z")]),
        (
            "game: klondike\nseed: 1\ndraw*2 darw +7X t1-x",
            [(3, 3, "darw"), (3, 3, "+7X"), (3, 4, "t1-x")],
        ),
        (MILL + "2H-g\nresult: wan", [(3, 1, "2H-g"), (4, None, "wan")]),
    ],
)
def test_each_is_placed(text, found):
    assert errors(text) == found


def test_another_notation_and_moves_after_the_result_are_one_fault_each():
    assert len(errors("game: freecell\nseed: ms:1\n6a 6b 6c 6d 7a 7b")) == 1
    assert len(errors(MILL + "2H-f\nresult: lost\n5D-6D JH-QH")) == 1


def test_a_hundred_at_most():
    assert len(errors(MILL + "nonsense " * 10_000)) == 100


def test_a_sound_record_has_none():
    assert next(parse_records(MILL + "2H-f")).errors == []
