"""What the engine raises. Each message is a reason fit to show a player."""

from __future__ import annotations

from .moves import Move
from .translation import joined, visible


class PatienceError(ValueError):
    """Any refusal of input by this package."""


class RulesError(PatienceError):
    """An unknown game or option, or a value that an option does not take."""


class RuleFileError(RulesError):
    """A fault in a rule file. `key` is empty, and `line` None, if it lies in no one place."""

    def __init__(self, reason: str, key: str = "", line: int | None = None, file: str = "") -> None:
        super().__init__(reason, key, line, file)
        self.reason = reason
        self.key = key
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (visible(self.file), self.line) if part)
        return joined(": ", filter(None, (place, self.key, self.reason)))


class DealError(PatienceError):
    """A seed, pack or position that cannot be dealt."""

    def __init__(self, reason: str, pile: str | None = None) -> None:
        super().__init__(reason)
        self._pile = pile


class IllegalMoveError(PatienceError):
    """A move that breaks a rule."""


class UnnamedCardError(PatienceError):
    """A card has turned up, and play cannot go on until it is named."""


class AmbiguousMoveError(PatienceError):
    """A short form that stands for several different legal moves, listed in `moves`."""

    def __init__(self, reason: str, moves: tuple[Move, ...] = ()) -> None:
        super().__init__(reason)
        self.moves = moves


class WrongNameError(IllegalMoveError):
    """A name that cannot be true. `index` counts among the names given."""

    def __init__(self, reason: str, index: int = 0) -> None:
        super().__init__(reason)
        self.index = index
