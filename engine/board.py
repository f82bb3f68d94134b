"""A game in progress, as programs see it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from . import referee
from .cards import ONE_PACK, UNKNOWN
from .dealing.start import from_seed, random_seed, read_seed
from .errors import IllegalMoveError
from .moves import ACTIONS, Move
from .referee.history import History
from .referee.position import Position
from .referee.short_forms import resolve
from .referee.variant import variant_of
from .rule_file import AnyGame, RuleFile, name_or_game
from .translation import _, quote
from .unseen.views import views_along


class _Snapshot(NamedTuple):
    moves: tuple[Move, ...]
    position: Position


class Board:
    """A deal and the moves played on it. A card is its two-letter name, such as `TH`."""

    def __init__(
        self,
        game: AnyGame,
        seed: str | int | None = None,
        rules: Mapping[str, int | str] | None = None,
    ) -> None:
        """Deal a game, given by its name, its rule file's path, or a `RuleFile`.

        With no seed, one is picked. Options left out keep their defaults.
        """
        variant = variant_of(name_or_game(game), rules)
        seed = read_seed(variant, random_seed() if seed is None else str(seed))
        start = from_seed(variant, seed)
        self._set_up(start, seed, (), start)

    @classmethod
    def _at(cls, start: Position, seed: str | None, moves: Sequence[Move], end: Position) -> Board:
        """The moves are legal, and lead to `end`. Neither position is ever changed."""
        board = cls.__new__(cls)
        board._set_up(start, seed, moves, end)
        return board

    def _set_up(
        self, start: Position, seed: str | None, moves: Sequence[Move], end: Position
    ) -> None:
        self._start = start
        self._seed = seed
        self._played: History | _Snapshot = _Snapshot(tuple(moves), end)

    @property
    def _history(self) -> History:
        """Built on first use: it replays the moves, and many boards are only looked at."""
        if isinstance(self._played, _Snapshot):
            self._played = History(self._start, self._played.moves)
        return self._played

    @property
    def _position(self) -> Position:
        return self._played.position

    def _views(self) -> list[Position]:
        """What the player knew before the first move, and after each."""
        return list(views_along(self._start, self._played.moves))

    @property
    def has_unknown_cards(self) -> bool:
        """Whether the deal was given with `??` in it, so that only fair searches can be made."""
        return any(UNKNOWN in pile for pile in self._start.piles.values())

    def __repr__(self) -> str:
        moves = len(self._played.moves)
        return f"<Board {self.game} seed={self.seed!r} moves={moves} {self.status}>"

    def __getstate__(self) -> dict[str, Any]:
        """For `pickle` and `copy`, which must not share a history."""
        return {**vars(self), "_played": _Snapshot(tuple(self.move_stack), self._position.copy())}

    @property
    def game(self) -> str:
        """Its name. A user's game may have a shipped one's: see `own_rules`."""
        return self._start.variant.game.name

    @property
    def own_rules(self) -> bool:
        """Whether the game is a user's."""
        return not self._start.variant.game.is_shipped

    @property
    def rule_file(self) -> RuleFile | None:
        """Of a user's game, to deal more of it; None for a shipped game."""
        return RuleFile._of(self._start.variant.game) if self.own_rules else None

    @property
    def seed(self) -> str | None:
        """None for a game that began from a pack or a position."""
        return self._seed

    @property
    def rules(self) -> dict[str, int | str]:
        """Every option, with its value."""
        return dict(self._start.variant.options)

    @property
    def piles(self) -> dict[str, list[str]]:
        """A copy of every pile, bottom card first, hidden cards included."""
        return self._position.copy().piles

    @property
    def face_down(self) -> dict[str, int]:
        """For each pile that hides cards, how many, counted from its bottom."""
        return self._position.face_down()

    @property
    def redeals_left(self) -> int | None:
        """None when they are unlimited."""
        return self._position.redeals_left

    @property
    def status(self) -> referee.Status:
        """`playing`, `won` or `stuck`."""
        return referee.status(self._position)

    @property
    def legal_moves(self) -> list[Move]:
        return referee.legal_moves(self._position)

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves played so far."""
        return list(self._played.moves)

    def key(self) -> Hashable:
        """Equal exactly for the same position under the same rules, however it was reached."""
        from .position_key import position_key

        return position_key(self._position)

    def is_legal(self, move: Move) -> bool:
        return move in self.legal_moves

    def push(self, move: Move) -> None:
        """Play a move. An illegal one raises `IllegalMoveError` and changes nothing."""
        self._check_names(move)
        resolve(self._position, move)
        self._history.push(move)

    def pop(self) -> Move:
        """Take back the last move and return it; `IndexError` if none was played."""
        return self._history.pop()

    def copy(self) -> Board:
        twin = Board._at(self._start, self._seed, (), self._start)
        twin._played = self._history.copy()
        return twin

    def _check_names(self, move: Move) -> None:
        if not isinstance(move, Move):
            raise TypeError("push takes a Move; patience.formats.parse_move reads one from text")
        if move.action:
            known = move in ACTIONS
        else:
            known = move.card in ONE_PACK and {move.source, move.target} <= self._start.piles.keys()
        if not known:
            reason = _("{move} is not a move of {game}")
            raise IllegalMoveError(reason.format(move=quote(str(move)), game=self.game))
