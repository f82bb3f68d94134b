"""The data folder: games with no file of their own, the list of those with one, and settings."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from ....engine.translation import _
from ...output.saving import replacing, stamp
from ...output.streams import say

PIPED = "-piped"  # This marks the name of a script's game, which the history does not count.
_ELSEWHERE = "saved-elsewhere.jsonl"
_SETTINGS = "settings.json"


def data_folder() -> Path:
    return user_data_path("patience", appauthor=False)


def ended_folder() -> Path:
    """Return the folder for those copies of ended games that the history does not count."""
    return data_folder() / "ended"


def _is_in_data_folder(path: str) -> bool:
    folder, name = os.path.split(os.path.realpath(path))
    return name.endswith(".txt") and folder == os.path.realpath(data_folder())


def played_files() -> list[str]:
    """Return the history's files that are there and not empty, the one played last at the end."""
    paths = [str(path) for path in data_folder().glob("*.txt") if not _is_piped(path.name)]
    stamps = {path: stamp(path) for path in map(os.path.realpath, [*paths, *_listed()])}
    dated = [(found[2], path) for path, found in stamps.items() if found and found[1]]
    return [path for _time, path in sorted(dated) if os.path.isfile(path)]


def is_in_history(path: str) -> bool:
    path = os.path.realpath(path)
    return (_is_in_data_folder(path) and not _is_piped(path)) or path in _listed()


def _is_piped(path: str) -> bool:
    return bool(re.search(rf"[0-9]{PIPED}(-[0-9]+)?\.txt$", path))


def _listed() -> list[str]:
    paths = []
    with suppress(OSError):
        for line in (data_folder() / _ELSEWHERE).read_bytes().splitlines():
            with suppress(ValueError, RecursionError):
                paths.append(json.loads(line))
    return [path for path in paths if isinstance(path, str) and "\0" not in path]


def list_in_history(path: str) -> None:
    """Add a file to the history. A data folder that cannot be written never costs the game."""
    if is_in_history(path):
        return
    listing = data_folder() / _ELSEWHERE
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with open(listing, "a", encoding="ascii") as file:
            # The newline comes first too, since a full disk may have cut the last line short.
            file.write(f"\n{json.dumps(os.path.realpath(path))}\n")
    except OSError as error:
        with suppress(OSError):
            if not listing.stat().st_size:
                listing.unlink()
        message = _("patience: this game cannot be added to your history: {cause}")
        say(message.format(cause=error.strerror))


def _settings() -> dict[str, object]:
    try:
        found = json.loads((data_folder() / _SETTINGS).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def auto_setting() -> bool:
    return _settings().get("auto") is True


def keep_auto_setting(is_on: bool) -> None:
    """Store the setting, or raise `OSError`."""
    data_folder().mkdir(parents=True, exist_ok=True)
    path = str(data_folder() / _SETTINGS)
    text = json.dumps(_settings() | {"auto": is_on}) + "\n"
    with replacing(path, stamp(path)) as file:
        file.write(text.encode())
