"""Wording shared by every message: translation, lists, and quoting of users' text."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import NamedTuple, ParamSpec, Protocol

QUOTE_LIMIT = 40
LANGUAGES = ("en", "ru")

_Arguments = ParamSpec("_Arguments")


class Catalogue(Protocol):
    """The part of `gettext.NullTranslations` that messages need."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_catalogue: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def speaking(catalogue: Catalogue | None) -> Iterator[None]:
    """Word messages from this catalogue, or in English for None."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def speaks_english() -> bool:
    return _catalogue.get() is None


class Translation(str):
    """A translated message that keeps its English, which JSON gives in every language.

    The English survives `format`, `+`, `joined`, `quote`, pickling, and `str` of an exception.
    An f-string or any other method of `str` drops it, unless under `keeps_english`.
    """

    english: str

    def __new__(cls, text: str, english: str) -> Translation:
        self = super().__new__(cls, text)
        self.english = english
        return self

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return super().__str__(), self.english

    def __str__(self) -> str:
        return self

    def __add__(self, other: str) -> str:
        return joined("", (self, other))

    def __radd__(self, other: str) -> str:
        return joined("", (other, self))

    def __lt__(self, other: str) -> bool:
        """Sort by the English, so that the first of several faults is the same in any language."""
        return self.english < in_english(other)

    def __gt__(self, other: str) -> bool:
        return self.english > in_english(other)

    def format(self, *values: object, **fields: object) -> str:
        english = self.english.format(
            *map(_english_field, values),
            **{name: _english_field(field) for name, field in fields.items()},
        )
        return Translation(super().format(*values, **fields), english)


def in_english(text: str) -> str:
    return text.english if isinstance(text, Translation) else text


def _english_field(field: object) -> object:
    return in_english(str(field)) if isinstance(field, str | Exception) else field


def joined(separator: str, parts: Iterable[str]) -> str:
    """Join messages as `str.join` does, and keep their English."""
    parts = list(parts)
    text, english = separator.join(parts), in_english(separator).join(map(in_english, parts))
    return text if text == english else Translation(text, english)


def keeps_english(word: Callable[_Arguments, str]) -> Callable[_Arguments, str]:
    """Let a function put its message together in any way, by running it in English as well."""

    @wraps(word)
    def in_both_languages(*values: _Arguments.args, **named: _Arguments.kwargs) -> str:
        text = word(*values, **named)
        if speaks_english():
            return text
        with speaking(None):
            return Translation(text, word(*values, **named))

    return in_both_languages


def _(message: str) -> str:
    catalogue = _catalogue.get()
    return Translation(catalogue.gettext(message), message) if catalogue and message else message


def pgettext(context: str, message: str) -> str:
    """Translate a message whose English also serves elsewhere, in another sense or case."""
    catalogue = _catalogue.get()
    return Translation(catalogue.pgettext(context, message), message) if catalogue else message


def ngettext(singular: str, plural: str, number: int) -> str:
    catalogue, english = _catalogue.get(), singular if number == 1 else plural
    if catalogue:
        return Translation(catalogue.ngettext(singular, plural, number), english)
    return english


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message that is translated later, where it is shown."""
    return message


class Text(NamedTuple):
    """Words from a rule file, which brings its own translation."""

    en: str
    ru: str = ""


def in_language(text: Text) -> str:
    # Translators: the code of your language.
    return Translation(text.ru, text.en) if text.ru and _("en") == "ru" else text.en


def either(words: Iterable[str]) -> str:
    *others, last = words
    if not others:
        return last
    return _("{others} or {last}").format(others=joined(", ", others), last=last)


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
    """Cut a user's text to the limit, and spell out what a terminal would obey."""
    return visible(text[:limit]) + ("..." if len(text) > limit else "")


def quote(text: str) -> str:
    quoted = f"'{clip(text)}'"
    return Translation(quoted, quote(text.english)) if isinstance(text, Translation) else quoted


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    matches = get_close_matches(word[:QUOTE_LIMIT].lower(), list(known), 1, cutoff)
    return matches[0] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a suggestion to end a message with, or nothing when no word is close."""
    match = closest(word, known)
    return _("; did you mean {word}?").format(word=match) if match else ""
