from __future__ import annotations

from functools import partial
from time import monotonic
from typing import Annotated, Literal

import typer

from ...engine.analysis.limit import search_limits
from ...engine.analysis.win_rates import Tally, Trial, try_deal, try_deal_fairly
from ...engine.referee.variant import Variant
from ...engine.solver.outcome import Verdict
from ...engine.translation import _, in_language, ngettext
from ...formats.json import json_line, stats_report, trial_report
from ...formats.records.own_rules import game_phrase
from ...formats.records.writer import options_text
from ..input.flags import (
    FORMAT,
    Game,
    Json,
    Rules,
    SeedRange,
    chosen_format,
    chosen_variant,
    seed_range,
)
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
from ..output.exits import forbid_together
from ..output.progress import Progress
from ..output.streams import write
from ..render.findings import verdict_word
from ..render.screen import Screen
from ..workers.pool import jobs_that_fit, local_pool

_VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")


def stats(
    game: Game,
    seeds: Annotated[
        str, typer.Option(metavar="A..B", help="The deals to try, as 1..100 or ms:1..32000.")
    ] = "1..1000",
    rule: Rules = None,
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
      patience stats klondike --seeds 1..4 --fair
    """
    forbid_together(jobs=jobs, scheduler=scheduler)
    as_json = chosen_format(output, json) == "json"
    variant = chosen_variant(game, rule)
    span = seed_range(variant, seeds)
    limit = chosen_limit(time, memory, max_positions)
    SlowSearchNotice().before_searching(variant, limit)
    if scheduler is None:
        workers = local_pool(min(jobs or jobs_that_fit(limit.memory), span.size))
    else:
        from ..workers.cluster import cluster_pool

        workers = cluster_pool(scheduler)
    work = partial(try_deal_fairly if fair else try_deal, variant, search_limits(limit))
    tally, began = Tally(), monotonic()
    with workers as pool:
        try:
            with Progress(_("playing") if fair else _("solving"), span.size) as progress:
                for trial in pool.map(work, span.seeds()):
                    tally.add(trial)
                    progress.advance()
                    if each:
                        write(_trial_line(variant, trial, as_json))
        finally:
            seconds = monotonic() - began
            report = stats_report(variant, str(span), span.size, tally, seconds, fair=fair)
            write(json_line(report) if as_json else _table(variant, span, tally, fair))


def _trial_line(variant: Variant, trial: Trial, as_json: bool) -> str:
    if as_json:
        return json_line(trial_report(variant, trial))
    if trial.fair_player_won is not None:
        return f"{trial.seed}\t{_('won') if trial.fair_player_won else _('not won')}\n"
    return f"{trial.seed}\t{verdict_word(trial.outcome.verdict)}\n"


def _table(variant: Variant, span: SeedRange, tally: Tally, fair: bool) -> str:
    name = in_language(variant.game.title) if variant.game.is_shipped else game_phrase(variant)
    title = ", ".join(filter(None, [name, options_text(variant)]))
    heading = ngettext(
        "{game}, seeds {seeds}: {count} deal", "{game}, seeds {seeds}: {count} deals", tally.deals
    ).format(game=title, seeds=span, count=tally.deals)
    if tally.deals < span.size:
        heading += _(" (stopped early)")
    if fair:
        rows = {_("won by the fair player"): tally.fair_wins}
    else:
        rows = {verdict_word(verdict): tally.verdicts[verdict] for verdict in _VERDICTS}
    rows[_("won by a simple player")] = tally.simple_wins
    width = max(map(len, rows))
    lines = (
        f"  {label:{width}} {count:8} {count / max(tally.deals, 1):7.1%}\n"
        for label, count in rows.items()
    )
    conclusion = Screen().paragraph(_conclusion(tally, fair))
    return Screen().paragraph(heading) + "".join(lines) + conclusion


def _conclusion(tally: Tally, fair: bool) -> str:
    if fair:
        low, high = tally.fair_interval()
        sentence = _(
            "With 95% confidence, the fair player wins {low} to {high} of all deals. Both players "
            "see only what a person sees, and take no move back."
        )
    else:
        low, high = tally.interval()
        sentence = _(
            "With 95% confidence, {low} to {high} of all deals can be won; the low end counts "
            "unknown deals as lost, and the high end as won. The search sees every card; the "
            "simple player sees only what a person sees."
        )
    return sentence.format(low=f"{low:.2%}", high=f"{high:.2%}")
