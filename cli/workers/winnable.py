"""Deals that the search has won, of any grade or of one."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from functools import partial

from ...engine.analysis.win_rates import screen_deal
from ...engine.dealing.start import from_seed, random_seed
from ...engine.referee.variant import Variant
from ...engine.solver.outcome import Limits
from ...engine.solver.search import backend
from ...engine.translation import _, quote
from ..input.flags import Quarter
from ..input.limits import ScaleNotice, SlowSearchNotice, chosen_limit
from ..output.exits import NO, UNKNOWN, UsageError
from ..output.progress import Progress
from ..output.streams import say
from ..render.grades import grade_word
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
        grade: Quarter | None = None,
    ) -> None:
        limit = chosen_limit()
        if grade:
            _check_grade(variant, grade)
        else:
            notice.before_searching(variant, limit)
        self._screen = partial(_graded if grade else partial(_searched, limit.plain), variant)
        self._wanted = grade or "winnable"
        self._most_wasted = _MOST_WASTED_POSITIONS[backend(Limits(plain=limit.plain), variant)]
        self._seeds, self._total, self._jobs = seeds, total, jobs
        self._verdicts: set[str] = set()  # of the seeds passed over
        self._last_seed = ""
        self.tried = 0  # so, the place among the seeds of the one just yielded

    def winnable(self) -> Generator[str]:
        misses = wasted = 0
        with local_pool(self._jobs) as pool, Progress(_("searching"), self._total) as progress:
            seeds = self._seeds or iter(random_seed, None)
            is_piped = self._seeds is not None and self._total is None
            for seed, found, positions in pool.map(self._screen, seeds, batched=not is_piped):
                progress.advance()
                self.tried, self._last_seed = self.tried + 1, seed
                if found == self._wanted:
                    misses = wasted = 0
                    yield seed
                    continue
                misses, wasted = misses + 1, wasted + positions
                self._verdicts.add(found)
                if self._seeds is None and (misses >= _MOST_MISSES or wasted >= self._most_wasted):
                    return

    def none_found(self) -> int:
        """Say why, and return the exit status."""
        if self._seeds is not None and self._verdicts == {"unwinnable"}:
            say(_("patience: no deal asked for can be won"))
            return NO
        if self._wanted != "winnable":
            say(self._why_no_grade())
            return UNKNOWN if self._seeds is None or "unknown" in self._verdicts else NO
        say(_("patience: the search found no deal that it could win"))
        return UNKNOWN

    def _why_no_grade(self) -> str:
        if self._seeds is None or self.tried != 1:
            return _("patience: no deal of that grade was found")
        (found,) = self._verdicts
        return _("patience: the grade of deal {seed} is {found}, not {wanted}").format(
            seed=quote(self._last_seed), found=grade_word(found), wanted=grade_word(self._wanted)
        )


def _searched(plain: bool, variant: Variant, seed: str) -> tuple[str, str, int]:
    outcome = screen_deal(variant, plain, seed).outcome
    return seed, outcome.verdict, outcome.positions


def _graded(variant: Variant, seed: str) -> tuple[str, str, int]:
    from ...engine.analysis.grades import grade_deal

    result = grade_deal(from_seed(variant, seed))
    return seed, result.grade, result.positions


def _check_grade(variant: Variant, grade: Quarter) -> None:
    ScaleNotice().before_grading(variant)
    if variant.looks_at_hidden_cards and grade != "easy":
        raise UsageError(_("this game leaves no choice, so every winnable deal is easy"))
