"""The fair reviews of many games, each taken from the cache or else worked out and put there."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TypeVar

from ... import engine
from ...engine import Board, FairAnalysisResult, Limit, PatienceError
from ...engine.translation import LANGUAGES, _, speaking
from ...formats import Record
from ..input.limits import SlowSearchNotice, chosen_limit
from ..output.catalogues import catalogue, language_code
from ..output.progress import Progress
from ..workers.pool import jobs_that_fit, local_pool
from .cache import Cache

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# `history` gives a game so many seconds, and begins no other once so many have passed in all.
_QUICK_SECONDS, _WAIT_SECONDS = 2.0, 1.0


def game_key(board: Board) -> str:
    """Return all that a review reads: the rules, the deal and the moves, but no tag or comment."""
    return Record(board).text()


def cached_or_worked_out(
    work: Callable[[_Task], _Result],
    tasks: Sequence[tuple[str, _Task]],
    cache: Cache,
    jobs: int,
    label: str,
) -> Generator[_Result]:
    """Yield each task's result in order. A task comes with its key in the cache."""
    known = {key: cache.get(key) for key, _task in tasks}
    missing = {key: task for key, task in tasks if known[key] is None}
    with (
        local_pool(min(jobs, len(missing)) or 1) as pool,
        Progress(label, len(missing) if len(missing) > 1 else None) as progress,
    ):
        results = pool.map(work, missing.values(), batched=False)
        for key, _task in tasks:
            if known[key] is None:
                known[key] = next(results)
                progress.advance()
                cache.put(key, known[key])
            yield known[key]


def reviews(
    boards: Sequence[Board], limit: Limit, jobs: int | None = None
) -> Generator[FairAnalysisResult]:
    notice, language = SlowSearchNotice(), language_code(_("en"))
    for board in boards:
        notice.before_searching(board._start.variant, limit)
    return cached_or_worked_out(
        partial(_review, limit, language),
        [(game_key(board), board) for board in boards],
        Cache("review", limit, language),
        jobs or jobs_that_fit(limit.memory),
        _("analysing"),
    )


def _review(limit: Limit, language: str, board: Board) -> FairAnalysisResult:
    with speaking(catalogue(language)):  # A worker that was not forked speaks English.
        return engine.analyze(board, limit, fair=True)


def quick_reviews(boards: Sequence[Board], latest: int) -> list[FairAnalysisResult | None]:
    """Return the reviews that can be had at once, in any language, and None for the rest.

    They are those in the cache, and those of so many `latest` games that take only a moment.
    """
    limit = chosen_limit()
    short = replace(limit, seconds=_QUICK_SECONDS)
    quick = Cache("review", short, "en")
    caches = [*(Cache("review", limit, language) for language in LANGUAGES), quick]
    too_slow = Cache("too slow", short)
    keys = list(map(game_key, boards))
    found = [next(filter(None, (cache.get(key) for cache in caches)), None) for key in keys]
    began = monotonic()
    for at in reversed(range(len(boards))[-latest:]):
        if found[at] or keys[at] in too_slow or monotonic() - began > _WAIT_SECONDS:
            continue
        with suppress(PatienceError):  # Fair play is refused without the compiled search.
            review = _review(short, "en", boards[at])
            if review.cut_short or review.seconds >= _QUICK_SECONDS:
                too_slow.put(keys[at], True)
            else:
                found[at] = review
                quick.put(keys[at], review)
    return found
