"""Plays another solver's moves, and places a fault where its move is written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ....engine.errors import IllegalMoveError
from ....engine.moves import Move
from ....engine.referee import make
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Written, resolve
from ...errors import NotationError, RecordError, kind_of
from ..fc_solve.lines import Line

Meaning = Callable[[Position, str], Iterator[Written]]


def played(start: Position, words: Iterable[Line], meaning: Meaning) -> list[Move]:
    """Return our moves for these words. Each is a `Line` of its own, with its column's margin."""
    position, moves = start.copy(), []
    for number, word in enumerate(words, 1):
        try:
            for written in meaning(position, word.text):
                moves.append(move := resolve(position, written))
                make(position, move)
        except (IllegalMoveError, NotationError) as error:
            place = word.number, word.margin + 1, number, word.text
            raise RecordError(kind_of(error), str(error), *place) from None
    return moves
