"""The files of a contest's entries."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ...engine.translation import _
from ...formats.errors import RecordError
from ...formats.records.scoresheet import Given
from ..input.records import STDIN, Entry, file_entries, source_name
from ..output.progress import Progress


def contest_entries(
    files: list[str] | None,
    against: str,
    given: Given,
    progress: Progress,
    *,
    require_win: bool = False,
    keeps_named: bool = False,
) -> Iterator[Entry]:
    """A folder or `*.txt` may take in the deals' own file, whose bare deals are nobody's entries.

    With `keeps_named`, those are left out only when a folder brought them.
    """
    paths = _entry_files(files)
    kept = set(files or ()) if keeps_named else set()
    own = {source_name(path) for path in paths if path not in kept and _is_same_file(path, against)}
    empty = {source_name(path) for path in paths if _is_empty_folder(path)}
    for entry in file_entries(paths, given, progress, require_win=require_win):
        if entry.source in empty:
            fault = RecordError("syntax", _("there is no file in this folder"))
            yield Entry(entry.source, entry.played._replace(fault=fault))
        elif entry.source not in own or entry.played.sheet.written:
            yield entry


def _entry_files(paths: list[str] | None) -> list[str]:
    """A folder stands for the files in and beneath it. With none, it stays, to be refused."""
    return [
        file
        for path in paths or [STDIN]
        for file in (path != STDIN and os.path.isdir(path) and list(_files_in(path))) or [path]
    ]


def _files_in(folder: str) -> Iterator[str]:
    """Not hidden ones, nor those that this very run writes to."""
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder  # reading it says what is wrong
        return
    for path in (os.path.join(folder, name) for name in names if not name.startswith(".")):
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _files_in(path)
        elif os.path.isfile(path) and not (_is_same_file(path, 1) or _is_same_file(path, 2)):
            yield path


def _is_empty_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path) and not any(_files_in(path))


def _is_same_file(first: str, second: str | int) -> bool:
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except (OSError, ValueError):
        return False
