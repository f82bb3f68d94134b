"""What is done for Windows, as far as it can be tried elsewhere; `make wine` tries the rest."""

import errno
import os

import pytest

from patience.cli.output import saving, streams
from support import FIXTURES
from terminal import Terminal

MILL = "game: mill\nseed: 42\n"
UNTIDY = MILL + "2H-f" + " " * 50
TIDY = MILL + "\n1. 2H@t3-f3\n"


@pytest.fixture(autouse=True)
def _as_on_windows(monkeypatch, here):
    monkeypatch.setattr(streams, "WINDOWS", True)
    monkeypatch.setattr(saving, "sleep", lambda seconds: None)
    monkeypatch.setenv("HOME", str(here))


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("*.txt --lang ru", ["a.txt", "B.txt", "b1.txt", "b[1].txt"]),
        ("?.txt b1.txt", ["a.txt", "B.txt", "b1.txt"]),
        ("b[1].txt", ["b[1].txt"]),
        ("b[1].*", ["b[1].txt"]),
        ("[aB].txt", ["a.txt", "B.txt"]),
        ("~/a.*", ["a.txt"]),
        ("--against a.* B.txt", ["B.txt"]),
        ("*.sav ~root $HOME", ["*.sav", "~root", "$HOME"]),
    ],
)
def test_files_are_expanded(cli, here, words, names):
    for name in ("a.txt", "B.txt", "b1.txt", "b[1].txt"):
        (here / name).write_text(MILL)
    ran = cli(f"verify --json {words}")
    assert [line["source"].removeprefix(f"{here}/") for line in ran.lines] == names


@pytest.mark.parametrize("seed", ["~", "$HOME", "100%%", "*"])
def test_a_seed_stays_as_typed(cli, here, seed):
    (here / "a.txt").write_text(MILL)
    assert cli("show mill --json --seed", seed).json["seed"] == seed


def test_where_one_file_is_taken(cli, here):
    cli("play mill --seed 42 --save ~/a.txt")
    assert cli("play *.txt", stdin="2h").status == 0
    assert (here / "a.txt").read_text() == TIDY
    (here / "b.txt").write_text(MILL)
    ran = cli("play *.txt", stdin="5d")
    assert ran.status == 2
    assert "takes one game or one file" in ran.err
    assert "matches several files" in cli("play mill --save *.txt").err


def on_a_console(setting, *words):
    script = (
        "from patience.cli import main\n"
        "from patience.cli.output import streams, windows\n"
        "streams.WINDOWS, modes = True, {0: 3, 1: 3, 2: 3}\n"
        f"windows.console_mode, windows._set_console_mode = modes.get, {setting}\n"
        "main.main()"
    )
    return Terminal("-c", script, *words, program="python")


@pytest.mark.parametrize(
    ("setting", "escapes"), [("modes.__setitem__", True), ("lambda *_: 0", False)]
)
def test_escapes_go_only_to_a_console_that_takes_them(setting, escapes):
    words = ("replay", FIXTURES / "won/mill.txt", "--to", 1, "--delay", 0.01)
    with on_a_console(setting, *words) as terminal:
        assert terminal.finish() == 0
    assert "1 move" in terminal.text
    assert (b"\x1b[2J" in terminal.raw, b"\x1b" in terminal.raw) == (escapes, escapes)


@pytest.mark.parametrize("flags", [(), ("--prompt",)])
def test_ctrl_z_leaves_play(flags):
    with on_a_console("modes.__setitem__", "play", "mill", *flags) as terminal:
        terminal.expect("1>")
        terminal.type("\x1a")
        assert terminal.finish() == 0


def refuse_renames(monkeypatch, times, meanwhile=lambda: None):
    refusals, rename = iter(range(times)), os.replace

    def replace(source, target):
        if next(refusals, None) is None:
            return rename(source, target)
        meanwhile()
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", replace)


@pytest.mark.parametrize(("refusals", "in_place"), [(3, False), (1000, True)])
def test_a_file_that_is_open_elsewhere_is_saved(cli, here, monkeypatch, refusals, in_place):
    (file := here / "game.txt").write_text(UNTIDY)
    number = file.stat().st_ino
    refuse_renames(monkeypatch, refusals)
    assert cli("fmt --write game.txt").status == 0
    assert (file.read_text(), os.listdir()) == (TIDY, ["game.txt"])
    assert (file.stat().st_ino == number) == in_place


def test_what_the_other_program_saves_meanwhile_stays(cli, here, monkeypatch):
    (file := here / "game.txt").write_text(UNTIDY)
    refuse_renames(monkeypatch, 1000, lambda: file.write_text("theirs"))
    assert cli("fmt --write game.txt").status == 2
    assert (file.read_text(), os.listdir()) == ("theirs", ["game.txt"])


def test_the_draft_outlives_a_failed_copy(cli, here, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (here / "game.txt").write_text(UNTIDY)
    refuse_renames(monkeypatch, 1000, lambda: monkeypatch.setattr(os, "fsync", full))
    ran = cli("fmt --write game.txt")
    (draft,) = here.glob(".patience-*")
    assert (ran.status, draft.read_text()) == (2, TIDY)
    assert str(draft) in ran.err
