"""The ways that people write a card, a dash and a gap."""

from __future__ import annotations

import re
from sys import intern

from ...engine.cards import RANKS, SUITS
from ...engine.spelling.russian import RUSSIAN_RANKS, RUSSIAN_SUITS
from ...engine.translation import _, quote
from ..errors import NotationError

# White space within a line, and the marks of no width that chats leave in pasted text.
GAPS = (
    " \t\x0b\x0c\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
    + "".join(map(chr, range(0x2000, 0x2010)))
)
GAP = f"[{GAPS}]"
# The gaps that Word and some editors show as the end of a line.
SOFT_BREAKS = "\x0b\x0c\x85\u2028\u2029"
HYPHENS = "-‐‑‒–—−"
DASH = f"(?:[{HYPHENS}]{{0,2}}>|[{HYPHENS}]{{1,2}}|→\ufe0f?)"
# One item of a list of cards or moves.
WORD = f"[^{GAPS}\n,;]++"

_DIGITS = {rank: rank for rank in "23456789"} | {"10": "T"}
_LATIN_RANKS = {rank.lower(): rank for rank in RANKS if rank.isalpha()}
_RUSSIAN_RANKS = {letter.lower(): rank for rank, letter in RUSSIAN_RANKS.items()}
_LATIN_SUITS = {suit.lower(): suit for suit in SUITS}
_RUSSIAN_SUITS = {letter: suit for suit, letter in RUSSIAN_SUITS.items()}
_SYMBOLS = {
    symbol + style: suit
    for symbols in ("♣♦♥♠", "♧♢♡♤")
    for symbol, suit in zip(symbols, SUITS, strict=True)
    for style in ("", "\ufe0e", "\ufe0f")
} | {"❤": "H", "❤\ufe0f": "H"}

# Every spelling, in lower case. Letters of the two alphabets never meet in one card.
CARDS = {
    rank_text + suit_text: intern(rank + suit)
    for ranks, suits in ((_LATIN_RANKS, _LATIN_SUITS), (_RUSSIAN_RANKS, _RUSSIAN_SUITS))
    for rank_text, rank in (ranks | _DIGITS).items()
    for suit_text, suit in (suits | _SYMBOLS).items()
}

_SYMBOL = "[♣♦♥♠♧♢♡♤❤]"
CARD_SHAPE = f"(?:10|[2-9atjqkткдва])(?:[cdhsтбчпсн]|{_SYMBOL}[\ufe0e\ufe0f]?)"

_MIXED_CARD = f"{CARD_SHAPE}|[a-z][тбчп]|[ткдв][a-z]"
_TWO_FACED = f"(?i)[tт](?={_SYMBOL})"
_OTHER_ALPHABET = {"t": "т", "т": "t"}


def has_cyrillic(text: str) -> bool:
    return any("а" <= letter <= "я" for letter in text.lower())


def alphabet_note() -> str:
    return _("Cyrillic Т is an ace and Latin T is a ten")


def other_readings(text: str) -> list[str]:
    """Return the text with each `T♥` or `Т♥` taken for the other alphabet's, and then with all."""

    def swap(match: re.Match[str]) -> str:
        return _OTHER_ALPHABET[match[0].lower()]

    found = list(re.finditer(_TWO_FACED, text))[:16]
    readings = [text[: each.start()] + swap(each) + text[each.end() :] for each in found]
    return [*readings, re.sub(_TWO_FACED, swap, text)] if found else []


def mixes_alphabets(text: str) -> bool:
    """Whether this is shaped like a card with one Latin letter and one Cyrillic, as `Bч` is."""
    return has_cyrillic(text) and bool(re.fullmatch(_MIXED_CARD, text.lower()))


def read_card(text: str) -> str:
    if card := CARDS.get(text.lower()):
        return card
    if mixes_alphabets(text):
        reason = _(
            "{text} mixes the Latin and Cyrillic alphabets; write a card in one of them ({note})"
        )
        raise NotationError(reason.format(text=quote(text), note=alphabet_note()))
    reason = _("{text} is not a card: write its rank, A 2..10 J Q K, then its suit, C D H S")
    raise NotationError(reason.format(text=quote(text)))
