"""`stats --scheduler`, against a real Dask cluster on loopback."""

import json
import socket
import subprocess

import pytest

distributed = pytest.importorskip("distributed", reason="the extra [cluster] is not installed")

STATS = "stats mill --seeds 1..1500 --time inf --max-positions 50 --each --json"


def timeless(lines):
    return [{**line, "seconds": None} for line in lines]


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cli):
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        subprocess.Popen(
            ["patience", *STATS.split(), "--scheduler", cluster.scheduler_address],
            stdout=subprocess.PIPE,
        ) as process,
    ):
        lines = [process.stdout.readline()]
        cluster.workers[0].process.process._process.kill()
        assert process.poll() is None
        lines += process.stdout
    assert process.returncode == 0
    assert timeless(map(json.loads, lines)) == timeless(cli(STATS).lines)


def test_no_scheduler_there(cli, monkeypatch):
    monkeypatch.setattr("patience.cli.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:  # bound, but not listening
        ours.bind(("127.0.0.1", 0))
        ran = cli(f"stats mill --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, ran.out) == (2, "")
    assert "cannot reach a Dask scheduler" in ran.err
