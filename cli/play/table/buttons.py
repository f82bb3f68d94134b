"""The words beside the command line, which a click types."""

from __future__ import annotations

from ....engine.analysis.finishing import finishing_moves
from ....engine.moves import ACTIONS
from ....engine.referee import objection
from ....engine.solver.move_facts import clears_cards
from ....engine.unseen.views import hides_nothing
from ....formats.notation.moves import shown_move
from ..game import GameInPlay
from ..session import Session
from ..words import spoken

_QUICK_FINISH = 150  # positions, since it is tried after every move
_MOST_RETRIES = 3


def buttons(session: Session) -> list[str]:
    """The last ones are always there, so that they keep their places."""
    game = session.game
    words = [f"{spoken('retry')} {number}" for number in session.mistakes][:_MOST_RETRIES]
    if game.ending():
        words = words or [spoken("review")]
        words += [spoken("restart")]
    elif not game.board.waiting:
        words += [spoken("finish")] * _is_as_good_as_won(game)
        words += [shown_move(move) for move in ACTIONS if objection(game.position, move) is None]
        words += [spoken("hint")]
    return [*words, *map(spoken, ("undo", "new", "help"))]


def _is_as_good_as_won(game: GameInPlay) -> bool:
    """Never where the order of taking cards is the game, or by a card that has not been seen."""
    view = game.board.view()._position
    if clears_cards(view.variant) or not hides_nothing(view):
        return False
    return not isinstance(finishing_moves(view, game.position, _QUICK_FINISH), str)
