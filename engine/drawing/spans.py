"""Lines of text in which each piece knows what it is, so that it can be coloured or left plain."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Ink = Literal[
    "plain", "faint", "title", "name", "playing", "won", "stuck",
    "edge", "red", "black", "back", "moved", "tag",
    "chosen", "chosen-red", "cursor", "cursor-red", "target",
]  # fmt: skip

_EMOJI_FORM = "\ufe0f"  # widens the character before it


class Span(NamedTuple):
    text: str
    ink: Ink = "plain"


Line = list[Span]


def columns(text: str) -> int:
    """How wide a terminal draws this text."""
    return len(text) if text.isascii() else sum(map(_columns_of, text))


def _columns_of(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Me"):
        return int(letter == _EMOJI_FORM)
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def width(line: Line) -> int:
    return sum(columns(span.text) for span in line)


def shortened(text: str, limit: int, ellipsis: str) -> str:
    if columns(text) <= limit:
        return text
    return next(_cut(text, limit - 1)) + ellipsis if limit > 0 else ""


def flowed(phrases: Iterable[Span], between: Span, limit: int) -> list[Line]:
    """Phrases in as few lines as hold them. Only one that is longer than a line is cut."""
    lines: list[Line] = []
    for phrase in phrases:
        if lines and width([*lines[-1], between, phrase]) <= limit:
            lines[-1] += [between, phrase]
        else:
            lines += [[Span(piece, phrase.ink)] for piece in _cut(phrase.text, limit)]
    return lines


def _cut(text: str, limit: int) -> Iterator[str]:
    piece, used = "", 0
    for letter in text:
        needs = _columns_of(letter)
        if used + needs > limit:
            yield piece.rstrip()
            piece, used = "", 0
        piece, used = piece + letter, used + needs
    yield piece.rstrip()
