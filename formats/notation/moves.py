"""Moves, as they are written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain

from ...engine.cards import UNKNOWN
from ...engine.errors import AmbiguousMoveError, IllegalMoveError, PatienceError
from ...engine.moves import ACTIONS, DRAW, Move
from ...engine.referee.position import Position
from ...engine.referee.short_forms import Shorthand, Written, resolve
from ...engine.referee.variant import Variant
from ...engine.rules.piles import span
from ...engine.spelling.russian import (
    ACTION_WORDS,
    PILE_WORDS,
    RUSSIAN_ACTIONS,
    latin_pile,
    russian_pile,
    speaks_russian,
)
from ...engine.spelling.russian import pile_or_row as pile_or_row
from ...engine.spelling.russian import pile_words as pile_words
from ...engine.spelling.shown import shown_move as shown_move
from ...engine.spelling.shown import shown_text as shown_text
from ...engine.translation import _, did_you_mean, either, keeps_english, quote
from ..errors import NotationError
from .cards import (
    CARD_SHAPE,
    CARDS,
    DASH,
    GAP,
    HYPHENS,
    WORD,
    alphabet_note,
    has_cyrillic,
    mixes_alphabets,
    other_readings,
    read_card,
)

MOVE_LIMIT = 1_000_000

ACTION_NAMED = {move.action: move for move in ACTIONS}

_JOINER = f"[{HYPHENS}>→@*]"
_NUMBER = re.compile(r"[0-9]++[.)]")
_PART = f"[^{HYPHENS}>→@]++"
# A Russian keyboard has no @, so / serves too.
_CARD_MOVE = re.compile(f"(?:([^{HYPHENS}>→@/]++)[@/])?({_PART}){DASH}({_PART})")
# In Russian a word may stand for the dash: `5б на 6б`, `2ч в дом`.
_PREPOSITION = f"(?i:{GAP}++(?:на|в){GAP}++)"
_PILE_WORD = "|".join([*PILE_WORDS, *chain(*PILE_WORDS.values())])
_SIDE = rf"(?i:{CARD_SHAPE}|(?:{_PILE_WORD})[0-9]*+)"
_WORDED_MOVE = (
    f"(?:[0-9]++[.)])?(?:{_SIDE}[@/])?{_SIDE}{_PREPOSITION}"
    rf"(?={_SIDE}(?![{HYPHENS}\w/]))"
)
_MARK = re.compile(r"(?<=[^!?+(])(?:\?!|[!?])$")
_TOKENS_KEPT = 30_000
_PILES_KEPT = 2048
_LONGEST_KEPT = 20


@cache
def _token_pattern(is_ascii: bool) -> re.Pattern[str]:
    """Match a word, together with any others that a spaced dash or a preposition joins to it."""
    words = f"{WORD}(?:(?:{GAP}++(?={_JOINER})|(?<={_JOINER}){GAP}++){WORD})*"
    return re.compile(words if is_ascii else f"{_WORDED_MOVE}{WORD}|{words}")


def is_worded(token: str) -> bool:
    """Whether it is a move with a Russian preposition for its dash."""
    return not token.isascii() and bool(re.match(_WORDED_MOVE, token))


def split_mark(token: str) -> tuple[str, str]:
    """Part a record's move from the `!`, `?` or `?!` that may follow it."""
    mark = _MARK.search(token[-3:])
    return (token.removesuffix(mark[0]), mark[0]) if mark else (token, "")


def tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, str]]:
    """Yield the offset and the text of each written move. Move numbers are passed over."""
    pattern = _token_pattern(text.isascii())
    for match in pattern.finditer(text, start, len(text) if end is None else end):
        token = match[0]
        number = _NUMBER.match(token)
        skipped = number.end() if number else 0
        if skipped < len(token):
            yield match.start() + skipped, token[skipped:]


def read_token(variant: Variant, token: str) -> tuple[Written, int]:
    """Return the move, and how many times it is made."""
    if token.endswith(("!", "?")) and token != UNKNOWN and not split_mark(token)[1]:
        raise NotationError(
            _("a move's mark is !, ? or ?!, with no space before it; ?? is an unknown card")
        )
    if is_worded(token):
        token = re.sub(_PREPOSITION, "-", token)
    text = token if token.isascii() and token.isprintable() else re.sub(GAP, "", token)
    text = text.replace(" ", "")
    if match := _CARD_MOVE.fullmatch(text):
        return _card_move(variant, *match.groups()), 1
    word, star, times = text.lower().partition("*")
    action = ACTION_NAMED.get(word) or RUSSIAN_ACTIONS.get(word)
    if not action:
        raise NotationError(_not_a_move(variant, text))
    if star and not (times.isascii() and times.isdigit() and times.strip("0")):
        raise NotationError(_("after * comes how many times, from 1 up, as in draw*5"))
    return action, int(times.lstrip("0")[:12]) if star else 1


def example_moves(variant: Variant) -> list[str]:
    """Return the forms of a move that this game uses, as the reader's keyboard types them."""
    return (_in_cyrillic if speaks_russian() else _in_latin)(variant)[0]


def _in_latin(variant: Variant) -> tuple[list[str], list[str]]:
    """Return the forms, and the game's actions."""
    actions = list(variant.actions)
    return [*(each.en for each in variant.leaving.examples), "9H@t3-t5", *actions], actions


def _in_cyrillic(variant: Variant) -> tuple[list[str], list[str]]:
    actions = [ACTION_WORDS[ACTION_NAMED[name]][0] for name in variant.actions]
    return [*(each.ru for each in variant.leaving.examples), "9ч/т3-т5", *actions], actions


@keeps_english
def _not_a_move(variant: Variant, text: str) -> str:
    if "#" in text:
        return _("a comment's # needs a space before it")
    if variant.leaving.partner_piles and re.fullmatch(f"(?i){CARD_SHAPE}[+]{CARD_SHAPE}", text):
        return _("a pair is joined by a dash, as {move}").format(move=text.replace("+", "-"))
    if "+" in text.strip("+"):
        return _("the + before a card's name needs a space before it")
    forms, actions = (_in_cyrillic if has_cyrillic(text) else _in_latin)(variant)
    forms = example_moves(variant) if speaks_russian() else forms
    reason = _("a move looks like {forms}").format(forms=either(forms))
    if text.lower() == "deal" and DRAW.action in variant.actions and variant.redeals == 0:
        return reason + _("; did you mean {word}?").format(word=shown_move(DRAW))
    return reason + did_you_mean(text, actions)


def _card_move(variant: Variant, named: str | None, left: str, right: str) -> Written:
    if "#" in right or "*" in right or "+" in right.strip("+"):
        raise NotationError(_not_a_move(variant, right))
    card, source = read_card(named) if named else "", ""
    if not named and _is_card(left):
        card = read_card(left)
    else:
        source = read_pile(variant, left)
    if _is_card(right):
        return Shorthand(card, source, (), read_card(right))
    targets = _targets(variant, right)
    if card and source and len(targets) == 1:
        return Move(card, source, targets[0])
    return Shorthand(card, source, targets)


@lru_cache(maxsize=_PILES_KEPT)
def _targets(variant: Variant, text: str) -> tuple[str, ...]:
    return variant.rows.get(latin_pile(text)) or (read_pile(variant, text),)


def _is_card(text: str) -> bool:
    """Whether the text is meant for a card.

    No pile's name begins with a digit or ends in a suit.
    """
    text = text.lower()
    if text in CARDS or text[0].isdigit():
        return True
    if len(text) == 1 or text[-1].isdigit():
        return False
    return bool(re.fullmatch(CARD_SHAPE, text)) or mixes_alphabets(text)


@lru_cache(maxsize=_PILES_KEPT)
def read_pile(variant: Variant, text: str) -> str:
    name = latin_pile(text)
    row = variant.rows.get(name[0], ())
    if name in row:
        return row[row.index(name)]  # the variant's own string, which dictionaries find fastest
    if name in variant.rows:
        reason = _("say which of {piles} the card comes from, or name the card")
        names = [russian_pile(variant, each) for each in row] if has_cyrillic(text) else row
        raise NotationError(reason.format(piles=span(names)))
    raise NotationError(_no_such_pile(variant, text))


@keeps_english
def _no_such_pile(variant: Variant, text: str) -> str:
    rows = variant.rows.values()
    latin = ", ".join(map(span, rows))
    russian = ", ".join(span([russian_pile(variant, each) for each in row]) for row in rows)
    is_all_russian = has_cyrillic(text) and speaks_russian()
    reason = _("{game} has no pile {pile} (it has {piles})").format(
        game=variant.game.name, pile=quote(text), piles=russian if is_all_russian else latin
    )
    if is_all_russian:
        return reason
    if has_cyrillic(text):
        return reason + _("; in Cyrillic, as this is, they are {piles}").format(piles=russian)
    nearest = _nearest_pile(variant, latin_pile(text))
    return reason + did_you_mean(nearest, [*variant.kinds, *variant.rows])


def _nearest_pile(variant: Variant, name: str) -> str:
    row = variant.rows.get(name[0], ())
    digits = name.lstrip("abcdefghijklmnopqrstuvwxyz")
    if row and digits.isascii() and digits.isdigit():
        return row[max(min(int(digits[:9]), len(row)), 1) - 1]
    if row:
        return name.rstrip(".!?:)") if len(row) > 1 else row[0]
    return "t" + digits if digits else name


class MoveCache(dict[str, Written | None]):
    """What each word met so far means in one game: a move, or None for a move number.

    Any other word raises, and is left to `tokens` and `read_token`.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant = variant

    def __missing__(self, word: str) -> Written | None:
        number = _NUMBER.match(word)
        move = word[number.end() :] if number else word
        written, times = read_token(self.variant, move) if move else (None, 1)
        if times > 1:
            raise KeyError(word)
        # A long game has many different move numbers, so only the small ones are cached.
        if len(word) <= (len("999.") if number else _LONGEST_KEPT):
            if len(self) >= _TOKENS_KEPT:
                self.clear()
            self[word] = written
        return written


@lru_cache(maxsize=64)
def move_cache(variant: Variant) -> MoveCache:
    return MoveCache(variant)


def play_token(position: Position, token: str, written: Written) -> Move:
    """Resolve a written move. A refusal says so if the two alphabets may be to blame."""
    try:
        return resolve(position, written)
    except IllegalMoveError as error:
        for reading in other_readings(token):
            if _fits(position, reading):
                hint = _("; {note}, and read the other way this move would fit")
                raise IllegalMoveError(str(error) + hint.format(note=alphabet_note())) from None
        raise


def _fits(position: Position, token: str) -> bool:
    try:
        resolve(position, read_token(position.variant, token)[0])
    except PatienceError as error:
        return isinstance(error, AmbiguousMoveError)
    return True
