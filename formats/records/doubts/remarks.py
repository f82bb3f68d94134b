"""Remarks, titles and comments that hold something which was meant to count.

Each function returns the reason to refuse the record, or None.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....engine.cards import UNKNOWN
from ....engine.games.register import all_games, bare_name
from ....engine.referee.variant import Variant
from ....engine.rules.game import Game
from ....engine.translation import _, quote
from ...notation.cards import CARD_SHAPE, GAPS, SOFT_BREAKS, WORD
from ..scoresheet import Tag
from ..text.lines import TAG, split_comment
from ..text.other_programs import foreign_moves_advice
from ..text.russian import (
    PATIENCE_TAG,
    RUSSIAN_OPTION,
    RUSSIAN_OPTIONS,
    holds_russian_move,
    is_russian_action,
    latin_values,
    position_tag,
)
from ..text.tags import MOVES_TAGS, RUSSIAN, move_in_tag, option_as_tag, option_astray

# These patterns are left uncompiled, as most runs need none of them.
_HIDDEN_LINE = f"[{SOFT_BREAKS}] *+(?![#{SOFT_BREAKS}])"
_ONLY_NAMES = rf"(?i)(?:[+(){GAPS},;]*+(?:{CARD_SHAPE}|\?\?))++[){GAPS}]*+"
_SOME_CARDS = rf"(?i)(?:[<>{GAPS},;]*+{CARD_SHAPE}(?!\w)){{2,}}+>?"
_PILE_NUMBERS = r"(?<![\w-])(?:1?[0-9][->]1?[0-9](?![\w-])[ ,;]*+){3}"
_OTHER_OPTION_WORDS = {
    **dict.fromkeys(("draws", "turn", "flip"), "draw"),
    **dict.fromkeys(("passes", "pass"), "redeals"),
    **dict.fromkeys(("freecells", "free cells"), "cells"),
}
_OPTION_VALUE = r"=(?:[0-9]+|yes|no|unlimited)(?![-.:]?\w)"
_RUSSIAN_TAGS = (
    *RUSSIAN,
    *RUSSIAN_OPTIONS,
    "сброс",
    "опции",
    "результат",
    "ход",
    "ходы",
    "решение",
)
_RUSSIAN_CODE_PAGES = ("windows-1251", "koi8-r", "cp866", "mac-cyrillic")


def remark_doubt(variant: Variant | None, name: str, value: str) -> str | None:
    """Say why a tag that is not one of ours cannot pass for a remark."""
    if variant and (reason := _option_doubt(variant, name, value)):
        return reason
    if variant and name == PATIENCE_TAG and _names_another_game(variant, value):
        reason = _("{name} names another game than {game}; mend it, or take the line out")
        return reason.format(name=quote(name + ":"), game=variant.game.name)
    if UNKNOWN in value and re.fullmatch(r"\w[0-9]*", name):
        reason = _("the game has no pile {name}; mend its name, or take the line out")
        return reason.format(name=quote(name))
    if re.fullmatch(_SOME_CARDS, value):
        reason = _(
            "the tag {name} lists cards, which would not count; write them as a position or after "
            "pack:, or else begin the line with #"
        )
        return reason.format(name=quote(name + ":"))
    if advice := foreign_moves_advice(value, expected=name in MOVES_TAGS):
        reason = _("the tag {name} would not be played: {advice}")
        return reason.format(name=quote(name + ":"), advice=advice)
    if re.search(_PILE_NUMBERS, value) or (name in MOVES_TAGS and _is_some_notation(value)):
        return move_in_tag(name)
    *before, last = name.split()
    runs_into_tag = last in RUSSIAN and any(map(is_russian_action, before))
    if holds_russian_move(value) or runs_into_tag or (before and holds_russian_move(name)):
        return move_in_tag(name)
    return None


def _names_another_game(variant: Variant, text: str) -> bool:
    def is_named(game: Game) -> bool:
        return bare_name(text) in map(bare_name, (game.name, *game.title))

    return bool(text) and not is_named(variant.game) and any(map(is_named, all_games()))


def _is_some_notation(text: str) -> bool:
    """Whether text is neither prose nor a count, as moves in any notation at all would be."""
    text = text[:1000]
    if re.search(r"(?i)\w to \w|^1?[0-9][->]1?[0-9]$", text) and not re.match("[0-9]+ *[(,]", text):
        return True
    words = [word.strip("().:!?") for word in re.findall(WORD, text)]
    if all(word.isdigit() for word in words):
        return len(words) >= 5
    odd = sum(not re.fullmatch(r"[0-9.]+|[^\W\d]+", word) or _is_capitals(word) for word in words)
    return odd >= 2 and 2 * odd > len(words)


def _is_capitals(word: str) -> bool:
    """Whether the word is in capital letters, and more than an initial."""
    return len(word) > 1 and word.isupper()


def _contrary_option(variant: Variant, text: str) -> str | None:
    """Say why text such as `Klondike (draw=1)` is refused, if the record is played otherwise."""
    stated = re.findall(r"(?<![\w-])([a-z-]++) *= *([\w-]+)", text.lower())
    stated += [("suits", count) for count in re.findall(r"(?i)\b([0-9])[ -]suits?\b", text)]
    options = variant.options
    wrong = (name for name, value in stated if name in options and value != str(options[name]))
    return next(map(option_astray, wrong), None)


def _option_doubt(variant: Variant, name: str, value: str) -> str | None:
    """Say why a tag seems meant for an option, if it does.

    `пересдач: 5` is meant for one, but `пересдача: в субботу` is only a remark.
    """
    is_option = RUSSIAN_OPTIONS.get(name) in ("redeals", *variant.options)
    if is_option and re.match(_OPTION_VALUE, latin_values(f"={value.lower()}")):
        return option_as_tag(name, value)
    if (meant := _OTHER_OPTION_WORDS.get(name)) in variant.options and value.isdigit():
        reason = _("{name} would not count; the option is {option}, in the tag rules:")
        return reason.format(name=quote(name + ":"), option=meant)
    if option := re.search(RUSSIAN_OPTION, value):
        return option_astray(option[1])
    return _contrary_option(variant, value)


def position_tag_doubt(variant: Variant, tag: Tag, is_position: bool) -> str | None:
    """Say why a Russian tag such as `сброс:` cannot pass for a remark, where the deal is whole."""
    name = quote(tag.name + ":")
    if is_position:
        reason = _(
            "{name} would not count, as the piles are named in Latin letters; write {meant}, or "
            "name them all in Russian"
        )
        return reason.format(name=name, meant=f"{position_tag(variant, tag.name)}:")
    if re.fullmatch(_ONLY_NAMES, tag.value):
        return _("{name} is a pile, and counts only in a position").format(name=name)
    return remark_doubt(variant, tag.name, tag.value)


def title_doubt(variant: Variant, line: str) -> str | None:
    """Say why a line above the tags cannot pass for a title."""
    if line.lstrip(GAPS).startswith(("+", "(")) and re.fullmatch(_ONLY_NAMES, line):
        return _(
            "this line names cards, but stands where a title does; if they are the record "
            "above's, take out the blank line before it"
        )
    if advice := foreign_moves_advice(line):
        return _("{advice}; if this is a title, begin it with #").format(advice=advice)
    if holds_russian_move(line) or re.search(_PILE_NUMBERS, line):
        return _(
            "this line holds moves, but stands where a title does; put them right below their "
            "record's tags or moves, or else begin the line with #"
        )
    if option := re.search(RUSSIAN_OPTION, line):
        return option_astray(option[1])
    if re.match(r"(?i)\W+(?:game|игра) *:", line):
        return _("this line would be read as a title; to begin a record, put game: first on it")
    return _contrary_option(variant, line)


def hidden_lines(text: str) -> Iterator[tuple[str, int]]:
    """Yield each comment or tag that runs on past what an editor shows as the end of its line."""
    if not any(each in text for each in SOFT_BREAKS):
        return
    for line in re.finditer(r"(?m)^(?!\s?\|)(?:[^#:/\n]|/(?!/))*+(.++)", text):
        if match := re.search(_HIDDEN_LINE, line[1].rstrip(GAPS)):
            reason = _(
                "a soft line break does not end a comment or a tag, so what follows it here would "
                "be part of that; replace it with a plain one"
            )
            yield reason, line.start(1) + match.end()


def misread_line(text: str, guessed: str) -> tuple[str, int] | None:
    """Find a line that passes for a remark in the guessed encoding, but would count in another."""
    for found in re.finditer(r"(?m)^[\0-\t\v-\x7f]*+[^\n].*+", text):
        words = split_comment(found[0])[0]
        if words.isascii() or _counts(words):
            continue
        for other in _RUSSIAN_CODE_PAGES:
            if _counts(words.encode(guessed, "replace").decode(other, "replace")):
                reason = _("this line seems to be Russian; if so, give --encoding {encoding}")
                return reason.format(encoding=other), found.start()
    return None


def _counts(line: str) -> bool:
    """Whether a line holds a Russian tag, option or move of ours."""
    tag = TAG.match(line)
    is_ours = tag is not None and tag["name"].lower() in _RUSSIAN_TAGS
    return is_ours or holds_russian_move(line) or bool(re.search(RUSSIAN_OPTION, line))
