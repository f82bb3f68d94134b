"""A typed line, cut into moves and other words, each with what belongs to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...engine.errors import PatienceError
from ...engine.moves import DRAW, REDEAL
from ...engine.referee.position import Position
from ...formats.notation.moves import ACTION_NAMED, pile_or_row, read_token, tokens
from ...formats.notation.names import bare_name, is_marked
from ...formats.notation.russian import RUSSIAN_ACTIONS
from .shortcuts import are_one_move
from .words import SWITCHES, verb_of

Word = tuple[int, str]  # its offset in the line, and its text


class Order(NamedTuple):
    word: Word | None  # None before names that begin a line
    names: list[Word]  # of the cards that it turns up
    verb: str | None = None  # None for a move
    argument: str = ""
    is_last: bool = False  # of its line


def orders(line: str, position: Callable[[], Position], joins: bool) -> Iterator[Order]:
    """One at a time: a word is read in the position that those before it have led to.

    With `joins`, and always in a game of pairs, `t6 t5` is one move where that is legal.
    """
    words = list(tokens(line))[::-1]
    while words:
        word = None if is_marked(words[-1][1]) else words.pop()
        verb, argument = _verb(position(), word[1], words) if word else (None, "")
        may_join = words and (joins or position().variant.collects == "pairs")
        if word and not verb and may_join and are_one_move(position(), word[1], words[-1][1]):
            word = word[0], f"{word[1]}-{words.pop()[1]}"
        elif word and words and _is_number(words[-1][1]) and _can_repeat(word[1]):
            word = word[0], f"{word[1]}*{words.pop()[1]}"
        names = []
        while words and is_marked(words[-1][1]):
            names.append(words.pop())
        yield Order(word, names, verb, argument, not words)


def _verb(position: Position, word: str, rest: list[Word]) -> tuple[str | None, str]:
    """And its argument, which is taken from the rest."""
    name, star, times = word.partition("*")
    is_pile = pile_or_row(position.variant, word) and word.lower() != "q"  # which always quits
    if is_pile or not (verb := verb_of(name.strip())):
        return None, ""
    takes_number = verb in ("undo", "redo", "retry")
    if star:
        return (verb, times.strip()) if takes_number and _is_number(times.strip()) else (None, "")
    following = rest[-1][1] if rest else ""
    if (takes_number and _is_number(following)) or (
        verb == "auto" and following.lower() in SWITCHES
    ):
        return verb, rest.pop()[1]
    deal = []
    while (
        verb == "new" and rest and (_is_seed(rest[-1][1]) or not _is_order(position, rest[-1][1]))
    ):
        deal.append(rest.pop()[1])
        if _is_seed(deal[-1]):
            break
    return verb, " ".join(deal)


def game_and_seed(argument: str) -> tuple[str, str | None]:
    """What follows `new`. Either may be left out."""
    game, _space, last = argument.rpartition(" ")
    return (game, last) if _is_seed(last) else (argument, None)


def _is_seed(word: str) -> bool:
    """A number, a date or a deal number: any other word may be part of a game's name."""
    return bool(re.fullmatch(r"(?i)(?:[a-z]+:)?[0-9]+(?:-[0-9]+)*", word))


def _can_repeat(word: str) -> bool:
    word = word.lower()
    return word == "d" or (ACTION_NAMED.get(word) or RUSSIAN_ACTIONS.get(word)) in (DRAW, REDEAL)


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _is_order(position: Position, word: str) -> bool:
    if verb_of(word) or bare_name(word) or pile_or_row(position.variant, word) or len(word) == 1:
        return True
    try:
        read_token(position.variant, word)
    except PatienceError:
        return False
    return True
