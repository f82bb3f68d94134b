"""A game in play: its moves, those taken back, and the record that it is saved as."""

from __future__ import annotations

from ...engine.moves import Move
from ...engine.referee import after, is_won, make
from ...formats.checking import Played
from ...formats.scoresheet import Comment


class GameInPlay:
    def __init__(self, played: Played) -> None:
        assert played.sheet.start
        assert played.position
        self.sheet = played.sheet
        self.start = played.sheet.start
        self.position = played.position.copy()
        self.moves = played.moves.copy()
        self.changes = 0
        self._undone: list[Move] = []

    def played(self) -> Played:
        return Played(self.sheet, self.position, self.moves, None)

    def push(self, move: Move) -> None:
        """Make a legal move."""
        if self._undone[-1:] == [move]:
            self._undone.pop()
        else:
            self._undone.clear()
        make(self.position, move)
        self.moves.append(move)
        self._changed()

    def undo(self) -> Move | None:
        if not self.moves:
            return None
        self._undone.append(self.moves.pop())
        self.position = after(self.start, *self.moves)
        # A comment outlives the move that it was about.
        count = len(self.moves)
        self.sheet.comments = [
            each._replace(after=count, beside=False) if each.after > count else each
            for each in self.sheet.comments
        ]
        self._changed()
        return self._undone[-1]

    def redo(self) -> Move | None:
        if not self._undone:
            return None
        self.push(self._undone[-1])
        return self.moves[-1]

    def comment(self, text: str, beside: bool) -> None:
        self.sheet.comments.append(
            Comment(text, len(self.moves), beside=beside and bool(self.moves))
        )
        self.changes += 1

    def _changed(self) -> None:
        self.changes += 1
        if is_won(self.position):
            self.sheet.result = "won"
        elif self.sheet.result in ("won", "lost"):
            self.sheet.result = None
