"""`Record`, and the functions of the public API that read records."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import starmap, takewhile
from operator import eq
from typing import IO

from ...engine.board import Board
from ...engine.dealing.shuffle import seed_text
from ...engine.errors import PatienceError
from ...engine.moves import Move
from ...engine.referee.unknown import bare
from ...engine.rule_file import AnyGame, name_or_game
from ...engine.translation import _, quote
from ...engine.view import View
from ..errors import NotationError, RecordError, RecordWarning
from ..notation.moves import play_token, read_token, tokens
from .checking import Played, play_through
from .scoresheet import Comment, Given, Scoresheet
from .stream import read_sheets
from .text.decoding import CHUNK, NOT_TEXT, known_encoding
from .writer import write_record


class Record:
    """One game as text. Reading a bad record raises nothing: ask its `error`."""

    def __init__(self, board: Board, tags: Mapping[str, str] | None = None) -> None:
        """Record a board's deal and moves. A tag that would not read back the same raises."""
        sheet = Scoresheet(board._start, board.seed)
        sheet.first_view = board._first_view
        self._played = _played_on(board, sheet)
        if tags:
            self._set_tags(tags)

    @classmethod
    def _of(cls, played: Played) -> Record:
        record = cls.__new__(cls)
        record._played = played
        return record

    def _set_tags(self, tags: Mapping[str, str]) -> None:
        sheet = self._played.sheet
        sheet.tags = {name.lower(): value for name, value in tags.items()}
        heading = copy(sheet)
        heading.result, heading.comments = None, []
        again = next(parse_records(write_record(heading)))
        if again.error or not sheet.tags.items() <= again.tags.items():
            raise again.error or RecordError("syntax", _("these tags would not read back the same"))

    def replace(
        self,
        *,
        board: Board | None = None,
        tags: Mapping[str, str] | None = None,
        comments: Iterable[Comment] | None = None,
        marks: Mapping[int, str] | None = None,
    ) -> Record:
        """Return a record with these parts in place of its own, and all the rest kept.

        The board must be of the same deal. It brings its moves, and withdraws a `lost` or `won`
        that the record claimed. A comment that comes after more moves than there are goes last.
        Unless `marks` are given, a move keeps its own only if it and all before it are unchanged.
        """
        own = self.board()
        sheet = copy(self._played.sheet)
        if board is None:
            record = Record._of(self._played._replace(sheet=sheet))
        elif board._start is own._start or _start_key(board) == _start_key(own):
            record = Record._of(_played_on(board, sheet))
            if sheet.marks and marks is None:
                pairs = zip(self._played.moves, record._played.moves, strict=False)
                shared = sum(1 for _same in takewhile(bool, starmap(eq, pairs)))
                sheet.marks = {at: mark for at, mark in sheet.marks.items() if at <= shared}
        else:
            raise PatienceError(_("this starts from another position than the deal to play"))
        count = len(record._played.moves)
        comments = sheet.comments if comments is None else map(_checked, comments)
        sheet.comments = [
            each if each.after <= count else each._replace(after=count, beside=False)
            for each in sorted(comments, key=lambda comment: comment.after)
        ]
        if marks is not None:
            sheet.marks = _checked_marks(marks, count)
        if tags is not None:
            record._set_tags(tags)
        return record

    def with_hint(self) -> Record:
        """Return a record whose `hints` tag counts one more.

        Any words that stood in the tag, such as `none`, are kept as a comment.
        """
        record = self.replace()
        sheet = record._played.sheet
        tag = sheet.hints_tag
        if sheet.hints is None:
            sheet.remark(f"{tag}: {sheet.tags[tag]}", 0)
        sheet.tags = sheet.tags | {tag: str((sheet.hints or 0) + 1)}
        return record

    def __repr__(self) -> str:
        return f"<Record {self.game} seed={self.seed!r} moves={len(self._played.moves)}>"

    @property
    def game(self) -> str | None:
        variant = self._played.sheet.variant
        return variant.game.name if variant else None

    @property
    def own_rules(self) -> bool:
        """Whether the game is a user's, whatever its name."""
        variant = self._played.sheet.variant
        return variant is not None and not variant.game.is_shipped

    @property
    def seed(self) -> str | None:
        return self._played.sheet.seed

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the tags that the format gives no meaning to, such as `player`."""
        return dict(self._played.sheet.tags)

    @property
    def comments(self) -> list[Comment]:
        """A copy of the comments, in their order."""
        return self._played.sheet.comments.copy()

    @property
    def marks(self) -> dict[int, str]:
        """A copy of the marks `!`, `?` and `?!`, by the number of the move that has each."""
        return self._played.sheet.marks.copy()

    @property
    def result(self) -> str | None:
        """What the record claims: `won`, `lost` or `unfinished`."""
        return self._played.sheet.result

    @property
    def moves(self) -> list[Move]:
        """The legal moves, up to the first fault."""
        return list(map(bare, self._played.moves))

    @property
    def error(self) -> RecordError | None:
        return self._played.fault

    @property
    def errors(self) -> list[RecordError]:
        """The first fault, and each other word that cannot be read."""
        return self._played.faults()

    @property
    def warnings(self) -> list[RecordWarning]:
        """What looks like a slip, though the record itself shows that it was read rightly."""
        return self._played.sheet.warnings.copy()

    def start(self) -> Board:
        """Return the board before the first move. Raise `error` if the record gives no deal."""
        sheet = self._played.sheet
        if sheet.start is None:
            assert self.error
            raise self.error
        return Board._at(sheet.start, sheet.seed, (), sheet.start, sheet.first_view)

    def board(self) -> Board:
        """Return the board after the last move. Raise `error`, if there is one."""
        if self.error:
            raise self.error
        return self._played.board()

    def text(self) -> str:
        """Return the canonical form, with every tag and comment. Raise `error`, if there is one."""
        if self.error:
            raise self.error
        return write_record(self._played.sheet, self._played.moves)


def _played_on(board: Board, sheet: Scoresheet) -> Played:
    """Join the board's moves to a sheet, and set the sheet's result to agree with them."""
    if board.status == "won":
        sheet.result = "won"
    elif sheet.result != "unfinished":
        sheet.result = None
    return Played(sheet, board._position.copy(), list(board._played.moves), None)


def _start_key(board: Board) -> object:
    return Board._at(board._start, None, (), board._start).key()


def _checked(comment: Comment) -> Comment:
    """Refuse a comment of which any part would be lost, or read back as a tag or a move."""
    if "\r" in comment.text:  # The reader would take it for the end of a line.
        comment = comment._replace(text=comment.text.replace("\r", " "))
    lines = list(comment.lines())
    is_marked = bool(lines) and all(line.startswith("#") for line in lines)
    if not is_marked or (comment.beside and lines[1:]) or comment.after < 0:
        reason = _("the comment {text} would not read back the same")
        raise RecordError("syntax", reason.format(text=quote(comment.text)))
    return comment


def _checked_marks(marks: Mapping[int, str], count: int) -> dict[int, str]:
    for number, mark in marks.items():
        if mark not in ("!", "?", "?!") or not 1 <= number <= count:
            reason = _("move {number} cannot have the mark {mark}")
            raise RecordError("syntax", reason.format(number=number, mark=quote(mark)))
    return dict(marks)


def read_records(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    game: AnyGame | None = None,
    seed: str | int | None = None,
    rules: Mapping[str, int | str] | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """Stream the records of a path or an open file.

    `game`, `seed` and `rules` give a bare log its deal. `encoding` is for a file not in Unicode.
    """
    folder = os.path.dirname(source) if isinstance(source, str | os.PathLike) else ""
    return _records(_chunks(source), game, seed, rules, encoding, folder)


def parse_records(
    text: str | bytes,
    *,
    game: AnyGame | None = None,
    seed: str | int | None = None,
    rules: Mapping[str, int | str] | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """Stream the records of a text, as `read_records` does those of a file."""
    return _records([_as_bytes(text)], game, seed, rules, encoding)


def parse_move(board: Board | View, text: str) -> Move:
    """Return the legal move that the text, in any form of the notation, stands for.

    In a `View`, the move must be legal however the unseen cards lie.
    """
    if not isinstance(board, Board | View):
        raise TypeError(f"parse_move takes a Board or a View, not {type(board).__name__}")
    if not isinstance(text, str):
        raise TypeError(f"parse_move reads a move from text, not from {type(text).__name__}")
    position = board._position
    found = [token for _offset, token in tokens(text)]
    written, times = read_token(position.variant, found[0]) if len(found) == 1 else (None, 0)
    if written is None or times != 1:
        raise NotationError(_("{text} is not one move").format(text=quote(text)))
    if isinstance(board, View):
        from ...engine.unseen.naming import ask_for_names

        ask_for_names(position)
    elif board.has_unknown_cards:
        board._ask_for_cards()
        position = position.hopeful()
    return play_token(position, found[0], written)


def _records(
    chunks: Iterable[bytes],
    game: AnyGame | None,
    seed: str | int | None,
    rules: Mapping[str, int | str] | None,
    encoding: str | None,
    folder: str = "",
) -> Iterator[Record]:
    encoding = None if encoding is None else known_encoding(encoding)
    found = None if game is None else name_or_game(game)
    given = Given(found, None if seed is None else seed_text(seed), rules or {}, encoding, folder)
    return (Record._of(play_through(sheet)) for sheet in read_sheets(chunks, given))


def _chunks(source: str | os.PathLike[str] | IO[bytes] | IO[str]) -> Iterator[bytes]:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from _chunks(file)
        return
    # `read` would wait for a whole chunk, and hold back a record that has already come.
    read = getattr(source, "read1", source.readline)
    while chunk := read(CHUNK):
        yield _as_bytes(chunk)


def _as_bytes(text: str | bytes) -> bytes:
    if isinstance(text, bytes):
        return text
    return re.sub("[\ud800-\udfff]", NOT_TEXT, text).encode()
