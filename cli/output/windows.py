"""What Windows leaves to a program, and Unix does in its shell or its terminal."""

from __future__ import annotations

import errno
import glob
import io
import os
import stat
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_ESCAPE_MODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def matching_files(argument: str) -> list[str]:
    """With ~ and wildcards expanded. A file's own name, or a pattern with no match, stays."""
    if os.path.lexists(argument):
        return [argument]
    if argument[:2] in ("~", "~/", "~\\"):
        argument = os.path.expanduser("~") + argument[1:]
    # Brackets are common in names, so they are a wildcard only if nothing else matches.
    for pattern in (argument.replace("[", "[[]"), argument):
        if found := glob.glob(pattern, recursive=True):
            return sorted(found, key=str.casefold)
    return [argument]


class Redirected(io.FileIO):
    """Output to anything but a console, made to behave as on Unix."""

    def isatty(self) -> bool:
        return False  # Windows says that NUL is a terminal

    def write(self, data: ReadableBuffer) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(self.fileno()).st_mode):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def console_mode(descriptor: int) -> int | None:
    """None for what is not a console."""
    if sys.platform == "win32" and os.isatty(descriptor):
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        mode = wintypes.DWORD()
        if windll.kernel32.GetConsoleMode(wintypes.HANDLE(get_osfhandle(descriptor)), byref(mode)):
            return mode.value
    return None


def _set_console_mode(descriptor: int, mode: int) -> None:
    if sys.platform == "win32":
        from ctypes import windll, wintypes
        from msvcrt import get_osfhandle

        windll.kernel32.SetConsoleMode(wintypes.HANDLE(get_osfhandle(descriptor)), mode)


def escapes_on(descriptor: int) -> bool:
    return (console_mode(descriptor) or 0) & _ESCAPE_MODES == _ESCAPE_MODES


def turn_on_escapes(descriptor: int) -> None:
    """A console from before Windows 10, or in legacy mode, refuses."""
    if (mode := console_mode(descriptor)) is not None:
        _set_console_mode(descriptor, mode | _ESCAPE_MODES)
