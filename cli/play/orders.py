"""A typed line, cut into moves and other words, each with what belongs to it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...engine import Board
from ...formats import Word, are_one_move, word_kind
from .words import ALL, SWITCHES, verb_of

_WORDS_AFTER = {"auto": tuple(SWITCHES), "hint": ALL, "peek": ALL}


class Order(NamedTuple):
    word: Word | None  # It is None before names that begin a line.
    names: list[Word]  # These name the cards that the word turns up.
    verb: str | None = None  # It is None for a move.
    argument: str = ""
    is_last: bool = False  # Nothing follows it on its line.


def orders(line: Sequence[Word], board: Callable[[], Board], joins: bool) -> Iterator[Order]:
    """Give the orders one at a time, each read on the board that those before it have led to.

    With `joins`, and always in a game of pairs, `t6 t5` is one move where that is legal.
    """
    rest = [*reversed(line)]
    while rest:
        word = None if rest[-1].is_name else rest.pop()
        verb, argument = _verb(board(), word.text, rest) if word else (None, "")
        if word and rest and not verb:
            if are_one_move(board(), word.text, rest[-1].text, pairs_only=not joins):
                word = _joined(word, "-", rest.pop())
            elif _is_number(rest[-1].text) and _can_repeat(board(), word.text):
                word = _joined(word, "*", rest.pop())
        names = []
        while rest and rest[-1].is_name:
            names.append(rest.pop())
        yield Order(word, names, verb, argument, not rest)


def _joined(first: Word, sign: str, second: Word) -> Word:
    return first._replace(text=first.text + sign + second.text, mark=second.mark or first.mark)


def _verb(board: Board, word: str, rest: list[Word]) -> tuple[str | None, str]:
    """Return the word's verb, if it is one, and the argument, which is taken off `rest`."""
    name, star, times = word.partition("*")
    if not (verb := verb_of(name.strip())):
        return None, ""
    if word.lower() != "q" and word_kind(board, word) == "pile":  # A lone q always quits.
        return None, ""
    takes_number = verb in ("undo", "redo", "retry")
    if star:
        return (verb, times.strip()) if takes_number and _is_number(times.strip()) else (None, "")
    following = rest[-1].text if rest else ""
    if (takes_number and _is_number(following)) or following.lower() in _WORDS_AFTER.get(verb, ()):
        return verb, rest.pop().text
    deal = []
    while verb == "new" and rest and (_is_seed(rest[-1].text) or not _is_order(board, rest[-1])):
        deal.append(rest.pop().text)
        if _is_seed(deal[-1]):
            break
    return verb, " ".join(deal)


def game_and_seed(argument: str) -> tuple[str, str | None]:
    """Split what follows `new` into a game and a seed. Either may be left out."""
    game, _space, last = argument.rpartition(" ")
    return (game, last) if _is_seed(last) else (argument, None)


def _is_seed(word: str) -> bool:
    """Say whether it is a number, a date or a deal number. Other words may be a game's name."""
    return bool(re.fullmatch(r"(?i)(?:[a-z]+:)?[0-9]+(?:-[0-9]+)*", word))


def _can_repeat(board: Board, word: str) -> bool:
    return word.lower() == "d" or word_kind(board, word) == "draw"


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _is_order(board: Board, word: Word) -> bool:
    is_letter = len(word.text) == 1 and word.text.lower() != "и"  # as in Первые и последние
    return bool(verb_of(word.text) or word_kind(board, word.text) or is_letter)
