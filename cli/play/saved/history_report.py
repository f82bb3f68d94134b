"""A player's history, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.translation import _, clip, ngettext
from ...input.records import source_name
from ...render.play.history import ending_text, game_title, saved_game_line, standing_line
from ...render.review.figures import accuracy_cell, mean
from ...render.screen import Screen
from ...render.spans import aligned
from .history import SavedGame, by_rules, daily_streak, standing

LATEST = 5  # So many games are listed, unless all are asked for.


def history_json(games: Sequence[SavedGame], each: bool) -> str:
    """Return a line for each game and its options, or with `each` a line for each record."""
    if each:
        return "".join(
            saved_game_line(
                source_name(game.path), game.record, game.ending(), game.when, game.accuracy
            )
            for game in games
        )
    return "".join(
        standing_line(
            group[0].board,
            mean(game.accuracy for game in group),
            **standing(group)._asdict(),
            days=daily_streak(group),
        )
        for group in by_rules(games)
    )


def history_text(games: Sequence[SavedGame], each: bool, screen: Screen) -> str:
    if not games:
        return screen.paragraph(_("No game has been played yet. Try patience play."))
    groups = [(game_title(group[0].board), group) for group in by_rules(games)]
    groups += [(_("all"), list(games))] * (len(groups) > 1)
    rows = [[_("game"), _("played"), _("wins"), "%", _("streak"), _("best streak"), _("accuracy")]]
    for name, group in groups:
        played, won, streak, best = standing(group)
        counts = map(str, (played, won, round(100 * won / played), streak, best))
        rows.append([name, *counts, accuracy_cell(*(game.review for game in group))])
    parts = [_aligned(rows, range(1, 7), screen)]
    if count := sum(not game.review for game in games):
        sentence = ngettext(
            "The accuracy leaves out {count} game; patience review works it out.",
            "The accuracy leaves out {count} games; patience review works them out.",
            count,
        )
        parts.append(screen.paragraph(sentence.format(count=count)))
    if days := daily_streak(games):
        sentence = ngettext(
            "A daily deal won {count} day running.", "A daily deal won {count} days running.", days
        )
        parts.append(screen.paragraph(sentence.format(count=days)))
    listed = [_row(game, each) for game in (games if each else games[-LATEST:])]
    return "\n".join([*parts, _aligned(listed, [5], screen)])


def _row(game: SavedGame, with_file: bool) -> list[str]:
    count, seed = len(game.record.moves), game.board.seed
    return [
        f"{game.when:%Y-%m-%d %H:%M}",
        game_title(game.board),
        "" if seed is None else clip(seed, 16),
        ending_text(game.ending()),
        ngettext("{count} move", "{count} moves", count).format(count=count),
        accuracy_cell(game.review),
        *[source_name(game.path)] * with_file,
    ]


def _aligned(rows: list[list[str]], numbers: Sequence[int], screen: Screen) -> str:
    return aligned([list(map(screen.verbatim, row)) for row in rows], numbers)
