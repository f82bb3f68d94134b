"""Play moves that come from a pipe or a file."""

from __future__ import annotations

from ...engine.translation import _, ngettext
from ...formats import RecordError
from ..input.answers import Answers
from ..input.for_play import piped_lines
from ..input.records import STDIN, source_name
from ..output.exits import BAD_INPUT, UsageError, of_fault
from ..output.streams import say
from .console import Console
from .game import GameInPlay
from .saved.folder import data_folder
from .saved.savefile import SaveError, SaveFile
from .session import Session


class PipeConsole(Console):
    is_piped = True

    def __init__(self, answers: Answers) -> None:
        super().__init__(answers.screen)
        self._answers = answers

    def remark(self, text: str) -> None:
        say(f"patience: {text}")

    def controls(self, game: GameInPlay) -> list[str]:
        return []

    def dealt(self, file: SaveFile) -> None:
        say(_("patience: the game is saved in {file}").format(file=file.name))

    def save(self, game: GameInPlay, file: SaveFile) -> SaveFile:
        """Save the game. A spare file loses no move, but a script is told by the status."""
        try:
            file.save(game.record())
        except SaveError as error:
            try:
                spare = SaveFile.create(data_folder(), game.record(), is_piped=True)
            except SaveError:
                raise UsageError(str(error)) from None
            say(f"patience: {error}")
            self.dealt(spare)
            self._answers.note(BAD_INPUT)
            return spare
        return file


def play_piped(session: Session, answers: Answers) -> int:
    obey_input(session, answers)
    session.console.board(session.game)
    if ending := session.ending():
        session.console.tell(ending)
    return answers.status


def obey_input(session: Session, answers: Answers) -> None:
    """Play the input, and report each refused move. All is saved before more input is awaited."""

    def report(fault: RecordError) -> None:
        answers.screen.fault(source_name(STDIN), fault)
        answers.note(of_fault(fault))

    if notice := session.file.read_only_notice():
        say(f"patience: {notice}")
    session.tell_of_deal()
    session.save()
    number = 0
    for lines in piped_lines():
        if isinstance(lines, RecordError):
            report(lines)
            break
        try:
            for line in lines:
                number += 1
                for fault in session.obey(line, number):
                    report(fault)
        finally:
            session.save()
        if session.over:
            break
    if unmade := session.typed.unmade:
        reason = ngettext(
            "the input ends while a card has no name, so {count} repeated move was not made",
            "the input ends while a card has no name, so {count} repeated moves were not made",
            unmade,
        )
        report(RecordError("syntax", reason.format(count=unmade)))
