"""A board in a terminal's sixteen colours."""

from __future__ import annotations

from itertools import groupby

from rich.color import ColorSystem
from rich.style import Style

from ....engine.drawing.scene import Scene
from ....engine.drawing.spans import Line
from ....engine.drawing.terminal.board import board_lines
from .inks import LOOKS

_STYLES = {
    ink: Style(color=look.colour, bgcolor=look.ground) + Style.parse(look.effects or "none")
    for ink, look in LOOKS.items()
}


def coloured_board(scene: Scene, *, ascii_only: bool = False, on_terminal: bool = False) -> str:
    """`plain_board` with ANSI codes, the same whatever the environment says."""
    return "\n".join(map(_coloured, board_lines(scene, ascii_only, on_terminal)))


def _coloured(line: Line) -> str:
    return "".join(
        _STYLES[ink].render("".join(span.text for span in spans), color_system=ColorSystem.STANDARD)
        for ink, spans in groupby(line, lambda span: span.ink)
    )
