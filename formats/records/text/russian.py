"""Russian words in a record, outside its moves.

Many are ordinary words too, as in a title or a remark, so they are told apart here with more care
than `lines` needs for the Latin ones.
"""

from __future__ import annotations

import re
from itertools import groupby

from ....engine.referee.variant import Variant
from ....engine.rules.options import UNLIMITED
from ....engine.rules.piles import STOCK
from ....engine.spelling.russian import PILE_WORDS, RUSSIAN_ACTIONS, latin_pile, speaks_russian
from ...notation.cards import CARD_SHAPE, DASH, GAP, HYPHENS, has_cyrillic
from ...notation.moves import is_worded, tokens
from .lines import TAG, only_moves
from .tags import SHUFFLE_KEY, tag_name

# The books' word for `game:`. A record that opens with it as a remark keeps it as one.
PATIENCE_TAG = "пасьянс"

# The first of each is the one that is shown.
RESULT_WORDS = {
    "won": (
        *("выиграна", "выигран", "выиграно", "выиграл", "выиграла"),
        *("сошелся", "сошлась", "сошлось", "победа", "выигрыш"),
    ),
    "lost": (
        *("проиграна", "проигран", "проиграно", "проиграл", "проиграла"),
        *("не сошелся", "не сошлась", "не сошлось", "поражение", "проигрыш"),
    ),
    "unfinished": (
        *("не доиграна", "не доигран", "не доиграно", "недоиграна", "не окончено"),
        *("не закончено", "не завершена", "не завершен", "неокончена", "незакончена"),
        *("не окончен", "не окончена", "не закончен", "не закончена"),
    ),
}
UNLIMITED_WORDS = ("без ограничений", "сколько угодно", "неограниченно")
YES_AND_NO = {"да": "yes", "нет": "no"}
OPTION_WORDS = {
    "redeals": ("пересдач", "пересдачи", "пересдача"),
    "draw": ("сдавать",),
    "cells": ("ячеек", "ячейки"),
    "suits": ("мастей", "масти"),
    "couples": ("пар",),
    "take-back": ("возврат",),
}
RUSSIAN_OPTIONS = {word: name for name, words in OPTION_WORDS.items() for word in words}
RUSSIAN_OPTION = rf"(?i)\b({'|'.join(RUSSIAN_OPTIONS)}) ?="

_POSITION_TAGS = dict.fromkeys(("пересдачи", "пересдач", "осталось пересдач"), "redeals-left")
_POSITION_TAGS["пары"] = "paired"

_NAMES = [word for words in PILE_WORDS.values() for word in words]
_LETTER = "[{}]".format("".join([*PILE_WORDS, *(name for name in _NAMES if len(name) == 1)]))
_WORD = "|".join(name for name in _NAMES if len(name) > 1)
_SIDE = f"(?:{_LETTER}[0-9]{{1,2}}|(?:{_WORD})[0-9]{{0,2}}|{CARD_SHAPE}|ф)"
_DASH = f"{GAP}*+{DASH}{GAP}*+"
# Two bare letters are more often a short word, as м-р is.
_CARD_MOVE = (
    rf"(?i)(?<![{HYPHENS}\w])(?:{_SIDE}{_DASH}(?:{_SIDE}|{_LETTER})|{_LETTER}{_DASH}{_SIDE})(?!\w)"
)


def holds_russian_move(text: str) -> bool:
    """Whether the text holds a Russian move, such as `т3-ф`.

    An action, or `5б на 6б`, counts only among nothing but moves, so `Пересдача в субботу` holds
    none.
    """
    if text.isascii() or not has_cyrillic(text):
        return False
    if re.search(_CARD_MOVE, text):
        return True
    words = [token for _offset, token in tokens(text) if any(map(str.isalpha, token))]
    others = [word for word in words if not (is_russian_action(word) or is_worded(word))]
    if len(others) == len(words):
        return False
    others = [word for word in others if not re.fullmatch(rf"(?i)[+(]*{CARD_SHAPE}\)?", word)]
    return not others or only_moves(" ".join(others))


def is_russian_action(word: str) -> bool:
    return word.lower().partition("*")[0].strip(" .!?`") in RUSSIAN_ACTIONS


def latin_values(options: str) -> str:
    """Put lower-case Russian values, as in `пересдач=без ограничений`, in our words."""
    values = YES_AND_NO | dict.fromkeys(UNLIMITED_WORDS, UNLIMITED)
    pattern = "|".join(values).replace(" ", f"{GAP}++")
    return re.sub(
        rf"(?<==)(?:{pattern})\b", lambda word: values[re.sub(f"{GAP}+", " ", word[0])], options
    )


def shown_result(result: str) -> str:
    """Return the result in the word that the reader would type."""
    return RESULT_WORDS[result][0] if speaks_russian() else result


def position_tag(variant: Variant, name: str) -> str | None:
    """Return our name for a Russian tag of a position. Elsewhere `колода:` gives a pack."""
    if name.isascii():
        return None
    if (pile := latin_pile(name)) in variant.kinds:
        return "stock" if pile == STOCK else pile
    return SHUFFLE_KEY if variant.shuffles and name == "тасовка" else _POSITION_TAGS.get(name)


def with_game_tags(text: str) -> str:
    """Put `игра:` for each `пасьянс:` that has no `game:` among its own tags. Columns are kept."""
    if text.isascii() or PATIENCE_TAG not in text.lower():
        return text
    lines: list[str] = []
    for _is_heading, run in groupby(text.split("\n"), _is_of_heading):
        named = [(line, tag_name(tag["name"]) if (tag := TAG.match(line)) else "") for line in run]
        has_game = any(name == "game" for _line, name in named)
        for line, name in named:
            is_game = name == PATIENCE_TAG and not has_game
            lines.append(re.sub(f"(?i){name}", "игра   ", line, count=1) if is_game else line)
    return "\n".join(lines)


def _is_of_heading(line: str) -> bool:
    tag = TAG.match(line)
    return tag_name(tag["name"]) != "result" if tag else line.lstrip().startswith(("#", "|"))
