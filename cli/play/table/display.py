"""All of the screen above the command line: the board, and under it what was last said."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from ....engine.translation import _
from ...output.streams import can_show_suits
from ...render.spans import Line, Span, width
from ...render.terminal.fitted import Spot, fitted_board
from ...render.terminal.inks import PLAIN_STYLES, TOOLKIT_STYLES
from .picking import Point
from .table import Table

_MESSAGE_LINES = 2
_WHEEL_LINES = 3


class Display(UIControl):
    """Words that need more room than the board leaves lie over it as a page, until closed."""

    def __init__(self, table: Table, is_busy: Callable[[], bool]) -> None:
        self._table, self._is_busy = table, is_busy
        self._ascii_only = table.console.screen.ascii_only or not can_show_suits(sys.stdout)
        self._styles = PLAIN_STYLES if os.environ.get("NO_COLOR") else TOOLKIT_STYLES
        self.pressed: Point | None = None
        self._size = 80, 23
        self._board_top = self._page_top = 0  # Each has been scrolled by so many lines.

    def _board(self) -> tuple[list[Line], list[Spot]]:
        columns, rows = self._size
        drawing = fitted_board(
            self._table.scene,
            columns,
            max(rows - _MESSAGE_LINES, 1),
            ascii_only=self._ascii_only,
            marks=self._table.marks(),
        )
        return drawing.lines, drawing.spots

    @property
    def spots(self) -> list[Spot]:
        return self._board()[1]

    def _words(self) -> list[str]:
        console = self._table.console
        return (
            [console.activity or "..."]
            if self._is_busy()
            else console.lines(max(self._size[0], 10))
        )

    @property
    def has_page(self) -> bool:
        return self._is_page(self._words(), self._board()[0])

    def _is_page(self, words: list[str], board: list[Line]) -> bool:
        return len(words) > max(self._size[1] - len(board), _MESSAGE_LINES)

    def scroll(self, lines: int) -> None:
        if self.has_page:
            self._page_top += lines
        else:
            self._board_top += lines

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * max(self._size[1] - _MESSAGE_LINES, 1))

    def rewind(self) -> None:
        self._page_top = 0

    def create_content(self, width: int, height: int) -> UIContent:
        self._size = width, height
        lines = [self._fragments(line) for line in self._lines()]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def _lines(self) -> list[Line]:
        rows, words, board = self._size[1], self._words(), self._board()[0]
        if self._is_page(words, board):
            below = self._page(words, rows)
            return [*board, *[[]] * rows][: rows - len(below)] + below
        room = max(rows - max(len(words), _MESSAGE_LINES), 1)
        self._board_top = max(min(self._board_top, len(board) - room), 0)
        if len(board) > room and len(words) < _MESSAGE_LINES:
            words = [*words, _("The window is too small; PgUp and PgDn scroll.")]
        shown = board[self._board_top :][:room]
        return shown + [[]] * (rows - len(shown) - len(words)) + [[Span(each)] for each in words]

    def _page(self, words: list[str], rows: int) -> list[Line]:
        room = max(rows - 1, 1)
        self._page_top = max(min(self._page_top, len(words) - room), 0)
        has_more = self._page_top + room < len(words)
        foot = _("Space shows more; Esc closes this.") if has_more else _("Esc closes this.")
        shown: list[Line] = [[Span(each)] for each in words[self._page_top :][:room]]
        gap: list[Line] = [[]] * (len(shown) < room)
        return [*gap, *shown, [Span(foot, "faint")]]

    def read_on(self) -> None:
        """Show the next screenful of a page, or close the page after its last."""
        if self._page_top + self._size[1] - 1 < len(self._words()):
            self.turn_page(1)
        else:
            self._table.console.clear()

    def _fragments(self, line: Line) -> StyleAndTextTuples:
        """Style a line, and pad it so that a click beyond its end misses its last card."""
        padding = " " * (self._size[0] - width(line))
        return [*((self._styles[ink], text) for text, ink in line), ("", padding)]

    def _point(self, event: MouseEvent) -> Point | None:
        column, line = event.position.x, event.position.y + self._board_top
        hits = (
            each for each in self.spots if each.line == line and each.left <= column < each.right
        )
        if event.position.y >= self._size[1] - _MESSAGE_LINES:
            return None
        return next((Point(each.pile, each.depth) for each in hits), None)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        kind, table = mouse_event.event_type, self._table
        if kind == MouseEventType.MOUSE_MOVE or self._is_busy():
            return NotImplemented
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self.scroll(_WHEEL_LINES if kind == MouseEventType.SCROLL_DOWN else -_WHEEL_LINES)
            return None
        point = self._point(mouse_event)
        if kind == MouseEventType.MOUSE_DOWN:
            self.pressed = point
            return NotImplemented
        pressed, self.pressed = self.pressed, None
        table.cursor = None
        if self.has_page:
            table.console.clear()
        elif pressed and point and pressed.pile != point.pile:
            table.drag(pressed, point.pile)
        elif pressed and not point:  # A card that is dropped on no pile stays where it was.
            table.click(None)
        elif point and mouse_event.button == MouseButton.RIGHT:
            table.pick_up(point)
        else:
            table.click(pressed or point)
        return None
