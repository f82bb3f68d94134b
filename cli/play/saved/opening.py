"""The game that `play` begins with, and the file that will hold it."""

from __future__ import annotations

import os

from ....engine.translation import _
from ....formats import Record
from ...input.for_play import game_of_deal, refuse_to_spoil
from ...input.records import source_name
from ...output.exits import UsageError
from ...output.saving import Stamp
from ...output.streams import say
from .folder import data_folder, played_files
from .history import SavedGame, read_saved
from .savefile import SaveFile


def game_to_resume() -> SavedGame | None:
    """Return the game that was played last, unless it has ended or does not open."""
    last = next(map(read_saved, reversed(played_files())), None)
    return last if last and last.ending() == "unfinished" else None


def opened(
    record: Record,
    source: str | None,
    path: str | None,
    as_read: Stamp,
    *,
    encoding: str | None,
    is_piped: bool,
) -> tuple[Record, SaveFile]:
    """Return the game to play and its file. It was read from `source`, and is kept in `path`."""
    holds_game = bool(path and as_read and (os.path.getsize(path) or not os.path.isfile(path)))
    if path and holds_game and not (source and os.path.samefile(source, path)):
        record = _resumed(path, record, source is None, encoding)
    refuse_to_spoil(record, overwrites=holds_game)
    if not path:
        return record, SaveFile.create(data_folder(), record, is_piped=is_piped)
    file = SaveFile(path, as_read)
    if not holds_game:
        file.save(record)
    return record, file


def _resumed(path: str, wanted: Record, is_new: bool, encoding: str | None) -> Record:
    """Return the game that the file holds, if it is a game of the very deal asked for."""
    if (found := game_of_deal(path, wanted, encoding)) and is_new:
        message = _("patience: {file} holds this deal already; going on with it")
        say(message.format(file=source_name(path)))
        return found
    reason = _("{file} holds something else, and is never overwritten; choose another --save")
    raise UsageError(reason.format(file=source_name(path)))
