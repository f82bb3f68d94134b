"""Which encoding a file's bytes are in."""

from __future__ import annotations

CODE_PAGES = ("cp1251", "cp1252")


def wide_encoding(opening: bytes) -> str | None:
    """Name the encoding if a file's first four bytes show UTF-16 or UTF-32, or else return None."""
    if opening[:4].isascii() and 0 not in opening[:4]:
        return None
    from json import detect_encoding

    found = detect_encoding(opening)
    return None if found.startswith("utf-8") else found


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def likeliest_code_page(data: bytes) -> str:
    """Guess the code page from the lines that are not UTF-8, since the others would mislead."""
    from chardet import detect

    sample = b"\n".join(line for line in data.split(b"\n") if not is_utf8(line))
    return str(detect(sample, include_encodings=CODE_PAGES)["encoding"] or "windows-1252").lower()
