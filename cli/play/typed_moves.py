"""The moves that a player types, and the names of the cards that they turn up."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.errors import IllegalMoveError, UnnamedCardError
from ...engine.moves import DRAW, Move
from ...engine.referee.short_forms import Written
from ...engine.translation import _, did_you_mean
from ...engine.unseen.forgotten_draw import LoggedMove, forgotten_draw_note
from ...engine.unseen.naming import WrongNameError, share_names
from ...formats.errors import NotationError
from ...formats.notation.moves import MOVE_LIMIT, pile_or_row, play_token, read_token
from ...formats.notation.names import bare_name
from .game import GameInPlay
from .shortcuts import next_draw, sensible_move
from .words import LONG_SPELLINGS


class TypedMoves:
    def __init__(self, game: GameInPlay) -> None:
        self._game = game
        # What is left of a `draw*5` that stopped for a name, and `changes` as it then stood.
        self._owed: tuple[Written, int, int] | None = None

    def play(self, token: str, names: Sequence[str]) -> None:
        game = self._game
        if game.board.waiting and bare_name(token):
            reason = _("a card alone is a move; to name the card that turned up, type +{card}")
            raise UnnamedCardError(reason.format(card=token))
        game.board._ask_for_cards()
        letter, star, times = token.lower().partition("*")
        if letter == "d" and not pile_or_row(game.position.variant, letter):
            token = f"{DRAW}*{times}" if star else str(next_draw(game.position))
        if move := sensible_move(game.position, token):
            self._repeat(token, move, 1, names)
        else:
            self._repeat(token, *self._read(token), names)

    @property
    def unmade(self) -> int:
        """How many moves of a `draw*5` wait for the names of its earlier cards."""
        return self._owed[1] if self._owed and self._owed[2] == self._game.changes else 0

    def name(self, names: Sequence[str]) -> None:
        """For the last move, and for any draws that wait behind it."""
        game, owed = self._game, self._owed
        if not (owed and self.unmade):
            return game.name_cards(*names)
        count = len(game.to_name())
        game.name_cards(*names[:count])
        return self._repeat("", owed[0], owed[1], names[count:])

    def _read(self, token: str) -> tuple[Written, int]:
        try:
            written, times = read_token(self._game.position.variant, token)
        except NotationError as error:
            hint = did_you_mean(token.lower(), LONG_SPELLINGS) or _("; help lists the commands")
            raise NotationError(str(error) + hint * ("?" not in str(error))) from None
        if len(self._game.moves) + times > MOVE_LIMIT:
            raise NotationError(_("a record may hold at most 1,000,000 moves"))
        return written, times

    def _repeat(self, token: str, written: Written, times: int, names: Sequence[str]) -> None:
        game = self._game
        owners = [0] * len(names)
        is_action = isinstance(written, Move) and written.action in game.position.variant.actions
        if names and times > 1 and is_action:
            assert isinstance(written, Move)
            owners = share_names(game.position, written, times, names)
        self._owed = None
        for time in range(times):
            if game.board.waiting:
                self._owed = written, times - time, game.changes
                return
            own = tuple(name for name, owner in zip(names, owners, strict=True) if owner == time)
            self._make(token, LoggedMove(written, own))

    def _make(self, token: str, logged: LoggedMove) -> None:
        game = self._game
        if not game.board.has_unknown_cards:
            return game.push(play_token(game.position, token, logged.written), *logged.names)
        try:
            move = play_token(game.position.hopeful(), token, logged.written)
            game.push(move, *logged.names)
        except IllegalMoveError as error:
            start, moves = game.board._start, game.moves
            reason = str(error) + forgotten_draw_note(start, moves, moves, logged)
            if isinstance(error, WrongNameError):
                raise WrongNameError(reason, error.index) from None
            raise IllegalMoveError(reason) from None
        return None
