"""A board as plain text. It never loads Rich, which is slow to start."""

from __future__ import annotations

from ..scene import Scene
from .board import board_lines


def plain_board(scene: Scene, *, ascii_only: bool = False, on_terminal: bool = False) -> str:
    """Lines of at most 78 columns, with no newline after the last."""
    lines = board_lines(scene, ascii_only, on_terminal)
    return "\n".join(["".join([span.text for span in line]) for line in lines])
