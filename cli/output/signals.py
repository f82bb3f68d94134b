"""Signals that come while prompt_toolkit has the terminal."""

from __future__ import annotations

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def run_until_signal(application: Callable[[], Awaitable[Result]]) -> Result:
    """Run a prompt or the table. A signal closes it, and only then reaches its usual handler.

    That handler raises an exception, which the event loop would print and then ignore. Give the
    application `handle_sigint=False`.
    """
    caught: list[int] = []

    def cancel() -> None:
        for task in asyncio.all_tasks():
            task.cancel()

    def note(number: int, frame: object) -> None:
        caught.append(number)
        with suppress(RuntimeError):  # The loop has not begun, or has ended.
            asyncio.get_running_loop().call_soon_threadsafe(cancel)

    async def run() -> Result:
        if caught:
            raise asyncio.CancelledError
        return await application()

    heeded = [number for number in _ENDING_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    handlers = {number: signal.signal(number, note) for number in heeded}
    try:
        return asyncio.run(run())
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
