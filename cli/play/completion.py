"""What Tab offers: the legal moves, and the words of `play`."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from ...engine import Board, PatienceError
from ...formats import complete_move, push_word, split_line
from ..render.play.game import move_text
from .words import LONG_SPELLINGS


class LegalMoves(Completer):
    def __init__(self, board: Callable[[], Board]) -> None:
        self._board = board

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.get_word_before_cursor(WORD=True)
        if board := self._reached(document.text_before_cursor.removesuffix(typed)):
            for move in complete_move(board, typed):
                yield Completion(move_text(move), -len(typed))
        for name in LONG_SPELLINGS:
            if typed and name.startswith(typed.lower()):
                yield Completion(name, -len(typed))

    def _reached(self, earlier: str) -> Board | None:
        """Play the line's earlier moves on a copy. Return None if one fails or may show a card."""
        board = self._board().copy()
        words, comment = split_line(earlier)
        for word in words:
            face_down = board.face_down
            if face_down and "*" in word.text:
                return None
            try:
                push_word(board, word.text)
            except PatienceError:
                return None
            ((move, _names),) = board.played(-1)
            if board.face_down != face_down or (move.action and face_down):
                return None
        return None if comment else board
