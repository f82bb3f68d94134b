"""What `stats` found, as text."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.analysis.results import PlayedBy
from ...engine.analysis.win_rates import PairedTally, Tally, Trial
from ...engine.referee.variant import Variant
from ...engine.solver.outcome import Verdict
from ...engine.translation import _, clip, in_language, ngettext, pgettext, visible
from ...formats.records.own_rules import game_phrase
from ...formats.records.writer import options_text
from .findings import verdict_word, whose_figures
from .screen import Screen

_VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")
_CELL = 16  # A cell has so many columns, for a count and its share.


def trial_line(trials: Sequence[Trial]) -> str:
    """Write one deal's line: its seed, and its outcome under each rule."""
    return "\t".join([visible(trials[0].seed), *map(_outcome, trials)]) + "\n"


def _outcome(trial: Trial) -> str:
    if trial.is_unsettled:
        return verdict_word("unknown")
    if trial.fair_player_won is None:
        return verdict_word(trial.outcome.verdict)
    return pgettext("by the fair player", "won") if trial.fair_player_won else _("not won")


def heading(variant: Variant, seeds: str, deals: int, is_complete: bool) -> str:
    name = in_language(variant.game.title) if variant.game.is_shipped else game_phrase(variant)
    title = ", ".join(filter(None, [name, options_text(variant)]))
    text = ngettext(
        "{game}, seeds {seeds}: {count} deal", "{game}, seeds {seeds}: {count} deals", deals
    ).format(game=title, seeds=clip(seeds, 60), count=deals)
    return Screen().verbatim_paragraph(text if is_complete else text + _(" (stopped early)"))


def win_rate(tally: Tally, player: PlayedBy | None) -> str:
    if player == "simple":
        low, high = tally.fair_interval()
        sentence = _(
            "With 95% confidence, that player wins {low} to {high} of all deals, if the search "
            "takes over once every card is known."
        )
    elif player:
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
    conclusion = sentence.format(low=f"{low:.2%}", high=f"{high:.2%}")
    if tally.unsettled:
        note = _(
            "Deals unknown: {count}. The low end counts them as lost, and the high end as won."
        )
        conclusion += " " + note.format(count=tally.unsettled)
    return _table([tally], player) + Screen().paragraph(
        " ".join([*whose_figures(player), conclusion])
    )


def comparison(
    variants: Sequence[Variant],
    tallies: Sequence[Tally],
    paired: PairedTally,
    player: PlayedBy | None,
) -> str:
    first, second = (variant.options for variant in variants)
    changed = [name for name in first if first[name] != second[name]]
    titles = [", ".join(f"{name}={each[name]}" for name in changed) for each in (first, second)]
    if player == "simple":
        counts = _("Deals won only with {second}: {gained}; only with {first}: {lost}.")
    elif player:
        counts = _(
            "Deals that the fair player won only with {second}: {gained}; only with {first}: "
            "{lost}."
        )
    else:
        counts = _("Deals winnable only with {second}: {gained}; only with {first}: {lost}.")
    change = _(
        "With {second} the share changes by {difference} percentage points; with 95% confidence, "
        "by {low} to {high}."
    )
    sentences = [*whose_figures(player), counts, change]
    if paired.undecided:
        sentences.append(
            _(
                "Deals unknown under either rule: {undecided}. The low end counts them against "
                "{second}, and the high end for it."
            )
        )
    low, high = paired.interval()
    conclusion = " ".join(sentences).format(
        first=titles[0],
        second=titles[1],
        gained=paired.gained,
        lost=paired.lost,
        undecided=paired.undecided,
        difference=f"{(paired.difference() or 0) * 100:+.2f}",
        low=f"{low * 100:+.2f}",
        high=f"{high * 100:+.2f}",
    )
    return _table(tallies, player, titles) + Screen().verbatim_paragraph(conclusion)


def _table(tallies: Sequence[Tally], player: PlayedBy | None, titles: Sequence[str] = ()) -> str:
    """Lay out the counts, with a column for each tally."""
    if player:
        label = (
            _("won by the fair player")
            if player == "fair"
            else _("won by a simple player, then the search")
        )
        counts = {label: [each.fair_wins for each in tallies]}
    else:
        counts = {verdict_word(it): [each.verdicts[it] for each in tallies] for it in _VERDICTS}
    counts[_("won by a simple player")] = [each.simple_wins for each in tallies]
    deals = max(tallies[0].deals, 1)
    rows = {"": list(map(visible, titles))} if titles else {}
    rows |= {label: [f"{n:8} {n / deals:7.1%}" for n in row] for label, row in counts.items()}
    width, cell = max(map(len, rows)), max([_CELL, *(len(title) + 1 for title in titles)])
    return "".join(
        f"  {label:{width}} {' '.join(each.rjust(cell) for each in row)}\n"
        for label, row in rows.items()
    )
