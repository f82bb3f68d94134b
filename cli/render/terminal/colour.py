"""A board in a terminal's sixteen colours."""

from __future__ import annotations

from itertools import groupby

from rich.color import ColorSystem
from rich.style import Style

from ..spans import Ink, Line
from ..view import Scene
from .board import board_lines

# Cards bring their own white ground, so that black suits show on a dark terminal too.
_STYLES: dict[Ink, Style] = {
    "plain": Style(),
    "faint": Style(dim=True),
    "title": Style(bold=True),
    "name": Style(bold=True),
    "playing": Style(bold=True),
    "won": Style(bold=True, color="green"),
    "stuck": Style(bold=True, color="red"),
    "edge": Style(color="bright_black", bgcolor="bright_white"),
    "red": Style(color="red", bgcolor="bright_white"),
    "black": Style(color="black", bgcolor="bright_white"),
    "back": Style(color="bright_white", bgcolor="blue"),
    "moved": Style(color="black", bgcolor="yellow"),
    "tag": Style(color="blue", bgcolor="bright_white"),
}


def coloured_board(view: Scene, *, ascii_only: bool = False) -> str:
    """`plain_board` with ANSI codes, the same whatever the environment says."""
    return "\n".join(map(_coloured, board_lines(view, ascii_only)))


def _coloured(line: Line) -> str:
    return "".join(
        _STYLES[ink].render("".join(span.text for span in spans), color_system=ColorSystem.STANDARD)
        for ink, spans in groupby(line, lambda span: span.ink)
    )
