"""A progress bar on standard error, for long work, on a terminal only."""

from __future__ import annotations

import sys
import threading
from contextlib import suppress
from time import monotonic, sleep
from types import TracebackType
from typing import Self

from .streams import StatusLine, can_show_suits, takes_escapes

_QUIET_SECONDS = 0.6  # seconds of silence before a bar is worth showing
_TICK = 0.1
_PAUSE = 0.001
_BAR_WIDTH = 30


class Progress:
    """Set `done` as the work goes on. With no `total`, the bar only shows that it is alive."""

    def __init__(self, label: str, total: int | None = None, *, waits: bool = False) -> None:
        """`waits`: nothing shows until something is done, for the input may not have come yet."""
        self.label = label
        self.total = total
        self.done = 0
        self.counted = 0  # what the label counts, when `done` is in bytes
        self._waits = waits
        self._ended = threading.Event()
        self._drawing = threading.Lock()
        self._began = monotonic()
        self._next_pause = float("inf")  # never, without a bar

    def __enter__(self) -> Self:
        if takes_escapes(sys.stderr):
            self._next_pause = self._began + _TICK
            threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self._ended.set()
        with suppress(OSError):
            StatusLine.clear()

    def advance(self, steps: int = 1) -> None:
        self.done += steps
        self.count(steps)

    def count(self, items: int = 1) -> None:
        self.counted += items
        # Work that writes all the time hardly lets another thread run, so it pauses for the bar.
        if monotonic() > self._next_pause:
            sleep(_PAUSE)
            with self._drawing:
                self._next_pause = monotonic() + _TICK

    def _run(self) -> None:
        writes, quiet_since = StatusLine.writes, monotonic()
        while not self._ended.wait(_TICK):
            if writes != StatusLine.writes:
                writes, quiet_since = StatusLine.writes, monotonic()
            if monotonic() - quiet_since < _QUIET_SECONDS or (self._waits and not self.counted):
                continue
            with self._drawing:
                line = self._line()
            with StatusLine.lock, suppress(OSError):
                if not self._ended.is_set() and writes == StatusLine.writes:
                    StatusLine.show(line)

    def _line(self) -> str:
        from rich.console import Console
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        minutes, seconds = divmod(int(monotonic() - self._began), 60)
        figures = [f"{self.done * 100 // self.total}%"] if self.total else []
        figures += [f"{self.counted:,}"] if self.counted else []
        row = Table.grid(padding=(0, 1))
        cells: list[Text | ProgressBar] = [Text(self.label)]
        if can_show_suits(sys.stderr):
            share = self.done * 1000 // self.total if self.total else 0
            cells.append(ProgressBar(1000 if self.total else None, share, _BAR_WIDTH))
        row.add_row(*cells, Text("  ".join([*figures, f"{minutes}:{seconds:02}"])))
        console = Console(stderr=True, legacy_windows=False)  # Rich would judge by stdout
        with console.capture() as capture:
            console.print(row, width=console.width - 1, no_wrap=True)
        return capture.get().partition("\n")[0]
