"""Lines of text in which each piece knows what it is, so that it can be coloured or left plain."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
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


@lru_cache(maxsize=1024)
def _columns_of(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Me"):
        return int(letter == _EMOJI_FORM)
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def width(line: Line) -> int:
    return sum(columns(span.text) for span in line)


def shortened(text: str, limit: int, ellipsis: str) -> str:
    if columns(text) <= limit:
        return text
    return _cut(text, limit - 1)[0] + ellipsis if limit > 0 else ""


def flowed(phrases: Iterable[Span], between: Span, limit: int) -> list[Line]:
    """Phrases in as few lines as hold them. Only one that is longer than a line is cut."""
    lines: list[Line] = []
    used, gap = 0, columns(between.text)
    for phrase in phrases:
        used += gap + columns(phrase.text)
        if lines and used <= limit:
            lines[-1] += between, phrase
        else:
            lines += [[Span(piece, phrase.ink)] for piece in _cut(phrase.text, limit)]
            used = columns(lines[-1][0].text)
    return lines


@lru_cache(maxsize=256)
def _cut(text: str, limit: int) -> Sequence[str]:
    pieces, piece, used = [], "", 0
    for letter in text:
        needs = _columns_of(letter)
        if used + needs > limit:
            pieces.append(piece.rstrip())
            piece, used = "", 0
        piece, used = piece + letter, used + needs
    return [*pieces, piece.rstrip()]
