"""Files that are not Unicode are read in a guessed encoding, and a wrong guess harms nothing."""

import pytest

from patience.formats import parse_records
from support import sheet_of, sheets_of

MILL = "game: mill\nseed: 42\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("José", "Müller", "François", "Åsa Bjørk", "Muñoz Pérez")),
        *((name, "cp1252") for name in ("Conceição", "Zoë", "ÉLODIE", "“Anna” – B")),
        *((name, "cp1251") for name in ("Анна", "Ян", "Cаша", "Анна и Bob", "Іван", "Пётр №2")),
    ],
)
def test_a_players_name(name, encoding):
    played = sheet_of(f"{MILL}player: {name}\n".encode(encoding))
    assert (played.fault, played.sheet.tags) == (None, {"player": name})


@pytest.mark.parametrize(
    "moves", ["2ч-ф", "т3-ф", "2ч-f", "2ч-ф 5б-6б", "1. 2ч/т3-ф3\n2. 5б-6б", "2H–f", "2H-f # зря"]
)
def test_a_few_moves(moves):
    played = sheet_of((MILL + moves).encode("cp1251"))
    assert (played.fault, played.moves) == (None, sheet_of(MILL + moves).moves)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "mac-cyrillic"])
@pytest.mark.parametrize(
    "text",
    [
        MILL + "правила: пересдач=5\n",
        MILL + "пересдач: 5\n",
        MILL + "итог: выиграна\n",
        MILL + "note: т3-ф\n",
        "т3-ф\n" + MILL,
    ],
)
def test_no_guess_hides_a_russian_word_that_counts(text, encoding):
    right, guessed = sheets_of(text)[0], sheets_of(text.encode(encoding))[0]
    assert right.fault or right.sheet.variant.redeals == 5
    assert guessed.fault or (not right.fault and guessed.sheet.variant.redeals == 5)


@pytest.mark.parametrize(("seed", "encoding"), [("José", "cp1252"), ("ёжик", "cp1251")])
def test_a_seed_beyond_ascii_needs_its_encoding_named(seed, encoding):
    data = f"game: mill\nseed: {seed}\n".encode(encoding)
    for played in (sheet_of(data), sheet_of(data, as_written=True)):
        assert (played.position, played.fault.line) == (None, 2)
        assert "--encoding" in played.fault.reason
    assert sheet_of(data, encoding=encoding).sheet.seed == seed


@pytest.mark.parametrize("fault", ["2ч-ф т1-т2", "2ч-ф чушь", "игрок: Аня\nsead: 1", "- 2ч-ф ой"])
def test_any_error_names_the_encoding(fault):
    assert "read as windows-1251" in sheet_of((MILL + fault).encode("cp1251")).fault.reason
    assert "read as" not in sheet_of(MILL + fault).fault.reason


@pytest.mark.parametrize("encodings", [("utf-8", "cp1251"), ("cp1251", "utf-8")])
def test_a_file_that_mixes_encodings_is_refused_and_can_be_migrated(encodings):
    data = b"".join("game: mill\nseed: ёжик\n".encode(each) for each in encodings)
    first, second = sheets_of(data, encoding="cp1251")
    assert (first.sheet.seed, second.position, second.fault.line) == ("ёжик", None, 4)
    assert "fmt --as-written" in second.fault.reason
    migrated = sheets_of(data, encoding="cp1251", as_written=True)
    assert [(played.fault, played.sheet.seed) for played in migrated] == [(None, "ёжик")] * 2


def test_a_named_encoding():
    text = "игра: mill\nseed: 42\nplayer: Анна\n"
    for data, encoding in [(text.encode("utf-16-le"), "UTF-16"), (text.encode(), "1252")]:
        assert next(parse_records(data, encoding=encoding)).tags == {"player": "Анна"}
    error = next(parse_records(f"{MILL}player: Анна".encode("cp1251"), encoding="utf-8")).error
    assert (error.line, "not in the encoding" in error.reason) == (3, True)
    for name in ("klingon", "base64", "idna", "unicode-escape", "\0"):
        with pytest.raises(ValueError, match="there is no encoding"):
            parse_records(text, encoding=name)
