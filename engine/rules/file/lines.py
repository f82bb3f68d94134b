"""Finds the line to blame, which the TOML parser does not keep."""

from __future__ import annotations

import re
from collections import Counter

from ...errors import RuleFileError
from ...translation import _, clip
from .keys import MOST_DEPTH
from .sections import Path

_HEADER = re.compile(r"\s*+\[(\[?)([\w.\s\"'-]++)\]\]?\s*+(?:#.*)?")
_KEY = re.compile(r"\s*+([\w.\"'-]++)\s*+=")


def line_of(source: str, path: Path) -> int | None:
    """Return the line of the key, or else of the section that should hold it."""
    lines: dict[Path, int] = {}
    section: Path = ()
    entries: Counter[Path] = Counter()
    for number, line in enumerate(source.split("\n"), 1):
        here = section
        if header := _HEADER.fullmatch(line):
            here = section = _parts(header[2])
            if header[1]:
                entries[here] += 1
                here = section = (*here, entries[here] - 1)
        elif key := _KEY.match(line):
            here = (*section, *_parts(key[1]))
        for length in range(1, len(here) + 1):
            lines.setdefault(here[:length], number)
    single = tuple(part for part in path if part != 0)  # for `[deal]` in place of `[[deal]]`
    tries = (each[:length] for length in range(len(path), 0, -1) for each in (path, single))
    return next((lines[each] for each in tries if each in lines), None)


def _parts(dotted: str) -> Path:
    """A line inside a text may look like a key of any length, so the splitting is limited."""
    return tuple(part.strip(" \t\"'") for part in dotted.split(".", MOST_DEPTH))


def syntax_error(source: str, error: Exception) -> RuleFileError:
    cause, _at, place = str(error).rpartition(" (at ")
    if not cause:
        return RuleFileError(_("this is not TOML: a number is too long"))
    found = re.match("line ([0-9]+)", place)
    number = int(found[1]) if found else source.rstrip("\n").count("\n") + 1
    line = source.split("\n")[number - 1]
    key = _KEY.match(line)
    reason = _("this is not TOML: {cause}").format(cause=clip(cause, 100))
    if source.lstrip().startswith("{\\rtf"):
        reason = _("this is Rich Text (RTF); save it as plain text")
    elif re.search("[“”„«»‘’]", line) and '"' not in line:
        reason += _('; use plain quotes, "like these"')
    elif "overwrite" in cause or "twice" in cause:
        reason += _("; a key or a section is given twice")
    elif re.search(r"=\s*+\[?\s*+[^\W\d]", line) and '"' not in line:
        reason += _('; words go in quotes, as in spaces = "any"')
    elif re.match(r"\s*[\w-]+\s*:", line):
        reason += _("; write key = value, not key: value")
    return RuleFileError(reason, key[1] if key else "", number)
