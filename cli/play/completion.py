"""What Tab offers: the legal moves, and the words of `play`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from ...engine.errors import PatienceError
from ...engine.moves import Move
from ...engine.referee import after, legal_moves
from ...engine.referee.position import Position
from ...engine.referee.short_forms import distinct, resolve
from ...engine.referee.unknown import waiting
from ...engine.solver.move_facts import is_pair
from ...formats.notation.cards import CARD_SHAPE, CARDS
from ...formats.notation.moves import read_token, shown_move, tokens
from .shortcuts import sensible_move
from .words import LONG_SPELLINGS


class LegalMoves(Completer):
    def __init__(self, position: Callable[[], Position]) -> None:
        self._position = position

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.get_word_before_cursor(WORD=True)
        earlier = document.text_before_cursor.removesuffix(typed)
        position = self._reached(earlier)
        word = re.sub(f"^{CARD_SHAPE}", lambda card: CARDS.get(card[0], card[0]), typed.lower())
        word = word.lower().replace("10", "t", word.startswith("10"))
        if position:
            moves = [
                move
                for move in legal_moves(position)
                if any(form.lower().startswith(word) for form in _forms(position, move))
            ]
            for move in distinct(position, moves):
                yield Completion(shown_move(move), -len(typed))
        if typed:
            yield from (
                Completion(name, -len(typed)) for name in LONG_SPELLINGS if name.startswith(word)
            )

    def _reached(self, earlier: str) -> Position | None:
        """After the line's earlier moves; None if they fail, or would show a hidden card."""
        position = self._position()
        if waiting(position):
            return None
        for _at, token in tokens(earlier):
            try:
                move = sensible_move(position, token) or resolve(
                    position, read_token(position.variant, token)[0]
                )
            except PatienceError:
                return None
            reached = after(position, move)
            if reached.face_down() != position.face_down() or (
                move.action and position.face_down()
            ):
                return None
            if waiting(reached):
                return None
            position = reached
        return position


def _forms(position: Position, move: Move) -> list[str]:
    if move.action:
        return [move.action, shown_move(move)]
    forms = [str(move), f"{move.source}-{move.target}", f"{move.card}-{move.target}"]
    if is_pair(position.variant, move):
        forms.append(f"{move.card}-{position.piles[move.target][-1]}")
    return forms
