"""Whose an entry is."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator

from ...engine.translation import _, quote
from ...formats.records.scoresheet import Scoresheet

_TAGS = ("player", "игрок")


def tagged_name(sheet: Scoresheet) -> str | None:
    names = (sheet.tags.get(tag, "") for tag in _TAGS)
    return next((_tidy(name) for name in names if name_key(name)), None)


def file_name(source: str) -> str:
    """Less its folder and its extension; `A. Petrov` has none."""
    name = os.path.basename(source)
    return _tidy(re.sub(r"(?<=.)\.[A-Za-z]{2,4}$", "", name)) or name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, unseen marks, or the dots of ё."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    seen = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(seen.replace(".", ". ").split())


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


class NameDoubts:
    """Finds where a file's name may split one player in two, or make one of two."""

    def __init__(self) -> None:
        self._tagged: dict[str, set[str]] = {}  # names' keys, by file
        self._untagged: dict[str, set[int]] = {}  # deals' numbers, by file

    def note(self, source: str, tagged: str | None, deal: int) -> None:
        if tagged:
            self._tagged.setdefault(source, set()).add(name_key(tagged))
        else:
            self._untagged.setdefault(source, set()).add(deal)

    def warnings(self) -> Iterator[tuple[str, str]]:
        """A file, and the reason."""
        first_files: dict[tuple[str, int], str] = {}
        for source, deals in self._untagged.items():
            name = file_name(source)
            key = name_key(name)
            if self._tagged.get(source, set()) - {key}:
                reason = _("only some of its records have player:, so the rest count for {name}")
                yield source, reason.format(name=quote(name))
            firsts = [first_files.setdefault((key, deal), source) for deal in sorted(deals)]
            path = os.path.abspath(source)
            if other := next((each for each in firsts if os.path.abspath(each) != path), None):
                reason = _("this and {file} both count for {name}; if they are two, add player:")
                yield source, reason.format(file=other, name=quote(name))
