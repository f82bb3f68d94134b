"""What is wrong with a record, and where."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..engine.errors import AmbiguousMoveError, IllegalMoveError, PatienceError
from ..engine.translation import _

Kind = Literal["illegal", "result", "deal", "ambiguous", "syntax"]


def kind_of(error: PatienceError) -> Kind:
    if isinstance(error, AmbiguousMoveError):
        return "ambiguous"
    return "illegal" if isinstance(error, IllegalMoveError) else "syntax"


class NotationError(PatienceError):
    """Text that is not a move, or not a card."""


class RecordWarning(NamedTuple):
    """Something that was read, but is probably not what its author meant."""

    line: int
    column: int
    reason: str

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: " + _("warning: {reason}").format(reason=self.reason)


class RecordError(PatienceError):
    """A record's first fault. Lines, columns and moves count from 1; what is unknown is None.

    `kind` is `illegal`, `ambiguous`, `result`, `deal` or `syntax`; `text` is what stands there.
    """

    def __init__(
        self,
        kind: Kind,
        reason: str,
        line: int | None = None,
        column: int | None = None,
        move: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(kind, reason, line, column, move, text)
        self.kind = kind
        self.reason = reason
        self.line = line
        self.column = column
        self.move = move
        self.text = text

    def __str__(self) -> str:
        place = "" if self.line is None else f"{self.line}:{self.column}: "
        if self.move is None:
            return place + self.reason
        return place + self._sentence().format(number=self.move, text=self.text, reason=self.reason)

    def _sentence(self) -> str:
        return {
            "illegal": _("move {number} ({text}) is illegal: {reason}"),
            "ambiguous": _("move {number} ({text}) is ambiguous: {reason}"),
        }.get(self.kind, _("move {number} ({text}) cannot be read: {reason}"))


class UncheckedMoveError(RecordError):
    """A move that may be legal, but comes while a card has no name."""

    def _sentence(self) -> str:
        return _("move {number} ({text}) cannot be checked: {reason}")
