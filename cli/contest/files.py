"""The records in files and folders, as `verify` and `rank` take them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from ...engine.errors import RulesError
from ...engine.games.register import find_game, is_rule_file
from ...engine.translation import _
from ...formats.errors import RecordError
from ...formats.records.scoresheet import Given
from ..input.records import STDIN, Entry, file_entries, source_name
from ..output.progress import Progress


def folder_entries(
    files: list[str] | None,
    given: Given,
    progress: Progress,
    *,
    require_win: bool = False,
    against: Sequence[str] = (),
    keeps_named: bool = False,
) -> Iterator[Entry]:
    """Read the records of these files, where a folder stands for the files in and beneath it.

    A folder or `*.txt` may take in a file of `against`, whose bare deals are nobody's entries.
    With `keeps_named`, those are left out only when a folder brought them.
    """
    paths = [file for path in files or [STDIN] for file in _files_of(path)]
    kept = set(files or ()) if keeps_named else set()
    own = {
        source_name(path)
        for path in paths
        if path not in kept and any(_is_same_file(path, each) for each in against)
    }
    empty = {source_name(path) for path in files or () if _is_empty_folder(path)}
    for entry in file_entries(paths, given, progress, require_win=require_win):
        if entry.source in empty:
            fault = RecordError("syntax", _("there is no file in this folder"))
            entry.played.sheet.fault = fault
            yield Entry(entry.source, entry.played._replace(fault=fault))
        elif entry.source not in own or entry.played.sheet.written:
            yield entry


def _files_of(path: str) -> list[str]:
    """List a folder's files. Any other path, or an empty folder, stands for itself."""
    return (path != STDIN and os.path.isdir(path) and list(_files_in(path))) or [path]


def _files_in(folder: str) -> Iterator[str]:
    """List the files in and beneath a folder by name, and whatever there cannot be opened."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path == folder or (os.path.isdir(path) and not os.path.islink(path)):
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError:
                yield path  # Reading it says what is wrong.
            else:
                waiting += (os.path.join(path, name) for name in names if name[0] != ".")
        elif not _is_passed_over(path):
            yield path


def _is_passed_over(path: str) -> bool:
    """Whether it is a rule file, this run's own output, or a pipe that might never end.

    A link to a folder is not passed over, but refused, since following it might lead in a circle.
    """
    if not os.path.isfile(path):
        return os.path.exists(path) and not os.path.isdir(path)
    return _is_same_file(path, 1) or _is_same_file(path, 2) or _holds_rules(path)


def _holds_rules(path: str) -> bool:
    try:
        return is_rule_file(path) and bool(find_game(path))
    except RulesError:
        return False


def _is_empty_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path) and not any(_files_in(path))


def _is_same_file(first: str, second: str | int) -> bool:
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except (OSError, ValueError):
        return False
