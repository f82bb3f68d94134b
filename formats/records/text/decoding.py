"""Bytes, however they were saved, to blocks of whole lines that each end in a newline."""

from __future__ import annotations

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from ....engine.errors import PatienceError
from ....engine.translation import _, quote
from ...errors import RecordError

MIB = 1 << 20
LINE_LIMIT = MIB
RECORD_LIMIT = 32 * MIB
CHUNK = 1 << 16

# Markers for bytes that could not be read. Valid text never decodes to one of them.
NOT_TEXT = "\0"
LONG_LINE = "\ud800"
UNDECODED = "\ud801"

_WIDE = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MARK = codecs.BOM_UTF8
_MARKS = re.compile(b"^(?:\xef\xbb\xbf)+", re.MULTILINE)
_MARK_BAD = "patience.not-text"


def _mark_bad(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return NOT_TEXT, error.end


codecs.register_error(_MARK_BAD, _mark_bad)


def known_encoding(name: str) -> str:
    """Python's name for an encoding that text files are saved in."""
    spelt = re.sub("(?i)^(?:win-?)?(?=[0-9]+$)", "cp", name.strip())
    try:
        found = codecs.lookup(spelt).name
        b"\xff".decode(found, _MARK_BAD)
        if "escape" not in found:
            return found
    except (LookupError, ValueError):
        pass
    reason = _("there is no encoding {name}; some are windows-1252, windows-1251, koi8-r, utf-16le")
    raise PatienceError(reason.format(name=quote(name)))


def blocks(
    chunks: Iterable[bytes], encoding: str | None = None, guessed: deque[int] | None = None
) -> Iterator[str]:
    """Each block comes as soon as its last line is whole. A line too long becomes `LONG_LINE`.

    A line that is not UTF-8 is read in `encoding`. Given none, it is read as Windows-1251, and its
    number is added to `guessed`.
    """
    is_wide = encoding is not None and b"a\n".decode(encoding, "replace") != "a\n"
    first_line = 1
    for block in _whole_lines(_with_newlines(_as_utf8(chunks, encoding if is_wide else None))):
        if isinstance(block, str):
            text = block
        else:
            text, others = _decode(_MARKS.sub(b"", block) if _MARK in block else block, encoding)
            if guessed is not None and encoding is None:
                guessed.extend(first_line + at for at in others)
        first_line += text.count("\n")
        yield text


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes | str]:
    """A line that is too long comes as the text that stands for it."""
    begun = bytearray()
    skipping = False
    for chunk in chunks:
        head, newline, rest = chunk.partition(b"\n")
        if not skipping:
            begun += head
            if len(begun) > LINE_LIMIT:
                yield (NOT_TEXT if 0 in begun else LONG_LINE) + "\n"
                begun.clear()
                skipping = True
        if newline:
            whole = rest.rfind(b"\n") + 1
            yield (b"" if skipping else bytes(begun) + newline) + rest[:whole]
            begun[:] = rest[whole:]
            skipping = False
    if begun:
        yield bytes(begun) + b"\n"


def _as_utf8(chunks: Iterable[bytes], wide: str | None) -> Iterator[bytes]:
    """UTF-16 and UTF-32 recoded as UTF-8, in chunks too short to hide a long line."""
    pieces = (chunk[at : at + CHUNK] for chunk in chunks for at in range(0, len(chunk), CHUNK))
    head = b""
    for piece in pieces:
        head += piece
        # A short first line, such as a seed, must not wait for the next.
        if len(head) >= len(codecs.BOM_UTF32) or b"\n" in head:
            break
    encoding = next((name for mark, name in _WIDE if head.startswith(mark)), None)
    if encoding is None and wide and not head.startswith(_MARK):
        encoding = wide + "-le" if wide in ("utf-16", "utf-32") else wide
    if encoding is None:
        yield from chain([head], pieces)
    else:
        for text in codecs.iterdecode(chain([head], pieces), encoding, _MARK_BAD):
            yield text.encode()


def _with_newlines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def _decode(block: bytes, encoding: str | None) -> tuple[str, list[int]]:
    """The text, and which of its lines, from 0, were not UTF-8."""
    try:
        return block.decode(), []
    except UnicodeDecodeError:
        pass
    lines, others = [], []
    for at, line in enumerate(block.split(b"\n")):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(_decode_line(line, encoding))
            others.append(at)
    return "\n".join(lines), others


def _decode_line(line: bytes, encoding: str | None) -> str:
    if encoding is None or 0 in line:
        return line.decode("cp1251", _MARK_BAD)
    return line.decode(encoding, _MARK_BAD).replace(NOT_TEXT, UNDECODED)


def whole_text(chunks: Iterable[bytes], encoding: str | None = None) -> str:
    """For a format that is not streamed. It has a record's limits."""
    parts: list[str] = []
    size = 0
    for block in blocks(chunks, encoding):
        size += len(block)
        if reason := why_unreadable(block, size):
            raise RecordError("syntax", reason)
        parts.append(block)
    return "".join(parts)


def why_unreadable(lines: str, size: int) -> str | None:
    """Why these lines cannot be read as part of a record of this size, if they cannot."""
    if NOT_TEXT in lines:
        return _("this is not text: it is binary data, or UTF-16 with no byte order mark")
    if UNDECODED in lines:
        return _("this line is not in the encoding that was named")
    if LONG_LINE in lines:
        return _("a line may be at most {size} MiB").format(size=LINE_LIMIT // MIB)
    if size > RECORD_LIMIT:
        return _("a record may be at most {size} MiB").format(size=RECORD_LIMIT // MIB)
    return None
