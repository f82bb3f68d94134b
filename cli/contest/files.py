"""The files of a contest's entries."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ..input.records import STDIN


def entry_files(paths: list[str] | None) -> list[str]:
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
        elif os.path.isfile(path) and not (is_same_file(path, 1) or is_same_file(path, 2)):
            yield path


def is_empty_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path) and not any(_files_in(path))


def is_same_file(first: str, second: str | int) -> bool:
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except (OSError, ValueError):
        return False
