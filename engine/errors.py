"""What the engine raises. Each message is a reason fit to show a player."""

from __future__ import annotations

from .moves import Move


class PatienceError(ValueError):
    """Any refusal of input by this package."""


class RulesError(PatienceError):
    """An unknown game or option, or a value that an option does not take."""


class DealError(PatienceError):
    """A seed, pack or position that cannot be dealt."""

    def __init__(self, reason: str, pile: str | None = None) -> None:
        super().__init__(reason)
        self._pile = pile


class IllegalMoveError(PatienceError):
    """A move that breaks a rule."""


class AmbiguousMoveError(PatienceError):
    """A short form that stands for several different legal moves, listed in `moves`."""

    def __init__(self, reason: str, moves: tuple[Move, ...] = ()) -> None:
        super().__init__(reason)
        self.moves = moves
