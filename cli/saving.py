"""Replacing a file so that it is always whole: the old text or the new, never a part."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from secrets import token_hex
from typing import BinaryIO

from ..engine.language import _

Stamp = tuple[int, int, int] | None


class AbandonError(Exception):
    """Raise it inside `replacing` to leave the file as it is."""


def stamp(path: str) -> Stamp:
    """Changes whenever the file does; None while there is no file."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


@contextmanager
def replacing(path: str, as_read: Stamp) -> Iterator[BinaryIO]:
    """What is written takes the file's place, unless it has changed since it was stamped."""
    path = os.path.realpath(path)  # a link stays a link
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, _("it is not a plain file"))
    draft = os.path.join(os.path.dirname(path), f".patience-{token_hex(6)}.tmp")
    mode = 0o600 if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError, AttributeError):  # only its owner or root may, and only on Unix
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        if stamp(path) != as_read:
            raise OSError(errno.EBUSY, _("something else has changed it meanwhile"))
        os.replace(draft, path)
    except AbandonError:
        pass
    finally:
        with suppress(OSError):
            os.unlink(draft)
