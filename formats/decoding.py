"""Bytes, however they were saved, to blocks of whole lines that each end in a newline."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..engine.language import _
from .faults import RecordError

MIB = 1 << 20
LINE_LIMIT = MIB
RECORD_LIMIT = 32 * MIB
CHUNK = 1 << 16

# Neither can be decoded from good text, so they can stand for what was not.
NOT_TEXT = "\0"
LONG_LINE = "\ud800"

_WIDE = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MARKS = re.compile(b"^(?:\xef\xbb\xbf)+", re.MULTILINE)
_MARK_BAD = "patience.not-text"


def _mark_bad(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return NOT_TEXT, error.end


codecs.register_error(_MARK_BAD, _mark_bad)


def blocks(chunks: Iterable[bytes]) -> Iterator[str]:
    """Each block comes as soon as its last line is whole. A line too long becomes `LONG_LINE`."""
    begun = bytearray()
    skipping = False
    for chunk in _with_newlines(_narrowed(chunks)):
        head, newline, rest = chunk.partition(b"\n")
        if not skipping:
            begun += head
            if len(begun) > LINE_LIMIT:
                yield (NOT_TEXT if 0 in begun else LONG_LINE) + "\n"
                begun.clear()
                skipping = True
        if newline:
            whole = rest.rfind(b"\n") + 1
            yield _decode((b"" if skipping else bytes(begun) + newline) + rest[:whole])
            begun[:] = rest[whole:]
            skipping = False
    if begun:
        yield _decode(bytes(begun) + b"\n")


def _narrowed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """UTF-16 and UTF-32 recoded as UTF-8, in chunks too short to hide a long line."""
    pieces = (chunk[at : at + CHUNK] for chunk in chunks for at in range(0, len(chunk), CHUNK))
    head = b""
    for piece in pieces:
        head += piece
        if len(head) >= len(codecs.BOM_UTF32):
            break
    encoding = next((name for mark, name in _WIDE if head.startswith(mark)), None)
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


def _decode(lines: bytes) -> str:
    if codecs.BOM_UTF8 in lines:
        lines = _MARKS.sub(b"", lines)
    try:
        return lines.decode()
    except UnicodeDecodeError:
        if not re.search(
            b"[\xc2-\xf4][\x80-\xbf]", lines
        ):  # no line can be more than ASCII in UTF-8
            return lines.decode("cp1251", _MARK_BAD)
        return "\n".join(map(_decode_line, lines.split(b"\n")))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1251", _MARK_BAD)


def whole_text(chunks: Iterable[bytes]) -> str:
    """For a format that is not streamed. It has a record's limits."""
    parts: list[str] = []
    size = 0
    for block in blocks(chunks):
        size += len(block)
        if reason := unfit(block, size):
            raise RecordError("syntax", reason)
        parts.append(block)
    return "".join(parts)


def unfit(lines: str, size: int) -> str | None:
    """Why these lines cannot be read as part of a record of this size, if they cannot."""
    if NOT_TEXT in lines:
        return _("this is not text: it is binary data, or UTF-16 with no byte order mark")
    if LONG_LINE in lines:
        return _("a line may be at most {size} MiB").format(size=LINE_LIMIT // MIB)
    if size > RECORD_LIMIT:
        return _("a record may be at most {size} MiB").format(size=RECORD_LIMIT // MIB)
    return None
