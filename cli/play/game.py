"""A game in play: its board, the moves taken back, and the record that it is saved as."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ...engine.analysis.dead_ends import Futility, futility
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
        self._automatic: set[int] = set()  # places, among those made and undone, of the safe moves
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
            self._forget_undone(len(self.moves) - 1)
        self._changed()

    def _forget_undone(self, first: int) -> None:
        self._automatic.difference_update(range(first, len(self.moves) + len(self._undone)))
        self._undone.clear()

    def play_safe_moves(self) -> None:
        """None after a card has been taken back from a foundation, or it would only return."""
        from ...engine.analysis.safe_moves import safe_move

        if self.moves and self.moves[-1].source in self.position.variant.foundations:
            return
        while move := safe_move(self.position):
            self.push(move)
            self._automatic.add(len(self.moves) - 1)

    def name_cards(self, *names: str) -> None:
        self.board.name_cards(*names)
        if self.board.has_unknown_cards:
            self._forget_undone(len(self.moves))
        self._changed()

    def to_name(self) -> list[Shown]:
        """The cards that the last move turned up, and that are still to be asked for."""
        if not self.board.waiting:
            return []
        return still_to_name(self._history.at(len(self.moves) - 1), self.moves[-1])

    def undo_turns(self, count: int) -> bool:
        """A turn is a move of the player's, and the safe moves that followed it."""
        made = len(self.moves)
        while self.moves and count:
            self._undo()
            count -= len(self.moves) not in self._automatic
        return len(self.moves) < made

    def redo_turns(self, count: int) -> bool:
        made = len(self.moves)
        while self._undone and (count or len(self.moves) in self._automatic):
            count -= len(self.moves) not in self._automatic
            self.push(self._undone[-1], *names_of(self._undone[-1]))
        return len(self.moves) > made

    def go_to(self, line: Sequence[Move], count: int) -> None:
        """To the position after so many moves of a legal line; the rest can then be redone."""
        shared = 0
        for mine, other in zip(self.moves, line[:count], strict=False):
            if (mine, names_of(mine)) != (other, names_of(other)):
                break
            shared += 1
        while len(self.moves) > shared:
            self._undo()
        for move in line[shared:count]:
            self.push(move, *names_of(move))
        if self._undone[::-1][: len(line) - count] != line[count:]:
            self._forget_undone(count)
            self._undone = [*reversed(line[count:])]

    def _undo(self) -> None:
        self._undone.append(self.moves[-1])  # with its names, which `pop` leaves out
        self.board.pop()
        count, comments = len(self.moves), len(self._sheet.comments)
        self._undone_to[comments] = min(count, self._undone_to.get(comments, count))
        self._changed()

    def ending(self) -> Literal["won", "stuck"] | Futility | None:
        """How the game has ended, if it has."""
        status = self.board.status
        if status != "playing":
            return status
        # Not before the player has seen the cards that say so, or undo would be a free peek.
        return futility(self.position) and futility(self.board.view()._position)

    @property
    def is_given_up(self) -> bool:
        """Whether the record says `result: lost`, which any change to the game withdraws."""
        return self._sheet.result == "lost"

    def has_ended(self) -> bool:
        return self.is_given_up or bool(self.ending())

    def count_hint(self) -> None:
        """Words that stood in the tag, such as `none`, are kept as a comment."""
        sheet, tag = self.sheet, self.sheet.hints_tag
        if sheet.hints is None:
            sheet.remark(f"{tag}: {sheet.tags[tag]}", 0)
        sheet.tags[tag] = str((sheet.hints or 0) + 1)
        self.changes += 1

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
