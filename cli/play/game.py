"""A game in play: its board, the moves taken back, and the record that it is saved as."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ... import engine
from ...engine import Board, Move
from ...formats import Comment, Record, push_word

# A step is a move, with the names of the unknown cards that it turned up.
Step = tuple[Move, tuple[str, ...]]


class GameInPlay:
    def __init__(self, record: Record) -> None:
        self.board = record.board()
        self.line: list[Step] = self.board.played()
        self.changes = 0
        self._record = record
        self._has_moved = False  # The moves have changed since `_record` was made.
        self._comments = record.comments
        self._marks = record.marks
        self._undone: list[Step] = []
        self._automatic: set[int] = set()  # These are the indexes of safe moves, made or undone.
        # For each number of comments, this has the fewest moves left while there were so many.
        self._undone_to: dict[int, int] = {}

    def record(self) -> Record:
        """Return the game's record. A comment on a move that was taken back is moved back too."""
        comments, count = self._comments, len(self.line)
        for at in reversed(range(max(self._undone_to, default=0))):
            count = min(count, self._undone_to.get(at + 1, count))
            if comments[at].after > count:
                comments[at] = comments[at]._replace(after=count, beside=False)
        self._undone_to.clear()
        board = self.board if self._has_moved else None
        self._record = self._record.replace(board=board, comments=comments, marks=self._marks)
        self._has_moved = False
        return self._record

    def push(self, move: Move, names: Sequence[str] = ()) -> None:
        self.board.push(move, *names)
        self._follow_board()

    def push_word(self, word: str, names: Sequence[str]) -> int:
        """Play a typed word, and return how many of its repeats wait for a card's name."""
        try:
            return push_word(self.board, word, *names)
        finally:
            self._follow_board()

    def _follow_board(self) -> None:
        """Add the board's new moves to the line. One that is not a redo ends all redoing."""
        for step in self.board.played(len(self.line)):
            if self._undone[-1:] == [step]:
                self._undone.pop()
            else:
                self._forget_undone(len(self.line))
            self.line.append(step)
            self._moved()

    def _forget_undone(self, first: int) -> None:
        self._automatic.difference_update(range(first, len(self.line) + len(self._undone)))
        self._undone.clear()

    def play_safe_moves(self) -> None:
        """Play every safe move, unless the last move took a card back from a foundation."""
        source = self.line[-1][0].source if self.line else ""
        if source and self.board.pile(source).role == "foundation":
            return
        while move := engine.safe_move(self.board):
            self.push(move)
            self._automatic.add(len(self.line) - 1)

    def name_cards(self, *names: str) -> None:
        self.board.name_cards(*names)
        self.line[-1:] = self.board.played(-1)
        if self.board.has_unknown_cards:
            self._forget_undone(len(self.line))
        self._moved()

    def undo_turns(self, count: int) -> bool:
        """Take back so many of the player's moves, each with the safe moves that followed it."""
        made = len(self.line)
        while self.line and count:
            self._undo()
            count -= len(self.line) not in self._automatic
        return len(self.line) < made

    def redo_turns(self, count: int) -> bool:
        made = len(self.line)
        while self._undone and (count or len(self.line) in self._automatic):
            count -= len(self.line) not in self._automatic
            self.push(*self._undone[-1])
        return len(self.line) > made

    def go_to(self, line: Sequence[Step], count: int) -> None:
        """Go to the position after so many moves of a legal line. The rest can then be redone."""
        shared = 0
        for mine, other in zip(self.line, line[:count], strict=False):
            if mine != other:
                break
            shared += 1
        while len(self.line) > shared:
            self._undo()
        for step in line[shared:count]:
            self.push(*step)
        if self._undone[::-1][: len(line) - count] != line[count:]:
            self._forget_undone(count)
            self._undone = [*reversed(line[count:])]

    def _undo(self) -> None:
        self.board.pop()
        self._marks.pop(len(self.line), None)
        self._undone.append(self.line.pop())
        count, comments = len(self.line), len(self._comments)
        self._undone_to[comments] = min(count, self._undone_to.get(comments, count))
        self._moved()

    def before_last_turn(self) -> tuple[Board, Move] | None:
        """Return the player's own last move, which is no safe move, with the board before it."""
        board = self.board.copy()
        for at in reversed(range(len(self.line))):
            move = board.pop()
            if at not in self._automatic:
                return board, move
        return None

    def ending(self) -> Literal["won", "stuck", "turning", "shifting"] | None:
        """Say how the game has ended, if it has."""
        return "won" if self.board.status == "won" else engine.dead_end(self.board)

    @property
    def is_given_up(self) -> bool:
        """Whether the record says `result: lost`, which any change to the moves withdraws."""
        return not self._has_moved and self._record.result == "lost"

    def has_ended(self) -> bool:
        return self.is_given_up or bool(self.ending())

    def count_hint(self) -> None:
        self._record = self.record().with_hint()
        self._comments = self._record.comments
        self.changes += 1

    def comment(self, text: str, beside: bool) -> None:
        self._comments.append(Comment(text, len(self.line), beside=beside and bool(self.line)))
        self.changes += 1

    def mark(self, mark: str) -> None:
        """Put a `!`, `?` or `?!` on the last move, if one is given."""
        if mark:
            self._marks[len(self.line)] = mark
            self.changes += 1

    def _moved(self) -> None:
        self.changes += 1
        self._has_moved = True
