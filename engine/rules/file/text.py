"""A rule file's text, held to its limits before the TOML parser sees it."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal

from ...errors import RuleFileError
from ...translation import _
from .keys import MOST_BYTES, MOST_DEPTH

# These are left uncompiled, since only a user's file needs them.
_STRING_OR_COMMENT = (
    r'(?s)"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_LONG_KEY = rf"(?<![\w-])(?:[\w-]++[ \t]*+\.[ \t]*+){{{MOST_DEPTH}}}"


def composed(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """Join each letter and its accents into one character, so that й has one spelling."""
    if text.isascii():
        return text
    # Unicode's algorithm is quadratic in a run of accents, so it is given a word at a time.
    return re.sub(r"\S{1,200}", lambda word: unicodedata.normalize(form, word[0]), text)


def checked_text(source: str) -> str:
    """Return the text in its composed spelling, or raise `RuleFileError` if it breaks a limit."""
    if len(source.encode(errors="replace")) > MOST_BYTES:
        reason = _("a rule file may be at most {size} KiB").format(size=MOST_BYTES >> 10)
        raise RuleFileError(reason)
    if odd := re.search("[\x80-\x9f\u2028-\u202e\u2066-\u2069]", source):
        reason = _("a control character, U+{code:04X}, stands here; delete it")
        raise _fault_at(odd, reason.format(code=ord(odd[0])))
    source = composed(source)
    _check_nesting(source)
    return source


def _check_nesting(source: str) -> None:
    """Refuse deep nesting, as the parser recurses and is quadratic in the parts of a key."""
    bare = re.sub(_STRING_OR_COMMENT, lambda found: "_" + "\n" * found[0].count("\n"), source)
    if key := re.search(_LONG_KEY, bare):
        reason = _("a key or a section's name may have at most {most} parts")
        raise _fault_at(key, reason.format(most=MOST_DEPTH))
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MOST_DEPTH:
            reason = _("brackets and braces may be nested at most {most} deep")
            raise _fault_at(bracket, reason.format(most=MOST_DEPTH))


def _fault_at(found: re.Match[str], reason: str) -> RuleFileError:
    return RuleFileError(reason, line=found.string.count("\n", 0, found.start()) + 1)
