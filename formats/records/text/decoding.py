"""Bytes, however they were saved, to blocks of whole lines that each end in a newline."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ....engine.encoding import is_utf8, likeliest_code_page, wide_encoding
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

_MARK = codecs.BOM_UTF8
_MARKS = re.compile(b"^(?:\xef\xbb\xbf)+", re.MULTILINE)
_MARK_BAD = "patience.undecoded"


def _mark_bad(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return UNDECODED, error.end


codecs.register_error(_MARK_BAD, _mark_bad)


def known_encoding(name: str) -> str:
    """Return Python's name for an encoding that text files are saved in."""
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


class Decoder:
    """Reads one file in one encoding.

    That is UTF-8 if its first line beyond ASCII is. Otherwise it is the one named, or a guess.
    """

    def __init__(self, named: str | None = None) -> None:
        self._named = named
        self._encoding: str | None = None

    @property
    def code_page(self) -> str:
        """The file's encoding once that is known not to be Unicode, and until then empty."""
        return "" if self._encoding in (None, "utf-8") else str(self._encoding)

    def blocks(self, chunks: Iterable[bytes]) -> Iterator[str]:
        """Yield the text in blocks, each as soon as its last line is whole."""
        is_wide = self._named is not None and b"a\n".decode(self._named, "replace") != "a\n"
        data = _with_newlines(_as_utf8(chunks, self._named if is_wide else None))
        if is_wide:
            self._encoding = "utf-8"
        for block in _whole_lines(data):
            if isinstance(block, str):
                yield block
            else:
                yield self.decode(_MARKS.sub(b"", block) if _MARK in block else block)

    def decode(self, block: bytes) -> str:
        if block.isascii():
            return block.decode()
        if self._encoding is None:
            first = next(line for line in block.split(b"\n") if not line.isascii())
            self._encoding = (is_utf8(first) and "utf-8") or self._named
            self._encoding = self._encoding or likeliest_code_page(block)
        if not self.code_page:
            return block.decode(errors=_MARK_BAD)
        # A code page would read a line of UTF-8 too, but as other letters.
        lines = block.split(b"\n")
        return "\n".join(
            line.decode(self._encoding, _MARK_BAD)
            if line.isascii() or not is_utf8(line)
            else UNDECODED
            for line in lines
        )


def blocks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    return Decoder(encoding).blocks(chunks)


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes | str]:
    """Yield the bytes in whole lines. A line that is too long is replaced by a marker, as text."""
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


def _as_utf8(chunks: Iterable[bytes], named: str | None) -> Iterator[bytes]:
    """Recode UTF-16 and UTF-32 as UTF-8, in chunks too short to hide a long line."""
    pieces = (chunk[at : at + CHUNK] for chunk in chunks for at in range(0, len(chunk), CHUNK))
    head = b""
    for piece in pieces:
        head += piece
        # A short first line, such as a seed, must not wait for the next.
        if len(head) >= len(codecs.BOM_UTF32) or b"\n" in head:
            break
    encoding = wide_encoding(head)
    if encoding is None and named and not head.startswith(_MARK):
        encoding = named + "-le" if named in ("utf-16", "utf-32") else named
    if encoding is None:
        yield from chain([head], pieces)
    else:
        for text in codecs.iterdecode(chain([head], pieces), encoding, _MARK_BAD):
            yield text.replace(UNDECODED, NOT_TEXT).encode()


def _with_newlines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def whole_text(chunks: Iterable[bytes], encoding: str | None = None) -> str:
    """Return the text of a file whose format is not streamed. It has a record's limits."""
    parts: list[str] = []
    size = 0
    for block in blocks(chunks, encoding):
        size += len(block)
        if reason := why_unreadable(block, size):
            raise RecordError("syntax", reason)
        parts.append(block)
    return "".join(parts)


def why_unreadable(lines: str, size: int) -> str | None:
    """Say why these lines cannot be read as part of a record of this size, if they cannot."""
    if NOT_TEXT in lines:
        return _("this is not text: it is binary data, or UTF-16 with no byte order mark")
    if UNDECODED in lines:
        return _(
            "this line is not in the encoding that the file is read in; name the right one with "
            "--encoding, and if the file mixes that with UTF-8, give it to fmt --as-written"
        )
    if LONG_LINE in lines:
        return _("a line may be at most {size} MiB").format(size=LINE_LIMIT // MIB)
    if size > RECORD_LIMIT:
        return _("a record may be at most {size} MiB").format(size=RECORD_LIMIT // MIB)
    return None
