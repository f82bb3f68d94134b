"""A crew on a Dask cluster, whose workers have this same version of patience installed."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ..engine.language import _, clip, quote
from .crew import Crew
from .exits import UsageError, WorkerLostError
from .streams import say

_SECONDS_TO_CONNECT = 8


@contextmanager
def cluster_crew(address: str) -> Iterator[Crew]:
    try:
        import distributed
    except ImportError:
        reason = _("--scheduler needs Dask: install patience again with the extra [cluster]")
        raise UsageError(reason) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its logs are tracebacks
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = _("cannot reach a Dask scheduler at {address}: {cause}")
        raise UsageError(
            reason.format(address=quote(address), cause=clip(str(error), 200))
        ) from None
    with client:
        try:
            lacking = [
                name for name, found in client.run(_installed).items() if found != _installed()
            ]
        except ImportError:
            lacking = [_("some workers")]
        if lacking:
            reason = _("this version of patience is not installed on {workers}")
            raise UsageError(reason.format(workers=clip(", ".join(lacking), 200)))
        threads = sum(client.nthreads().values())
        if not threads:
            say(_("patience: the cluster has no worker yet; waiting for one"))
        try:
            # The scheduler gives a dead worker's batches to the living.
            yield Crew(partial(client.submit, pure=False), max(threads, 1))
        except distributed.KilledWorker:
            raise WorkerLostError from None
        except (OSError, distributed.CancelledError) as error:
            reason = _("the Dask scheduler was lost: {cause}")
            raise UsageError(reason.format(cause=clip(str(error), 200))) from None


def _installed() -> str:
    from importlib.metadata import version

    return version("patience-cards")
