"""A player's games, wins and streaks, read from the saved records."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import chain, groupby, islice
from typing import Literal, NamedTuple

from ....engine.games.register import FAMILIES
from ....engine.referee import is_won
from ....engine.referee.variant import Variant
from ....engine.rules.game import Game
from ....engine.translation import _
from ....formats.records.checking import Played, play_through
from ....formats.records.scoresheet import NOTHING_GIVEN
from ...input.records import beside, chunks, sheets_in, source_name
from ...output.streams import say
from ...render.screen import Screen
from ..game import GameInPlay
from .folder import played_files

Ending = Literal["won", "lost", "unfinished"]


class SavedGame(NamedTuple):
    path: str
    played: Played
    when: datetime  # it was last saved, by the local clock

    @property
    def variant(self) -> Variant:
        assert self.played.position
        return self.played.position.variant

    @property
    def is_won(self) -> bool:
        assert self.played.position
        return is_won(self.played.position)

    def ending(self) -> Ending:
        if self.is_won:
            return "won"
        return "lost" if GameInPlay(self.played).has_ended() else "unfinished"


class Standing(NamedTuple):
    played: int
    won: int
    streak: int  # of wins, up to now
    best_streak: int


def daily_seed() -> str:
    return date.today().isoformat()


def read_saved(path: str) -> SavedGame | None:
    """The game in a file of the history. If it does not open, say why and return None."""
    first, *more = islice(sheets_in(chunks(path), beside(path, NOTHING_GIVEN)), 2)
    played, name = play_through(first), source_name(path)
    if played.fault or more:
        say(_("patience: {file} is left out of your history:").format(file=name))
        if played.fault:
            Screen().fault(name, played.fault)
        else:
            say(f"{name}: " + _("it holds more than one record; give each a file of its own"))
        return None
    try:
        return SavedGame(path, played, datetime.fromtimestamp(os.path.getmtime(path)))
    except (OSError, ValueError, OverflowError):  # It has just gone, or its date is no date.
        return SavedGame(path, played, datetime.now())


def latest_first() -> Iterator[SavedGame]:
    return filter(None, map(read_saved, reversed(played_files())))


def played_games(wanted: Game | None = None) -> list[SavedGame]:
    """The history's games in which a move was made, the latest last."""
    return [
        game
        for game in reversed(list(latest_first()))
        if game.played.moves
        if not wanted or _kind(game.variant.game) == _kind(wanted)
    ]


def _kind(game: Game) -> tuple[str, bool]:
    return game.name, game.is_shipped


def _rules(variant: Variant) -> Hashable:
    return *_kind(variant.game), tuple(variant.options.items())


def by_rules(games: Iterable[SavedGame]) -> list[list[SavedGame]]:
    """Those of one game and its options together, in the order of `patience games`."""
    groups: dict[Hashable, list[SavedGame]] = {}
    for game in games:
        groups.setdefault(_rules(game.variant), []).append(game)
    order = {(name, True): at for at, name in enumerate(chain(*FAMILIES.values()))}
    return sorted(groups.values(), key=lambda g: order.get(_kind(g[0].variant.game), len(order)))


def daily_game(variant: Variant) -> SavedGame | None:
    """Today's deal of this game, if it has been begun."""
    for game in latest_first():
        if game.when.date() < date.today():
            break
        is_same = _rules(game.variant) == _rules(variant)
        is_todays = is_same and game.played.sheet.seed == daily_seed()
        if is_todays and game.variant.substance == variant.substance:
            return game
    return None


def standing(games: Sequence[SavedGame]) -> Standing:
    """A game that was left for another ends a streak, as a loss does. The latest is last."""
    wins = [game.is_won for game in games]
    settled = wins[:-1] if games and games[-1].ending() == "unfinished" else wins
    runs = [len(list(run)) * is_win for is_win, run in groupby(settled)] or [0]
    return Standing(len(games), sum(wins), runs[-1], max(runs))


def daily_streak(games: Iterable[SavedGame]) -> int:
    """Days in a row, up to today or yesterday, with a daily deal won."""
    seeds = {game.played.sheet.seed for game in games if game.is_won}
    last = date.today() - timedelta(days=daily_seed() not in seeds)
    days = 0
    while (last - timedelta(days=days)).isoformat() in seeds:
        days += 1
    return days
