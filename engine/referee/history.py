"""The moves of a game, and a quick way back to any position that they led to."""

from __future__ import annotations

from collections.abc import Iterable

from ..moves import Move
from .making import after, make
from .position import Position

_STRIDE = 256  # moves from one checkpoint to the next


class History:
    """Nothing replays more than a stride of moves, and `pop` about one for each that it takes."""

    def __init__(self, start: Position, moves: Iterable[Move] = ()) -> None:
        """The moves are known to be legal."""
        self.position = start.copy()
        self.moves: list[Move] = []
        # The positions in these two are never changed, so copies share them.
        self._checkpoints = [start.copy()]
        self._recent: list[Position] = []  # a stretch of them, which `pop` has had to find
        self._recent_from = 0  # how many moves led to the first of those
        for move in moves:
            self.push(move)

    def push(self, move: Move) -> None:
        """Make a legal move."""
        make(self.position, move)
        self.moves.append(move)
        if len(self.moves) % _STRIDE == 0:
            self._checkpoints.append(self.position.copy())

    def pop(self) -> Move:
        """Take back the last move and return it; `IndexError` if there is none."""
        move = self.moves.pop()
        count, recent = len(self.moves), self._recent
        checkpoint = count // _STRIDE
        del self._checkpoints[checkpoint + 1 :]
        if not recent or not 0 <= count - self._recent_from < len(recent) + _STRIDE:
            recent[:] = [self._checkpoints[checkpoint]]
            self._recent_from = checkpoint * _STRIDE
        del recent[count - self._recent_from + 1 :]
        for earlier in self.moves[self._recent_from + len(recent) - 1 :]:
            recent.append(after(recent[-1], earlier))
        if (surplus := len(recent) - _STRIDE) > 0:
            del recent[:surplus]
            self._recent_from += surplus
        self.position = recent[-1].copy()
        return move

    def at(self, count: int) -> Position:
        """A copy of the position after so many of the moves."""
        checkpoint = count // _STRIDE
        return after(self._checkpoints[checkpoint], *self.moves[checkpoint * _STRIDE : count])

    def copy(self) -> History:
        twin = History(self.position)
        twin.moves = self.moves.copy()
        twin._checkpoints = self._checkpoints.copy()
        twin._recent = self._recent.copy()
        twin._recent_from = self._recent_from
        return twin
