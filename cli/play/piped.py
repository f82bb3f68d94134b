"""Play moves that come from a pipe or a file."""

from __future__ import annotations

from ...formats.decoding import blocks, unfit
from ...formats.faults import RecordError
from ..answers import Answers
from ..exits import of_fault
from ..inputs import STDIN, chunks, source_name, unreadable
from .savefile import SaveFile
from .session import Session


def play_piped(session: Session, file: SaveFile) -> int:
    """A refused move is reported and passed over. All is saved before more input is awaited."""
    answers = Answers("text", session.screen.ascii_only)

    def report(fault: RecordError) -> None:
        answers.screen.fault(source_name(STDIN), fault)
        answers.note(of_fault(fault))

    number = 0
    try:
        for block in blocks(chunks(STDIN)):
            if reason := unfit(block, 0):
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
                    file.save_or_stop(session.game.sheet, session.game.moves)
            if session.over:
                break
    except OSError as error:
        report(RecordError("syntax", unreadable(error)))
    session.board()
    if ending := session.ending():
        session.tell(ending)
    return answers.status
