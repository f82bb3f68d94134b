"""The process: its streams, its signals, and how each way of ending becomes an exit status."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from .output.statuses import INTERRUPTED, OUR_FAULT


class Terminated(BaseException):
    """Raised by a signal to end, so that workers and half-written files are cleared away."""


def _repeat_lost_signal(unraisable: sys.UnraisableHookArgs) -> None:
    """Python ignores an exception in a finaliser, so a signal that came then is raised again."""
    from threading import Timer

    error = unraisable.exc_value
    if isinstance(error, KeyboardInterrupt | Terminated):
        number = error.args[0] if isinstance(error, Terminated) else signal.SIGINT
        Timer(0.01, signal.raise_signal, [number]).start()
    else:
        sys.__unraisablehook__(unraisable)


def main() -> NoReturn:
    def terminate(number: int, frame: object) -> None:
        raise Terminated(number)

    sys.unraisablehook = _repeat_lost_signal
    gc.set_threshold(200_000)  # imports and records make many objects, and few cycles
    try:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), terminate)
        # Imported here, so that Ctrl-C is silent even while the program is still loading.
        from .app import run

        status = run(sys.argv[1:])
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Terminated as ending:
        status = 128 + ending.args[0]
    except Exception as error:  # only a broken installation gets here
        print(f"patience: cannot start: {error!r}", file=sys.stderr)
        status = OUR_FAULT
    # Everything is written. Python's own way out would flush a closed pipe again, and complain.
    os._exit(status)
