"""Deals that the search has won."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from functools import partial

from ...engine.analysis.win_rates import screen_deal
from ...engine.dealing.start import random_seed
from ...engine.referee.variant import Variant
from ...engine.solver.outcome import Limits
from ...engine.solver.search import backend
from ...engine.translation import _
from ..input.limits import SlowSearchNotice, chosen_limit
from ..output.exits import NO, UNKNOWN
from ..output.progress import Progress
from ..output.streams import say
from .pool import local_pool

# Under some options hardly a deal can be won, and a search among random seeds must end.
_MOST_MISSES = 200_000
_MOST_WASTED_POSITIONS = {"compiled": 300_000_000, "plain": 3_000_000}


class WinnableDeals:
    """Tries these seeds in order, or random ones if given none."""

    def __init__(
        self,
        variant: Variant,
        seeds: Iterable[str] | None,
        notice: SlowSearchNotice,
        total: int | None = None,
        jobs: int = 1,
    ) -> None:
        limit = chosen_limit()
        notice.before_searching(variant, limit)
        self._screen = partial(screen_deal, variant, limit.plain)
        self._most_wasted = _MOST_WASTED_POSITIONS[backend(Limits(plain=limit.plain), variant)]
        self._seeds, self._total, self._jobs = seeds, total, jobs
        self._verdicts: set[str] = set()  # of the seeds passed over

    def winnable(self) -> Generator[str]:
        misses = wasted = 0
        with local_pool(self._jobs) as pool, Progress(_("searching"), self._total) as progress:
            for trial in pool.map(self._screen, self._seeds or iter(random_seed, None)):
                progress.advance()
                if trial.outcome.verdict == "winnable":
                    misses = wasted = 0
                    yield trial.seed
                    continue
                misses, wasted = misses + 1, wasted + trial.outcome.positions
                self._verdicts.add(trial.outcome.verdict)
                if self._seeds is None and (misses >= _MOST_MISSES or wasted >= self._most_wasted):
                    return

    def none_found(self) -> int:
        """Say why, and return the exit status."""
        if self._seeds is not None and self._verdicts == {"unwinnable"}:
            say(_("patience: no deal asked for can be won"))
            return NO
        say(_("patience: the search found no deal that it could win"))
        return UNKNOWN
