"""Standard output and standard error. A pipe gets UTF-8 under any locale."""

from __future__ import annotations

import io
import locale
import os
import sys
import threading
from typing import TextIO

from ...engine.cards import SUIT_SYMBOLS
from ...engine.translation import _, visible
from .exits import UsageError

WINDOWS = sys.platform == "win32"
TO_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})
# What ends the input at a keyboard. A Windows console heeds it only when Enter follows.
END_OF_INPUT = "Ctrl-Z, Enter" if WINDOWS else "Ctrl-D"


class ReaderGone(BaseException):
    """The pipe was closed. Not an OSError, which Typer would turn into status 1."""


class StatusLine:
    """The last line of the terminal, which a progress bar may borrow between other writes."""

    lock = threading.RLock()
    in_use = False
    writes = 0

    @classmethod
    def show(cls, text: str) -> None:
        with cls.lock:
            cls.in_use = bool(text)
            sys.stderr.write(f"\r{text}\x1b[K")
            sys.stderr.flush()

    @classmethod
    def clear(cls) -> None:
        with cls.lock:
            cls.writes += 1
            if cls.in_use:
                cls.show("")


def prepare() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 - it lasts as long as we do
        if WINDOWS:
            _prepare_on_windows(name)
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            if stream.isatty():
                stream.reconfigure(errors="backslashreplace")
            else:
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _prepare_on_windows(name: str) -> None:
    from .windows import Redirected, console_mode, turn_on_escapes

    stream = getattr(sys, name)
    if stream is not getattr(sys, f"__{name}__"):
        return  # it is not the process's own, or is prepared already
    if console_mode(stream.fileno()) is None:
        raw = Redirected(stream.fileno(), "w", closefd=False)
        buffered = io.BufferedWriter(raw)
        setattr(sys, name, io.TextIOWrapper(buffered, "utf-8", line_buffering=name == "stderr"))
    else:
        turn_on_escapes(stream.fileno())


def input_is_keyboard() -> bool:
    if WINDOWS:  # where isatty is true of NUL too
        from .windows import console_mode

        return console_mode(0) is not None
    return os.isatty(0)


def takes_escapes(stream: TextIO) -> bool:
    """Whether it is a terminal that acts on the codes for colour and the cursor."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if WINDOWS:
        from .windows import escapes_on

        return escapes_on(stream.fileno())
    return True


def can_show_suits(stream: TextIO) -> bool:
    if not stream.isatty():
        return True
    # Python writes UTF-8 even under LC_ALL=C, but only the locale tells what the terminal shows.
    encodings = [stream.encoding, locale.getencoding()] if os.name == "posix" else [stream.encoding]
    try:
        return all("♠│".encode(encoding) for encoding in encodings)
    except (UnicodeError, LookupError):
        return False


def send(stream: TextIO, text: str) -> None:
    """Text that is safe as it is. It is flushed, so that results stream."""
    try:
        if stream.isatty():
            with StatusLine.lock:
                StatusLine.clear()
                stream.write(text)
                stream.flush()
        else:
            stream.write(text)
            stream.flush()
    except BrokenPipeError:
        raise ReaderGone from None
    except OSError as error:
        if stream is not sys.stderr:
            reason = _("cannot write the output: {cause}")
            raise UsageError(reason.format(cause=error.strerror)) from None


def write(text: str) -> None:
    send(sys.stdout, text)


def write_users_text(text: str) -> None:
    """Such as a record: whole in a pipe; on a terminal, its control characters are spelt out."""
    if sys.stdout.isatty():
        text = "\n".join(visible(line.expandtabs()) for line in text.split("\n"))
    write(text)


def say(message: str) -> None:
    """One line to standard error."""
    message = visible(message)
    send(
        sys.stderr,
        (message if can_show_suits(sys.stderr) else message.translate(TO_LETTERS)) + "\n",
    )


def as_typed(argument: str) -> str:
    """An argument's text, though the locale could not decode its UTF-8."""
    if argument.isascii():
        return argument
    try:
        return os.fsencode(argument).decode()
    except UnicodeError:
        return argument
