"""What is read as it always was, but with a warning; and what needs none."""

import pytest

from patience.engine import Board
from patience.engine.dealing.reachable import why_unreachable
from patience.engine.dealing.start import from_seed
from patience.formats import RecordWarning, parse_records
from support import (
    FIXTURES,
    every_variant,
    position_text,
    random_play,
    sheet_of,
    sheets_of,
    suit_up_to,
    variant_id,
    vectors,
)

MILL = "game: mill\nseed: 42\n"
ALL_BUT_CLUBS = {f"f{n}": suit_up_to("K" + "CDHS"[(n - 1) % 4]) for n in range(2, 9)}


def only_warning(text):
    played = sheet_of(text)
    assert played.fault is None
    (warning,) = played.sheet.warnings
    return warning


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        *((seed, "did you mean 42?") for seed in ('"42"', "42.", "«42»", "42,", "42.0", "No. 42")),
        *((seed, "did you mean 42?") for seed in ("(42)", "４２", "42 (my best)", "=42", "42;;")),
        *((seed, "did you mean ms:11982?") for seed in ("ms11982", "MS 11982", "ms-11982")),
        *((seed, "did you mean 42?") for seed in ("'42", "42\\", "42<br>", "game 42")),
        ("11982 ms", "did you mean ms:11982?"),
        ("1.23457E+11", "a spreadsheet has rounded"),
        ("42 cells 3", "only after rules:"),
        ("'ms:1'", "did you mean ms:1?"),
        ("pysol5", "did you mean pysol:5?"),
        ("11,982", "did you mean 11982?"),
        ('"two words"', "did you mean two words?"),
        ("42, cells=5", "only after rules:"),
        ("42 result: won", "the tag result:"),
        ("42 t1-c1", "holds a move"),
        ("42 draw", "holds a move"),
        ("pysol:32000", "PySolFC itself"),
    ],
)
def test_a_seed_with_a_slip_deals_what_it_always_did(seed, words):
    text = f"game: freecell\nseed: {seed}\n"
    warning = only_warning(text)
    assert (warning.line, words in warning.reason) == (2, True)
    assert sheet_of(text).position.piles == Board("freecell", seed).piles


@pytest.mark.parametrize(
    "seed",
    [
        *("2026-12-25", "ёж 42", "Hello, world!", "lucky draw", "-5", "3.14", "ms:1", "msx"),
        *("pysol:31999", "pysol:32001", "12:30", "Anna's", "a=b", "club 7, round 2"),
    ],
)
def test_ordinary_seeds(seed):
    assert sheet_of(f"game: freecell\nseed: {seed}\n").sheet.warnings == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (MILL + "solution: 3a 32 7b", 3),
        *((MILL + f"note: {moves}", 3) for moves in ('"3a 32 7b"', "(3a-32-7b)", "1-a 3-2 7-b")),
        ("game: freecell\nseed: MS #11982", 2),
        (MILL + "moves: 3A", 3),
        (MILL + "note: 1. 3a 2. 32 3. 7b", 3),
        (MILL + "ходы: 32 37", 3),
        (MILL + "answer: Move a card from stack 3 to freecell 0", 3),
        ("3a 32 7b\n" + MILL, 1),
        ("My win, 3a 32 7b 3c.\n" + MILL, 1),
        ("> game: mill\n> seed: 1\n" + MILL, 1),
        (MILL + "# a remark\x0b2H-f", 3),
        (MILL + "player: Anna\u2028result: won", 3),
    ],
)
def test_what_is_passed_over(text, line):
    assert only_warning(text).line == line


@pytest.mark.parametrize(
    "text",
    [
        "12 25 26\n" + MILL,
        "Class 7a, 7b, 7c\n" + MILL,
        MILL + "phone: 12 34 56 78 21",
        MILL + "moves: 57\nroom: 3a\n2H-f\x0b5D-6D",
    ],
)
def test_ordinary_titles_and_tags(text):
    played = sheet_of(text)
    assert (played.fault, played.sheet.warnings) == (None, [])


def klondike(spell):
    board = Board("klondike", 1)
    piles = (
        f"{name}: {' '.join([*map(spell, cards[:-1]), *cards[-1:]] if name[0] == 't' else cards)}\n"
        for name, cards in board.piles.items()
    )
    return "game: klondike\n" + "".join(piles)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (klondike(str), "are no run; write each face-down card in angle brackets, as <7H>"),
        (klondike(lambda card: card[0] + card[1].lower()), "a small suit letter"),
        (klondike("<{}>".format).replace("t1", "T7").replace("t7", "t1"), "more cards face down"),
        (position_text("klondike", "s"), "there are 52 cards in s + w"),
        (position_text("freecell", "t1"), "higher than the deal reaches"),
        (position_text("backbone", "t2", **ALL_BUT_CLUBS, t1=suit_up_to("KC")), "from its bottom"),
        (position_text("backbone", "s", c="AC"), "none may leave it until c is empty"),
        (position_text("canfield", "s", f1="AC", r="2D"), "t1 is empty, though r has cards"),
    ],
)
def test_a_position_that_play_cannot_reach(text, words):
    assert words in only_warning(text).reason


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_no_position_that_play_reaches_is_doubted(variant):
    for seed in range(1 if variant.changed_options else 3):
        position = from_seed(variant, str(seed))
        assert why_unreachable(position) is None
        for _move in random_play(position, seed, 250):
            assert why_unreachable(position) is None


def test_clean_files_get_no_warning():
    texts = [path.read_bytes() for path in FIXTURES.glob("*/*.txt")]
    texts += [case["record"] for name in ("legal", "illegal") for case in vectors(name)]
    assert [w for text in texts for played in sheets_of(text) for w in played.sheet.warnings] == []


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("José", "Müller", "François", "Åsa Bjørk", "Muñoz Pérez")),
        *((name, "cp1252") for name in ("Conceição", "Zoë à Paris", "ÉLODIE", "“Anna” – B")),
        *((name, "cp1251") for name in ("Анна", "Ян", "Cаша", "Анна и Bob", "Іван", "Пётр №2")),
    ],
)
def test_a_code_page_that_is_plain(name, encoding):
    sheet = sheet_of(f"{MILL}player: {name}\n".encode(encoding)).sheet
    assert (sheet.tags, sheet.warnings) == ({"player": name}, [])


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        *(("player: Dvořák", "cp1250"), ("player: Łukasz", "cp1250"), ("player: Анна", "koi8-r")),
        *(("player: Анна", "cp866"), ("player: José", "mac-roman"), ("player: A à B", "cp1252")),
        *(("player: Сergey", "cp1251"), ("player: Yılmaz", "cp1254")),
        ("seed: José", "cp1252"),
    ],
)
def test_a_code_page_in_doubt(line, encoding):
    text = f"game: mill\n{line}\n" + "seed: 1\n" * ("seed" not in line)
    (record,) = parse_records(text.encode(encoding))
    (warning,) = record.warnings
    assert isinstance(warning, RecordWarning)
    assert (warning.line, "--encoding" in warning.reason) == (2, True)
    (record,) = parse_records(text.encode(encoding), encoding=encoding)
    assert (line in record.text(), record.warnings) == (True, [])


def test_each_record_has_its_own_code_page():
    data = f"{MILL}player: José\n".encode("cp1252") + f"{MILL}player: Анна\n".encode("cp1251")
    assert [played.sheet.tags["player"] for played in sheets_of(data * 2)] == ["José", "Анна"] * 2


def test_a_named_encoding():
    text = f"{MILL}player: Анна\n"
    for data, encoding in [(text.encode("utf-16-le"), "UTF-16"), (text.encode(), "1252")]:
        assert next(parse_records(data, encoding=encoding)).text() == text
    error = next(parse_records(text.encode("cp1251"), encoding="utf-8")).error
    assert (error.line, "not in the encoding" in error.reason) == (3, True)
    for name in ("klingon", "base64", "idna", "unicode-escape", "\0"):
        with pytest.raises(ValueError, match="there is no encoding"):
            parse_records(text, encoding=name)
