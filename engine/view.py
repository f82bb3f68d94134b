"""A position as its player knows it, for programs that must not peek."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from . import referee
from .moves import Move
from .pictured import Pictured
from .referee.position import Position
from .referee.unknown import unseen, waiting

if TYPE_CHECKING:
    from .drawing.scene import Scene


class View(Pictured):
    """A view, from `Board.view()`, holds no unseen card, seed or board, and never changes.

    A card that was seen and now lies face down, as in a stock that has been turned, keeps its name.
    """

    __slots__ = ("_position",)

    _position: Position

    def __init__(self) -> None:
        raise TypeError("a View comes from Board.view()")

    @classmethod
    def _of(cls, position: Position) -> View:
        view = cls.__new__(cls)
        view._position = position.copy()
        return view

    def __repr__(self) -> str:
        return f"<View {self.game} unseen={len(self.unseen)} {self.status}>"

    def _scene(self) -> Scene:
        from .drawing.scene import Scene

        return Scene(self._position, has_past=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def key(self) -> Hashable:
        """Return a key that is equal exactly for views that look the same under the same rules."""
        from .position_key import position_key

        return position_key(self._position)

    @property
    def game(self) -> str:
        return self._position.variant.game.name

    @property
    def rules(self) -> dict[str, int | str]:
        """Every option, with its value."""
        return dict(self._position.variant.options)

    @property
    def piles(self) -> dict[str, list[str]]:
        """A copy of every pile, bottom card first, with `??` for each card not yet seen."""
        return self._position.copy().piles

    @property
    def face_down(self) -> dict[str, int]:
        """For each pile that hides cards, the height of its topmost hidden card."""
        return self._position.face_down()

    @property
    def face_up_beneath(self) -> dict[str, list[int]]:
        """For each pile, the indexes of any cards that show beneath a hidden one."""
        return self._position.face_up_beneath()

    @property
    def redeals_left(self) -> int | None:
        """The number of redeals left, or None when they are unlimited."""
        return self._position.redeals_left

    @property
    def cards_home(self) -> int:
        """The number of cards on the foundations."""
        return self._position.cards_home()

    @property
    def status(self) -> referee.Status:
        """The status is `playing`, unless the game is `won` or `stuck` however the cards lie."""
        return referee.status(self._position)

    @property
    def waiting(self) -> tuple[str, ...]:
        """The piles where a card has turned up that must be named before play goes on."""
        return waiting(self._position)

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that are legal however the unseen cards lie. While a card waits, none is."""
        return [] if self.waiting else referee.legal_moves(self._position)

    @property
    def unseen(self) -> list[str]:
        """The cards that lie where `??` stands, sorted."""
        return sorted(unseen(self._position).elements())
