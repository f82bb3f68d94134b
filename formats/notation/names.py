"""The name of a card that a move turned up, as it is written among the moves."""

from __future__ import annotations

from collections.abc import Iterable

from ...engine.cards import UNKNOWN
from ...engine.moves import Move
from ...engine.referee.unknown import shuffle_names
from .cards import CARDS, read_card


def is_marked(token: str) -> bool:
    """Whether it is meant for a name, though it may be mistyped."""
    return _has_plus(token) or marked_name(token) is not None


def _has_plus(token: str) -> bool:
    return token[0] == "+" and bool(token.strip("+"))


def marked_name(token: str) -> str | None:
    """From `+7C`, `(7C)` or `+??`, and from `(7C` and `8D)` of several. None for anything else."""
    if _has_plus(token):
        return UNKNOWN if token[1:] == UNKNOWN else read_card(token[1:])
    if token[0] == "(" or token[-1] == ")":
        return bare_name(token.removeprefix("(").removesuffix(")").removeprefix("+"))
    return None


def bare_name(token: str) -> str | None:
    return UNKNOWN if token == UNKNOWN else CARDS.get(token.lower())


def written_names(names: Iterable[str]) -> list[str]:
    return [f"+{name}" for name in names]


def line_texts(line: Iterable[Move]) -> list[str]:
    """Write each move of a line that a search found, with any names that a shuffle needs."""
    return [" ".join([str(move), *written_names(shuffle_names(move))]) for move in line]
