"""A user's rule file as text, however an editor saved it."""

from __future__ import annotations

import os
import re
import stat

from ..encoding import is_utf8, likeliest_code_page, wide_encoding
from ..errors import RuleFileError
from ..rules.file.keys import MOST_BYTES
from ..translation import _, quote

_WIDEST_CHARACTER = 4


def read_text(path: str) -> tuple[str, str]:
    """Return the file's text, and the code page guessed for it, which is empty for Unicode."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise RuleFileError(_("a rule file must be a plain file"))
        with open(path, "rb") as file:
            # This is enough to tell that a file is too long.
            data = file.read(MOST_BYTES * _WIDEST_CHARACTER * 2)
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
    wide = wide_encoding(data)
    code_page = "" if wide or is_utf8(data) else likeliest_code_page(data)
    text = data.decode(wide or code_page or "utf-8", "replace")
    if "\0" in text:
        raise RuleFileError(
            _("this is not text: it is binary data, or UTF-16 with no byte order mark")
        )
    return tidied(text), code_page


def tidied(text: str) -> str:
    """Return the text with the line ends and the spaces that TOML allows."""
    text = re.sub("\r\n?", "\n", text.replace("\ufeff", "")).replace("\xa0", " ")
    return text if text.endswith("\n") else text + "\n"
