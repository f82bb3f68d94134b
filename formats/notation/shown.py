"""Moves as people read them. In Russian a Latin T looks like an ace, so a ten is 10.

Only for a terminal or a page: what goes to a pipe, a record or JSON stays `str(move)`. Pass a whole
message through `shown_text` just before it is wrapped, but no file's name or seed.
"""

from __future__ import annotations

import re

from ...engine.cards import RANKS, SUITS, face
from ...engine.moves import Move
from ...engine.referee.variant import Variant
from ...engine.rules.phrases import title_of
from .russian import ACTION_WORDS, PILE_WORDS, speaks_russian

_CARD = f"(?:10|[{RANKS}])[{SUITS}]"
_SIDE = f"(?:{_CARD}|[{''.join(PILE_WORDS)}][0-9]*)"
_ACTION = "|".join(move.action for move in ACTION_WORDS)
# What a user typed is quoted, or in brackets after a move's number.
_USERS = r"(?<!\w)'.*?'(?!\w)|(?<=[Хх]од )[0-9]+ \(.*?\)(?= )"
# A whole word, and so no part of a file's name or an option.
_OURS = (
    rf"(?<![^\s(«])(?:(?:{_CARD}@)?{_SIDE}-{_SIDE}|\+{_CARD}|(?:{_ACTION})(?:\*[0-9]+)?)"
    r"(?=[.,;:!?)»]*(?:\s|$))"
)


def shown_move(move: Move) -> str:
    """In the language that is spoken. It reads back as the same move."""
    return shown_text(str(move))


def shown_pile(variant: Variant, name: str) -> str:
    """A lone letter is lost in a sentence, so its title goes with it: `w (waste)`."""
    return name if name[1:] else f"{name} ({title_of(variant.kinds[name])})"


def shown_text(text: str) -> str:
    """One of our own sentences, with its moves and its `+7C` names as `shown_move` has them."""
    return re.sub(f"{_USERS}|({_OURS})", _in_russian, text) if speaks_russian() else text


def _in_russian(match: re.Match[str]) -> str:
    if not match[1]:
        return match[0]
    word, star, times = match[1].partition("*")
    if words := ACTION_WORDS.get(Move(action=word)):
        return words[0] + star + times
    return re.sub(_CARD, lambda card: face(card[0].replace("10", "T")), word)
