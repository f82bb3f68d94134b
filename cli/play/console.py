"""How a session reaches its player. This one prints to a terminal; a pipe and the table differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...engine.translation import _
from ..output.progress import Progress
from ..output.streams import write, write_users_text
from ..render.play.game import scene_of
from ..render.screen import Screen
from .game import GameInPlay
from .saved.folder import data_folder
from .saved.savefile import SaveError, SaveFile


class Console:
    is_piped = False

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def tell(self, text: str, indent: str = "  ") -> None:
        self.show(self.screen.paragraph(text, indent))

    def remark(self, text: str) -> None:
        """Say something that is no answer to a word, so that a pipe keeps it out of its output."""
        self.tell(text)

    def show(self, lines: str) -> None:
        """Show text that is laid out already."""
        write(lines)

    def board(self, game: GameInPlay) -> None:
        self.show(self.screen.board(scene_of(game.board)))

    def controls(self, game: GameInPlay) -> list[str]:
        """Return what the help says of the keys."""
        return [_("Tab completes the legal moves.")]

    @contextmanager
    def progress(self, label: str, is_measured: bool = False) -> Iterator[Callable[[float], None]]:
        """Show progress, and give a function that takes the share of the work that is done."""
        with Progress(label, 100 if is_measured else None) as bar:
            yield lambda share: setattr(bar, "done", int(share * 100))

    def name_file(self, message: str, file: SaveFile) -> None:
        """Show a file's path, unwrapped and quoted as needed, so that it can be pasted."""
        name = f'"{file.name}"' if " " in file.name else file.name
        self.show(self.screen.verbatim(message.format(file=name)) + "\n")

    def dealt(self, file: SaveFile) -> None:
        self.name_file(_("The game is saved in {file}"), file)

    def save(self, game: GameInPlay, file: SaveFile) -> SaveFile | None:
        """Save the game in its own file, or else in a new one. Return that file, or None."""
        try:
            file.save(game.record())
            return file
        except SaveError as error:
            self.show(self.screen.verbatim_paragraph(str(error), "  "))  # It names a path.
        try:
            spare = SaveFile.create(data_folder(), game.record())
        except SaveError:
            return None
        self.name_file(_("It is now saved in {file}"), spare)
        return spare

    def take_leave(self, game: GameInPlay, file: SaveFile | None) -> None:
        """Say how to go on. A game that no file would take is printed, so that it is not lost."""
        if file:
            self.name_file(_("To go on: patience play {file}"), file)
        else:
            self.tell(_("The game could not be saved. To keep it, copy this record:"))
            write_users_text(game.record().text())
