"""Which program wrote a file."""

from __future__ import annotations

import re

from ..records.text.other_programs import (
    holds_board,
    holds_digit_deck,
    holds_freecell_moves,
    holds_lettered_moves,
    is_pysolfc_save,
)
from .asked import Asked, Source
from .pysolfc.board import is_unlike_freecell

_OPENING = 20_000
_ONLY_A_CARD = r"(?i:\b(?:[9tjqk][cdhs]|10[cdhs]|\ws)\b)"
_FROM_THE_SOLVER = r"(?im)-=-=-=-=|could not solve this game|iterations count|\bmove (?:a|\d+) card"


def source_of_save(data: bytes) -> Source | None:
    if is_pysolfc_save(data):
        return "pysolfc"
    return "kpat" if re.search(rb"<(?:kpat-game|dealer)\b", data[:_OPENING]) else None


def source_of_text(text: str, asked: Asked) -> Source | None:
    """Return the text's format, if it is one that is read."""
    opening, has_deal = text[:_OPENING], asked.has_deal
    if holds_digit_deck(opening):
        return "minimal-klondike"
    if re.search("(?im)^[ \t]*+(?:game|игра) *:", opening):
        return "minimal-klondike" if holds_lettered_moves(opening) else None
    if re.search(_FROM_THE_SOLVER, opening):
        return "fc-solve"
    if is_unlike_freecell(opening, asked):
        return "pysolfc"
    # A line such as `2C 5H` is cards and moves alike, but only cards have these ranks and suits.
    has_cards = re.search(rf"(?i){_ONLY_A_CARD}.*\b\w[cdhs]\b", opening)
    if holds_freecell_moves(opening, expected=has_deal) and not (has_cards and not has_deal):
        return "standard"
    if re.search(rf"(?m)^(?!.*{_ONLY_A_CARD})[ \t]*+(?:[1-8a-d][1-8a-dh][ \t]++){{3}}", opening):
        return "standard"
    if holds_board(opening):
        return "fc-solve"
    return "minimal-klondike" if holds_lettered_moves(opening) else None
