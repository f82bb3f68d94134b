"""A player's games, wins and streaks, read from the saved records."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from .... import engine
from ....engine import Board
from ....engine.translation import _
from ....formats import Record
from ...input.for_play import stored_records
from ...input.records import source_name
from ...output.streams import say
from ...render.play.history import place_in_list
from ...render.screen import Screen
from .folder import played_files

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult

Ending = Literal["won", "lost", "unfinished"]


class SavedGame(NamedTuple):
    path: str
    record: Record
    board: Board
    when: datetime  # It was last saved then, by the local clock.
    review: FairAnalysisResult | None = None

    @property
    def is_won(self) -> bool:
        return self.board.status == "won"

    @property
    def accuracy(self) -> float | None:
        return self.review.accuracy if self.review else None

    def ending(self) -> Ending:
        if self.is_won:
            return "won"
        is_lost = self.record.result == "lost" or engine.dead_end(self.board)
        return "lost" if is_lost else "unfinished"


class Standing(NamedTuple):
    played: int
    won: int
    streak: int  # So many of the latest games were won.
    best_streak: int


def daily_seed() -> str:
    return date.today().isoformat()


def read_saved(path: str) -> SavedGame | None:
    """Return the game in a file of the history. If it does not open, say why and return None."""
    record, *more = stored_records(path)
    name = source_name(path)
    if record.error or more:
        say(_("patience: {file} is left out of your history:").format(file=name))
        if record.error:
            Screen().fault(name, record.error)
        else:
            say(f"{name}: " + _("it holds more than one record; give each a file of its own"))
        return None
    try:
        when = datetime.fromtimestamp(os.path.getmtime(path))
    except (OSError, ValueError, OverflowError):  # It has just gone, or its date is no date.
        when = datetime.now()
    return SavedGame(path, record, record.board(), when)


def played_games() -> tuple[list[SavedGame], bool]:
    """Return the games in which a move was made, the latest last, and whether every file opened."""
    games = [read_saved(path) for path in reversed(played_files())]
    return [game for game in reversed(games) if game and game.board.played(-1)], all(games)


def _rules(board: Board) -> Hashable:
    return board.game, board.own_rules, tuple(board.rules.items())


def by_rules(games: Iterable[SavedGame]) -> list[list[SavedGame]]:
    """Group the games by their name and options, in the order of `patience games`."""
    groups: dict[Hashable, list[SavedGame]] = {}
    for game in games:
        groups.setdefault(_rules(game.board), []).append(game)
    return sorted(groups.values(), key=lambda group: place_in_list(group[0].board))


def daily_game(deal: Board) -> SavedGame | None:
    """Return the game of this deal, which is today's, if one has been begun."""
    for game in filter(None, map(read_saved, reversed(played_files()))):
        if game.when.date() < date.today():
            break
        is_todays = (_rules(game.board), game.board.seed) == (_rules(deal), deal.seed)
        if is_todays and game.record.start().key() == deal.key():
            return game
    return None


def standing(games: Sequence[SavedGame]) -> Standing:
    """Count games that are in order of time. One left for another ends a streak, as a loss does."""
    wins = [game.is_won for game in games]
    settled = wins[:-1] if games and games[-1].ending() == "unfinished" else wins
    runs = [len(list(run)) * is_win for is_win, run in groupby(settled)] or [0]
    return Standing(len(games), sum(wins), runs[-1], max(runs))


def daily_streak(games: Iterable[SavedGame]) -> int:
    """Count the days in a row, up to today or yesterday, on which a daily deal was won."""
    seeds = {game.board.seed for game in games if game.is_won}
    last = date.today() - timedelta(days=daily_seed() not in seeds)
    days = 0
    while (last - timedelta(days=days)).isoformat() in seeds:
        days += 1
    return days
