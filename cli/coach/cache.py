"""Results that were slow to work out, each in a file of the user's cache folder.

A file's name is the checksum of all that its result depends on, and the file begins with a checksum
of that name and of the rest. So one that is damaged or half written is only worked out again, and
runs need no lock.
"""

from __future__ import annotations

import os
import pickle
import shutil
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from io import BytesIO
from pathlib import Path
from time import time
from typing import Any

from platformdirs import user_cache_path

from ... import engine

_PACKAGES = Path(__file__).parents[2]
_SOURCES = ("engine", "formats", "cli/coach", "cli/locale")
_SOURCE_SUFFIXES = (".py", ".pyx", ".pxd", ".toml", ".weights", ".mo")
_CHECKSUM_SIZE = 32
_UNUSED_SECONDS = 30 * 24 * 3600  # Another version's folder is removed after so long.


@cache
def program_checksum(root: Path = _PACKAGES) -> str:
    """Return a checksum of the code, rules, networks, calibrations and translations."""
    digest = sha256()
    for source in _SOURCES:
        for folder, _folders, names in sorted(os.walk(root / source)):
            for name in sorted(names):
                path = Path(folder, name)
                if name.endswith(_SOURCE_SUFFIXES):
                    digest.update(name.encode() + path.read_bytes())
                elif name.endswith(tuple(EXTENSION_SUFFIXES)):  # These are too large to read.
                    found = path.stat()
                    digest.update(f"{name} {found.st_size} {found.st_mtime_ns}".encode())
    return digest.hexdigest()[:16]


class _ResultReader(pickle.Unpickler):
    """This builds only the engine's plain data, so a file can run no code."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(f"{engine.__name__}.") and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and (is_dataclass(found) or issubclass(found, tuple | str)):
                return found
        raise pickle.UnpicklingError(name)


class Cache:
    """No method fails for the state of the folder."""

    def __init__(self, *conditions: object) -> None:
        """The `conditions` are all that a result depends on, besides its key and the program."""
        self._conditions = repr(conditions)
        versions = user_cache_path("patience", appauthor=False) / "reviews"
        self._folder = versions / program_checksum()

    def _name(self, key: str) -> str:
        return sha256(f"{self._conditions}\n{key}".encode(errors="surrogatepass")).hexdigest()

    def _path(self, key: str) -> Path:
        return self._folder / self._name(key)

    @cached_property
    def _names(self) -> set[str]:
        """List the folder once, which is quicker than asking it for each of many games."""
        with suppress(OSError):
            return set(os.listdir(self._folder))
        return set()

    def __contains__(self, key: str) -> bool:
        return self._name(key) in self._names

    def get(self, key: str) -> Any:
        """Return what was put under the key, or None."""
        if key not in self:
            return None
        path = self._path(key)
        with suppress(OSError, pickle.UnpicklingError):
            content = path.read_bytes()
            data = content[_CHECKSUM_SIZE:]
            if content == _with_checksum(path, data):
                return _ResultReader(BytesIO(data)).load()
        return None

    def put(self, key: str, result: object) -> None:
        path = self._path(key)
        with suppress(OSError):
            if not self._folder.is_dir():
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._remove_unused_versions()
            path.write_bytes(_with_checksum(path, pickle.dumps(result)))
            self._names.add(path.name)

    def _remove_unused_versions(self) -> None:
        for folder in self._folder.parent.iterdir():
            with suppress(OSError):
                if time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                    shutil.rmtree(folder)


def _with_checksum(path: Path, data: bytes) -> bytes:
    return sha256(path.name.encode() + data).digest() + data
