"""A game in play: its board, the moves taken back, and the record that it is saved as."""

from __future__ import annotations

from ...engine.moves import Move
from ...engine.referee import is_won
from ...engine.referee.position import Position
from ...engine.referee.unknown import names_of
from ...engine.unseen.naming import Shown, still_to_name
from ...formats.records.checking import Played
from ...formats.records.scoresheet import Comment, Scoresheet
from ..render.view import Scene


class GameInPlay:
    def __init__(self, played: Played) -> None:
        self._sheet = played.sheet
        self.board = played.board()
        # Read directly: a board's public lists are copies, too slow for each move of a long game.
        self._history = self.board._history
        self.changes = 0
        self._undone: list[Move] = []
        # For each number of comments, the fewest moves that an undo left while there were so many.
        self._undone_to: dict[int, int] = {}

    @property
    def sheet(self) -> Scoresheet:
        """A comment outlives the move that it was about. It is moved here, not at every undo."""
        comments, count = self._sheet.comments, len(self.moves)
        for at in reversed(range(max(self._undone_to, default=0))):
            count = min(count, self._undone_to.get(at + 1, count))
            if comments[at].after > count:
                comments[at] = comments[at]._replace(after=count, beside=False)
        self._undone_to.clear()
        return self._sheet

    @property
    def position(self) -> Position:
        return self._history.position

    @property
    def moves(self) -> list[Move]:
        return self._history.moves

    def played(self) -> Played:
        return Played(self.sheet, self.position, self.moves, None)

    def view(self) -> Scene:
        count = len(self.moves)
        last = self.moves[-1] if count else None
        before = self._history.at(count - 1) if last else None
        return Scene(self.position, self._sheet.seed, count, last, before=before)

    def push(self, move: Move, *names: str) -> None:
        self.board.push(move, *names)
        # The same move may have turned up another card, if the first name was a slip.
        if self._undone[-1:] == [move] and names_of(self._undone[-1]) == names:
            self._undone.pop()
        else:
            self._undone.clear()
        self._changed()

    def name_cards(self, *names: str) -> None:
        self.board.name_cards(*names)
        if self.board.has_unknown_cards:
            self._undone.clear()
        self._changed()

    def to_name(self) -> list[Shown]:
        """The cards that the last move turned up, and that are still to be asked for."""
        if not self.board.waiting:
            return []
        return still_to_name(self._history.at(len(self.moves) - 1), self.moves[-1])

    def undo(self) -> Move | None:
        if not self.moves:
            return None
        self._undone.append(self.moves[-1])  # with its names, which `pop` leaves out
        self.board.pop()
        count, comments = len(self.moves), len(self._sheet.comments)
        self._undone_to[comments] = min(count, self._undone_to.get(comments, count))
        self._changed()
        return self._undone[-1]

    def redo(self) -> Move | None:
        if not self._undone:
            return None
        self.push(self._undone[-1], *names_of(self._undone[-1]))
        return self.moves[-1]

    def comment(self, text: str, beside: bool) -> None:
        self._sheet.comments.append(
            Comment(text, len(self.moves), beside=beside and bool(self.moves))
        )
        self.changes += 1

    def _changed(self) -> None:
        self.changes += 1
        if is_won(self.position):
            self._sheet.result = "won"
        elif self._sheet.result in ("won", "lost"):
            self._sheet.result = None
