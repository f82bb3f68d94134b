"""The games that `review` and the puzzles are about: those of some files, or of the history."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from ...engine.games.register import find_game, is_rule_file
from ...engine.rules.game import Game
from ...engine.translation import _
from ...formats.records.checking import Played
from ..input.answers import Answers
from ..input.records import Entry, entries, names_a_game, source_name
from ..output.exits import BAD_INPUT, UsageError
from ..output.streams import as_typed
from ..play.saved.history import played_games


class PastGame(NamedTuple):
    source: str
    played: Played
    when: datetime | None = None  # Only a game of the history has a date.


class Selection(NamedTuple):
    """This is what a command line says of the games to take."""

    files: list[str] | None
    game: str | None = None
    seed: str | None = None
    rules: list[str] | None = None
    encoding: str | None = None

    @property
    def is_history(self) -> bool:
        """A game's name, where no file has that name, stands for its games in the history."""
        if not self.files:
            return True
        is_alone = len(self.files) == 1 and self.game is None and self.seed is None
        return is_alone and names_a_game(self.files[0], seeded=False)

    def takes(self, played: Played) -> bool:
        """Say whether a record is of the game that the history is narrowed to, if it is."""
        assert played.sheet.variant
        wanted, found = self._wanted(), played.sheet.variant.game
        return not wanted or (found.name, found.is_shipped) == (wanted.name, wanted.is_shipped)

    @property
    def _name(self) -> str | None:
        """This is the game to which the history is narrowed, as it was typed."""
        return self.files[0] if self.files else self.game

    def _wanted(self) -> Game | None:
        name = self._name
        return None if name is None else find_game(name if is_rule_file(name) else as_typed(name))

    def why_no_game(self) -> str:
        if name := self._name:
            sentence = _("No game of {game} is in your history yet. Try patience play {game}.")
            return sentence.format(game=name)
        return _("No game has been played yet. Try patience play.")

    def games(self, answers: Answers, *, writes_records: bool = False) -> list[PastGame]:
        """Return the games in order. A record with a fault is among them only in JSON."""
        if not self.is_history:
            given = self.files, self.game, self.seed, self.rules
            found = entries(*given, encoding=self.encoding, writes_records=writes_records)
            return [PastGame(*entry) for entry in found if _is_kept(entry, answers)]
        if self.seed is not None or self.rules or self.encoding:
            reason = _("--seed, --rule and --encoding go with a file, not with your history")
            raise UsageError(reason)
        self._wanted()  # An unknown name is refused even if the history is empty.
        saved, is_whole = played_games()
        if not is_whole:
            answers.note(BAD_INPUT)
        games = (PastGame(source_name(each.path), each.record._played, each.when) for each in saved)
        return [each for each in games if self.takes(each.played)]


def _is_kept(entry: Entry, answers: Answers) -> bool:
    answers.complain(entry)
    return not entry.played.fault or answers.output == "json"
