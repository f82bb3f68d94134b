"""The moves that a player types, and the names of the cards that they turn up."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from ...engine.errors import IllegalMoveError, UnnamedCardError
from ...engine.moves import Move
from ...engine.referee.short_forms import Written
from ...engine.translation import _, did_you_mean
from ...engine.unseen.forgotten_draw import LoggedMove, forgotten_draw_note
from ...engine.unseen.naming import WrongNameError, share_names
from ...formats.errors import NotationError
from ...formats.notation.moves import MOVE_LIMIT, play_token, read_token
from ...formats.notation.names import bare_name, is_marked
from .game import GameInPlay
from .shortcuts import sensible_move

Word = tuple[int, str]  # its offset in the line, and its text
Named = tuple[Word | None, list[Word]]  # a word, and the names of the cards that it turns up


def with_their_names(words: Iterable[Word]) -> Iterator[Named]:
    """Each word, or None before names that begin a line, and the names that follow it."""
    word = None
    names: list[Word] = []
    for each in words:
        if is_marked(each[1]):
            names.append(each)
            continue
        if word or names:
            yield word, names
        word, names = each, []
    if word or names:
        yield word, names


class TypedMoves:
    def __init__(self, game: GameInPlay, commands: Collection[str]) -> None:
        self._game = game
        self._commands = commands
        # What is left of a `draw*5` that stopped for a name, and `changes` as it then stood.
        self._owed: tuple[Written, int, int] | None = None

    def play(self, token: str, names: Sequence[str]) -> None:
        game = self._game
        if game.board.waiting and bare_name(token):
            reason = _("a card alone is a move; to name the card that turned up, type +{card}")
            raise UnnamedCardError(reason.format(card=token))
        game.board._ask_for_cards()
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
            hint = did_you_mean(token.lower(), self._commands) or _("; help lists the commands")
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
