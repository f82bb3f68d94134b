"""What a line looks like, before its game is known: a tag, moves, or mere words."""

from __future__ import annotations

import re
from functools import cache

from .notation import ACTION_NAMED, tokens
from .spelling import CARD_SHAPE, DASH, GAP, GAPS, HYPHENS

# A name of up to four words, and a colon that is not a web address's.
TAG = re.compile(
    rf"{GAP}*+(?P<name>[^\W\d_][{HYPHENS}\w.]{{0,63}}+(?:{GAP}[\w.-]{{1,32}}+){{0,3}})"
    rf"{GAP}*+:(?!//)(?P<value>[^\n]*+)"
)
_COMMENT = re.compile(f"(?<![^{GAPS}\n])#")

_NUMBERED_PILE = "[ftrchтс][0-9]{1,2}"
_SIDE = f"(?:{_NUMBERED_PILE}|[ftrchswq]|{CARD_SHAPE})"


@cache
def _card_move() -> re.Pattern[str]:
    return re.compile(
        rf"(?<![{HYPHENS}\w/])(?:(?:{CARD_SHAPE}@)?{_SIDE}{GAP}*+{DASH}{GAP}*+{_SIDE}"
        rf"|{CARD_SHAPE}@{_NUMBERED_PILE}|[ft][0-9]{{1,2}}{DASH}[a-z][0-9]*+)(?!\w|\.\w)",
        re.IGNORECASE,
    )


def split_comment(line: str) -> tuple[str, str]:
    """The line before its comment, and the comment from its `#` on."""
    mark = _COMMENT.search(line) if "#" in line else None
    return (line[: mark.start()], line[mark.start() :]) if mark else (line, "")


def is_blank(text: str) -> bool:
    return not text.strip(GAPS + "\n")


def _is_action(token: str) -> bool:
    return token.lower().partition("*")[0].rstrip(GAPS + ".!?:") in ACTION_NAMED


def holds_card_move(text: str) -> bool:
    return bool(_card_move().search(text))


def holds_move(text: str) -> bool:
    """Whether anything in it is shaped like a move; a lone mistyped action counts."""
    if holds_card_move(text):
        return True
    words = [token for _offset, token in tokens(text)]
    if len(words) == 1 and any(one_slip(words[0].lower(), name) for name in ("draw", "redeal")):
        return True
    return any(map(_is_action, words))


def only_moves(text: str) -> bool:
    words = [token for _offset, token in tokens(text)]
    return bool(words) and all(_is_action(word) or holds_card_move(word) for word in words)


def one_slip(typed: str, meant: str) -> bool:
    """Whether one letter is added, dropped, changed or swapped with the next."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return True
    typed, meant = typed[same:], meant[same:]
    return (
        typed[1:] in (meant, meant[1:]) or typed == meant[1:] or typed[1::-1] + typed[2:] == meant
    )
