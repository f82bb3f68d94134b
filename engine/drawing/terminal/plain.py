"""A board as plain text. It never loads Rich, which is slow to start."""

from __future__ import annotations

from ..scene import Scene
from .board import board_lines
from .glyphs import text_of
from .table import plain_line_of


def plain_board(scene: Scene, *, ascii_only: bool = False, on_terminal: bool = False) -> str:
    """Lines of at most 78 columns, with no newline after the last."""
    above, table, below = board_lines(scene, ascii_only, on_terminal)
    lines = [*map(text_of, above), *map(plain_line_of, table), *map(text_of, below)]
    return "\n".join(map(str.rstrip, lines))
