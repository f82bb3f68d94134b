"""Takes the turns of several searches on several threads."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from threading import Lock, Thread

_WAKE_SECONDS = 0.1  # On Windows, Ctrl-C does not break off a wait for a thread.


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def usual_threads() -> int:
    """Return one for each core, but just one in a worker process, whose pool shares the cores."""
    multiprocessing = sys.modules.get("multiprocessing")
    return 1 if multiprocessing and multiprocessing.parent_process() else cores()


def take_turns(plan: Sequence[Hashable], take: Callable[[int], bool], threads: int) -> None:
    """Call `take` with the number of each turn, where the plan names the search whose turn it is.

    One search's turns are taken in order, and never two at once. When `take` returns false, no
    later turn is begun. The calling thread takes the first turn, so Ctrl-C can break that one off.
    """
    turns, helpers = _Turns(plan, take), []
    first = turns.next_after(None)
    try:
        with suppress(RuntimeError):  # If the system allows no more threads, fewer do the work.
            for _each in range(min(threads, len(set(plan))) - 1):
                helper = Thread(target=turns.help)
                helper.start()
                helpers.append(helper)
        turns.take_from(first)
        for helper in helpers:
            while helper.is_alive():
                helper.join(_WAKE_SECONDS)
    finally:
        turns.drop_after(-1)
        for helper in helpers:
            helper.join()
    if turns.error:
        raise turns.error


class _Turns:
    def __init__(self, plan: Sequence[Hashable], take: Callable[[int], bool]) -> None:
        self._plan, self._take = plan, take
        self._waiting = list(range(len(plan)))
        self._busy: set[Hashable] = set()
        self._lock = Lock()
        self.error: BaseException | None = None  # what a helping thread raised

    def next_after(self, ended: int | None) -> int | None:
        """Claim the first turn whose search is free. Any others will fall to the busy threads."""
        with self._lock:
            if ended is not None:
                self._busy.remove(self._plan[ended])
            turn = next((at for at in self._waiting if self._plan[at] not in self._busy), None)
            if turn is not None:
                self._waiting.remove(turn)
                self._busy.add(self._plan[turn])
            return turn

    def drop_after(self, last: int) -> None:
        with self._lock:
            self._waiting = [at for at in self._waiting if at < last]

    def take_from(self, turn: int | None) -> None:
        while turn is not None:
            if not self._take(turn):
                self.drop_after(turn)
            turn = self.next_after(turn)

    def help(self) -> None:
        try:
            self.take_from(self.next_after(None))
        except BaseException as error:
            self.error = error
            self.drop_after(-1)
