"""What can be read, but is probably not what its author meant. Each returns a warning's reason."""

from __future__ import annotations

import re
import unicodedata

from ...engine.cards import UNKNOWN
from ...engine.dealing.numbered_deals import DealNumber
from ...engine.referee.variant import Variant
from ...engine.translation import _, clip, quote
from ..notation.cards import CARD_SHAPE, GAPS, SOFT_BREAKS
from .scoresheet import Tag
from .text.lines import holds_card_move, only_moves
from .text.other_programs import holds_foreign_moves
from .text.russian import (
    RUSSIAN_OPTIONS,
    holds_russian_move,
    is_russian_action,
    latin_values,
    position_tag,
)
from .text.tags import KNOWN, MOVES_TAGS, RUSSIAN, option_as_tag, option_astray

# PySolFC changes generators one number sooner than the deals that were released here.
PYSOL_ODD_DEAL = DealNumber("pysol", 32000)

# Left uncompiled, as most runs need none of them.
_QUOTED = r"""["'“”„‘’«`](.+)["'“”‘’»`][.,;]?"""
_NUMBER_IN_MARKS = (
    r"(?i)(?:no\.?|nr\.?|№|game |deal |[(\[{<=:*+'\"])* *((?:ms:|pysol:)?[0-9]+)(?:[.,]0+)?"
    r"(?:[ .,;:!?)\]}>*'\"\\]|<br ?/?>)*"
)
_GROUPED_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3})+"
_NUMBER_AND_REMARK = r"([0-9]+) *(?:\(.*\)|//.*)"
_HIDDEN_LINE = f"[{SOFT_BREAKS}] *+(?![#{SOFT_BREAKS}])"
_ONLY_NAMES = rf"(?i)(?:[+(){GAPS},;]*+(?:{CARD_SHAPE}|\?\?))++[){GAPS}]*+"
_RUSSIAN_OPTION = rf"(?i)\b({'|'.join(RUSSIAN_OPTIONS)}) ?="
_OPTION_VALUE = r"=(?:[0-9]+|yes|no|unlimited)(?![-.:]?\w)"
_PROGRAMS = {"ms": "ms|microsoft|мс", "pysol": "pysol(?:fc)?"}


def seed_doubt(variant: Variant, seed: str) -> str | None:
    """Any text is a seed, so a slip in one cannot be refused."""
    if seed.isascii() and seed.isdigit():
        return None
    if seed == str(PYSOL_ODD_DEAL):
        return _(
            "PySolFC itself deals other cards for its number 32000, and for that one alone; to "
            "play those, write them out as a position"
        )
    words = seed.replace(",", " ").split()
    if len(words) > 1 and (holds_card_move(seed) or _ends_in_move(words)):
        reason = _("the seed {seed} holds a move; should it be on the next line?")
        return reason.format(seed=quote(seed))
    if re.search(_RUSSIAN_OPTION, seed) or any(
        re.search(rf"(?i)(?<![a-z]){name} ?=|^[0-9]+,? {name}\b", seed) for name in variant.options
    ):
        reason = _("the seed {seed} holds an option, which counts only after rules: or --rule")
        return reason.format(seed=quote(seed))
    if tag := re.search(rf"(?i)\b({'|'.join([*KNOWN, *RUSSIAN, 'player'])}) ?:", seed):
        reason = _("the seed {seed} holds the tag {name}; should it be on the next line?")
        return reason.format(seed=quote(seed), name=tag[1] + ":")
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", seed):
        reason = _("the seed {seed} looks like a number that a spreadsheet has rounded")
        return reason.format(seed=quote(seed))
    if meant := _meant_seed(variant, seed):
        reason = _("the seed {seed} deals other cards than {meant}; did you mean {meant}?")
        return reason.format(seed=quote(seed), meant=clip(meant))
    return None


def comment_doubt(tag: Tag, comment: str) -> str | None:
    """As in `seed: MS #11982`."""
    if tag.name == "seed" and re.match("#[0-9]", comment) and not re.search("[0-9]", tag.value):
        reason = _("the seed is just {seed}, for # starts a comment; leave the # out")
        return reason.format(seed=quote(tag.value))
    return None


def _ends_in_move(words: list[str]) -> bool:
    """`42 draw` does, and `lucky draw` does not."""
    rest = " ".join(words[1:])
    is_move = holds_russian_move(rest) or (only_moves(rest) and not rest[0].isdigit())
    return words[0].isdigit() and is_move


def _meant_seed(variant: Variant, seed: str) -> str | None:
    plain = unicodedata.normalize("NFKC", seed)
    for program in variant.rules.deal_numbers:
        name = f"(?:{_PROGRAMS[program]})"
        if number := re.fullmatch(rf"(?i){name}[\W_]*([0-9]+)\W*|([0-9]+) *{name}", plain):
            meant = f"{program}:{number[1] or number[2]}"
            return None if meant == seed else meant
    if re.fullmatch(_GROUPED_NUMBER, plain):
        return re.sub("[,. ]", "", plain)
    for pattern in (_QUOTED, _NUMBER_IN_MARKS, _NUMBER_AND_REMARK):
        if match := re.fullmatch(pattern, plain):
            return match[1]
    return None


def tag_doubt(name: str, value: str) -> str | None:
    """Of a tag that is kept as a remark."""
    if UNKNOWN in value and re.fullmatch(r"\w[0-9]*", name):
        reason = _("the game has no pile {name}, so this line is kept as a remark")
        return reason.format(name=quote(name))
    if holds_foreign_moves(value, expected=name in MOVES_TAGS):
        reason = _(
            "the tag {name} seems to hold moves in another program's notation, and they are not "
            "played; patience convert reads those"
        )
        return reason.format(name=quote(name + ":"))
    *before, last = name.split()
    runs_into_tag = last in RUSSIAN and any(map(is_russian_action, before))
    if holds_russian_move(value) or runs_into_tag or (before and holds_russian_move(name)):
        reason = _(
            "the tag {name} holds a move, which would not be played; put moves on a line of their "
            "own, and remarks on them after #"
        )
        return reason.format(name=quote(name + ":"))
    return None


def option_doubt(variant: Variant, name: str, value: str) -> str | None:
    """Of a remark that names an option in Russian. `пересдача: в субботу` is a remark indeed."""
    is_option = RUSSIAN_OPTIONS.get(name) in ("redeals", *variant.options)
    if is_option and re.match(_OPTION_VALUE, latin_values(f"={value.lower()}")):
        return option_as_tag(name, value)
    if option := re.search(_RUSSIAN_OPTION, value):
        return option_astray(option[1])
    return None


def position_tag_doubt(variant: Variant, tag: Tag, is_position: bool) -> str | None:
    """Of a Russian tag such as `сброс:`, in a record that is whole without it."""
    if not is_position:
        return option_doubt(variant, tag.name, tag.value) or tag_doubt(tag.name, tag.value)
    reason = _(
        "{name} is kept as a remark, as the piles are named in Latin letters; write {meant}, or "
        "name them all in Russian"
    )
    return reason.format(name=quote(tag.name + ":"), meant=f"{position_tag(variant, tag.name)}:")


def title_doubt(line: str) -> str | None:
    if line.lstrip(GAPS).startswith(("+", "(")) and re.fullmatch(_ONLY_NAMES, line):
        return _(
            "this line is read as a title; if it names cards of the record above, take out the "
            "blank line before it"
        )
    if holds_foreign_moves(line):
        return _(
            "this line is read as a title, but seems to hold moves in another program's notation; "
            "patience convert reads those, or begin the line with # if it is a title"
        )
    if holds_russian_move(line):
        return _(
            "this line is read as a title, so its moves are not played; if they are the record "
            "above's, take out the blank line before them, or else begin the line with #"
        )
    if option := re.search(_RUSSIAN_OPTION, line):
        return option_astray(option[1])
    if re.match(r"(?i)\W+(?:game|игра) *:", line):
        return _("this line is read as a title; to begin a record, put game: first on its line")
    return None


def hidden_line(text: str) -> tuple[int, str] | None:
    """Where a comment or a tag runs on past what an editor shows as the end of its line."""
    if not any(each in text for each in SOFT_BREAKS):
        return None
    for line in re.finditer("[#:].*+", text):
        if match := re.search(_HIDDEN_LINE, line[0].rstrip(GAPS)):
            return line.start() + match.end(), _(
                "a soft line break does not end a comment or a tag, so what follows it here is "
                "part of that; replace it with a plain one"
            )
    return None
