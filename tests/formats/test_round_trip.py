import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reader_laws
from patience.engine.cards import ONE_PACK
from patience.formats.records.writer import write_record
from support import FIXTURES, sheet_of

PIECES = [
    *(
        "game: mill\nseed: 42\n",
        "game: backbone\n",
        "seed: 1\n",
        "rules: redeals=9\n",
        "format: 1\n",
    ),
    *("player: Anna", "result: lost", "pack: " + " ".join(ONE_PACK), "t1: 5H", "A title", "итог:"),
    *(
        "2H-f",
        "5D-6D",
        "draw",
        "draw*3",
        "12.",
        "-",
        "@",
        ":",
        ",",
        " ",
        " # note",
        "#",
        "\n",
        "\n\n",
    ),
    *("\r", "\t", "\xa0", "\ufeff", "\u200b", "\x85", "\x1b", "Т♥", "<7H>"),
]


@given(st.binary(max_size=200))
def test_any_bytes(data):
    reader_laws.check(data)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14))
def test_anything_made_of_the_pieces_of_a_record(pieces):
    reader_laws.check(("game: backbone\nseed: 1\n" + "".join(pieces)).encode())


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/*.txt")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_fixtures(path):
    reader_laws.check(path.read_bytes())


FOUND_BY_FUZZING = [
    b"game: mill\nseed: 1\nround:#3",
    b"game: mill\nseed: 1\n\nA ti\0tle\n\ngame: mill\nseed: 2",
]


@pytest.mark.parametrize("data", FOUND_BY_FUZZING)
def test_what_the_fuzzer_found(data):
    reader_laws.check(data)


def test_the_canonical_form():
    played = sheet_of(
        "A title\nPlayer: Anna # herself\nGAME: Mill\nrules: reach=any redeals=5\nseed: 042\n"
        "# before\n2h-f # first\n# between\n5d-6d\nresult: Unfinished\n# after"
    )
    assert write_record(played.sheet, played.moves) == (
        "game: mill\nseed: 42\nrules: redeals=5\n# A title\nplayer: Anna  # herself\n# before\n\n"
        "1. 2H@t3-f3  # first\n# between\n2. 5D@t12-t8\n# after\nresult: unfinished\n"
    )
