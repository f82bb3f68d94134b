"""A pool on a Dask cluster, and a watch on its scheduler and workers."""

from __future__ import annotations

import logging
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from ...engine.translation import _, clip, quote
from ..output.exits import UsageError, WorkerLostError
from ..output.streams import say
from .pool import Pool, Promise, Result
from .remote import pack, unpack

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 8
_SECONDS_TO_ANSWER = 60  # a scheduler that is silent for so long is lost
_SECONDS_FOR_WORKERS = 5
_SECONDS_TO_CLOSE = 1
_SECONDS_BETWEEN_CHECKS = 1.0

# What unpickling raises on a worker that has no patience, or one without our `remote`.
_NOT_INSTALLED = (ImportError, AttributeError)


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    client = _connect(address)
    try:
        cluster = _Cluster(client, address)
        cluster.check()
        yield cluster.pool
    finally:
        wait([_in_thread(client.close)], _SECONDS_TO_CLOSE)


def _connect(address: str) -> Client:
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        reason = _("--scheduler needs Dask: install patience again with the extra [cluster]")
        raise UsageError(reason) from None
    logging.disable()  # the logs of Dask, Tornado and asyncio are tracebacks
    warnings.simplefilter("ignore", VersionMismatchWarning)
    connect = partial(Client, address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    connecting = _in_thread(connect)
    try:
        # Dask's own limit does not cover a port that accepts and then says nothing.
        if wait([connecting], _SECONDS_TO_CONNECT + 2).done:
            return connecting.result()
        cause = _("it does not answer")
    except Exception as error:
        cause = _cause(error)
        # An older Dask times out when what answers is not a scheduler.
        if isinstance(error, TimeoutError) or not isinstance(error, OSError | ValueError):
            question = _("{cause}; is it a scheduler, and of Dask {version}?")
            cause = question.format(version=version("distributed"), cause=cause)
    reason = _("cannot reach a Dask scheduler at {address}: {cause}")
    raise UsageError(reason.format(address=quote(address), cause=cause))


class _Promise(NamedTuple):
    result: Callable[[], Any]


class _Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self.pool = Pool(self._submit)
        self._client, self._address = client, address
        self._workers: set[str] = set()
        self._checked = monotonic()
        self._why_waiting: str | None = None
        self._told_versions = False

    def _submit(self, *call: Any) -> Promise:
        packed = pack(*call)
        try:
            task = self._client.submit(pickle.loads, packed, pure=False)
        except Exception:  # Dask raises a bare one when the scheduler has gone
            raise self._lost() from None
        return _Promise(partial(self._result, task.result))

    def _result(self, fetch: Callable[[], bytes | None]) -> Any:
        """Wait for a batch's result. The scheduler itself resends a dead worker's batches."""
        from distributed import KilledWorker

        fetched = self._wait_for(fetch)
        try:
            answer = fetched.result()
        except _NOT_INSTALLED:
            answer = None
        except KilledWorker:
            reason = _(
                "workers died again and again, perhaps for want of memory; lower --memory, or "
                "raise their --memory-limit"
            )
            raise WorkerLostError(reason) from None
        except (OSError, CancelledError):
            raise self._lost() from None
        except Exception as error:
            self.check()
            reason = _("the Dask cluster could not do the work: {cause}")
            raise UsageError(reason.format(cause=_cause(error))) from None
        if answer is None:
            _refuse(self._lacking(None) or [_("some workers")])
        if self._why_waiting:  # A worker has come, and might be gone by the next regular check.
            self.check()
        return unpack(answer)

    def _wait_for(self, fetch: Callable[[], bytes | None]) -> Future[bytes | None]:
        fetches = [_in_thread(fetch)]
        while True:
            if monotonic() - self._checked >= _SECONDS_BETWEEN_CHECKS:
                before = self._workers
                self.check()
                # Dask would keep trying a dead worker for half a minute.
                if before - self._workers:
                    fetches.append(_in_thread(fetch))
            if done := wait(fetches, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
                return done.pop()

    def check(self) -> None:
        """Raise if the run cannot go on, and say so if it must wait."""
        asked = _in_thread(partial(self._client.scheduler_info, n_workers=-1))
        try:
            workers = asked.result(_SECONDS_TO_ANSWER)["workers"]
        except Exception:
            raise self._lost() from None
        if joined := workers.keys() - self._workers:
            if lacking := self._lacking(sorted(joined)):
                _refuse(lacking)
            self._tell_versions()
        self._workers = set(workers)
        self.pool.workers = max(sum(worker["nthreads"] for worker in workers.values()), 1)
        why_waiting = _why_waiting(workers)
        if why_waiting and why_waiting != self._why_waiting:
            say(why_waiting)
        self._why_waiting, self._checked = why_waiting, monotonic()

    def _lacking(self, workers: list[str] | None) -> list[str]:
        """Return the workers that answer in time and lack our engine.

        Every batch checks that anew.
        """
        run = partial(self._client.run, pickle.loads, pack(int), workers=workers, on_error="return")
        with suppress(Exception):
            return [
                worker
                for worker, answer in _in_thread(run).result(_SECONDS_FOR_WORKERS).items()
                if answer is None or isinstance(answer, _NOT_INSTALLED)
            ]
        return []

    def _tell_versions(self) -> None:
        """Warn once, and go on: close versions usually work together."""
        if self._told_versions:
            return
        try:
            found: Any = _in_thread(self._client.get_versions).result(_SECONDS_FOR_WORKERS)
            ours = _versions(found["client"])
            others = {self._address: found["scheduler"], **found["workers"]}
            address, theirs = next(
                (address, theirs)
                for address, report in others.items()
                if (theirs := _versions(report)) != ours
            )
        except Exception:  # none differs, or some do not answer
            return
        self._told_versions = True
        message = _("patience: {address} has {theirs}, but here it is {ours}; the run may fail")
        say(message.format(address=address, theirs=theirs, ours=ours))

    def _lost(self) -> UsageError:
        reason = _("the Dask scheduler at {address} was lost")
        return UsageError(reason.format(address=quote(self._address)))


def _why_waiting(workers: dict[str, Any]) -> str | None:
    if not workers:
        return _("patience: the cluster has no worker; waiting for one")
    if all(worker.get("status") == "paused" for worker in workers.values()):
        return _("patience: Dask has paused every worker, at its --memory-limit; waiting")
    return None


def _refuse(workers: list[str]) -> NoReturn:
    reason = _(
        "this version of patience is not installed on {workers}; install it there from the same "
        "source, and start the workers again"
    )
    raise UsageError(reason.format(workers=clip(", ".join(workers), 200)))


def _versions(report: dict[str, Any]) -> str:
    packages = report["packages"]
    return f"Python {'.'.join(packages['python'].split('.')[:2])}, Dask {packages['distributed']}"


def _cause(error: Exception) -> str:
    return clip(" ".join(str(error).split()) or type(error).__name__, 200)


def _in_thread(call: Callable[[], Result]) -> Future[Result]:
    """Make a call in a daemon thread, as Dask may wait for ever on a silent machine."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
