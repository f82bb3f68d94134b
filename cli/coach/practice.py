"""`play --puzzles`: chooses the puzzles, and sets them at the table, the prompt or a pipe."""

from __future__ import annotations

import sys

from ...engine.translation import _
from ..input.answers import Answers
from ..input.limits import chosen_limit
from ..output.exits import DONE
from ..output.streams import takes_escapes, write
from ..play.console import Console
from ..play.puzzles.attempts import Attempts
from ..play.puzzles.puzzle import Puzzle
from ..play.puzzles.session import PuzzleSession
from ..workers.dealer import Dealer
from .games import Selection
from .puzzles import puzzles_of, why_no_puzzle


def practise(selection: Selection, answers: Answers, *, is_piped: bool, prompt: bool) -> int:
    attempts = Attempts()
    puzzles = _to_set(selection, attempts, answers)
    if not puzzles:
        return answers.status
    dealer = Dealer(False, None, answers)
    if is_piped:
        from ..play.piped import PipeConsole, obey_input

        session = PuzzleSession(puzzles, attempts, PipeConsole(answers), dealer)
        session.set_puzzle()
        obey_input(session, answers)
        session.take_leave()
        return answers.status
    if prompt or not takes_escapes(sys.stdout):
        from ..play.prompt import run_prompt

        session = PuzzleSession(puzzles, attempts, Console(answers.screen), dealer)
        session.set_puzzle()
        session.console.tell(_("Type a move, or help."))
        run_prompt(session)
    else:
        from ..play.table.application import run_table
        from ..play.table.messages import TableConsole

        console = TableConsole(answers.screen)
        session = PuzzleSession(puzzles, attempts, console, dealer, pauses=True)
        run_table(session, console, session.ending)
    return answers.status


def _to_set(selection: Selection, attempts: Attempts, answers: Answers) -> list[Puzzle]:
    """Return all the puzzles of files; or of the history, the unsolved, from its latest game back.

    If there is none, say why.
    """
    games = selection.games(answers)
    games = games[::-1] if selection.is_history else games
    found = [each for _game, made in puzzles_of(games, answers, chosen_limit()) for each in made]
    if selection.is_history:
        missed = [each for each in attempts.missed() if selection.takes(each.record._played)]
        puzzles = [each for each in missed + found if not attempts.is_solved(each)]
    else:
        puzzles = found
    if not puzzles and answers.status == DONE:
        solved = _("You have solved every puzzle from your games. New mistakes will make more.")
        write(answers.screen.paragraph(solved if found else why_no_puzzle(selection, games)))
    return attempts.in_order(puzzles)
