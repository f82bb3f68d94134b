"""A board in a terminal's sixteen colours."""

from __future__ import annotations

from rich.color import ColorSystem
from rich.style import Style

from ....engine.drawing.scene import Scene
from ....engine.drawing.terminal.board import board_lines
from ....engine.drawing.terminal.glyphs import BoardLine
from ....engine.drawing.terminal.table import line_of, trimmed
from .inks import LOOKS, Look


def _codes(look: Look) -> list[str]:
    """Return the codes that go before and after a text of this look."""
    style = Style(color=look.colour, bgcolor=look.ground) + Style.parse(look.effects or "none")
    return style.render("|", color_system=ColorSystem.STANDARD).split("|")


_CODES = {ink: _codes(look) for ink, look in LOOKS.items()}


def coloured_board(scene: Scene, *, ascii_only: bool = False, on_terminal: bool = False) -> str:
    """`plain_board` with ANSI codes, the same whatever the environment says."""
    above, table, below = board_lines(scene, ascii_only, on_terminal)
    lines: list[BoardLine] = [*map(trimmed, above)]
    lines += [trimmed(line_of(strips)) for strips in table]
    lines += map(trimmed, below)
    return "\n".join(map(_coloured, lines))


def _coloured(line: BoardLine) -> str:
    parts, last, ending = [], "plain", ""
    for span in line:
        if span.ink != last and span.text:
            parts.append(ending)
            last, (opening, ending) = span.ink, _CODES[span.ink]
            parts.append(opening)
        parts.append(span.text)
    return "".join(parts) + ending
