"""One position's work is shared among threads, and the answer does not depend on their number."""

import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

from patience.engine import Limit, PatienceError
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.limit import search_limits
from patience.engine.analysis.losing_move import find_losing_move
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import GIB, Limits
from patience.engine.solver.search import solve
from patience.engine.solver.threads import cores, take_turns, usual_threads
from patience.engine.solver.weights import Tactics, varied_tactics
from solving import needs_kernel

SHARING = "patience.engine.solver.schedule.sharing.take_turns"


@pytest.fixture
def rounds(monkeypatch):
    """Count every position as hard, and list the plan of each round that is shared out."""
    plans = []

    def noted(plan, take, threads):
        plans.append(plan)
        take_turns(plan, take, threads)

    monkeypatch.setattr("patience.engine.solver.schedule.kernel.HARD", 0)
    monkeypatch.setattr(SHARING, noted)
    return plans


def answer(start, positions, threads, memory=GIB):
    return solve(start, Limits(None, positions, memory, threads=threads))._replace(seconds=0)


def first_shared(rounds, game, verdict, positions=100_000):
    """Return the first deal that gets this verdict only after its work has been shared out."""
    for seed in range(1, 500):
        rounds.clear()
        start = from_seed(variant_of(game), str(seed))
        if (alone := answer(start, positions, 1)).verdict == verdict and rounds:
            return start, alone
    raise AssertionError("no such deal")


@needs_kernel
@pytest.mark.parametrize(
    ("game", "verdict"),
    [("egyptian-pyramid", "winnable"), ("first-and-last", "winnable"), ("golf", "unwinnable")],
)
def test_any_number_of_threads_gives_one_answer(rounds, game, verdict):
    start, alone = first_shared(rounds, game, verdict)
    assert len(set(rounds[0])) > 1
    assert answer(start, None, 2) == answer(start, alone.positions, 8) == alone
    for threads in (1, 3):
        short = answer(start, alone.positions - 1, threads)
        assert (short.ran_out_of, short.positions) == ("positions", alone.positions - 1)


@needs_kernel
@pytest.mark.parametrize("mebibytes", [2, 14])
def test_the_memory_ends_at_the_same_position_on_any_number_of_threads(rounds, mebibytes):
    start, _alone = first_shared(rounds, "alternation", "unknown", 40_000)
    alone, shared = (answer(start, 400_000, threads, mebibytes << 20) for threads in (1, 4))
    assert alone == shared
    assert len(set(rounds[-1])) < len(set().union(*rounds))


MEASURE_GROWTH = """
from pathlib import Path
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.search import solve

def peak():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) << 10

start = from_seed(variant_of("alternation"), "1")
solve(start, Limits(None, 100))
before = peak()
for _again in range(2):
    assert solve(start, Limits(None, None, 60 << 20, threads=4)).ran_out_of == "memory"
print(peak() - before)
"""


@needs_kernel
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
def test_threads_keep_the_process_within_the_memory():
    growth = int(subprocess.check_output([sys.executable, "-c", MEASURE_GROWTH]))
    assert 30 << 20 < growth <= 60 << 20


@needs_kernel
@pytest.mark.parametrize("is_interrupted", [False, True])
def test_the_clock_and_ctrl_c_end_every_thread(rounds, monkeypatch, is_interrupted):
    start, _alone = first_shared(rounds, "alternation", "unknown", 40_000)
    ticks, before = count(), threading.active_count()

    def clock():
        if (now := next(ticks)) == 20 and is_interrupted:
            raise KeyboardInterrupt
        return now

    monkeypatch.setattr("patience.engine.solver.deadline.monotonic", clock)
    rounds.clear()
    if is_interrupted:
        with pytest.raises(KeyboardInterrupt):
            solve(start, Limits(10**6, threads=3))
    else:
        assert solve(start, Limits(20, threads=3)).ran_out_of == "time"
    assert (len(rounds), threading.active_count()) == (1, before)


@needs_kernel
def test_an_analysis_is_the_same_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr("patience.engine.analysis.budget._FIRST_EFFORT", {"compiled": 100})
    monkeypatch.setattr("patience.engine.analysis.losing_move._PROOF_TURN", 200)
    shared, proved = [], []

    def noted(plan, take, threads):
        shared.append(threads > 1)
        take_turns(plan, take, threads)

    monkeypatch.setattr("patience.engine.analysis.losing_move.take_turns", noted)
    for seed in range(1, 13):
        start = from_seed(variant_of("klondike", {"redeals": 1}), str(seed))
        moves, shared[:] = play_simply(start.copy()), []
        alone, together = (
            replace(
                find_losing_move(start, moves, Budget(Limits(None, 4000, threads=n))), seconds=0
            )
            for n in (1, 3)
        )
        assert alone == together
        if any(shared):
            proved.append(alone.complete)
    assert any(proved)


def test_two_searches_run_at_once_and_each_keeps_its_order():
    plan, taken, meeting = "aabbab", [], threading.Barrier(2, timeout=60)

    def take(at):
        if at in (0, 2):
            meeting.wait()
        taken.append(at)
        return True

    take_turns(plan, take, 2)
    assert sorted(taken, key=plan.__getitem__) == [0, 1, 4, 2, 3, 5]


def test_the_work_is_done_where_no_thread_can_start(monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    taken = []
    take_turns("abcabc", lambda at: taken.append(at) or at < 3, 3)
    assert taken == [0, 1, 2, 3]


def test_a_worker_process_starts_no_threads_unless_asked():
    assert search_limits(Limit()).threads == usual_threads() == cores()
    with ProcessPoolExecutor(1) as pool:
        found = pool.map(search_limits, [Limit(), Limit(threads=3)])
        assert [each.threads for each in found] == [1, 3]


@pytest.mark.parametrize(("threads", "error"), [(0, PatienceError), (True, TypeError)])
def test_a_bad_number_of_threads_is_refused(threads, error):
    with pytest.raises(error, match="threads is a"):
        Limit(threads=threads)


def test_a_variation_changes_the_weights_and_keeps_the_settings():
    tactics = Tactics(home=1000, grain=100)
    varied = varied_tactics(tactics, 40)
    assert varied.home in set(range(600, 1401)) - {1000}
    assert varied.tableau != tactics.tableau
    assert (varied.grain, varied.head_start, varied.lazy) == (100, tactics.head_start, False)
