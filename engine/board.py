"""A game in progress, as programs see it."""

from __future__ import annotations

from collections.abc import Mapping

from . import referee
from .cards import ONE_PACK
from .deals import from_seed, random_seed, read_seed
from .errors import IllegalMoveError
from .language import _, quote
from .moves import ACTIONS, Move
from .position import Position
from .shorthand import resolve
from .variant import variant_of

_POSITIONS_KEPT = 1000


class Board:
    """A deal and the moves played on it. A card is its two-letter name, such as `TH`."""

    def __init__(
        self,
        game: str,
        seed: str | int | None = None,
        rules: Mapping[str, int | str] | None = None,
    ) -> None:
        """Deal a game. With no seed, one is picked; options left out keep their defaults."""
        variant = variant_of(game, rules)
        seed = read_seed(variant, random_seed() if seed is None else str(seed))
        self._set_up(from_seed(variant, seed), seed)

    @classmethod
    def _at(cls, start: Position, seed: str | None) -> Board:
        board = cls.__new__(cls)
        board._set_up(start, seed)
        return board

    def _set_up(self, start: Position, seed: str | None) -> None:
        self._start = start
        self._seed = seed
        self._position = start.copy()
        self._moves: list[Move] = []
        # The positions before the latest moves; `pop` replays from the start to find older ones.
        self._before: list[Position] = []

    def __repr__(self) -> str:
        return f"<Board {self.game} seed={self.seed!r} moves={len(self._moves)} {self.status}>"

    @property
    def game(self) -> str:
        return self._start.variant.game.name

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
        return self._moves.copy()

    def is_legal(self, move: Move) -> bool:
        return move in self.legal_moves

    def push(self, move: Move) -> None:
        """Play a move. An illegal one raises `IllegalMoveError` and changes nothing."""
        self._check_names(move)
        resolve(self._position, move)
        self._before.append(self._position.copy())
        del self._before[:-_POSITIONS_KEPT]
        referee.make(self._position, move)
        self._moves.append(move)

    def pop(self) -> Move:
        """Take back the last move and return it; `IndexError` if none was played."""
        move = self._moves.pop()
        if self._before:
            self._position = self._before.pop()
        else:
            self._position = referee.after(self._start, *self._moves)
        return move

    def copy(self) -> Board:
        twin = Board._at(self._start, self._seed)
        twin._position = self._position.copy()
        twin._moves = self._moves.copy()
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
