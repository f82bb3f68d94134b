"""The file that a game in play is kept in."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import strftime

from ....engine import PatienceError
from ....engine.translation import _
from ....formats import Record
from ...input.records import source_name
from ...output.saving import Stamp, is_read_only, replacing, stamp
from .folder import PIPED


class SaveError(PatienceError):
    """The game could not be saved, and its file is as it was."""

    def __init__(self, name: str, error: OSError) -> None:
        reason = _("cannot save the game in {file}: {cause}")
        super().__init__(reason.format(file=name, cause=error.strerror))


class SaveFile:
    def __init__(self, path: str, as_read: Stamp) -> None:
        self.path = path
        self.name = source_name(path)
        self._stamp = as_read

    @classmethod
    def create(cls, folder: Path, record: Record, *, is_piped: bool = False) -> SaveFile:
        """Save a game in a new file. If that fails, raise `SaveError` and leave no file."""
        game = _file_word(record.start().game)
        try:
            path = _claim(folder, f"{game}-{strftime('%Y%m%d-%H%M%S')}{PIPED * is_piped}")
        except OSError as error:
            raise SaveError(str(folder), error) from None
        file = cls(path, stamp(path))
        try:
            file.save(record)
        except BaseException:
            with suppress(OSError):
                os.unlink(path)
            raise
        return file

    def save(self, record: Record) -> None:
        """Replace the file's text. Raise `SaveError` if that fails, or the file has changed."""
        try:
            with replacing(self.path, self._stamp) as file:
                file.write(record.text().encode())
        except OSError as error:
            raise SaveError(self.name, error) from None
        self._stamp = stamp(self.path)

    def read_only_notice(self) -> str | None:
        if not is_read_only(self.path):
            return None
        return _(
            "{file} is read-only, so new moves go to a copy in your data folder; "
            "--save FILE names another place"
        ).format(file=self.name)


def _claim(folder: Path, stem: str) -> str:
    """Make an empty file under a free name, so that two games never share one."""
    folder.mkdir(parents=True, exist_ok=True)
    path, numbers = folder / f"{stem}.txt", count(2)
    while True:
        try:
            path.touch(exist_ok=False)
            return str(path)
        except FileExistsError:
            path = folder / f"{stem}-{next(numbers)}.txt"


def _file_word(game: str) -> str:
    """Return a game's name with no space to quote, and no letter that a file name cannot hold."""
    try:
        os.fsencode(game)
    except UnicodeEncodeError:
        return "game"
    return game.replace(" ", "-")
