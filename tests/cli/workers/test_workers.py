"""Local workers leave nothing behind, however they were started and however the run ends."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest

from own_games import OURS, PLAIN_ONLY
from patience.cli.workers import pool

LAUNCH = """
import multiprocessing, sys
multiprocessing.set_start_method(sys.argv.pop(1))
from patience.cli.main import main
main()
"""
ENDLESS = "stats mill --seeds 1..9999999 --max-positions 100 --each --json --jobs 3"

each_method = pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def started(method, words, launch=LAUNCH):
        with subprocess.Popen(
            [sys.executable, "-c", launch, method, *words.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        assert list(tmp_path.iterdir()) == []

    return started


def finish(process):
    """Standard error ends only when every worker has, and Python's resource tracker too."""
    out, errors = process.communicate(timeout=60)
    said = [line for line in errors.decode().splitlines() if "plain search" not in line]
    return process.returncode, said, (out or b"").decode().splitlines()


@each_method
@pytest.mark.parametrize(
    "words",
    [
        "stats mill --seeds 1..20 --time inf --max-positions 100",
        "solve freecell --seeds ms:1..2 --time inf",
        "deal freecell --winnable --seeds ms:1..999 --count 2",
    ],
)
def test_a_run_ends_in_silence_with_the_output_of_one_job(start, cli, method, words):
    with start(method, f"{words} --jobs 2") as process:
        assert finish(process) == (0, [], cli(f"{words} --jobs 1").out.splitlines())


@each_method
@pytest.mark.parametrize(
    ("send", "name"),
    [(os.killpg, "SIGINT"), (os.kill, "SIGTERM"), (os.killpg, "SIGTERM"), (os.killpg, "SIGHUP")],
)
def test_a_signal_ends_it_in_silence_with_what_it_has(start, method, send, name):
    with start(method, ENDLESS) as process:
        process.stdout.readline()
        send(process.pid, getattr(signal, name))
        status, said, lines = finish(process)
    assert (status, said) == (128 + getattr(signal, name), [])
    assert json.loads(lines[-1])["complete"] is False


@pytest.mark.parametrize("nth", [1, 3])
def test_ctrl_c_while_a_worker_is_starting(start, nth):
    interrupt = f"""
import itertools, multiprocessing.context, os, signal, time
process, count = multiprocessing.context.SpawnProcess, itertools.count(1)
def start(self, start=process.start):
    start(self)
    if next(count) == {nth}:
        time.sleep(0.05)
        os.killpg(0, signal.SIGINT)
        time.sleep(0.2)
process.start = start
"""
    with start("spawn", ENDLESS, interrupt + LAUNCH) as process:
        assert finish(process)[:2] == (130, [])


@pytest.mark.parametrize("text", [OURS, PLAIN_ONLY], ids=["ours", "plain"])
@pytest.mark.parametrize("command", ["stats --each", "solve"])
def test_a_users_game_reaches_the_workers(cli, start, tmp_path_factory, text, command):
    path = tmp_path_factory.mktemp("rules") / "ours.toml"
    path.write_text(text, "utf-8")
    words = f"{command} {path} --seeds 1..4 --time inf --max-positions 200 --json --jobs"
    with start("spawn", f"{words} 2") as process:
        status, said, lines = finish(process)
    alone = cli(words, 1)
    assert (status, said) == (alone.status, [])
    assert [json.loads(line) | {"seconds": 0} for line in lines] == [
        line | {"seconds": 0} for line in alone.lines
    ]


@each_method
def test_a_closed_pipe_is_a_silent_141(start, method):
    with start(method, ENDLESS) as process:
        process.stdout.readline()
        process.stdout.close()
        process.stdout = None
        assert finish(process)[:2] == (141, [])


@each_method
def test_a_killed_worker_is_one_line_and_3(start, method):
    kill = """
import multiprocessing, signal
signal.signal(signal.SIGUSR1, lambda *_: multiprocessing.active_children()[0].kill())
"""
    with start(method, ENDLESS, kill + LAUNCH) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGUSR1)
        status, (said,), _ = finish(process)
    assert status == 3
    assert "a worker was killed" in said


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("darwin", 64)])
def test_windows_gets_no_more_workers_than_it_allows(cli, monkeypatch, platform, workers):
    sizes = []

    class Pool:
        def __init__(self, size, context, initializer):
            sizes.append(size)

        def submit(self, work, *arguments):
            future = Future()
            future.set_result(work(*arguments))
            return future

    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("concurrent.futures.process.ProcessPoolExecutor", Pool)
    assert cli("stats mill --seeds 1..70 --max-positions 1 --jobs 64 --json").json["deals"] == 70
    assert sizes == [workers]
