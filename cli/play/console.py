"""How a session reaches its player. This one prints to a terminal; a pipe and the table differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...engine.translation import _
from ..output.progress import Progress
from ..output.streams import write
from ..render.screen import Screen
from .game import GameInPlay
from .saved.savefile import SaveFile, cannot_save


class Console:
    is_piped = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def tell(self, text: str, indent: str = "  ") -> None:
        self.show(self.screen.paragraph(text, indent))

    def show(self, lines: str) -> None:
        """Text that is laid out already."""
        write(lines)

    def board(self, game: GameInPlay) -> None:
        self.show(self.screen.board(game.view()))

    def controls(self) -> list[str]:
        """What the help says of the keys."""
        return [_("Tab completes the legal moves.")]

    @contextmanager
    def progress(self, label: str, is_measured: bool = False) -> Iterator[Callable[[float], None]]:
        """Gives a function to tell the share of the work that is done."""
        with Progress(label, 100 if is_measured else None) as bar:
            yield lambda share: setattr(bar, "done", int(share * 100))

    def name_file(self, message: str, file: SaveFile) -> None:
        """Unwrapped, and quoted if it has a space, so that the path can be pasted in a command."""
        name = f'"{file.name}"' if " " in file.name else file.name
        self.show(self.screen.verbatim(message.format(file=name)) + "\n")

    def dealt(self, file: SaveFile) -> None:
        self.name_file(_("The game is saved in {file}"), file)

    def save(self, game: GameInPlay, file: SaveFile) -> SaveFile:
        """Where the game now is: if its own file will not take it, a new one does."""
        try:
            file.save(game.sheet, game.moves)
        except OSError as error:
            self.tell(cannot_save(file.name, error))
            if not (spare := file.spare(game.sheet, game.moves)):
                return file  # play goes on, and the next move tries again
            self.name_file(_("It is now saved in {file}"), spare)
            return spare
        return file
