from __future__ import annotations

import sys
from functools import partial
from time import monotonic
from typing import Annotated, Literal

import typer

from ...engine.analysis.distinct_deals import distinct_deals
from ...engine.analysis.limit import search_limits
from ...engine.analysis.results import PlayedBy
from ...engine.analysis.win_rates import (
    PairedTally,
    Tally,
    Trial,
    player_of_deals,
    try_deal,
    try_deal_fairly,
    try_each,
)
from ...engine.referee.variant import Variant, variant_of
from ...engine.solver.outcome import Limits
from ...engine.translation import _, pgettext, quote
from ...formats.json import json_line, stats_report, trial_report, versus_report
from ...formats.records.heading import read_options
from ..input.completion import complete_option
from ..input.flags import FORMAT, Game, Json, Rules, chosen_format, chosen_variant
from ..input.limits import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    Fair,
    Jobs,
    MaxPositions,
    Memory,
    SlowSearchNotice,
    Time,
    chosen_limit,
)
from ..input.records import source_name
from ..input.seeds import SeedList, seed_range
from ..output.exits import UsageError, forbid_together
from ..output.progress import Progress
from ..output.streams import as_typed, say, write
from ..render.win_rates import comparison, heading, trial_line, win_rate
from ..workers.pool import jobs_that_fit, local_pool


def stats(
    game: Game,
    seeds: Annotated[
        str,
        typer.Option(
            metavar="LIST",
            help="Seeds, as 3,9,14..20 or ms:1..9; - reads one a line from standard input.",
        ),
    ] = "1..1000",
    rule: Rules = None,
    versus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="K=V",
            help="Play the same deals with this option too, and compare.",
            autocompletion=complete_option,
        ),
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="Also write a line for each deal.")] = False,
    fair: Fair = False,
    time: Time = DEFAULT_TIME,
    memory: Memory = DEFAULT_MEMORY,
    max_positions: MaxPositions = None,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share the work on this Dask cluster.")
    ] = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
) -> None:
    """Measure how many deals of a game can be won.

    The search sees every card; the simple player, only what a person sees. All the cores that
    memory allows are used, and an interrupted run reports what it has.

    With --fair it measures how often the fair player wins, which sees only the cards that turn up.

    \b
    Examples:
      patience stats mill --seeds 1..200
      patience stats mill --seeds 1..200 --rule redeals=5 --time 1 --json
      patience stats mill --seeds 1..100 --versus redeals=5
      patience stats klondike --seeds 1..4 --fair
    """
    forbid_together(jobs=jobs, scheduler=scheduler)
    as_json = chosen_format(output, json) == "json"
    variant = chosen_variant(game, rule)
    variants = [variant, _second_variant(variant, versus)] if versus else [variant]
    asked = seed_range(variant, seeds)
    if meant := asked.range_meant():
        note = _("patience: --seeds {seed} is one deal; for all up to it, write --seeds {meant}")
        say(note.format(seed=asked, meant=meant))
    limit = chosen_limit(time, memory, max_positions)
    player = _one_player(variants, search_limits(limit)) if fair else None
    notice = SlowSearchNotice()
    for way in variants:
        notice.before_searching(way, limit)
    if scheduler is None:
        workers = local_pool(min(jobs or jobs_that_fit(limit.memory), asked.size or sys.maxsize))
    else:
        from ..workers.cluster import cluster_pool

        workers = cluster_pool(scheduler)
    attempt = try_deal_fairly if fair else try_deal
    work = partial(try_each, [partial(attempt, way, search_limits(limit)) for way in variants])
    study = _Study(variants, asked, player)
    with workers as pool:
        try:
            label = pgettext("work in progress", "playing") if fair else _("solving")
            with Progress(label, asked.size) as progress:
                tasks = distinct_deals(asked.seeds())
                for trials in pool.map(work, tasks, batched=asked.size is not None):
                    study.add(trials)
                    progress.advance()
                    if each:
                        write(study.trial_json(trials) if as_json else trial_line(trials))
                study.has_ended = True
        finally:
            write(study.json() if as_json else study.text())


def _second_variant(first: Variant, versus: list[str]) -> Variant:
    changes = read_options(first.game, as_typed(" ".join(versus)))
    second = variant_of(first.game, {**first.options, **changes})
    if second.substance == first.substance:
        reason = _("--versus {text} changes nothing: the deals are already played that way")
        raise UsageError(reason.format(text=quote(as_typed(" ".join(versus)))))
    return second


def _one_player(variants: list[Variant], limits: Limits) -> PlayedBy:
    """Return who plays these variants, and refuse if they would not have the same player."""
    player, *others = {player_of_deals(variant, limits) for variant in variants}
    if others:
        raise UsageError(
            _(
                "--fair cannot compare these rules: the fair player covers only one of them, so "
                "another would play the other"
            )
        )
    return player


class _Study:
    """The counts so far, under one rule or two. There is a `player` only in fair play."""

    def __init__(self, variants: list[Variant], asked: SeedList, player: PlayedBy | None) -> None:
        self.variants, self.asked, self.player = variants, asked, player
        self.tallies = [Tally() for _each in variants]
        self.paired = PairedTally() if variants[1:] else None
        self.has_ended = False
        self._began = monotonic()

    @property
    def is_complete(self) -> bool:
        return self.has_ended or self.tallies[0].deals == self.asked.size

    def add(self, trials: list[Trial]) -> None:
        for tally, trial in zip(self.tallies, trials, strict=True):
            tally.add(trial)
        if self.paired:
            self.paired.add(*trials)

    def trial_json(self, trials: list[Trial]) -> str:
        versus = (self.variants[1], trials[1]) if self.paired else None
        return json_line(trial_report(self.variants[0], self.tallies[0].deals, trials[0], versus))

    def json(self) -> str:
        variants, tallies, player = self.variants, self.tallies, self.player
        seeds, seconds = str(self.asked), monotonic() - self._began
        report = stats_report(
            variants[0], seeds, tallies[0], seconds, complete=self.is_complete, player=player
        )
        if self.paired:
            versus = versus_report(variants[1], tallies[1], self.paired, player=player)
            report = {**report, **versus}
        return json_line(report)

    def text(self) -> str:
        seeds = source_name(str(self.asked))
        text = heading(self.variants[0], seeds, self.tallies[0].deals, self.is_complete)
        if self.paired:
            return text + comparison(self.variants, self.tallies, self.paired, self.player)
        return text + win_rate(self.tallies[0], self.player)
