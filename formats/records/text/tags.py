"""The names of tags, and the slips that people make with them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from ....engine.referee.variant import Variant
from ....engine.spelling.russian import speaks_russian
from ....engine.translation import _, clip, keeps_english, quote
from ...errors import NotationError
from ...notation.cards import CARDS, GAP, HYPHENS
from ...notation.moves import ACTION_NAMED, read_pile, read_token, tokens
from .lines import holds_card_move, holds_move, one_slip, only_moves

# A record is written in the lowest format that has all that it needs.
FORMAT = 3  # the latest, for face-down cards that have been seen, and for marks on moves
SECOND_FORMAT = 2  # for unknown cards, and for rules that the record carries

COMPOSED = "composed"
DEAL_TAGS = ("deal", "расклад")  # by which a contest's entry cites its deal
ANSWER, PLAYED, COST = "answer", "played", "cost"  # a puzzle's, which stay among the remarks
RUSSIAN = {"игра": "game", "сид": "seed", "колода": "pack", "правила": "rules", "итог": "result"}
POSITION_TAGS = ("stock", "redeals-left", "paired")
SHUFFLE_KEY = "shuffle-key"  # It is a remark in a game whose redeals do not shuffle.
KNOWN = (*RUSSIAN.values(), "format", *POSITION_TAGS)
_IN_RUSSIAN = {name: word for word, name in RUSSIAN.items()}
_IN_RUSSIAN |= {"stock": "колода", "redeals-left": "пересдач", "paired": "пары"}

# Other words for a tag of ours: kept as mere remarks, they would leave something unchecked.
_SYNONYMS = {
    "deck": "pack",
    "option": "rules",
    "options": "rules",
    "опции": "правила",
    "результат": "итог",
}
MOVES_TAGS = ("move", "moves", "solution", "ход", "ходы", "решение")
# Words in their own right that lie one letter from a tag's name.
_ORDINARY = frozenset(
    {"name", "same", "fame", "came", "gate", "need", "feed", "seen", "send", "speed", "shock"}
    | {"back", "pace", "rack", "park", "pick", "roles", "formal", "вид", "гид", "сад", "суд"}
)


@lru_cache(maxsize=512)
def tag_name(written: str) -> str:
    """Return a tag's name in lower case, and in English if the tag is one of ours."""
    name = re.sub(GAP, " ", unicodedata.normalize("NFC", written).lower())
    ours = RUSSIAN.get(name) or _hyphenated(name)
    return ours if ours in KNOWN else name


@keeps_english
def shown_tag(name: str) -> str:
    """Return a tag's name, as the reader's keyboard types it."""
    return _IN_RUSSIAN.get(name, name) if speaks_russian() else name


def _hyphenated(name: str) -> str:
    return re.sub(f"[{HYPHENS}_ ]", "-", name)


@lru_cache(maxsize=512)
def meant_tag(name: str) -> str | None:
    """Return the tag of ours that this is probably a slip for."""
    if name in _ORDINARY or name in KNOWN:
        return None
    spelt = _hyphenated(name).translate(_AS_LATIN) if _is_mixed(name) else _hyphenated(name)
    slips = (ours for ours in (*KNOWN, *RUSSIAN) if spelt == ours or one_slip(spelt, ours))
    return _SYNONYMS.get(name) or next(slips, None)


_AS_LATIN = str.maketrans("аеорсхкмт", "aeopcxkmt")


def _is_mixed(name: str) -> bool:
    return not name.isascii() and any("a" <= letter <= "z" for letter in name)


def slip_in(
    variant: Variant | None, name: str, value: str, *, but_for: Iterable[str] = ()
) -> str | None:
    """Describe the slip, if any, in a tag that is not ours. Options in `but_for` are not sought."""
    if meant := meant_tag(name):
        reason = _("there is no tag {name}; did you mean {meant}?")
        return reason.format(name=quote(name + ":"), meant=meant + ":")
    options = {"redeals", *(variant.options if variant else ())}.difference(but_for)
    spelt = _hyphenated(name)
    if option := spelt if spelt in options else _slip_for(spelt, options):
        return option_as_tag(option, value)
    if option := next((each for each in sorted(options) if f"{each}=" in value.lower()), None):
        return option_astray(option)
    if _hides_moves(name, value):
        return move_in_tag(name)
    if variant and re.fullmatch(r"\w[0-9]*", name) and _only_cards(value):
        try:
            read_pile(variant, name)
        except NotationError as error:
            return str(error)
        if not name.isascii():  # a pile, in Russian
            return _("{name} is a pile, and counts only in a position").format(name=quote(name))
    return None


def move_in_tag(name: str) -> str:
    reason = _(
        "the tag {name} holds a move, which would not be played; put moves on a line of their "
        "own, and remarks on them after #"
    )
    return reason.format(name=quote(name + ":"))


def says_composed(name: str, value: str) -> bool:
    """Whether a tag says that the position was made up. It stays among the remarks."""
    return name in (COMPOSED, "составлена") and value.lower() in ("yes", "да")


def is_puzzle_move(variant: Variant | None, name: str, value: str) -> bool:
    """Whether this is a puzzle's tag that holds one move, which is not meant to be played."""
    if variant is None or name not in (ANSWER, PLAYED):
        return False
    words = [token for _offset, token in islice(tokens(value), 2)]
    try:
        return len(words) == 1 and read_token(variant, words[0])[1] == 1
    except NotationError:
        return False


def option_as_tag(option: str, value: str) -> str:
    reason = _("{option} is an option, not a tag; write rules: {option}={value}")
    return reason.format(option=option, value=clip(value))


def option_astray(option: str) -> str:
    return _("{option} is an option, and counts only in the tag rules:").format(option=option)


def _hides_moves(name: str, value: str) -> bool:
    """Whether a remark holds moves. `moves: draw redael` does, but `event: Lucky draw` does not."""
    if name in MOVES_TAGS:
        return holds_move(value)
    words = {token.lower().partition("*")[0] for _offset, token in tokens(value)}
    if words & ACTION_NAMED.keys() and only_moves(value):
        return True
    return holds_card_move(f"{name} {value}") or not ACTION_NAMED.keys().isdisjoint(name.split())


def _slip_for(name: str, options: set[str]) -> str | None:
    """Return the option that this name is one slip from.

    Only long names count, as a short one is one letter away from too many ordinary words.
    """
    return next((each for each in sorted(options) if len(each) > 5 and one_slip(name, each)), None)


def _only_cards(value: str) -> bool:
    return all(word.strip("<>").lower() in CARDS for _offset, word in tokens(value))
