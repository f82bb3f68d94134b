"""Playouts in batches, on several threads. What they find does not depend on how many."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import inf
from time import monotonic
from typing import Self

from ....referee import is_won, objection
from ....referee.variant import Variant
from ....solver.outcome import Limits
from ....unseen.views import filled, make_seen
from ...budget import cores
from ..player import FairPlayer
from .stages import ChanceNode

Trial = tuple[ChanceNode, tuple[str, ...]]  # The cards fill the node's unknown places.

# Work is counted in positions. These take about 12 seconds of one core.
_WORK = {"compiled": 5_000_000, "plain": 100_000}
# Starting a playout costs as much as so many positions.
_SETTING_UP = {"compiled": 100, "plain": 5}
_MANY_CHOICES = 100  # a game that leaves the plan so often is given twice the work
_SEARCHES = 1000  # a limit on each search's positions allows so many such searches in all
_MOST_THREADS = 4


class Playouts:
    """This runs playouts within an allowance of work and time.

    The share spent runs from 0 to 1. It is that of the work or of the time, whichever is greater.
    """

    def __init__(
        self,
        player: FairPlayer,
        variant: Variant,
        limits: Limits,
        choices: int,
        jobs: int | None,
        progress: Callable[[float], None] | None,
    ) -> None:
        self._variant, self._limits, self._progress = variant, limits, progress
        self._backend = player.backend
        work = _WORK[player.backend] * (1 + min(choices / _MANY_CHOICES, 1))
        self._work = min(work, (limits.positions or inf) * _SEARCHES)
        self._began = monotonic()
        self._known: dict[Trial, bool] = {}  # with few cards unseen, samples repeat
        self._local = threading.local()
        jobs = jobs or min(cores(), _MOST_THREADS)
        self._pool = ThreadPoolExecutor(jobs if player.backend == "compiled" else 1)
        self.positions = 0
        self.ran_out_of_time = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _time_spent(self) -> float:
        seconds = self._limits.seconds
        if seconds is None:
            return 0
        return (monotonic() - self._began) / seconds if seconds > 0 else 1

    def _work_spent(self) -> float:
        work = self.positions + len(self._known) * _SETTING_UP[self._backend]
        return work / self._work

    def is_late(self, share: float = 1) -> bool:
        is_late = self._time_spent() >= share
        self.ran_out_of_time |= is_late
        return is_late

    def has_spent(self, share: float) -> bool:
        return self._work_spent() >= share or self.is_late(share)

    def run(self, trials: Sequence[Trial]) -> list[bool]:
        """Say which trials win. If the time ends the list is cut short, but never to nothing."""
        new = [trial for trial in dict.fromkeys(trials) if trial not in self._known]
        futures = [self._pool.submit(self._play, trial) for trial in new]
        for trial, future in zip(new, futures, strict=True):
            self._known[trial], positions = future.result()
            self.positions += positions
            if self._progress:
                self._progress(min(max(self._work_spent(), self._time_spent()), 1))
            if self.is_late():
                break
        for future in futures:
            future.cancel()
        results = [self._known.get(trial) for trial in trials]
        return list(map(bool, results[: [*results, None].index(None)]))

    def _play(self, trial: Trial) -> tuple[bool, int]:
        node, cards = trial
        if node.move is None:
            return is_won(node.view), 0
        if not hasattr(self._local, "player"):
            self._local.player = FairPlayer(self._variant, self._limits._replace(seconds=None))
        player: FairPlayer = self._local.player
        view, world = node.view.copy(), filled(node.view, cards)
        if objection(world, node.move) is None:  # a rare rule looks at a face-down card
            make_seen(view, world, node.move)
        before = player.budget.positions
        return player.wins(view, world), player.budget.positions - before
