"""Which program wrote a file."""

from __future__ import annotations

import re
from typing import Literal

from ..records.text.other_programs import holds_freecell_moves, is_pysolfc_save, other_board
from .pysolfc.board import is_unlike_freecell

Source = Literal["fc-solve", "standard", "pysolfc", "kpat"]

_OPENING = 20_000
_FROM_THE_SOLVER = r"(?im)-=-=-=-=|could not solve this game|iterations count|\bmove (?:a|\d+) card"


def source_of_save(data: bytes) -> Source | None:
    if is_pysolfc_save(data):
        return "pysolfc"
    return "kpat" if re.search(rb"<(?:kpat-game|dealer)\b", data[:_OPENING]) else None


def source_of_text(text: str, has_deal: bool) -> Source | None:
    """None for a record of ours, or anything else. `has_deal`: one was given beside the text."""
    opening = text[:_OPENING]
    if re.search("(?im)^[ \t]*+(?:game|игра) *:", opening):
        return None
    if re.search(_FROM_THE_SOLVER, opening):
        return "fc-solve"
    if is_unlike_freecell(opening):
        return "pysolfc"
    # A line such as `2C 5H` is cards and moves alike, but only cards have these ranks and suits.
    has_cards = re.search(r"(?i)\b(?:[9tjqk][cdhs]|10[cdhs]|\ws)\b.*\b\w[cdhs]\b", opening)
    if holds_freecell_moves(opening, expected=has_deal) and not (has_cards and not has_deal):
        return "standard"
    if re.search(r"(?m)^[ \t]*+(?:[1-8a-d][1-8a-dh][ \t]++){3}", opening):
        return "standard"
    return "fc-solve" if other_board(opening) else None
