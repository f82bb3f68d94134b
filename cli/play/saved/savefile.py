"""The file that a game in play is kept in."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import count
from time import strftime

from ....engine.moves import Move
from ....engine.translation import _
from ....formats.records.scoresheet import Scoresheet
from ....formats.records.writer import write_record
from ...input.records import source_name
from ...output.exits import UsageError
from ...output.saving import Stamp, is_read_only, replacing, stamp
from .folder import PIPED, data_folder


class SaveFile:
    def __init__(self, path: str, as_read: Stamp) -> None:
        self.path = path
        self.name = source_name(path)
        self._stamp = as_read

    @classmethod
    def in_data_folder(cls, game: str, *, is_piped: bool = False) -> SaveFile:
        """A new file, claimed at once, so that two games never share one."""
        folder = data_folder()
        stem = f"{_file_word(game)}-{strftime('%Y%m%d-%H%M%S')}{PIPED * is_piped}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for number in count(1):
                path = str(folder / (f"{stem}-{number}.txt" if number > 1 else f"{stem}.txt"))
                try:
                    os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o666))
                except FileExistsError:
                    continue
                break
        except OSError as error:
            raise UsageError(cannot_save(str(folder), error)) from None
        return cls(path, stamp(path))

    def save(self, sheet: Scoresheet, moves: Sequence[Move]) -> None:
        """Raises OSError, and leaves the file alone, if anything else has written to it."""
        with replacing(self.path, self._stamp) as file:
            file.write(write_record(sheet, moves).encode())
        self._stamp = stamp(self.path)

    def spare(
        self, sheet: Scoresheet, moves: Sequence[Move], *, is_piped: bool = False
    ) -> SaveFile | None:
        """For a game that this file will not take: a new file that holds it, if one can be made."""
        assert sheet.start
        try:
            spare = self.in_data_folder(sheet.start.variant.game.name, is_piped=is_piped)
            spare.save(sheet, moves)
        except (OSError, UsageError):
            return None
        return spare

    def read_only_notice(self) -> str | None:
        if not is_read_only(self.path):
            return None
        return _(
            "{file} is read-only, so new moves go to a copy in your data folder; "
            "--save FILE names another place"
        ).format(file=self.name)

    def save_or_stop(self, sheet: Scoresheet, moves: Sequence[Move]) -> None:
        try:
            self.save(sheet, moves)
        except OSError as error:
            raise UsageError(cannot_save(self.name, error)) from None


def _file_word(game: str) -> str:
    """A game's name, with no space to quote, and no letter that file names here cannot hold."""
    try:
        os.fsencode(game)
    except UnicodeEncodeError:
        return "game"
    return game.replace(" ", "-")


def cannot_save(name: str, error: OSError) -> str:
    return _("cannot save the game in {file}: {cause}").format(file=name, cause=error.strerror)
