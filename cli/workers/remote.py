"""Calls packed for a Dask worker, which makes them only if its engine is the same as ours.

Dask is given `pickle.loads` and bytes. So the scheduler needs no patience, and a worker without
it fails one task in the ordinary way.
"""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from ... import engine

_PROTOCOL = 5  # fixed, for a worker may have another Python
_SOURCES = (".py", ".pyx", ".pxd", ".toml")


class _Call:
    """Unpickling it makes the call."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._call


def pack(function: Callable[..., object], *arguments: object) -> bytes:
    """`pickle.loads` of this gives an answer to `unpack`, or None if the engine differs."""
    call = pickle.dumps(_Call(function, *arguments), _PROTOCOL)
    return pickle.dumps(_Call(_answer, _engine_digest(), call), _PROTOCOL)


def unpack(answer: bytes) -> Any:
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result


def _answer(digest: str, call: bytes) -> bytes | None:
    """Other versions are asked by this name and signature, so keep both."""
    if digest != _engine_digest():
        return None
    try:
        return pickle.dumps((pickle.loads(call), None), _PROTOCOL)
    except Exception as error:  # in the answer, so as not to be taken for a fault of the cluster
        return pickle.dumps((None, error), _PROTOCOL)


@cache
def _engine_digest() -> str:
    """The version number is the same over many changes. Line ends, which git may turn, are not
    counted. It is cached because a running worker keeps its old code through an upgrade."""
    folder = Path(engine.__file__).parent
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*"))
    digest = hashlib.sha256()
    for name in sorted(name for name in names if name.endswith(_SOURCES)):
        digest.update(name.encode() + b"\0" + (folder / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
