"""Whose an entry is."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator

from ...engine.translation import _, quote
from ...formats.errors import RecordWarning
from ...formats.records.scoresheet import Scoresheet

_TAGS = ("player", "игрок")
_EXTENSIONS = (
    r"(?i)(?<=.)(?:\.(?:te?xt|jsonl?|md|log|rec|record|patience|save?|dat|out|eml|bak))+~?$"
)
_SAVED_GAME = r".+-[0-9]{8}-[0-9]{6}(?:-.*| .*)?"  # as `play` names its files


def tagged_name(sheet: Scoresheet) -> str | None:
    names = (sheet.tags.get(tag, "") for tag in _TAGS)
    return next((_tidy(name) for name in names if name_key(name)), None)


def file_name(source: str) -> str:
    """Less its folder and its extension; `Ivan.Li` has none."""
    name = os.path.basename(source)
    return _tidy(re.sub(_EXTENSIONS, "", name)) or name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, unseen marks, or the dots of ё."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    seen = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(seen.replace(".", ". ").split())


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def cut_name(sheet: Scoresheet) -> RecordWarning | None:
    """`Team #1` and `Team #2` are both `Team`."""
    for comment in sheet.comments:
        if comment.beside and comment.tag in _TAGS:
            reason = _(
                "{text} is a comment, and no part of the player's name; if it should be, take out "
                "the #"
            )
            place = sheet.passage.place(sheet.offset_of(comment.tag))
            return RecordWarning(*place, reason.format(text=quote(comment.text)))
    return None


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

    def note_refused(self, source: str, sheet: Scoresheet) -> None:
        """Its fault may be a player's tag out of place, which then gives no name."""
        tagged = tagged_name(sheet)
        if tagged or (sheet.fault and (sheet.fault.text or "").removesuffix(":") in _TAGS):
            self._tagged.setdefault(source, set()).add(name_key(tagged or ""))

    def warnings(self) -> Iterator[tuple[str, str]]:
        """A file, and the reason."""
        namesakes: dict[str, list[str]] = {}
        for source in self._untagged:
            name = file_name(source)
            key = name_key(name)
            if self._tagged.get(source, set()) - {key}:
                reason = _("only some of its records have player:, so the rest count for {name}")
                yield source, reason.format(name=quote(name))
            earlier = namesakes.setdefault(key, [])
            if other := next((each for each in earlier if self._may_be_two(each, source)), None):
                reason = _("this and {file} both count for {name}; if they are two, add player:")
                yield source, reason.format(file=other, name=quote(name))
            elif name.isdigit():
                reason = _("this counts for a player named {name}, after the file; add player:")
                yield source, reason.format(name=quote(name))
            earlier.append(source)

    def _may_be_two(self, first: str, second: str) -> bool:
        """Of files of one name: they lie in different folders, or play the same deal."""
        one, other = os.path.abspath(first), os.path.abspath(second)
        is_apart = os.path.dirname(one) != os.path.dirname(other)
        return is_apart or (one != other and bool(self._untagged[first] & self._untagged[second]))

    def rows_of_files(self) -> str | None:
        """A warning of the rows that no tag names, where a tag was probably meant to."""
        tagged = {key for keys in self._tagged.values() for key in keys}
        names = {name_key(name): name for name in map(file_name, self._untagged)}
        listed = [
            quote(name)
            for key, name in names.items()
            if key not in tagged and (tagged or re.fullmatch(_SAVED_GAME, name))
        ]
        reason = _("these rows are named after files, whose records name no player: {names}")
        return reason.format(names=", ".join(listed)) if listed else None
