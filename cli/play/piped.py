"""Play moves that come from a pipe or a file."""

from __future__ import annotations

from ...engine.translation import _, ngettext
from ...formats.errors import RecordError
from ...formats.records.text.decoding import blocks, why_unreadable
from ..input.answers import Answers
from ..input.records import STDIN, chunks, source_name, unreadable
from ..output.exits import BAD_INPUT, UsageError, of_fault
from ..output.streams import say
from .game import GameInPlay
from .savefile import SaveFile, cannot_save
from .session import Session


def play_piped(session: Session, file: SaveFile) -> int:
    """A refused move is reported and passed over. All is saved before more input is awaited."""
    answers = Answers("text", session.screen.ascii_only)

    def report(fault: RecordError) -> None:
        answers.screen.fault(source_name(STDIN), fault)
        answers.note(of_fault(fault))

    if notice := file.read_only_notice():
        say(f"patience: {notice}")
    number = 0
    try:
        for block in blocks(chunks(STDIN)):
            if reason := why_unreadable(block, 0):
                report(RecordError("syntax", reason))
                break
            changes = session.game.changes
            try:
                for line in block.split("\n")[:-1]:
                    number += 1
                    for fault in session.obey(line, number):
                        report(fault)
            finally:
                if session.game.changes != changes:
                    file = _saved(session.game, file, answers)
            if session.over:
                break
    except OSError as error:
        report(RecordError("syntax", unreadable(error)))
    if unmade := session.typed.unmade:
        reason = ngettext(
            "the input ends while a card has no name, so {count} repeated move was not made",
            "the input ends while a card has no name, so {count} repeated moves were not made",
            unmade,
        )
        report(RecordError("syntax", reason.format(count=unmade)))
    session.board()
    if ending := session.ending():
        session.tell(ending)
    return answers.status


def _saved(game: GameInPlay, file: SaveFile, answers: Answers) -> SaveFile:
    """Where the game now is. A new file loses no move, but is not what a script asked for."""
    try:
        file.save(game.sheet, game.moves)
    except OSError as error:
        if not (spare := file.spare(game.sheet, game.moves)):
            raise UsageError(cannot_save(file.name, error)) from None
        say(f"patience: {cannot_save(file.name, error)}")
        say(_("patience: the game is saved in {file}").format(file=spare.name))
        answers.note(BAD_INPUT)
        return spare
    return file
