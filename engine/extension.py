"""Finds the extensions that an install with a compiler has built.

setup.py runs this file too, so it imports nothing of the package.
"""

from __future__ import annotations

import os
from functools import cache
from hashlib import blake2b
from importlib.machinery import EXTENSION_SUFFIXES

_ENGINE = os.path.dirname(__file__)
_SUFFIX = EXTENSION_SUFFIXES[0]
# In these packages, each module that has a .pxd beside it is compiled as it stands.
COMPILED_PACKAGES = ("referee", "dealing", "unseen", "analysis", "drawing", "drawing/terminal")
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


@cache
def _checksum() -> str:
    digest = blake2b(digest_size=8)
    for package in COMPILED_PACKAGES:
        for stem in sorted(_stems(os.path.join(_ENGINE, package), ".pxd")):
            for suffix in (".py", ".pxd"):
                with open(os.path.join(_ENGINE, package, stem + suffix), "rb") as file:
                    digest.update(file.read())
    return digest.hexdigest()


def compiled_folder(package: str) -> str:
    """Return the folder for a package's extensions, which is named for a checksum of the sources.

    An edit changes the checksum, so an extension that was built before it is never found.
    """
    return os.path.join(_ENGINE, package, f"compiled_{_checksum()}")


@cache
def _are_all_compiled() -> bool:
    return all(
        _stems(os.path.join(_ENGINE, each), ".pxd") == _stems(compiled_folder(each), _SUFFIX)
        for each in COMPILED_PACKAGES
    )


def compiled_path(package: str) -> list[str]:
    """Return `[compiled_folder(package)]`, or `[]` if any package lacks an extension."""
    return [compiled_folder(package)] if _are_all_compiled() else []
