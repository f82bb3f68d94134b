"""A player's history, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.translation import _, clip, in_language, ngettext
from ....formats.json import json_line, saved_game_report, standing_report
from ....formats.records.own_rules import game_phrase
from ....formats.records.text.russian import shown_result
from ....formats.records.writer import options_text
from ...input.records import source_name
from ...render.screen import Screen
from ...render.spans import columns
from .history import SavedGame, by_rules, daily_streak, standing

_LATEST = 5


def history_json(games: Sequence[SavedGame], each: bool) -> str:
    """With `each`, a line for each record, and no others."""
    if each:
        reports = [
            saved_game_report(source_name(game.path), game.played, game.ending(), game.when)
            for game in games
        ]
    else:
        reports = [
            standing_report(group[0].variant, **standing(group)._asdict(), days=daily_streak(group))
            for group in by_rules(games)
        ]
    return "".join(map(json_line, reports))


def history_text(games: Sequence[SavedGame], each: bool, screen: Screen) -> str:
    if not games:
        return screen.paragraph(_("No game has been played yet. Try patience play."))
    groups = [(_name(group[0]), group) for group in by_rules(games)]
    groups += [(_("all"), list(games))] * (len(groups) > 1)
    rows = [[_("game"), _("played"), _("wins"), "%", _("streak"), _("best streak")]]
    for name, group in groups:
        played, won, streak, best = standing(group)
        rows.append([name, *map(str, (played, won, round(100 * won / played), streak, best))])
    parts = [_aligned(rows, range(1, 6), screen)]
    if days := daily_streak(games):
        sentence = ngettext(
            "A daily deal won {count} day running.", "A daily deal won {count} days running.", days
        )
        parts.append(screen.paragraph(sentence.format(count=days)))
    listed = [_row(game, each) for game in (games if each else games[-_LATEST:])]
    return "\n".join([*parts, _aligned(listed, (), screen)])


def _name(game: SavedGame) -> str:
    variant = game.variant
    name = in_language(variant.game.title) if variant.game.is_shipped else game_phrase(variant)
    return ", ".join(filter(None, [name, options_text(variant)]))


def _row(game: SavedGame, with_file: bool) -> list[str]:
    count, seed = len(game.played.moves), game.played.sheet.seed
    return [
        f"{game.when:%Y-%m-%d %H:%M}",
        _name(game),
        "" if seed is None else clip(seed, 16),
        shown_result(game.ending()),
        ngettext("{count} move", "{count} moves", count).format(count=count),
        *[source_name(game.path)] * with_file,
    ]


def _aligned(rows: list[list[str]], numbers: Sequence[int], screen: Screen) -> str:
    rows = [list(map(screen.verbatim, row)) for row in rows]
    widths = [max(map(columns, cells)) for cells in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (
            gap + cell if at in numbers else cell + gap
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)
