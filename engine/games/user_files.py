"""A user's rule file as text, however an editor saved it."""

from __future__ import annotations

import codecs
import os
import re
import stat

from ..errors import RuleFileError
from ..rules.file.keys import MOST_BYTES
from ..translation import _, quote

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WIDEST_CHARACTER = 4


def read_text(path: str) -> str:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise RuleFileError(_("a rule file must be a plain file"))
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES * _WIDEST_CHARACTER * 2)  # enough to be found too long
    except (FileNotFoundError, ValueError) as error:
        if isinstance(error, RuleFileError):
            raise
        reason = _("there is no such file")
        if "\0" not in path and os.path.exists(path + ".txt"):
            reason += _("; Notepad saved it as {name}, so rename it").format(
                name=quote(os.path.basename(path) + ".txt")
            )
        raise RuleFileError(reason) from None
    except OSError as error:
        raise RuleFileError(_("cannot be read: {cause}").format(cause=error.strerror)) from None
    text = _decoded(data)
    if "\0" in text:
        raise RuleFileError(
            _("this is not text: it is binary data, or UTF-16 with no byte order mark")
        )
    return tidied(text)


def _decoded(data: bytes) -> str:
    if wide := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return data.decode(wide, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Only prose can be other than ASCII. A Russian word has no Latin letters between its own.
        is_russian = re.search(b"[\xc0-\xff]{3}", data)
        return data.decode("cp1251" if is_russian else "cp1252", "replace")


def tidied(text: str) -> str:
    """With the line ends and the spaces that TOML allows."""
    text = re.sub("\r\n?", "\n", text.replace("\ufeff", "")).replace("\xa0", " ")
    return text if text.endswith("\n") else text + "\n"
