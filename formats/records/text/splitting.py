"""A stream of text, cut into the text of each record."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ....engine.errors import RulesError
from ....engine.games.register import find_game
from ....engine.translation import _, clip
from ...errors import Kind, RecordError
from ...notation.cards import GAP
from .decoding import LONG_LINE, MIB, NOT_TEXT, UNDECODED, why_unreadable
from .lines import TAG, holds_move, is_blank, only_moves, split_comment
from .tags import KNOWN, RUSSIAN, meant_tag, tag_name

_MAYBE_GAME = re.compile(rf"\n{GAP}*+([gGaAиИ]\w{{2,4}}){GAP}*+:([^\n]*+)")
_OPTION_OR_RESULT = r"(?i)(?:rules\W+)?[a-z-]+ ?= ?\w+(?:[, ].*)?|result\W+(?:won|lost|unfinished)"
_LONGEST_TITLE = 1000  # A record's title is looked for so many lines above its tags.


class Passage(NamedTuple):
    """The text of one record, in whole lines."""

    text: str
    first_line: int
    game_at: int | None  # the offset of its `game:` line
    refusal: RecordError | None = None  # why only the beginning of it is here
    is_followed: bool = False  # the next record had begun when this one ended
    is_json: bool = False
    encoding: str = ""  # what it was read in, if that is not Unicode

    def fault(
        self, kind: Kind, reason: str, offset: int, text: str = "", move: int | None = None
    ) -> RecordError:
        place = self.place(offset)
        return RecordError(kind, self._with_encoding(reason), *place, move, clip(text) or None)

    def read_in(self, encoding: str) -> Passage:
        """Return the same passage, whose faults name this encoding, since it may be to blame."""
        passage = self._replace(encoding=encoding)
        if not (old := self.refusal):
            return passage
        reason = passage._with_encoding(old.reason)
        return passage._replace(refusal=RecordError(old.kind, reason, old.line, old.column))

    def _with_encoding(self, reason: str) -> str:
        if not self.encoding:
            return reason
        words = _("{reason} (the file was read as {encoding})")
        return words.format(reason=reason, encoding=self.encoding)

    def offset_of_line(self, line: int) -> int:
        return len(self.text) - len(self.text.split("\n", line - self.first_line)[-1])

    def place(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of an offset."""
        line = self.first_line + self.text.count("\n", 0, offset)
        return line, offset - self.text.rfind("\n", 0, offset)

    @property
    def lines(self) -> range:
        return range(self.first_line, self.first_line + self.text.count("\n"))


def tag_above_game(line: str) -> re.Match[str] | None:
    """Match a tag that may stand above `game:`. There, `Round 2: Anna` is a title and no tag."""
    tag = TAG.match(line)
    name = tag_name(tag["name"]) if tag else ""
    return tag if name in KNOWN or " " not in name else None


def could_be_title(line: str) -> bool:
    """Whether the line can be taken for a title without skipping a move, a result or an option."""
    return not (holds_move(line) or re.fullmatch(_OPTION_OR_RESULT, line.strip()))


def passages(blocks: Iterable[str], bare_logs: bool, first_line: int = 1) -> Iterator[Passage]:
    """Yield each record's text as soon as it ends, or breaks a limit.

    `bare_logs` says that a game was given beside the text.
    """
    draft = _Draft("", first_line, None)
    for block in blocks:
        taken = 0
        for match in _MAYBE_GAME.finditer("\n" + block):
            if not _starts_record(*match.groups()):
                continue
            yield from draft.add(block[taken : match.start()])
            if draft.is_binary:
                return
            taken = match.start()
            text = "".join(draft.parts)
            if draft.game_at is None and not draft.refused and not _is_record(text, bare_logs):
                end = 0
            else:
                end = _lead_start(text)
                if not draft.refused:
                    yield Passage(text[:end], draft.first_line, draft.game_at, is_followed=True)
            lead = text[end:]
            draft = _Draft(lead, draft.next_line - lead.count("\n"), len(lead))
        yield from draft.add(block[taken:])
        if draft.is_binary:
            return
    text = "".join(draft.parts)
    if not draft.refused and (draft.game_at is not None or any(_content(text))):
        yield Passage(text, draft.first_line, draft.game_at)


class _Draft:
    """A record still being gathered."""

    def __init__(self, lead: str, first_line: int, game_at: int | None) -> None:
        self.parts = [lead]
        self.size = len(lead)
        self.first_line = first_line
        self.next_line = first_line + lead.count("\n")
        self.game_at = game_at
        self.refused = self.is_binary = False

    def add(self, lines: str) -> Iterator[Passage]:
        """Add lines to the draft, and yield the record at once if they make it unreadable."""
        if self.refused:
            self.parts = [*self.parts[-1:], lines]  # enough to find the next record's title in
        else:
            self.size += len(lines if lines.isascii() else lines.encode(errors="replace"))
            if refusal := self._refusal(lines):
                self.refused = True
                opening = "".join([*self.parts[:3], lines])
                opening = opening[: opening.rfind("\n", 0, MIB) + 1]
                yield Passage(opening, self.first_line, self.game_at, refusal)
            self.parts.append(lines)
        self.next_line += lines.count("\n")

    def _refusal(self, lines: str) -> RecordError | None:
        if not (reason := why_unreadable(lines, self.size)):
            return None
        self.is_binary = NOT_TEXT in lines and self.game_at is None
        at = next(
            (lines.find(each) for each in (NOT_TEXT, UNDECODED, LONG_LINE) if each in lines), 0
        )
        return Passage(lines, self.next_line, None).fault("syntax", reason, at)


def _starts_record(written: str, value: str) -> bool:
    """Whether this tag starts a record.

    A mistyped `game:` does, so as not to spoil the one above.
    """
    name = tag_name(written)
    if name == "game":
        return True
    meant = meant_tag(name) or ""
    if RUSSIAN.get(meant, meant) != "game":
        return False
    try:
        find_game(split_comment(value)[0])
    except RulesError:
        return False
    return True


def _content(text: str) -> Iterator[str]:
    """Yield the lines that are neither blank nor comments, without their comments."""
    for match in re.finditer(f"(?m)^{GAP}*+[^#\n].*+", text):
        yield split_comment(match[0])[0]


def _is_record(preamble: str, bare_logs: bool) -> bool:
    """Whether what stands above the first `game:` is a record of its own, and not its heading."""
    for line in islice(_content(preamble), _LONGEST_TITLE):
        if not TAG.match(line) and (holds_move(line) if bare_logs else only_moves(line)):
            return True
    return False


def _lead_start(text: str) -> int:
    """Find where the next record's title and comments begin: after a blank line, above its tags."""
    start = end = len(text)
    wanted = True  # the lines passed so far are the next record's, if a blank line comes above them
    for _line in range(_LONGEST_TITLE):
        if not end:
            break
        begin = text.rfind("\n", 0, end - 1) + 1
        line = text[begin:end]
        words = split_comment(line)[0]
        if why_unreadable(line, 0):
            break
        if is_blank(line):
            start = end if wanted else start
            wanted = False
        elif not is_blank(words):
            if tag_above_game(words) or not could_be_title(words):
                break
            wanted = True
        end = begin
    return start
