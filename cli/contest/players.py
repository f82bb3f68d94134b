"""Whose an entry is."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...engine.rules.file.text import composed
from ...engine.translation import _, quote, visible
from ...formats.errors import RecordError
from ...formats.records.scoresheet import Scoresheet
from ..input.records import STDIN, source_name

_TAGS = ("player", "игрок")
_LIKE_TAGS = ("name", "имя")
_EXTENSIONS = (
    r"(?i)(?<=.)(?:\.(?:te?xt|jsonl?|md|log|rec|record|patience|save?|dat|out|eml|bak))+~?$"
)
# No person is called by digits alone, by the time that `play` puts in a saved game's name, or
# with the `(2)` that a browser adds to a second file of one name.
_NO_PERSON = r"[\W\d_]*|.+-[0-9]{8}-[0-9]{6}(?:[- ].*)?|.*\([0-9]+\)"
_NUMBER = r"#\s*+[0-9]++(?=\s*+$|\s++#)"


class Signature(NamedTuple):
    """What an entry says about its player."""

    source: str
    place: tuple[int, int]  # the line and column of its player: tag, or else of its game: tag
    tagged: str  # the name in that tag, or empty
    comment: str  # what stands beside that name, from its `#`
    others: frozenset[str]  # the keys of any further names in its tags

    @property
    def name(self) -> str:
        return self.tagged or _file_name(self.source)


def signature_of(source: str, sheet: Scoresheet) -> Signature:
    names = {tag: _name_and_comment(sheet, tag) for tag in _TAGS}
    tag = next((tag for tag in _TAGS if name_key(names[tag][0])), "")
    name, comment = names.get(tag, ("", ""))
    others = [each for each, _comment in names.values()]
    others += [] if name else [sheet.tags.get(each, "") for each in _LIKE_TAGS]
    keys = frozenset(map(name_key, others)) - {"", name_key(name)}
    return Signature(source, sheet.passage.place(sheet.offset_of(tag)), name, comment, keys)


def _name_and_comment(sheet: Scoresheet, tag: str) -> tuple[str, str]:
    """Return a tag's name and the comment beside it.

    The reader takes the `#1` of `Team #1` for a comment, but it belongs to the name.
    """
    name = sheet.tags.get(tag, "")
    comment = next((each.text for each in sheet.comments if each.beside and each.tag == tag), "")
    if number := re.match(_NUMBER, comment):
        name, comment = f"{name} {number[0]}", comment[number.end() :]
    return _tidy(name), _tidy(comment)


def _file_name(source: str) -> str:
    """Return the player's name that a file gives: its own, without its folder and extension.

    `Ivan.Li` has no extension.
    """
    name = os.path.basename(source)
    return _tidy(re.sub(_EXTENSIONS, "", name)) or name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names have one key if they differ only in case, spacing, unseen marks or the dots of ё."""
    folded = composed(name, "NFKC").casefold().replace("ё", "е")
    seen = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(seen.replace(".", ". ").replace("#", " # ").split())


def _tidy(name: str) -> str:
    return " ".join(composed(name).split())


class Players:
    """Finds the entries whose names might make one player of two people, or two of one."""

    def __init__(self) -> None:
        self._keys_in: dict[str, set[str]] = {}  # the names in each file's tags
        self._files_of: dict[str, dict[str, str]] = {}  # by name, then by real path
        self._comments_on: dict[str, set[str]] = {}  # by name

    def note(self, signature: Signature) -> None:
        source, key = signature.source, name_key(signature.name)
        self._keys_in.setdefault(source, set()).update(signature.others, [key])
        if not signature.tagged:
            self._files_of.setdefault(key, {}).setdefault(os.path.realpath(source), source)
        elif signature.comment:
            self._comments_on.setdefault(key, set()).add(name_key(signature.comment))

    def note_refused(self, signature: Signature, sheet: Scoresheet) -> None:
        """Note a refused record's name, unless its fault is the next record's player: tag."""
        faults = filter(None, [sheet.fault, *sheet.later_faults])
        is_astray = any((fault.text or "").removesuffix(":") in _TAGS for fault in faults)
        keys = self._keys_in.setdefault(signature.source, set())
        keys.add("" if is_astray else name_key(signature.name))

    def doubt(self, signature: Signature) -> RecordError | None:
        """Return the refusal of an entry whose player is uncertain, once all have been noted."""
        reason = self._tag_doubt(signature) if signature.tagged else self._file_doubt(signature)
        return RecordError("syntax", reason, *signature.place) if reason else None

    def _tag_doubt(self, signature: Signature) -> str | None:
        if signature.others:
            return _("player: and игрок: name different players; keep one of them")
        comment = signature.comment
        if comment and (
            not comment.startswith("# ") or len(self._comments_on[name_key(signature.name)]) > 1
        ):
            return _(
                "{text} may be a comment, or part of the player's name; move it to a line of its "
                "own, or take out the #"
            ).format(text=quote(comment))
        return None

    def _file_doubt(self, signature: Signature) -> str | None:
        source, name = signature.source, signature.name
        key = name_key(name)
        if source == source_name(STDIN) or re.fullmatch(_NO_PERSON, name):
            reason = _("this record names no player, and {name} is no person's name")
        elif self._keys_in[source] != {key}:
            reason = _("this record names no player, and its file has other names than {name}")
        elif len(self._files_of[key]) > 1:
            reason = _("this record names no player, and {file} would count for {name} too")
        else:
            return None
        own = os.path.realpath(source)
        other = next((file for path, file in self._files_of[key].items() if path != own), "")
        advice = _("; add a line such as 'player: Anna' below its game: line")
        return reason.format(name=quote(name), file=visible(other)) + advice
