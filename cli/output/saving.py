"""Replacing a file so that a whole text is always on the disk: the old or the new."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from secrets import token_hex
from time import sleep
from typing import BinaryIO

from ...engine.translation import _
from . import streams

Stamp = tuple[int, int, int] | None

# A virus scanner lets go of a file in a moment; an editor may never.
_PAUSE = 0.05
_ATTEMPTS_TO_RENAME = 6
_ATTEMPTS = 40


class AbandonError(Exception):
    """Raise it inside `replacing` to leave the file as it is."""


def stamp(path: str) -> Stamp:
    """Changes whenever the file does; None while there is no file."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def is_read_only(path: str) -> bool:
    """Root may write any file, but one with no write bit is meant to stay as it is."""
    try:
        return not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


@contextmanager
def replacing(path: str, as_read: Stamp) -> Iterator[BinaryIO]:
    """What is written takes the file's place, unless it is read-only or changed since stamped."""
    path = os.path.realpath(path)  # a link stays a link
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, _("it is not a plain file"))
    with suppress(AbandonError), ExitStack() as cleanup:
        if is_read_only(path):
            # The writer may yet find nothing to change, and that is no fault.
            yield cleanup.enter_context(open(os.devnull, "wb"))
            raise _read_only()
        draft = os.path.join(os.path.dirname(path), f".patience-{token_hex(6)}.tmp")
        cleanup.callback(_remove, draft)
        mode = 0o600 if old else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError, AttributeError):  # only its owner or root may, and only on Unix
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        if target := _rename_or_open(draft, path, as_read):
            cleanup.pop_all()  # until the copy is whole, the draft may be the only whole text
            _copy(draft, target)
            _remove(draft)


def _rename_or_open(draft: str, path: str, as_read: Stamp) -> BinaryIO | None:
    """Windows renames nothing over a file that is open elsewhere, but may let it be written."""
    for attempt in range(_ATTEMPTS):
        if stamp(path) != as_read:
            raise OSError(errno.EBUSY, _("something else has changed it meanwhile"))
        if is_read_only(path):
            raise _read_only()
        try:
            os.replace(draft, path)
            return None
        except PermissionError:
            if not streams.WINDOWS:
                raise
        if attempt >= _ATTEMPTS_TO_RENAME:
            with suppress(PermissionError, FileNotFoundError):
                return open(path, "r+b")
        sleep(_PAUSE)
    raise OSError(errno.EBUSY, _("another program has it open, or access is denied"))


def _copy(draft: str, target: BinaryIO) -> None:
    try:
        with target, open(draft, "rb") as source:
            while data := source.read(1 << 20):
                target.write(data)
            target.truncate()
            target.flush()
            os.fsync(target.fileno())
    except OSError as error:
        reason = _("{cause}; it may be half written, and the whole text is in {file}")
        raise OSError(error.errno, reason.format(cause=error.strerror, file=draft)) from None


def _read_only() -> OSError:
    return OSError(errno.EACCES, _("it is read-only"))


def _remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)
