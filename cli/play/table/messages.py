"""What a session says while the table has the screen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from textwrap import wrap

from ....engine import PatienceError
from ....engine.translation import _
from ...render.screen import Screen
from ..console import Console
from ..game import GameInPlay
from ..saved.savefile import SaveFile


class TableConsole(Console):
    """This console keeps words until they are drawn, and wraps them to the window's width then."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.errors = StringIO()  # This stands in for standard error.
        self.activity = ""  # This says what a search is doing.
        self.is_stopped = False  # The player has asked the search to stop.
        self._said: list[tuple[str, str]] = []  # Each is a paragraph and its later lines' indent.

    def tell(self, text: str, indent: str = "") -> None:
        self._said.append((self.screen.words(text), indent))

    def show(self, lines: str) -> None:
        self._said += ((line, "") for line in lines.splitlines())

    def board(self, game: GameInPlay) -> None:
        """Do nothing, since the table always shows the board."""

    def dealt(self, file: SaveFile) -> None:
        """Do nothing, since the file is named on leaving."""

    def controls(self, game: GameInPlay) -> list[str]:
        return [
            _(
                "Click a card for its one sensible move; if it has several, click a marked pile "
                "next. To choose the pile yourself, drag the card, or pick it up with the right "
                "button."
            ),
            *[_("Space draws, and so does Enter.")] * bool(game.board.next_draw),
            _(
                "The arrows bring up a cursor: Enter then takes a card and puts it down, and Esc "
                "lets go. Tab completes the legal moves, Ctrl-P recalls a line, and Ctrl-D leaves."
            ),
        ]

    @contextmanager
    def progress(self, label: str, is_measured: bool = False) -> Iterator[Callable[[float], None]]:
        def report(share: float) -> None:
            if self.is_stopped:
                raise PatienceError(_("stopped"))
            self.activity = f"{label}: {int(share * 100)}%. " + _("Esc stops it.")

        self.activity = f"{label}..."
        try:
            yield report
        finally:
            self.activity = ""

    def clear(self) -> None:
        self._said = []

    def take_errors(self) -> None:
        for line in self.errors.getvalue().splitlines():
            self.tell(line.removeprefix("patience: "))
        self.errors.seek(0)
        self.errors.truncate()

    def lines(self, width: int) -> list[str]:
        return [
            line
            for text, indent in self._said
            for line in wrap(text, width, break_on_hyphens=False, subsequent_indent=indent) or [""]
        ]
