"""The moves that a player types, and the names of the cards that they turn up."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine import UnnamedCardError
from ...engine.translation import _, did_you_mean
from ...formats import NotationError, word_kind
from .game import GameInPlay
from .words import LONG_SPELLINGS


class TypedMoves:
    def __init__(self, game: GameInPlay) -> None:
        self._game = game
        self._unmade = 0  # So many draws of a `draw*5` were left when it stopped for a name.
        self._stopped_at = 0  # The game's `changes` stood at this then.

    @property
    def unmade(self) -> int:
        """How many moves of a `draw*5` wait for the names of its earlier cards."""
        return self._unmade if self._stopped_at == self._game.changes else 0

    def play(self, word: str, names: Sequence[str]) -> None:
        board = self._game.board
        if board.waiting and word_kind(board, word) == "card":
            reason = _("a card alone is a move; to name the card that turned up, type +{card}")
            raise UnnamedCardError(reason.format(card=word))
        letter, star, times = word.lower().partition("*")
        if letter == "d" and word_kind(board, letter) != "pile":
            word = f"draw*{times}" if star else str(board.next_draw or "draw")
        try:
            self._push(word, names)
        except NotationError as error:
            if word_kind(board, word) in ("move", "draw") or "?" in str(error):
                raise
            hint = did_you_mean(word.lower(), LONG_SPELLINGS) or _("; help lists the commands")
            raise NotationError(str(error) + hint) from None

    def name(self, names: Sequence[str]) -> None:
        """Name the cards of the last move, and then make any draws that wait behind it."""
        game = self._game
        if not self.unmade:
            return game.name_cards(*names)
        while names and (count := len(game.board.to_name)):
            game.name_cards(*names[:count])
            names, self._stopped_at = names[count:], game.changes
        if not game.board.waiting:
            times, self._unmade = self._unmade, 0
            self._push(f"{game.line[-1][0]}*{times}", names)
        return None

    def _push(self, word: str, names: Sequence[str]) -> None:
        self._unmade = self._game.push_word(word, names)
        self._stopped_at = self._game.changes
