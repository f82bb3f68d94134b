"""The installed command in pipes, under signals, in other locales and on a terminal."""

import json
import os
import select
import signal
import subprocess
import sys
import tracemalloc
from importlib.metadata import version

import pytest

from patience.cli.app import COMMANDS
from support import FIXTURES
from terminal import Terminal

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
MILL = b"game: mill\nseed: 42\n"


def patience(*arguments, stdin=b"", **env):
    command = ["patience", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | env)


def next_line(process):
    assert select.select([process.stdout], [], [], 60)[0], "no line came"
    return process.stdout.readline()


@pytest.mark.parametrize("words", ["deal mill --seeds 1..9999999", "--help", "games", "--version"])
def test_a_closed_pipe_is_a_silent_141(words):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(["patience", *words.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_output_that_cannot_be_written():
    with open("/dev/full", "w") as full:
        ran = subprocess.run(["patience", "games"], stdout=full, stderr=subprocess.PIPE)
    assert ran.returncode == 2
    assert b"cannot write the output" in ran.stderr


@pytest.mark.parametrize("words", ["verify --json", "solve --json --jobs 2 --max-positions 10"])
def test_results_stream_and_ctrl_c_is_a_silent_130(words):
    with subprocess.Popen(["patience", *words.split()], **PIPES, start_new_session=True) as process:
        process.stdin.write(MILL * 2)
        process.stdin.flush()
        assert json.loads(next_line(process))["seed"] == "42"
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in (errors := process.stderr.read())
        assert errors.count(b"\n") <= errors.count(b"plain search")
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


@pytest.mark.parametrize(
    ("words", "line", "at_once"),
    [
        ("deal mill --seeds -", b"6\n", 1),
        ("stats mill --seeds - --each --versus redeals=0 --jobs 2", b"6\n", 1),
        ("show", b'{"game": "mill", "seed": 6}\n', 2),  # one alone may be a title
    ],
)
def test_seeds_and_json_are_answered_as_they_come(words, line, at_once):
    with subprocess.Popen(["patience", *words.split(), "--json"], **PIPES, bufsize=0) as process:
        for seed, count in enumerate((at_once, 1, 1, 1), 6):
            process.stdin.write(line.replace(b"6", b"%d" % seed) * count)
            seeds = [json.loads(next_line(process))["seed"] for _ in range(count)]
            assert seeds == [str(seed)] * count
        process.stdin.close()
        assert process.wait(60) == 0


def test_workers_do_not_outlive_a_killed_parent():
    with subprocess.Popen(
        ["patience", "solve", "--json", "-j2", "--time", "0"], **PIPES
    ) as process:
        process.stdin.write(MILL * 2)
        process.stdin.flush()
        next_line(process)
        process.kill()
        assert next_line(process) == b""  # each worker holds the pipe open while it lives


def test_an_interrupted_stats_reports_what_it_has():
    words = "patience stats mill --seeds 1..9999999 --max-positions 100 --each --json --jobs 2"
    with subprocess.Popen(words.split(), **PIPES, start_new_session=True) as process:
        next_line(process)
        os.killpg(process.pid, signal.SIGINT)
        summary = json.loads(process.stdout.read().splitlines()[-1])
    assert (process.returncode, summary["complete"]) == (130, False)
    assert 0 < summary["deals"] < 9999999


def test_a_fault_of_ours_is_70(cli, monkeypatch):
    monkeypatch.setattr("patience.cli.commands.games.games_by_family", lambda: 1 / 0)
    ran = cli("games")
    assert ran.status == 70
    assert "ZeroDivisionError" in ran.err
    assert "Traceback" not in ran.err


def test_output_is_the_same_under_any_locale_and_hash_seed():
    settings = [
        {"LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "1"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "2"},
        {"LC_ALL": "ru_RU.CP1251", "PYTHONIOENCODING": "cp1251", "LANGUAGE": "ru"},
    ]
    for words in (["deal", "Мельница", "--seed", "ёж"], ["replay", FIXTURES / "illegal/mill.txt"]):
        first, *others = (
            (ran.stdout, ran.stderr) for ran in (patience(*words, **s) for s in settings)
        )
        assert "♠".encode() in first[0]
        assert others == [first, first]


def test_memory_does_not_grow_with_the_records(cli, here):
    def peak(records):
        record = b"game: golf\nseed: %d\nevent: " + b"x" * 80 + b"\n"
        (here / "many").write_bytes(b"".join(record % n for n in range(records)))
        tracemalloc.start()
        assert cli("verify -q many").status == 0
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(1)
    assert peak(5000) < peak(2500) + 40_000


def test_verify_loads_neither_rich_nor_pydantic_nor_the_solver():
    loaded = patience("verify", stdin=MILL, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "patience.formats.records.reader" in loaded
    for name in (" rich", "solver", "multiprocessing", "pysol_cards", "prompt_toolkit", "pydantic"):
        assert name not in loaded


def test_version_and_help(cli):
    assert cli("--version").out == f"patience {version('patience-cards')}\n"
    assert all(f"\n  {name} " in cli("--help").out for name in COMMANDS)
    assert all(
        f"patience {name}" in cli(f"{name} --help").out.split("Example")[1] for name in COMMANDS
    )
    assert cli("").status == 2


@pytest.mark.parametrize(
    ("typed", "offered"), [("ver", "verify"), ("deal mac", "macedonian-phalanx")]
)
def test_completion(typed, offered):
    words = {"COMP_WORDS": f"patience {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert patience(_PATIENCE_COMPLETE="complete_bash", **words).stdout.split() == [
        offered.encode()
    ]


@pytest.mark.parametrize(
    ("env", "coloured", "suits"),
    [({}, True, True), ({"NO_COLOR": "1"}, False, True), ({"LC_ALL": "C"}, True, False)],
)
def test_a_deal_on_a_terminal(env, coloured, suits):
    with Terminal("deal", "mill", "--seed", 42, env=env) as terminal:
        assert terminal.finish() == 0
    assert "game:" not in terminal.text
    assert (b"\x1b[" in terminal.raw, not terminal.text.isascii()) == (coloured, suits)


def test_an_error_on_a_terminal_brings_the_board_and_the_legal_moves():
    with Terminal("verify", FIXTURES / "illegal/backbone.txt") as terminal:
        assert terminal.finish() == 1
    for words in ("is illegal: the backbone is locked", "Backbone", "Legal moves: "):
        terminal.expect(words)


def test_escape_codes_in_a_record_do_not_reach_the_terminal(here):
    (here / "game").write_bytes(MILL + b"player: \x1b[2J\n# \x9b\x07\n".decode("latin-1").encode())
    with Terminal("fmt", "game") as terminal:
        assert terminal.finish() == 0
    assert b"player: \\x1b[2J\r\n# \\x9b\\x07" in terminal.raw


def test_replay_step_by_step():
    with Terminal("replay", "--step", FIXTURES / "won/mill.txt") as terminal:
        assert "1. " not in terminal.expect("Enter for the next move")
        terminal.type("\n")
        assert "1. " in terminal.expect("Enter for the next move")
        terminal.type("q\n")
        assert terminal.finish() == 0


def test_replay_step_by_step_in_russian():
    with Terminal("--lang", "ru", "replay", "--step", FIXTURES / "lost/mill.txt") as terminal:
        terminal.expect("следующий ход")
        terminal.type("\n")
        assert "1. 2ч/т3-ф3" in terminal.expect("следующий ход")
        terminal.type("выход\n")
        assert terminal.finish() == 0


def test_long_work_shows_its_progress_on_a_terminal():
    words = ("deal", "mill", "--seeds", "1..999999999")
    with Terminal(*words, stdout=subprocess.DEVNULL) as terminal:
        terminal.expect("dealing")
        terminal.expect("%")
        terminal.type("\x03")
        assert terminal.finish() == 130
    assert terminal.raw.endswith(b"\r\x1b[K")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_comes_during_a_finaliser_still_ends_the_run(number):
    script = f"""
import signal, time
from patience.cli import app, main

class Finalised:
    def __del__(self):
        signal.raise_signal({int(number)})

def run(words):
    Finalised()
    while True:
        time.sleep(0.01)

app.run = run
main.main()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (128 + number, b"")
