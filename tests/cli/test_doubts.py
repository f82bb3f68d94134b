"""Doubtful input as the commands refuse it, and input that is also the output."""

import subprocess

import pytest

from patience.engine import Board
from patience.formats import Record
from support import FIXTURES

MILL = "game: mill\nseed: 42\n"
SLIP = "game: mill\nseed: 42.\n"
REASON = "the seed '42.' deals other cards than 42; did you mean 42?"


@pytest.mark.parametrize(
    "command",
    [
        "verify",
        "fmt",
        "show",
        "show --at 0",
        "moves",
        "replay",
        "solve",
        "hint",
        "analyze",
        "grade",
        "review -",
        "puzzles -",
    ],
)
def test_no_command_answers_about_a_doubtful_record(cli, command):
    ran = cli(command, stdin=SLIP)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith(f"<stdin>:2:1: {REASON} (patience fmt --as-written")


def test_the_migration_rewrites_a_file_so_that_it_opens(cli, here):
    (here / "old").write_text(SLIP + "player: Anna\n")
    assert cli("fmt --write old").status == 2
    assert cli("fmt --write --as-written old") == (0, "", "")
    assert cli("fmt --check --strict old") == (0, "", "")
    line = cli("show --json old").json
    assert (line["piles"], line["tags"]) == (Board("mill", "42.").piles, {"player": "Anna"})


def confirmed():
    board = Board("freecell", "42.")
    for _move in range(5):
        board.push(board.legal_moves[-1])
    return Record(board).text()


def test_a_seed_that_its_moves_confirm_gets_a_warning(cli):
    ran = cli("verify --json", stdin=confirmed())
    assert (ran.status, ran.err) == (0, f"<stdin>:2:1: warning: {REASON}\n")
    assert ran.json["warnings"] == [{"line": 2, "column": 1, "reason": REASON}]
    assert cli("verify", stdin=cli("show --json --at 0", stdin=confirmed()).out).status == 0


@pytest.mark.parametrize("command", ["verify", "fmt", "fmt --check", "fmt --write"])
def test_strict(cli, here, command):
    (here / "slip").write_text(confirmed().upper())
    (here / "clean").write_text(MILL)
    assert cli(f"{command} --strict slip").status == 2
    assert cli(f"{command} --strict clean").status == 0
    assert (here / "slip").read_text() == confirmed().upper()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        *((f"{name} mill --seed 42.", REASON) for name in ("deal", "show", "solve", "play")),
        *((f"{name} mill --seeds 1,kpat:9", "another program") for name in ("stats", "grade")),
        ("verify --game mill --seed 42.", REASON),
        ("convert freecell --seed ms11982 --to fc-solve", "did you mean ms:11982?"),
        ("convert --from standard --seed ms11982", "did you mean ms:11982?"),
        ("deal klondike --seeds pysol:1..40000", "pysol:1..31999,pysol:32001..40000"),
        ("solve freecell --seeds pysol:32000..32000", "PySolFC itself"),
        (f"deal mill --seeds 1..{10**40}", "like a deck"),
    ],
)
def test_a_doubtful_seed_in_a_flag(cli, here, words, said):
    ran = cli(words, stdin="2H-f" if "verify" in words else "6a 6b")
    assert (ran.status, ran.out, said in ran.err) == (2, "", True)


@pytest.mark.parametrize(
    "words",
    [
        "play freecell --seed 11982 --save game",
        "deal freecell --seed 11982",
        "moves freecell --seed 011982",
        "verify -q --strict --game freecell --seed 11982",
    ],
)
def test_a_plain_freecell_number_gets_a_pointer_to_microsofts(cli, here, words):
    ran = cli(words, stdin="game: freecell\n" * 2 if "verify" in words else "")
    assert (ran.status, ran.err.count("\n")) == (0, 1)
    assert ran.err.endswith("use --seed ms:11982\n")


def test_a_record_with_a_plain_freecell_seed_gets_no_word(cli):
    assert cli("verify -q", stdin="game: freecell\nseed: 11982").err == ""
    assert cli("deal klondike --seed 11982").err == ""


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250"])
def test_a_file_that_is_not_unicode_is_rewritten_only_once_its_encoding_is_named(
    cli, here, encoding
):
    text = f"{MILL}player: {'José' if encoding == 'cp1252' else 'Dvořák'}\n"
    (here / "game").write_bytes(text.encode(encoding))
    for words in ("fmt --write game", "fmt --write --as-written game", "play game"):
        ran = cli(words, stdin="2H-f")
        assert (ran.status, "--encoding" in ran.err) == (2, True)
    assert (here / "game").read_text(encoding) == text
    for _time in range(2):
        assert cli(f"fmt --write --encoding {encoding} game") == (0, "", "")
        assert (here / "game").read_text("utf-8") == text


def test_play_rewrites_a_file_whose_encoding_is_named(cli, here):
    (here / "game").write_bytes(f"{MILL}player: Dvořák\n".encode("cp1250"))
    assert cli("play game --encoding cp1250", stdin="2H-f").status == 0
    assert "Dvořák\n\n1. 2H@t3-f3" in (here / "game").read_text("utf-8")


def test_every_unreadable_word_is_reported_and_json_has_the_first(cli):
    ran = cli("verify --json", FIXTURES / "misread/ru-two-slips.txt")
    first, second = ran.err.splitlines()
    assert (":3:7: move 2 (5б-6ь)" in first, ":3:21: move 4 (10ч-Вx)" in second) == (True, True)
    assert (ran.status, ran.json["error"]["text"], ran.json["moves"]) == (2, "5б-6ь", 1)
    assert "mixes the Latin and Cyrillic" in cli("verify", FIXTURES / "misread/ru-latin-B.txt").err


@pytest.mark.parametrize("words", ["fmt a", "fmt < a", "solve a", "analyze --format record a"])
def test_writing_records_onto_their_own_file_is_refused(here, words):
    (here / "a").write_text(MILL * 2)
    ran = subprocess.run(f"patience {words} >> a", shell=True, capture_output=True, timeout=60)
    assert (ran.returncode, (here / "a").read_text()) == (2, MILL * 2)
    assert b"both the input and the output" in ran.stderr


def test_a_hint_can_still_be_added_to_its_record(here):
    (here / "a").write_text(MILL)
    script = "patience hint a --time inf >> a && patience verify a"
    assert b"1 legal move" in subprocess.check_output(script, shell=True, timeout=60)
