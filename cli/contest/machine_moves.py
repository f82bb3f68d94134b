"""The comments by which an entry shows that it holds moves found by Patience itself."""

from __future__ import annotations

import re

from ...engine.translation import _
from ...formats.errors import RecordError
from ...formats.records.scoresheet import Scoresheet

# Stored records keep these words, so a phrase stays here even if its command comes to write
# another. A space stands for any gap, as a comment may be wrapped over several lines.
_PHRASES = {
    "solve": (
        "The moves from here on (?:were found by a search|are the fair player)",
        "The line is not shortened:",
        "Дальше идут ходы(?:, найденные поиском| честного игрока)",
        "Решение не сокращено:",
    ),
    "analyze": (
        "A win (?:from here|in its place):",
        "The better line:",
        "The best line (?:found from here|in its place):",
        r"In its place \S+ would have given none away\.",
        r"It can still be won: \S+ keeps the win\.",
        r"Move \d+, \S+, lost it; \S+ would have won\.",
        r"In its place \S+ would have won; after move",
        r"Move \d+, \S+, cost \d+ points?; \S+ was better\.",
    ),
    # A hint for one of several records is followed by that record's file and number.
    "hint": (
        r"(?:@\w{1,9}-\w{1,9}|draw|redeal|pair|сдать|пересдача|пары)\x20\x20#\x20"
        r"(?:<stdin>|[^\n#]{1,255}\.[A-Za-z]\w{0,7}):\d+$",
    ),
}


def machine_moves(sheet: Scoresheet) -> RecordError | None:
    """Return the refusal of an entry that carries such a comment."""
    for command, phrases in _PHRASES.items() if sheet.comments else ():
        pattern = "|".join(phrases).replace(" ", r"[\s#]++")
        if found := re.search(pattern, sheet.passage.text, re.MULTILINE):
            reason = _(
                "patience {command} wrote this comment, with moves that it found; an entry must "
                "be the player's own game, as it was played"
            )
            return sheet.passage.fault("result", reason.format(command=command), found.start())
    return None
