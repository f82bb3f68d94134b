"""A save's bytes, unpacked if they were compressed, within a limit."""

from __future__ import annotations

from collections.abc import Iterable

from ....engine.translation import _
from ...errors import RecordError
from ...records.text.decoding import MIB
from ...records.text.other_programs import BZIP2, GZIP, XZ

SAVE_LIMIT = 4 * MIB  # the save of a long game of two packs is a twentieth of this

_XZ_MEMORY = 128 * MIB  # twice what xz -9 needs


def gathered(chunks: Iterable[bytes], limit: int) -> bytes:
    """Stops reading as soon as there is more than the limit."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limit:
            break
    return bytes(data)


def check_size(data: bytes) -> None:
    if len(data) > SAVE_LIMIT:
        reason = _("a saved game may be at most {size} MiB").format(size=SAVE_LIMIT // MIB)
        raise RecordError("syntax", reason)


def unpacked(data: bytes) -> bytes:
    """Other bytes come back as they are."""
    if not data.startswith((GZIP, BZIP2, XZ)):
        return data
    check_size(data)
    try:
        found = _unpack(data)
    except ImportError:  # Python may be built without one of these
        reason = _("this Python cannot unpack such a file; unpack it first")
        raise RecordError("syntax", reason) from None
    if found is None:
        raise RecordError("syntax", _("this compressed file is damaged, or cut short"))
    check_size(found)
    return found


def _unpack(data: bytes) -> bytes | None:
    import zlib

    faults: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error)
    most = SAVE_LIMIT + 1
    try:
        if data.startswith(GZIP):
            gzip = zlib.decompressobj(16 + zlib.MAX_WBITS)
            found, is_whole = gzip.decompress(data, most), gzip.eof
        elif data.startswith(BZIP2):
            import bz2

            bzip = bz2.BZ2Decompressor()
            found, is_whole = bzip.decompress(data, most), bzip.eof
        else:
            import lzma

            faults += (lzma.LZMAError,)
            xz = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
            found, is_whole = xz.decompress(data, most), xz.eof
    except faults:
        return None
    return found if is_whole or len(found) == most else None
