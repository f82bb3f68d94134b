"""Wording shared by every message: translation, lists, and quoting of users' text."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol

QUOTE_LIMIT = 40
LANGUAGES = ("en", "ru")


class Catalogue(Protocol):
    """The part of `gettext.NullTranslations` that messages need."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_catalogue: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def speaking(catalogue: Catalogue | None) -> Iterator[None]:
    """Word messages from this catalogue, or in English for None."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def _(message: str) -> str:
    catalogue = _catalogue.get()
    return catalogue.gettext(message) if catalogue and message else message


def ngettext(singular: str, plural: str, number: int) -> str:
    catalogue = _catalogue.get()
    if catalogue:
        return catalogue.ngettext(singular, plural, number)
    return singular if number == 1 else plural


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message that is translated later, where it is shown."""
    return message


class Text(NamedTuple):
    """Words from a rule file, which brings its own translation."""

    en: str
    ru: str = ""


def in_language(text: Text) -> str:
    # Translators: the code of your language.
    return text.ru if text.ru and _("en") == "ru" else text.en


def either(words: Iterable[str]) -> str:
    *others, last = words
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last


def visible(text: str) -> str:
    """Spell out the characters that a terminal would obey or hide."""
    if text.isprintable():
        return text
    return "".join(_spell(letter) for letter in text)


def _spell(letter: str) -> str:
    if letter.isprintable() or unicodedata.category(letter) == "Zs":
        return letter
    if "\udc80" <= letter <= "\udcff":  # a byte of a file name that is not UTF-8
        return f"\\x{ord(letter) - 0xDC00:02x}"
    return ascii(letter)[1:-1]


def clip(text: str, limit: int = QUOTE_LIMIT) -> str:
    """A bounded, harmless piece of users' text."""
    return visible(text[:limit]) + ("..." if len(text) > limit else "")


def quote(text: str) -> str:
    return f"'{clip(text)}'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    matches = get_close_matches(word[:QUOTE_LIMIT].lower(), list(known), 1, cutoff)
    return matches[0] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing when no word is close."""
    match = closest(word, known)
    return _("; did you mean {word}?").format(word=match) if match else ""
