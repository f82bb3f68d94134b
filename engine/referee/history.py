"""The moves of a game, and a quick way back to any position that they led to."""

from __future__ import annotations

from collections.abc import Iterable

from ..moves import DRAW, Move
from .making import after, make
from .position import Position
from .variant import Variant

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


def drawn_home(start: Position, moves: Iterable[Move]) -> tuple[bool, ...]:
    """Say for each card of the foundation that draws go to whether a draw laid it there.

    Such cards do not count as home. In a game whose draws go elsewhere, the answer is empty.
    """
    if not (name := foundation_drawn_to(start.variant)):
        return ()
    position = start.copy()
    drawn = (False,) * len(position.piles[name])
    for move in moves:
        make(position, move)
        drawn = drawn_after(drawn, move, position)
    return drawn


def drawn_after(drawn: tuple[bool, ...], move: Move, position: Position) -> tuple[bool, ...]:
    """Bring the answer of `drawn_home` up to date with a move, which has led to this position."""
    height = len(position.piles.get(foundation_drawn_to(position.variant), ()))
    # A user's rules may let a card come back.
    return drawn[:height] + (move == DRAW,) * (height - len(drawn))


def foundation_drawn_to(variant: Variant) -> str:
    """Return the foundation that a draw lays its cards on, as in Golf, or else empty text."""
    draw = variant.actions.get(DRAW.action)
    return draw.pile if draw and draw.pile in variant.foundations else ""
