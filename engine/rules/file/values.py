"""The value of one key, checked against what that key takes."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ...cards import RANKS
from ...errors import RulesError
from ...translation import LANGUAGES, N_, Text, _, clip, did_you_mean, either, quote, visible
from .keys import MOST_ENTRIES, MOST_PILE_NAMES, Key

_LONGEST_TEXT = 2000
_FARTHEST = 40  # A pile may lie so many card places from the corner.

_FORMS = {
    "flag": N_("true or false"),
    "string": N_("text in quotes"),
    "text": N_("text in quotes, or a table of it by language"),
    "texts": N_("a list of texts"),
    "piles": N_("piles"),
    "ranks": N_("ranks, such as K or AK"),
    "measure": N_("a number"),
    "list": N_("a list"),
    "table": N_("a section"),
    "tables": N_("a list of sections"),
    "named tables": N_("sections with names of their own"),
}


def takes(key: Key) -> str:
    """Return a phrase that says what values the key takes."""
    values = list(key.words)
    if key.numbers:
        low, high = key.numbers[0], key.numbers[-1]
        values.append(_("{low} to {high}").format(low=low, high=high) if high > low else str(low))
    if key.form in _FORMS:
        values.append(_(_FORMS[key.form]))
    return either(values)


def checked(key: Key, given: object) -> Any:
    """Check a key's value, and return it in the form that the reader uses."""
    word = given.strip().lower() if isinstance(given, str) else None
    word = {"color": "colour"}.get(word or "", word)
    if word in key.words:
        return word
    if type(given) is int and given in key.numbers:
        return given
    if key.form in _READERS and (value := _READERS[key.form](given)) is not None:
        return value
    reason = _("it takes {values}, not {value}").format(values=takes(key), value=_shown(given))
    if word and word.isascii() and word.isdigit() and (key.numbers or key.form == "measure"):
        raise RulesError(reason + _("; write a number without quotes"))
    raise RulesError(reason + (did_you_mean(word, key.words) if word else ""))


def _shown(given: object) -> str:
    if isinstance(given, dict | list):
        return _("a section") if isinstance(given, dict) else _("a list")
    if isinstance(given, int) and given.bit_length() > 64:
        return "..."
    return quote(given) if isinstance(given, str) else clip(str(given).lower())


def _flag(given: object) -> bool | None:
    if isinstance(given, str):  # as an option gives it
        return {"yes": True, "true": True, "no": False, "false": False}.get(given.lower())
    return given if isinstance(given, bool) else None


def _string(given: object) -> str | None:
    return given.strip() if isinstance(given, str) else None


def _text(given: object) -> Text | None:
    """Read a text as one line in each language, spelling out what a terminal would obey."""
    by_language = {"en": given} if isinstance(given, str) else given
    if not isinstance(by_language, dict) or not by_language:
        return None
    lines = {}
    for language, text in by_language.items():
        if language not in LANGUAGES:
            reason = _("the languages are {known}, not {language}")
            raise RulesError(reason.format(known=", ".join(LANGUAGES), language=quote(language)))
        if not isinstance(text, str):
            return None
        if not 0 < len(text.strip()) <= _LONGEST_TEXT:
            raise RulesError(_("a text has 1 to {most} characters").format(most=_LONGEST_TEXT))
        lines[language] = visible(" ".join(text.split()))
    return Text(lines.get("en") or lines["ru"], lines.get("ru", ""))


def _texts(given: object) -> tuple[Text, ...] | None:
    texts = [_text(each) for each in (given if isinstance(given, list) else [given])]
    return None if None in texts else tuple(filter(None, texts))


def _pile_words(given: object) -> tuple[str, ...] | None:
    parts = given if isinstance(given, list) else [given]
    if not all(isinstance(part, str) for part in parts):
        return None
    words = tuple(" ".join(map(str, parts)).lower().replace(",", " ").split())
    if len(words) > MOST_PILE_NAMES:
        raise RulesError(_("there may be at most {most} of these").format(most=MOST_PILE_NAMES))
    return words


_RANK_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "10": "T"}


def read_ranks(given: object) -> str | None:
    """Return the ranks in the order given, each once, or None."""
    return "".join(dict.fromkeys(listed_ranks(given))) or None


def listed_ranks(given: object) -> str:
    """Return the ranks just as given, or empty text. Russian letters are read as in a record."""
    parts = given if isinstance(given, list) else [given]
    if not all(type(part) is str or (type(part) is int and 1 < part <= 10) for part in parts):
        return ""
    text = " ".join(map(str, parts)).upper().translate(str.maketrans("ТКДВ", "AKQJ"))
    text = re.sub("(ACE|JACK|QUEEN|KING|10)S?", lambda name: _RANK_NAMES[name[1]], text)
    letters = re.sub("[ ,]", "", text)
    return letters if set(letters) <= set(RANKS) else ""


def _measure(given: object) -> float | None:
    if isinstance(given, bool) or not isinstance(given, int | float):
        return None
    if not -_FARTHEST <= given <= _FARTHEST:  # written so as to catch nan
        raise RulesError(_("it may be at most {most} card places").format(most=_FARTHEST))
    return given


def _list(given: object) -> list[object] | None:
    if isinstance(given, list | dict) and len(given) > MOST_ENTRIES:
        raise RulesError(_("there may be at most {most} of these").format(most=MOST_ENTRIES))
    return given if isinstance(given, list) else None


def _table(given: object) -> dict[str, object] | None:
    return given if isinstance(given, dict) else None


def _tables(given: object) -> list[object] | None:
    entries = _list([given] if isinstance(given, dict) else given)
    return entries if all(isinstance(each, dict) for each in entries or ()) else None


def _named_tables(given: object) -> dict[str, object] | None:
    _list(given)
    is_named = isinstance(given, dict) and all(isinstance(each, dict) for each in given.values())
    return _table(given) if is_named else None


_READERS: dict[str, Callable[[object], Any]] = {
    "flag": _flag,
    "string": _string,
    "text": _text,
    "texts": _texts,
    "piles": _pile_words,
    "ranks": read_ranks,
    "measure": _measure,
    "list": _list,
    "table": _table,
    "tables": _tables,
    "named tables": _named_tables,
}
