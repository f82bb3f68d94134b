"""Warnings as the commands give them, and input that is also the output."""

import subprocess

import pytest

MILL = "game: mill\nseed: 42\n"
SLIP = "game: mill\nseed: 42.\n"
REASON = "the seed '42.' deals other cards than 42; did you mean 42?"


@pytest.mark.parametrize("command", ["verify -q", "fmt", "show", "moves"])
def test_a_warning_changes_no_status(cli, command):
    ran = cli(command, stdin=SLIP)
    assert (ran.status, ran.err) == (0, f"<stdin>:2:1: warning: {REASON}\n")


def test_json_lists_them(cli):
    line = cli("verify --json", stdin=SLIP).json
    assert (line["ok"], line["warnings"]) == (True, [{"line": 2, "column": 1, "reason": REASON}])


@pytest.mark.parametrize("command", ["verify", "fmt", "fmt --check", "fmt --write"])
def test_strict(cli, here, command):
    (here / "slip").write_text(SLIP.upper())
    (here / "clean").write_text(MILL)
    assert cli(f"{command} --strict slip").status == 2
    assert cli(f"{command} --strict clean").status == 0
    assert (here / "slip").read_text() == SLIP.upper()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("deal mill --seed 42.", f"patience: warning: {REASON}\n"),
        ("show mill --seed 42.", f"patience: warning: {REASON}\n"),
        ("deal klondike --seeds pysol:31999..32001", "patience: warning: PySolFC itself"),
        ("solve freecell --seeds pysol:32000..32000", "patience: warning: PySolFC itself"),
        ("play freecell --seed 11982 --save game", "use --seed ms:11982\n"),
        ("deal freecell --seed 11982", "use --seed ms:11982\n"),
        ("moves freecell --seed 011982", "use --seed ms:11982\n"),
        ("verify --strict --game freecell --seed 11982", "use --seed ms:11982\n"),
    ],
)
def test_a_word_on_a_typed_seed(cli, here, words, said):
    ran = cli(words, stdin="game: freecell\n" * 2 if "verify" in words else "")
    lines = [line for line in ran.err.splitlines(keepends=True) if "2 records" not in line]
    assert (ran.status, len(lines), said in lines[0]) == (0, 1, True)
    assert ("warning" in said) == ("warning" in ran.err)


def test_a_record_with_a_plain_freecell_seed_gets_no_word(cli):
    assert cli("verify -q", stdin="game: freecell\nseed: 11982").err == ""
    assert cli("deal klondike --seed 11982").err == ""


def test_fmt_keeps_letters_or_leaves_the_file_alone(cli, here):
    plain, doubtful = f"{MILL}player: José\n", f"{MILL}player: Dvořák\n"
    (here / "plain").write_bytes(plain.encode("cp1252"))
    (here / "doubtful").write_bytes(doubtful.encode("cp1250"))
    ran = cli("fmt --write plain doubtful")
    assert (ran.status, "doubtful: left as it was" in ran.err) == (2, True)
    assert (here / "plain").read_text("utf-8") == plain
    assert (here / "doubtful").read_text("cp1250") == doubtful
    for _time in range(2):
        assert cli("fmt --write --encoding windows-1250 doubtful") == (0, "", "")
        assert (here / "doubtful").read_text("utf-8") == doubtful


def test_play_leaves_such_a_file_alone_too(cli, here):
    (here / "game").write_bytes(data := f"{MILL}player: Dvořák\n".encode("cp1250"))
    assert cli("play game", stdin="2H-f").status == 2
    assert (here / "game").read_bytes() == data
    assert cli("play game --encoding cp1250", stdin="2H-f").status == 0
    assert "Dvořák\n\n1. 2H@t3-f3" in (here / "game").read_text("utf-8")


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
