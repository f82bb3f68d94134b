"""How a board or a view prints, and shows in a notebook. The drawing is loaded on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .drawing.scene import Scene


class Pictured:
    """Both pictures are those of `patience show`, so they give away no card that is face down."""

    __slots__ = ()

    def _scene(self) -> Scene:
        raise NotImplementedError

    def __str__(self) -> str:
        from .drawing.terminal.plain import plain_board

        return plain_board(self._scene())

    def _repr_svg_(self) -> str:
        from .drawing.svg.board import svg_board

        return svg_board(self._scene())
