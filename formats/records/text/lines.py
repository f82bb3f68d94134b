"""What a line looks like, before its game is known: a tag, moves, or mere words."""

from __future__ import annotations

import re
from functools import cache

from ...notation.cards import CARD_SHAPE, DASH, GAP, GAPS, HYPHENS
from ...notation.moves import ACTION_NAMED, is_worded, tokens

# A name of up to four words, and a colon that is not a web address's.
TAG = re.compile(
    rf"{GAP}*+(?P<name>[^\W\d_][{HYPHENS}\w.]{{0,63}}+(?:{GAP}[\w.-]{{1,32}}+){{0,3}})"
    rf"{GAP}*+:(?!//)(?P<value>[^\n]*+)"
)
_COMMENT = re.compile(f"(?<![^{GAPS}\n])#")

_OUR_TAGS = ("game", "seed", "pack", "rules", "result", "игра", "сид", "колода", "правила", "итог")
_NO_COLON = f"({'|'.join(_OUR_TAGS)})(?:{GAP}|[=-])++[^:\n]"

_NUMBERED_PILE = "[ftrchтс][0-9]{1,2}"
_SIDE = f"(?:{_NUMBERED_PILE}|[ftrchswq]|{CARD_SHAPE})"


@cache
def _card_move() -> re.Pattern[str]:
    return re.compile(
        rf"(?<![{HYPHENS}\w/])(?:(?:{CARD_SHAPE}@)?{_SIDE}{GAP}*+{DASH}{GAP}*+{_SIDE}"
        rf"|{CARD_SHAPE}@{_NUMBERED_PILE}|[ft][0-9]{{1,2}}{DASH}[a-z][0-9]*+)(?!\w|\.\w)",
        re.IGNORECASE,
    )


@cache
def _mistyped_move() -> re.Pattern[str]:
    """A word that begins or ends as a move does: `t3-5`, `2Hf`, `1H-f`, `darw*5`."""
    return re.compile(
        rf"{_NUMBERED_PILE}(?![0-9])|(?=[0-9]){CARD_SHAPE}(?![a-z]{{2}})"
        rf"|(?:{CARD_SHAPE}@|[cw]{DASH}|{CARD_SHAPE}{DASH}(?![a-z]{{2}})).{{0,6}}$"
        rf"|\w{{1,3}}{DASH}(?:{_NUMBERED_PILE}|[ft])$|\w+\*[0-9]+$",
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
    """Whether anything in it is shaped like a move, or all of it like moves gone wrong."""
    words = (token for _offset, token in tokens(text))
    return holds_card_move(text) or any(map(_is_action, words)) or only_moves(text)


def only_moves(text: str) -> bool:
    """Mistyped ones count, so that none is taken for a title or a remark."""
    words = [token for _offset, token in tokens(text) if any(map(str.isalpha, token))]
    return bool(words) and all(map(_was_a_move, words))


def _was_a_move(word: str) -> bool:
    if is_worded(word):  # A stored title may read so, and must not become the record above's move.
        return False
    if _is_action(word) or holds_card_move(word) or _mistyped_move().match(word):
        return True
    return any(one_slip(word.lower(), name) for name in ACTION_NAMED)


def lacks_colon(text: str) -> str | None:
    """The tag's name, if this is one of ours and its value with nothing but a space between."""
    text = text.lstrip(GAPS).lower()
    match = re.match(_NO_COLON, text) if text.startswith(_OUR_TAGS) else None
    return match[1] if match else None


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
