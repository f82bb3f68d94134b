"""A record as it was read: its deal, tags, comments and moves as written, none yet played."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ...engine.referee.position import Position
from ...engine.referee.short_forms import Written
from ...engine.referee.variant import Variant
from ...engine.rules.game import Game
from ...engine.rules.options import Options
from ..errors import Kind, RecordError, RecordWarning
from ..notation.cards import GAPS
from ..notation.moves import read_token, split_mark, tokens
from .text.splitting import Passage

HINTS = "hints"
_RUSSIAN_HINTS = "подсказки"

MOST_FAULTS = 100  # At most so many faults are reported of one record.


class Given(NamedTuple):
    """What is said beside the text, as for a bare log of moves."""

    game: str | Game | None = None
    seed: str | None = None
    rules: Options = MappingProxyType({})
    encoding: str | None = None  # of a file that is not Unicode
    folder: str = ""  # where a rule file that the text names is looked for first
    deals: Mapping[str, Scoresheet] = MappingProxyType({})  # what `deal: 3` may stand for
    as_written: bool = False  # a doubtful record is migrated, and not refused


NOTHING_GIVEN = Given()
_NO_TEXT = Passage("", 1, None)


class Tag(NamedTuple):
    name: str
    value: str
    at: int
    value_at: int

    def fault(self, sheet: Scoresheet, reason: str) -> RecordError:
        return sheet.passage.fault("syntax", reason, self.at, self.name + ":")


class Doubt(NamedTuple):
    """Something that can be read, but is probably not what its author meant."""

    at: int
    reason: str
    remark: str = ""  # the name of the tag that it is in, if that is not one of ours


class Comment(NamedTuple):
    text: str  # one line or several, each from its `#`
    after: int = 0  # how many moves come before it
    tag: str = ""  # the tag that it stands above, or beside
    beside: bool = False  # on the line of that tag, or of the move before it

    def lines(self) -> Iterator[str]:
        return filter(None, [line.strip(GAPS) for line in self.text.split("\n")])


class Name(NamedTuple):
    """This is the name given to a card that a move turned up."""

    card: str
    at: int
    text: str


class Stretch(NamedTuple):
    """Some text that holds only moves."""

    first_move: int  # how many come before it
    start: int
    end: int


class Scoresheet:
    def __init__(self, start: Position | None = None, seed: str | None = None) -> None:
        self.number = 1
        self.variant: Variant | None = start.variant if start else None
        self.start = start  # None when the tags give no deal; then there is a `fault`
        self.seed = seed
        self.pack: list[str] = []
        self.states_first_format = False
        self.tags: dict[str, str] = {}  # those that are not ours
        self.comments: list[Comment] = []
        self.written: list[Written] = []
        # By the index of the move that they follow: how many times it is made, and the names.
        self.names: dict[int, tuple[int, list[Name]]] = {}
        self.marks: dict[int, str] = {}  # `!`, `?` or `?!`, by the move's number
        self.result: str | None = None
        self.fault: RecordError | None = None  # what stopped the reading, after `written`
        self.later_faults: list[RecordError] = []  # the other words that could not be read
        self.doubts: list[Doubt] = []
        self.shows_its_deal = False  # its piles stand beside its seed, as in JSON
        self.first_view: Position | None = None  # where face-down cards of `start` have been seen
        self.warnings: list[RecordWarning] = []
        self.encoding_in_doubt = False  # it was guessed, so a rewrite might spoil the letters
        self.passage = _NO_TEXT
        self.tag_at: dict[str, int] = {}
        self.stretches: list[Stretch] = []

    @property
    def encoding(self) -> str:
        """What the record was read in, if that is not Unicode."""
        return self.passage.encoding

    @property
    def hints_tag(self) -> str:
        """The name of the tag that counts the hints."""
        return _RUSSIAN_HINTS if _RUSSIAN_HINTS in self.tags and HINTS not in self.tags else HINTS

    @property
    def hints(self) -> int | None:
        """How many hints and peeks were taken; None if the tag holds no number."""
        taken = self.tags.get(self.hints_tag, "0")
        return int(taken) if taken.isascii() and taken.isdigit() and len(taken) < 10 else None

    def remark(self, words: str, after: int) -> None:
        """Add a comment on lines of its own, unless it is there already."""
        text = "# " + words.replace("\n", "\n# ")
        there = (line for each in self.comments if each.after == after for line in each.lines())
        if f"\n{text}\n" not in "\n".join(["", *there, ""]):
            self.comments.append(Comment(text, after))
            self.comments.sort(key=lambda comment: comment.after)

    def token(self, index: int) -> tuple[int, str]:
        """Return the offset and the text of a move. Only errors ask, so it is found afresh."""
        assert self.variant
        passed, start, end = next(s for s in reversed(self.stretches) if s.first_move <= index)
        named = {name.at for _times, names in self.names.values() for name in names}
        for offset, token in tokens(self.passage.text, start, end):
            if offset in named:
                continue
            move, _mark = split_mark(token)
            passed += read_token(self.variant, move)[1]
            if passed > index:
                return offset, move
        raise IndexError(index)

    def offset_of(self, *tags: str) -> int:
        """Return the offset of the first of these tags that the record has, or of its start."""
        return next((self.tag_at[tag] for tag in (*tags, "game") if tag in self.tag_at), 0)

    def fault_at(self, kind: Kind, reason: str, *tags: str) -> RecordError:
        """Make a fault of the whole record, placed at the first of these tags that it has."""
        return self.passage.fault(kind, reason, self.offset_of(*tags))

    def doubt(self, reason: str | None, offset: int, remark: str = "") -> None:
        """Note a reason to refuse the record, if there is one."""
        if reason:
            self.doubts.append(Doubt(offset, reason, remark))

    def note_fault(self, fault: RecordError) -> None:
        if self.fault is None:
            self.fault = fault
        elif len(self.later_faults) + 1 < MOST_FAULTS:
            self.later_faults.append(fault)
