"""The lines of a FreeCell board or solution, as people paste them, and the cards in them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ....engine.translation import clip
from ...errors import NotationError, RecordError
from ...notation.cards import CARDS, GAPS, HYPHENS, read_card

SEPARATORS = "\t|;,"  # between the cells of a table

_PLAIN = str.maketrans(dict.fromkeys(GAPS.replace("\t", "") + '"', " "))
_QUOTING = re.compile(r"(?: *>)+ ?")
_FENCE = re.compile(r"\s*(?:```|~~~)[^`]*$")
_TABLE_RULE = re.compile(r"\s*\|[ |:]*---[- |:]*$")
_SIGNATURE = re.compile("-- ?$")
_WORD = re.compile(rf"[^\s{SEPARATORS}]+")

# Freecell Solver also takes 1 for an ace, 0 for a ten, and the suit before the rank.
_RANK_DIGITS = {"a": "1", "t": "0"}
_CARDS = CARDS | {
    _RANK_DIGITS[text[0]] + text[1:]: card for text, card in CARDS.items() if text[0] in "at"
}
_SUIT_FIRST = re.compile(r"(\D[\ufe0e\ufe0f]?)(10|.)")


class Line(NamedTuple):
    number: int
    text: str
    margin: int = 0  # how many characters of quoting stood before the text
    aside: bool = False  # in a signature, or outside the fences or the quoting

    def words(self, start: int = 0) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.text, start))

    def fault(self, reason: str, column: int = 1) -> RecordError:
        column += self.margin
        return RecordError("syntax", reason, self.number, column, None, clip(self.text.strip()))


def pasted_lines(text: str) -> list[Line]:
    """Return the lines without quoting or comments. Blank ones stay, as each may be a column."""
    found: list[tuple[Line, bool]] = []
    fenced = signed = False
    for number, whole in enumerate(text.translate(_PLAIN).removesuffix("\n").split("\n"), 1):
        margin = quoting.end() if (quoting := _QUOTING.match(whole)) else 0
        rest = whole[margin:]
        signed = signed or bool(_SIGNATURE.match(rest))
        if _FENCE.match(rest):
            fenced = not fenced
        elif not (rest.lstrip().startswith("#") or _TABLE_RULE.match(rest)):
            found.append((Line(number, rest, margin, signed), fenced or margin > 0))
    if any(enclosed for _line, enclosed in found):
        return [line if enclosed else line._replace(aside=True) for line, enclosed in found]
    return [line for line, _enclosed in found]


def card_of(word: str) -> str | None:
    word = word.lower()
    if word not in _CARDS and (match := _SUIT_FIRST.fullmatch(word)):
        word = match[2] + match[1]
    return _CARDS.get(word)


def card_at(line: Line, word: re.Match[str]) -> str:
    try:
        return card_of(word[0]) or read_card(word[0])
    except NotationError as error:
        raise line.fault(str(error), word.start() + 1) from None


def is_gap(word: str) -> bool:
    """Whether this is how people mark a place with no card."""
    return not word.strip(HYPHENS + "*._")
