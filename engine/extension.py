"""Finds the extensions that an install with a compiler has built.

setup.py runs this file too, so it imports nothing of the package.
"""

from __future__ import annotations

import os
from hashlib import blake2b
from importlib.machinery import EXTENSION_SUFFIXES

_ENGINE = os.path.dirname(__file__)
_REFEREE = os.path.join(_ENGINE, "referee")
_SUFFIX = EXTENSION_SUFFIXES[0]
KERNEL_FOLDERS = (
    "fair",
    "solver/tables",
    "solver/schedule",
    "solver/searches",
    "solver/searches/families",
)


def _stems(folder: str, suffix: str) -> set[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return {name.removesuffix(suffix) for name in names if name.endswith(suffix)}


def is_kernel_built() -> bool:
    """Whether every module of the solver and the fair player has its extension."""
    folders = (os.path.join(_ENGINE, each) for each in KERNEL_FOLDERS)
    return all(set() < _stems(each, ".pyx") <= _stems(each, _SUFFIX) for each in folders)


def referee_folder() -> str:
    """Return the folder for the referee's extensions, which is named for their sources' checksum.

    An edit changes the checksum, so an extension that was built before it is never found.
    """
    digest = blake2b(digest_size=8)
    for stem in sorted(_stems(_REFEREE, ".pxd")):
        for suffix in (".py", ".pxd"):
            with open(os.path.join(_REFEREE, stem + suffix), "rb") as file:
                digest.update(file.read())
    return os.path.join(_REFEREE, f"compiled_{digest.hexdigest()}")


def compiled_referee() -> list[str]:
    """Return `[referee_folder()]` if that folder has every extension, and otherwise `[]`."""
    folder = referee_folder()
    return [folder] if _stems(_REFEREE, ".pxd") == _stems(folder, _SUFFIX) else []
