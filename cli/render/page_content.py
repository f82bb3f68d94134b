"""What the page of a game is asked to show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ...engine.moves import Move
from ...engine.referee.position import Position
from ...engine.referee.short_forms import Written


class RefusedMove(NamedTuple):
    """The written move that ended a replay, or a fault that is not a move's."""

    text: str  # as it was written; empty when the fault is not a move's
    reason: str
    written: Written | None = None  # None when it could not be read


class Unplayed(NamedTuple):
    """What a record holds after its fault, or after the last move that was asked for."""

    total: int = 0  # moves
    moves: Sequence[tuple[int, str]] = ()  # those to list: the number, and the text as written
    unread: str = ""  # the text after the place where reading stopped


class Verdicts(NamedTuple):
    """What the analysis adds to a page."""

    findings: Sequence[str]  # sentences
    losing_move: int | None  # counted from 1
    branch_at: int  # how many of the game's moves come before the line
    line: Sequence[Move]  # the win, or the best line found in a deal that cannot be won
    likely_move: int | None = None  # where the losing move is not proved
    reason: str = ""  # a sentence on why the losing move lost
    line_name: Literal["winning", "best"] = "winning"
    costliest_move: int | None = None  # in a deal that cannot be won


class PageContent(NamedTuple):
    start: Position
    seed: str | None
    moves: Sequence[Move]  # all legal
    tags: Sequence[tuple[str, str]] = ()
    comments: Mapping[int, Sequence[str]] = {}  # by how many moves come before them
    refusal: RefusedMove | None = None  # comes after the last of `moves`
    verdicts: Verdicts | None = None
    reveal: bool = False
    opens_at: int = 0  # how many moves the page has played when it is opened
    unplayed: Unplayed = Unplayed()
    marks: Mapping[int, str] = {}  # the record's own, such as `?!`, by the move's number
