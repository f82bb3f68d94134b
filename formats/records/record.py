"""`Record`, and the functions of the public API that read records."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO

from ...engine.board import Board
from ...engine.dealing.shuffle import seed_text
from ...engine.moves import Move
from ...engine.referee.unknown import bare
from ...engine.rule_file import AnyGame, name_or_game
from ...engine.translation import _, quote
from ..errors import NotationError, RecordError, RecordWarning
from ..notation.moves import play_token, read_token, tokens
from .checking import Played, play_through
from .scoresheet import Given, Scoresheet
from .stream import read_sheets
from .text.decoding import CHUNK, NOT_TEXT, known_encoding
from .writer import write_record


class Record:
    """One game as text. Reading a bad record raises nothing: ask its `error`."""

    def __init__(self, board: Board, tags: Mapping[str, str] | None = None) -> None:
        """The record of a board's deal and moves. Raises if a tag would not read back the same."""
        sheet = Scoresheet(board._start, board.seed)
        sheet.first_view = board._first_view
        sheet.result = "won" if board.status == "won" else None
        sheet.tags = {name.lower(): value for name, value in (tags or {}).items()}
        self._played = Played(sheet, board._position.copy(), list(board._played.moves), None)
        if sheet.tags:
            again = next(parse_records(write_record(sheet)))
            if again.error or not sheet.tags.items() <= again.tags.items():
                reason = _("these tags would not read back the same")
                raise again.error or RecordError("syntax", reason)

    @classmethod
    def _read(cls, sheet: Scoresheet) -> Record:
        record = cls.__new__(cls)
        record._played = play_through(sheet)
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
        """That first fault, and each other word that cannot be read."""
        return self._played.faults()

    @property
    def warnings(self) -> list[RecordWarning]:
        """What looks like a slip, though the record itself shows that it was read rightly."""
        return self._played.sheet.warnings.copy()

    def start(self) -> Board:
        """The board before the first move. Raises `error` if the record gives no deal."""
        sheet = self._played.sheet
        if sheet.start is None:
            assert self.error
            raise self.error
        return Board._at(sheet.start, sheet.seed, (), sheet.start, sheet.first_view)

    def board(self) -> Board:
        """The board after the last move. Raises `error`, if there is one."""
        if self.error:
            raise self.error
        return self._played.board()

    def text(self) -> str:
        """The canonical form, with every tag and comment. Raises `error`, if there is one."""
        if self.error:
            raise self.error
        return write_record(self._played.sheet, self._played.moves)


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
    """`read_records`, for text in hand."""
    return _records([_as_bytes(text)], game, seed, rules, encoding)


def parse_move(board: Board, text: str) -> Move:
    """The legal move that the text, in any form of the notation, stands for on this board."""
    found = [token for _offset, token in tokens(text)]
    written, times = read_token(board._start.variant, found[0]) if len(found) == 1 else (None, 0)
    if written is None or times != 1:
        raise NotationError(_("{text} is not one move").format(text=quote(text)))
    board._ask_for_cards()
    position = board._position.hopeful() if board.has_unknown_cards else board._position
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
    return map(Record._read, read_sheets(chunks, given))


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
