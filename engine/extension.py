"""The referee's busiest modules, which an install with a compiler also builds as one extension.

setup.py joins their source, and `referee/compiled.pxd` gives its C types. Both read this file, so
it imports nothing of ours.
"""

from __future__ import annotations

import os
import sys
from hashlib import blake2b
from importlib import import_module

# Each imports only from those before it. Their top-level names must all differ.
PARTS = ("ways", "position", "goals", "conditions", "legality", "deal_steps", "making")


def checksum(folder: str) -> str:
    """Of all that the extension is built from."""
    digest = blake2b(digest_size=16)
    for name in (*(f"{part}.py" for part in PARTS), "compiled.pxd"):
        with open(os.path.join(folder, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def use_compiled(package: str, folder: str) -> bool:
    """Let the extension stand for each part, unless it is missing or the source has changed."""
    try:
        compiled = import_module(f"{package}.compiled")
        if checksum(folder) != compiled.CHECKSUM:
            return False
    except (ImportError, OSError):
        return False
    for part in PARTS:
        sys.modules[f"{package}.{part}"] = compiled
    # So that a worker with no compiler can read a pickled position.
    compiled._unpickled.__module__ = f"{package}.position"
    return True
