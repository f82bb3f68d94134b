"""The installed command on Windows. `make wine` runs these under Wine."""

import _winapi
import json
import os
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import typer
from console import Console
from outputs import COMMANDS, FIXTURES, PATIENCE, output_of

from patience.cli.app import build_app
from patience.engine import referee
from patience.engine.solver.search import backend

MILL = b"game: mill\nseed: 42\n"
ESCAPE_MODE = 4
# Under Wine 8 any process pool hangs on the empty message that wakes it, so here it gets a byte.
WITH_WORKERS = (
    sys.executable,
    "-c",
    "from concurrent.futures.process import _ThreadWakeup; from patience.cli.main import main;"
    "_ThreadWakeup.wakeup = lambda self: self._closed or self._writer.send_bytes(b'!'); main()",
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "PATIENCE_LANG", "TERM"):
        monkeypatch.delenv(name, raising=False)
    Path("game.txt").write_bytes(MILL)
    return tmp_path


@pytest.fixture
def console():
    with Console() as console:
        yield console


def patience(*arguments, stdin=b""):
    ran = subprocess.run([PATIENCE, *arguments], input=stdin, capture_output=True, timeout=120)
    return ran.returncode, ran.stdout.decode(), ran.stderr.decode()


def take_spare(said):
    """The text of the file in the data folder that is named, which is then removed."""
    path = Path(said.split("the game is saved in ")[1].splitlines()[0])
    assert path.parent == Path(os.environ["LOCALAPPDATA"], "patience")
    text = path.read_text("utf-8")
    path.unlink()
    return text


@contextmanager
def held_open(path, *, lets_write):
    sharing = 3 if lets_write else 1
    held = _winapi.CreateFile(path, _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(held)


def test_the_extensions_run():
    assert (backend(), referee.IS_COMPILED) == ("compiled", True)


def test_no_command_is_left_out():
    commands = set(typer.main.get_command(build_app()).commands)
    assert commands <= {words.split()[0] for words in COMMANDS}


@pytest.mark.parametrize("words", COMMANDS)
def test_every_command_writes_what_it_does_on_linux(words):
    on_linux = json.loads(Path(os.environ["LINUX_OUTPUTS"]).read_text("utf-8"))
    assert output_of(words) == on_linux[words]


@pytest.mark.parametrize("jobs", ["2", "62"])
def test_workers(jobs):
    words = ["solve", "--max-positions", "10", "--json", "--jobs", jobs]
    ran = subprocess.run([*WITH_WORKERS, *words], input=MILL * 2, capture_output=True, timeout=120)
    assert (ran.returncode, len(ran.stdout.splitlines())) == (3, 2), ran.stderr


def test_output_is_not_added_to_the_input():
    with open("game.txt", "ab") as output:
        ran = subprocess.run([PATIENCE, "fmt", "game.txt"], stdout=output, stderr=subprocess.PIPE)
    assert (ran.returncode, Path("game.txt").read_bytes()) == (2, MILL)


def test_seeds_deal_the_same_cards_as_elsewhere():
    status, out, _err = patience("verify", "--require-win", str(FIXTURES / "won/*.txt"))
    assert (status, out.count(": ok")) == (0, len(list(FIXTURES.glob("won/*.txt"))))


@pytest.mark.parametrize("seed", ["~", "$OS", "%OS%", "100%%", "*", "ёж"])
def test_a_seed_stays_as_typed(seed):
    assert json.loads(patience("deal", "mill", "--seed", seed, "--json")[1])["seed"] == seed


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("*.txt --lang ru", ["game.txt", "игра[1].txt"]),
        ("игра[1].txt", ["игра[1].txt"]),
        ("~\\G*.TXT", ["game.txt"]),
    ],
)
def test_files_are_expanded(here, monkeypatch, words, names):
    monkeypatch.setenv("USERPROFILE", str(here))
    Path("игра[1].txt").write_bytes(MILL)
    out = patience("verify", "--json", *words.split())[1]
    assert [Path(json.loads(line)["source"]).name for line in out.splitlines()] == names


@pytest.mark.parametrize(
    ("name", "said"),
    [("*.sav", "there is no such file"), (".", "this is a directory, not a file")],
)
def test_what_is_no_file(name, said):
    assert patience("fmt", name) == (2, "", f"{name}: {said}\n")


@pytest.mark.parametrize("words", ["deal mill --seeds 1..9999999", "--help"])
def test_a_closed_pipe_is_a_silent_141(words):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([PATIENCE, *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_standard_input_is_read_as_bytes():
    text = (
        "game: mill\r\nseed: 42\r\nplayer: К\u041a\u010a\u1a1a\r\n2H-f\r\n"  # 0x1A ends text mode
    )
    assert "2H@t3-f3" in patience("fmt", stdin=text.encode("utf-16"))[1]


def test_a_game_goes_to_the_data_folder():
    status, _out, err = patience("play", "mill", "--seed", "42", stdin=b"2h\r\n")
    assert status == 0
    assert "2H@t3-f3" in take_spare(err)


def test_a_file_that_is_open_elsewhere_is_saved():
    Path("игра.txt").write_bytes(MILL + b"2H-f" + b" " * 100)
    with open("игра.txt", "rb"):
        assert patience("play", "игра.txt", stdin=b"5d")[0] == 0
    assert Path("игра.txt").read_bytes() == MILL + b"\n1. 2H@t3-f3  2. 5D@t12-t8\n"
    assert sorted(os.listdir()) == ["game.txt", "игра.txt"]


def test_a_locked_file_loses_no_move():
    with held_open("game.txt", lets_write=False):
        status, _out, err = patience("play", "game.txt", stdin=b"2h")
    assert (status, Path("game.txt").read_bytes(), os.listdir()) == (2, MILL, ["game.txt"])
    assert "another program has it open" in err
    assert "2H@t3-f3" in take_spare(err)


def test_a_read_only_file_is_left_alone():
    Path("game.txt").write_bytes(MILL + b"2H-f")
    os.chmod("game.txt", stat.S_IREAD)
    status, _out, err = patience("fmt", "--write", "game.txt")
    assert (status, os.listdir()) == (2, ["game.txt"])
    assert "it is read-only" in err


def test_a_console_is_told_to_act_on_escapes(console):
    assert not console.mode & ESCAPE_MODE
    console.start(PATIENCE, "deal", "mill", "--seed", "ёж")
    assert console.finish() == 0
    assert console.mode & ESCAPE_MODE
    assert all(words in console.text for words in ("ёж", "♠", "[1m"))


def test_a_console_that_refuses_gets_no_escapes(console):
    refusing = (
        "from patience.cli import main; from patience.cli.output import windows;"
        "windows._set_console_mode = lambda *_: None; main.main()"
    )
    words = ("replay", FIXTURES / "won/mill.txt", "--to", 1, "--delay", 0.01)
    console.start(sys.executable, "-c", refusing, *words)
    assert console.finish() == 0
    assert "♠" in console.text
    assert "[" not in console.text


def test_the_prompt_plays_and_leaves_on_ctrl_z(console):
    console.start(PATIENCE, "play", "game.txt", "--prompt")
    console.expect("1>")
    console.type("2h\r")
    console.expect("2>")
    console.type("\x1a")
    assert console.finish() == 0
    assert b"2H@t3-f3" in Path("game.txt").read_bytes()


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_nul_is_no_terminal(console, stream):
    console.start(PATIENCE, "play", "game.txt", **{stream: subprocess.DEVNULL})
    if stream == "stdout":
        console.type("quit\r")
    assert console.finish() == 0
    assert "Type a move" not in console.text


def test_long_work_shows_its_progress(console):
    console.start(PATIENCE, "deal", "mill", "--seeds", "1..999999999", stdout=subprocess.DEVNULL)
    console.expect("dealing")
    console.expect("0%")
    assert "game:" not in console.text


def test_a_record_typed_in_russian_ends_with_ctrl_z(console):
    console.start(PATIENCE, "fmt", stdout=subprocess.PIPE)
    console.expect("Ctrl-Z")
    console.type("игра: Мельница\rseed: ёж\r\x1a\r")
    assert console.finish() == 0
    assert "seed: ёж" in console.process.stdout.read().decode()


def test_ctrl_c_does_not_wait_for_the_workers(console, monkeypatch):
    monkeypatch.setenv("PATIENCE_BACKEND", "plain")  # The compiled search would soon finish.
    words = ("stats", "forty-thieves", "--seeds", "1..2", "--time", "inf", "--jobs", 2)
    console.start(*WITH_WORKERS, *words, stdout=subprocess.DEVNULL)
    console.expect("0:03")
    console.interrupt()
    assert console.finish() == 130


def test_replay_step_by_step(console):
    console.start(PATIENCE, "replay", "--step", FIXTURES / "won/mill.txt")
    console.expect("Enter for the next move")
    console.type("\r")
    console.expect("1 move")
    console.type("q\r")
    assert console.finish() == 0
