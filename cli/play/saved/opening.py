"""The game that `play` begins with, and the file that will hold it."""

from __future__ import annotations

import os
from contextlib import closing
from itertools import islice

from ....engine.dealing.start import random_seed
from ....engine.errors import PatienceError
from ....engine.referee.variant import Variant
from ....engine.translation import _
from ....formats.records.checking import Played, other_deal
from ...input.answers import Answers
from ...input.flags import Quarter, chosen_seed
from ...input.limits import SlowSearchNotice
from ...input.records import dealt, file_entries, given_by_flags, source_name
from ...output.exits import UsageError
from ...output.saving import Stamp
from ...output.streams import say
from .folder import data_folder, played_files
from .history import SavedGame, read_saved
from .savefile import SaveFile


class Dealer:
    """Deals the first game, and each `new` one, as the flags asked."""

    def __init__(
        self, winnable: bool, grade: Quarter | None, answers: Answers, notice: SlowSearchNotice
    ) -> None:
        self._winnable, self._grade = winnable, grade
        self._answers, self.notice = answers, notice

    def first(self, variant: Variant, seed: str | None) -> Played | None:
        """Deal a game. If no deal fits the flags, say so and return None."""
        if self._winnable or self._grade:
            from ...workers.winnable import WinnableDeals

            seeds = None if seed is None else [seed]
            deals = WinnableDeals(variant, seeds, self.notice, grade=self._grade)
            with closing(deals.winnable()) as winners:
                seed = next(winners, None)
            if seed is None:
                self._answers.note(deals.none_found())
                return None
        return dealt(variant, seed or random_seed())

    def next(self, variant: Variant, seed: str | None) -> Played:
        """Deal for the word `new`. What would end a command here only refuses the word."""
        try:
            played = self.first(variant, seed and chosen_seed(variant, seed))
        except UsageError as error:
            raise PatienceError(str(error)) from None
        if not played:
            raise PatienceError(_("the game in play goes on"))
        return played


def game_to_resume() -> SavedGame | None:
    """The game that was played last, unless it has ended or does not open."""
    last = next(map(read_saved, reversed(played_files())), None)
    return last if last and last.ending() == "unfinished" else None


def opened(
    played: Played,
    source: str | None,
    path: str | None,
    as_read: Stamp,
    *,
    encoding: str | None,
    is_piped: bool,
) -> tuple[Played, SaveFile]:
    """`source` is the file that the game was read from, and `path` the one to keep it in."""
    holds_game = bool(path and as_read and (os.path.getsize(path) or not os.path.isfile(path)))
    if path and holds_game and not (source and os.path.samefile(source, path)):
        played = _resumed(path, played, source is None, encoding)
    if holds_game and played.sheet.passage.is_json:
        raise UsageError(_("saving the game would overwrite the JSON; give --save with a new file"))
    if played.sheet.encoding_in_doubt:
        reason = _(
            "the file is not Unicode, and saving it might spoil its letters; name its encoding, "
            "as with --encoding {encoding}"
        )
        raise UsageError(reason.format(encoding=played.sheet.encoding))
    if not path:
        return played, SaveFile.create(data_folder(), played.sheet, played.moves, is_piped=is_piped)
    file = SaveFile(path, as_read)
    if not holds_game:
        file.save(played.sheet, played.moves)
    return played, file


def _resumed(path: str, wanted: Played, is_new: bool, encoding: str | None) -> Played:
    """The game that the file holds, if it is a game of the very deal asked for."""
    assert wanted.sheet.start
    given = given_by_flags(None, None, None, encoding)
    found = [entry.played for entry in islice(file_entries([path], given), 2)]
    is_sound = len(found) == 1 and not found[0].fault
    if is_new and is_sound and not other_deal(found[0].sheet, wanted.sheet.start):
        message = _("patience: {file} holds this deal already; going on with it")
        say(message.format(file=source_name(path)))
        return found[0]
    reason = _("{file} holds something else, and is never overwritten; choose another --save")
    raise UsageError(reason.format(file=source_name(path)))
