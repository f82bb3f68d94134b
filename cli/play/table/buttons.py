"""The words beside the command line, which a click types."""

from __future__ import annotations

from ....engine import is_as_good_as_won
from ...render.play.game import move_text
from ..session import Session
from ..words import spoken

_MOST_RETRIES = 3


def buttons(session: Session) -> list[str]:
    """Return the buttons' words. The last three are always there, so they keep their places."""
    game = session.game
    words = [f"{spoken('retry')} {number}" for number in session.mistakes][:_MOST_RETRIES]
    if game.ending():
        words = words or [spoken("review")]
        words += [spoken("restart")]
    elif not game.board.waiting:
        words += [spoken("finish")] * is_as_good_as_won(game.board)
        words += [move_text(move) for move in game.board.legal_moves if move.action]
        words += [spoken("hint")]
    return [*words, *map(spoken, ("undo", "new", "help"))]
