"""`stats --scheduler`, against real `dask scheduler` and `dask worker` processes on loopback.

No scheduler here has patience, for it needs none.
"""

import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from importlib.metadata import distribution
from pathlib import Path

import pytest

from own_games import OURS
from patience import cli as cli_package
from patience.cli.workers import remote

distributed = pytest.importorskip("distributed", reason="the extra [cluster] is not installed")

STATS = "stats mill --time inf --max-positions 50 --each --json --seeds"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
WAITING = "patience: the cluster has no worker; waiting for one\n"
QUICK = """
from patience.cli.workers import cluster
from patience.cli import main
cluster._SECONDS_BETWEEN_CHECKS = 0.1
cluster._SECONDS_TO_CONNECT = cluster._SECONDS_FOR_WORKERS = 50  # however slow the machine
{}
main.main()
"""


def without_patience(folder):
    (folder / "patience").mkdir(parents=True)
    (folder / "patience/__init__.py").write_text("raise ModuleNotFoundError('patience')")


def same_patience(folder):
    for name in ("cli", "engine", "formats"):
        source = Path(cli_package.__file__).parents[1] / name
        shutil.copytree(source, folder / "patience" / name)
    (folder / "patience/__init__.py").touch()


def other_engine(folder):
    same_patience(folder)
    with (folder / "patience/engine/solver/schedule/kernel.pyx").open("a") as source:
        source.write("# changed\n")


def older_patience(folder):
    same_patience(folder)
    (folder / "patience/cli/workers/remote.py").write_text("raise ModuleNotFoundError(__name__)")


def dying_patience(folder):
    same_patience(folder)
    with (folder / "patience/cli/workers/pool.py").open("a") as source:
        source.write("def _do_batch(work, batch): os._exit(1)\n")


def other_dask(folder):
    info = folder / "distributed-1.2.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: distributed\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text(
        distribution("distributed").read_text("entry_points.txt")
    )


class Cluster:
    def __init__(self, folder, **settings):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        words = ["scheduler", "--port", "0", "--scheduler-file", file]
        self.scheduler = self._dask(words, without_patience, settings)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def _dask(self, words, install, settings):
        path = self.folder / f"site-{len(self.processes)}"
        if install:
            install(path)
        own = {"PYTHONPATH": str(path), "TMPDIR": str(self.folder), **settings}
        return self._start(["-m", "dask", *words, *LOOPBACK], env=os.environ | own)

    def _start(self, words, **options):
        command = [sys.executable, *words]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, **options))
        return self.processes[-1]

    def worker(self, install=None, *flags, **settings):
        words = ["worker", self.address, "--no-nanny", "--nthreads", "1", *flags]
        return self._dask(words, install, settings)

    def joined(self, count):
        """The addresses of the workers, once there are so many."""
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
            return list(client.nthreads())

    def stats(self, seeds="1..9999999", setting=""):
        words = ["-c", QUICK.format(setting), *STATS.split(), seeds, "--scheduler", self.address]
        return self._start(words, stdin=subprocess.PIPE, **PIPES)

    def close(self):
        for process in self.processes:
            with process:
                process.kill()


@pytest.fixture
def start(tmp_path):
    made = []

    def start(**settings):
        made.append(Cluster(tmp_path, **settings))
        return made[-1]

    yield start
    for cluster in made:
        cluster.close()


@pytest.fixture
def cluster(start):
    return start()


def next_line(stream):
    assert select.select([stream], [], [], 60)[0], "no line came"
    line = stream.readline().decode()
    return next_line(stream) if "plain search" in line else line


def finish(process):
    out, errors = process.communicate(timeout=60)
    said = [line for line in errors.decode().splitlines() if "plain search" not in line]
    return process.returncode, said, list(map(json.loads, out.splitlines()))


def timeless(lines):
    return [{**line, "seconds": None} for line in lines]


def test_the_results_are_a_local_runs_though_every_worker_dies(cli, cluster):
    # The later seeds are held back, so that the first worker cannot finish before it is killed.
    seeds = [f"{seed}\n" for seed in range(1, 61)]
    process = cluster.stats("-")
    process.stdin.write("".join(seeds[:40]).encode())
    assert next_line(process.stderr) == WAITING
    worker = cluster.worker()
    first = json.loads(next_line(process.stdout))
    worker.kill()
    worker.wait()
    process.stdin.write("".join(seeds[40:]).encode())
    assert next_line(process.stderr) == WAITING
    cluster.worker()
    status, said, lines = finish(process)
    assert (status, said) == (0, [])
    assert timeless([first, *lines]) == timeless(cli(STATS, "-", stdin="".join(seeds)).lines)


def test_a_worker_that_comes_between_two_checks_is_noticed(cluster):
    process = cluster.stats("1..3", setting="cluster._SECONDS_BETWEEN_CHECKS = 999")
    assert next_line(process.stderr) == WAITING
    cluster.worker(other_dask)
    status, (said,), _lines = finish(process)
    assert status == 0
    assert f"Dask 1.2, but here it is Python 3.{sys.version_info.minor}, Dask 2" in said


def test_a_users_game_reaches_a_worker_that_has_no_such_file(
    cli, cluster, tmp_path_factory, monkeypatch
):
    monkeypatch.chdir(tmp_path_factory.mktemp("desk"))
    Path("ours.toml").write_text(OURS, "utf-8")
    cluster.worker()
    words = [*STATS.replace("mill", "ours.toml").split(), "1..5"]
    command = [sys.executable, "-c", QUICK.format(""), *words, "--scheduler", cluster.address]
    cluster.processes.append(subprocess.Popen(command, **PIPES))
    status, _said, lines = finish(cluster.processes[-1])
    assert (status, lines[-1]["deals"], lines[-1]["own_rules"]) == (0, 5, True)
    assert timeless(lines) == timeless(cli(*words).lines)


def test_workers_that_lack_this_version_are_named_and_are_no_scheduler(cli, cluster, monkeypatch):
    monkeypatch.setattr("patience.cli.workers.cluster._SECONDS_TO_CONNECT", 50)
    for install in (without_patience, older_patience, other_engine):
        cluster.worker(install)
    addresses = cluster.joined(3)
    status, (said,), lines = finish(cluster.stats())
    assert (status, lines) == (2, [])
    assert "this version of patience is not installed on" in said
    assert all(address in said for address in addresses)
    ran = cli("stats mill --scheduler", addresses[0])
    assert (ran.status, ran.out) == (2, "")
    assert f"is it a scheduler, and of Dask {distributed.__version__}?" in ran.err


@pytest.mark.parametrize("install", [without_patience, other_engine])
def test_a_late_worker_that_lacks_this_version_solves_nothing(cluster, install):
    # With no regular check, so that it is the batch which finds it out.
    process = cluster.stats(setting="cluster._SECONDS_BETWEEN_CHECKS = 999")
    assert next_line(process.stderr) == WAITING
    cluster.worker(install)
    status, (said,), (summary,) = finish(process)
    assert (status, summary["deals"]) == (2, 0)
    assert f"patience is not installed on {cluster.joined(1)[0]}" in said


def test_ctrl_c_and_then_a_killed_scheduler(cluster):
    cluster.worker()
    cluster.joined(1)
    interrupted, abandoned = cluster.stats(), cluster.stats()
    next_line(interrupted.stdout)
    interrupted.send_signal(signal.SIGINT)
    status, said, lines = finish(interrupted)
    assert (status, said) == (130, [])
    assert (lines[-1]["complete"], lines[-1]["deals"] > 0) == (False, True)
    next_line(abandoned.stdout)
    cluster.scheduler.kill()
    status, said, lines = finish(abandoned)
    assert (status, said) == (2, [f"patience: the Dask scheduler at '{cluster.address}' was lost"])
    assert (lines[-1]["complete"], lines[-1]["deals"]) == (False, len(lines))


def test_paused_workers_and_then_a_scheduler_that_stops_answering(cluster):
    cluster.worker(None, "--memory-limit", "1MB")
    # The limit is lowered only at the notice, so that a slow machine cannot miss it sooner.
    setting = """
def say(notice, say=cluster.say):
    say(notice)
    if "paused" in notice:
        cluster._SECONDS_TO_ANSWER = 0.5
cluster.say = say
"""
    process = cluster.stats(setting=setting)
    while "Dask has paused every worker" not in (line := next_line(process.stderr)):
        assert line == WAITING
    cluster.scheduler.send_signal(signal.SIGSTOP)
    status, (said,), _ = finish(process)
    assert status == 2
    assert "was lost" in said


def test_workers_that_keep_dying_are_3(start):
    cluster = start(DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    cluster.worker(dying_patience)
    status, said, lines = finish(cluster.stats())
    assert (status, lines[-1]["complete"]) == (3, False)
    assert "workers died again and again" in said[-1]


def test_no_scheduler_there(cli, monkeypatch):
    monkeypatch.setattr("patience.cli.workers.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:  # bound, but not listening
        ours.bind(("127.0.0.1", 0))
        ran = cli(f"stats mill --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, ran.out) == (2, "")
    assert "cannot reach a Dask scheduler" in ran.err


def test_a_port_that_never_answers():
    launch = QUICK.format("cluster._SECONDS_TO_CONNECT = 0.1")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        words = ["stats", "mill", "--scheduler", f"127.0.0.1:{ours.getsockname()[1]}"]
        with subprocess.Popen([sys.executable, "-c", launch, *words], **PIPES) as process:
            status, (said,), lines = finish(process)
    assert (status, lines) == (2, [])
    assert "cannot reach a Dask scheduler" in said


def test_a_copy_with_windows_line_ends_is_the_same_version(tmp_path):
    same_patience(tmp_path)
    source = tmp_path / "patience/engine/cards.py"
    source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    work = "import pickle, sys; sys.stdout.buffer.write(pickle.load(sys.stdin.buffer))"
    call = remote.pack(divmod, 7, 0)
    answer = subprocess.check_output([sys.executable, "-c", work], input=call, cwd=tmp_path)
    with pytest.raises(ZeroDivisionError):  # so the call was made, and its fault is handed on
        remote.unpack(answer)
