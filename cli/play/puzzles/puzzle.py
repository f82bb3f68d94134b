"""A puzzle: a position as its player saw it, and a move that is right there."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple

from ....engine import Move
from ....formats import Record, parse_move

TOLERANCE = 0.03  # A move that costs no more than this is right.


class Puzzle(NamedTuple):
    record: Record
    answer: Move
    played: Move | None  # This is the mistake that was made in the game.
    key: str  # It follows from the rules and the position alone.

    @classmethod
    def of(cls, record: Record) -> Puzzle:
        """Read a record's tags. Raise `PatienceError` if they do not hold legal moves."""
        board, tags = record.board(), record.tags
        played = parse_move(board, tags["played"]) if "played" in tags else None
        key = sha256(Record(board).text().encode()).hexdigest()[:32]
        return cls(record, parse_move(board, tags.get("answer", "")), played, key)
