"""Safe moves, finishing a game and dead ends. Nothing is chosen by an unseen card."""

from __future__ import annotations

from typing import Literal

from ..analysis.dead_ends import futility
from ..analysis.finishing import Hindrance, finishing_moves
from ..board import Board, require_board
from ..errors import IllegalMoveError
from ..moves import Move
from ..referee import is_legal
from ..referee.variant import Variant
from ..translation import _
from ..unseen.views import knows_every_card
from ..view import View

# `is_as_good_as_won` tries only so many positions, since it may be asked after every move.
_QUICK_FINISH = 150


def safe_move(board: Board | View) -> Move | None:
    """Return a move that takes a card off and leaves the game as winnable as it was, if any."""
    from ..analysis import safe_moves

    return safe_moves.safe_move(board._position)


def has_safe_moves(board: Board | View) -> bool:
    """Say whether `safe_move` can ever find a move under the board's rules."""
    from ..analysis import safe_moves

    return safe_moves.has_safe_moves(board._position.variant)


def dead_end(board: Board) -> Literal["stuck", "turning", "shifting"] | None:
    """Say how the game is lost, if the player can see that no move leads anywhere.

    `stuck` means that no move is left, `turning` that only the stock can be turned, and
    `shifting` that cards can move too, but only to and fro. None does not promise a win.
    """
    require_board(board)
    if (status := board.status) != "playing":
        return "stuck" if status == "stuck" else None
    position = board._position
    for name, action in position.variant.actions.items():
        # A new row may lead anywhere, and the search would come to it only after every move.
        if action.effect == "row" and is_legal(position, Move(action=name)):
            return None
    # The view must agree, or a player could learn of unseen cards and then take the move back.
    return futility(position) and futility(board.view()._position)


def finish(board: Board) -> list[Move]:
    """Return the moves that win a game in which the cards have only to be gathered.

    No move is chosen by an unseen card. `IllegalMoveError` says why there are no such moves.
    """
    require_board(board)
    board._ask_for_cards()
    moves = finishing_moves(board.view()._position, board._position)
    if isinstance(moves, str):
        raise IllegalMoveError(_why_unfinished(board._position.variant, moves))
    return moves


def is_as_good_as_won(board: Board) -> bool:
    """Say quickly whether every card is known and `finish` would win.

    It is never so in a game like Golf or Pyramid, where choosing the order is the whole game.
    """
    require_board(board)
    view = board.view()._position
    if board.waiting or view.variant.leaving.is_chosen or not knows_every_card(view):
        return False
    return not isinstance(finishing_moves(view, board._position, _QUICK_FINISH), str)


def _why_unfinished(variant: Variant, hindrance: Hindrance) -> str:
    if hindrance == "too-many":
        return _("too many choices are left for finish; play on, or ask for a hint")
    if variant.leaving.finish_refusal:
        return _(variant.leaving.finish_refusal)
    if hindrance == "unseen":
        return _("moves of the known cards to the foundations do not win from here")
    return _("moves to the foundations alone do not win from here")
