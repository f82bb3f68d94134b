"""Work shared among processes, here or on a Dask cluster, with the results in the order given."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from itertools import islice
from pathlib import Path
from queue import Empty, Queue
from time import monotonic
from typing import Any, Protocol, TypeVar

from ...engine.solver.threads import cores
from ..output.exits import WorkerLostError

Task = TypeVar("Task")
Result = TypeVar("Result")

_BATCH_SECONDS = 0.05  # long enough to hide the cost of sending a batch, short enough to stream
_LARGEST_BATCH = 500
_WAKE_SECONDS = 0.1 if sys.platform == "win32" else None  # there Ctrl-C breaks no wait on a lock
_BATCHES_AHEAD = 64  # for each worker, so that one slow deal does not leave the others idle
_MOST_WINDOWS_WORKERS = 61  # ProcessPoolExecutor refuses more there


class Promise(Protocol):
    def result(self) -> Any: ...


Submit = Callable[..., Promise]


class Pool:
    """With no `submit`, the work is done in this process."""

    def __init__(self, submit: Submit | None = None, workers: int = 1) -> None:
        self._submit = submit
        self.workers = workers  # a cluster's may change in the course of a run
        self._batch = 1

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], *, batched: bool = True
    ) -> Iterator[Result]:
        """Do not batch tasks that may be slow to come: a batch waits until it is full."""
        if self._submit is None:
            yield from map(work, tasks)
            return
        promises: Queue[Promise | BaseException | None] = Queue(_BATCHES_AHEAD * self.workers)
        feed = (self._feed, self._submit, work, iter(tasks), promises)
        with _signals_held():  # the thread may start workers
            threading.Thread(target=copy_context().run, args=feed, daemon=True).start()
        while (promise := _next(promises)) is not None:
            if isinstance(promise, BaseException):
                raise promise
            results, seconds = _result(promise)
            promises.maxsize = _BATCHES_AHEAD * self.workers
            if batched:
                fitting = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-6))
                self._batch = max(min(fitting, self._batch * 2, _LARGEST_BATCH), 1)
            yield from results

    def _feed(
        self,
        submit: Submit,
        work: Callable[[Task], Result],
        tasks: Iterator[Task],
        promises: Queue[Promise | BaseException | None],
    ) -> None:
        """In a thread of its own, so that waiting for input holds back no result."""
        try:
            while batch := list(islice(tasks, self._batch)):
                promises.put(submit(_do_batch, work, batch))
            promises.put(None)
        except BaseException as error:
            promises.put(error)


def _next(queue: Queue[Result]) -> Result:
    while True:
        with suppress(Empty):
            return queue.get(timeout=_WAKE_SECONDS)


def _result(promise: Promise) -> Any:
    if _WAKE_SECONDS:
        from concurrent.futures import Future, wait

        while isinstance(promise, Future) and not promise.done():
            wait([promise], _WAKE_SECONDS)
    return promise.result()


def _do_batch(work: Callable[[Task], Result], batch: list[Task]) -> tuple[list[Result], float]:
    began = monotonic()
    return list(map(work, batch)), monotonic() - began


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    """Enter it before any thread is started, for it may fork."""
    if jobs == 1:
        yield Pool()
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_WORKERS)
    context = multiprocessing.get_context(_start_method())
    submitting, ended = threading.Lock(), threading.Event()

    def submit(*call: Any) -> Promise:
        with submitting:  # it may start a worker, which must not be missed at the end
            if ended.is_set():
                raise BrokenProcessPool
            return executor.submit(*call)

    def end_workers() -> None:
        with submitting:
            ended.set()
        workers = multiprocessing.active_children()
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()

    ending = ExitStack()
    try:
        with _signals_held(), _semaphores_removed_by(ending):
            if os.name == "posix" and context.get_start_method() == "spawn":
                _start_resource_tracker()
            executor = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
        ending.callback(end_workers)
        with _signals_held():
            started = submit(int)
        started.result()
        yield Pool(submit, jobs)
    except BrokenProcessPool:
        raise WorkerLostError from None
    finally:
        with _signals_held():
            ending.close()


def _start_method() -> str:
    """Never forkserver, which would leave its socket in the temporary folder."""
    from multiprocessing import get_start_method

    usual = "fork" if sys.platform == "linux" else "spawn"
    return "fork" if (get_start_method(allow_none=True) or usual) == "fork" else "spawn"


def _start_resource_tracker() -> None:
    """Apart from the executor, because starting it lets the held signals through."""
    from multiprocessing.resource_tracker import ensure_running

    with _signals_held():
        ensure_running()


@contextmanager
def _semaphores_removed_by(ending: ExitStack) -> Iterator[None]:
    """Python removes those made in here on its own way out, which `main` does not take.

    The public way, the executor's `shutdown`, may wait for ever on a worker killed in mid-answer.
    """
    from multiprocessing import util

    finalizers = getattr(util, "_finalizer_registry", {})
    before = set(finalizers)
    try:
        yield
    finally:
        for key in set(finalizers) - before:
            ending.callback(finalizers[key])


@contextmanager
def _signals_held() -> Iterator[None]:
    """Block these signals, so that a thread or a worker started here never receives them."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """The parent ends its workers; if it is killed outright, they end themselves."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=follow, daemon=True).start()


def jobs_that_fit(memory_each: int) -> int:
    """All the cores that this process may use, or as many as there is free memory for."""
    return max(min([cores(), *(free // memory_each for free in _free_memory())]), 1)


def _free_memory() -> Iterator[int]:
    """Each limit on memory that the system reports."""
    with suppress(OSError, ValueError, AttributeError):
        yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError, IndexError):
        yield int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) * 1024
    with suppress(OSError, ValueError):
        yield int(Path("/sys/fs/cgroup/memory.max").read_text())
