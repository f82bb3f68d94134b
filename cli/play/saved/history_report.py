"""A player's history, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from ....engine.translation import _, clip, ngettext
from ...input.records import source_name
from ...render.play.history import ending_text, game_title, saved_game_line, standing_line
from ...render.screen import Screen
from ...render.spans import aligned
from .history import SavedGame, by_rules, daily_streak, standing

_LATEST = 5


def history_json(games: Sequence[SavedGame], each: bool) -> str:
    """Return a line for each game and its options, or with `each` a line for each record."""
    if each:
        return "".join(
            saved_game_line(source_name(game.path), game.record, game.ending(), game.when)
            for game in games
        )
    return "".join(
        standing_line(group[0].board, **standing(group)._asdict(), days=daily_streak(group))
        for group in by_rules(games)
    )


def history_text(games: Sequence[SavedGame], each: bool, screen: Screen) -> str:
    if not games:
        return screen.paragraph(_("No game has been played yet. Try patience play."))
    groups = [(game_title(group[0].board), group) for group in by_rules(games)]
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


def _row(game: SavedGame, with_file: bool) -> list[str]:
    count, seed = len(game.record.moves), game.board.seed
    return [
        f"{game.when:%Y-%m-%d %H:%M}",
        game_title(game.board),
        "" if seed is None else clip(seed, 16),
        ending_text(game.ending()),
        ngettext("{count} move", "{count} moves", count).format(count=count),
        *[source_name(game.path)] * with_file,
    ]


def _aligned(rows: list[list[str]], numbers: Sequence[int], screen: Screen) -> str:
    return aligned([list(map(screen.verbatim, row)) for row in rows], numbers)
