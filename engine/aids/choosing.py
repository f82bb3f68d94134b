"""The moves that a player may mean by pointing at a card or a pile."""

from __future__ import annotations

from collections.abc import Sequence

from ..board import Board, require_board
from ..cards import face
from ..moves import Move
from ..referee import after, card_moves
from ..referee.position import Position
from ..referee.refusals import game_over, not_free, why_gap_takes_none, why_no_gap_takes
from ..referee.short_forms import distinct
from ..solver.move_facts import links_gained
from ..translation import _


def moves_from(board: Board, pile: str, index: int | None = None) -> list[Move]:
    """Return the legal moves of the card at this index of a pile, or of any card in the pile.

    A face-down card stands for its pile. A pair is listed for both of its cards, and a gap
    stands for the cards that it takes.
    """
    require_board(board)
    position, cards = board._position, board._position.piles[pile]
    index = None if index is None else range(len(cards))[index]
    if board.waiting:
        return []
    if position.variant.has_gaps and pile in position.variant.tableau and not cards:
        return [move for move in card_moves(position) if move.target == pile]
    moves = list(card_moves(position, [pile]))
    if pile in position.variant.leaving.partner_piles:
        partners = {move.target for move in moves}
        moves += [m for m in card_moves(position) if m.target == pile and m.source not in partners]
    if index is None or position.is_hidden(pile, index):
        return moves
    return [
        move
        for move in moves
        if index == (position.depth_of(move.card, pile) if move.source == pile else len(cards) - 1)
    ]


def why_no_move(board: Board, pile: str, index: int | None = None) -> str | None:
    """Return the reason that `moves_from` gives no move, or None if it gives some."""
    require_board(board)
    board._ask_for_cards()
    if moves_from(board, pile, index):
        return None
    position, cards = board._position, board._position.piles[pile]
    if reason := game_over(position):
        return reason
    if not cards:
        return why_gap_takes_none(position, pile) or _("{pile} is empty").format(pile=pile)
    index = range(len(cards))[-1 if index is None else index]
    card = "" if position.is_hidden(pile, index) else cards[index]
    if position.is_covered(pile):
        return not_free(position, card, pile)
    if card and (reason := why_no_gap_takes(position, card)):
        return reason
    return _("{name} has no legal move").format(name=face(card) if card else pile)


def distinct_moves(board: Board, moves: Sequence[Move]) -> list[Move]:
    """Keep only the first of any legal moves that play alike, such as those to two empty cells."""
    require_board(board)
    return distinct(board._position, moves)


def likely_moves(board: Board, moves: Sequence[Move]) -> list[Move]:
    """Of one card's or one pile's legal moves, return the distinct ones that a player may mean.

    A move to a foundation comes before any other. Where suits are gathered, a move that joins a
    run in suit comes next, and then one that breaks none.
    """
    require_board(board)
    position = board._position
    home = [move for move in moves if move.target in position.variant.foundations]
    moves = home or [move for move in moves if not _changes_nothing(position, move)] or moves
    gains = {move: 0 if move.action else links_gained(position, move) for move in moves}
    best = max(gains.values(), default=0)
    return distinct(position, [move for move in moves if gains[move] == best])


def _changes_nothing(position: Position, move: Move) -> bool:
    """Say whether the move only takes a whole pile to an empty one of its kind."""
    if move.action:
        return False
    source, target = position.variant.kinds[move.source], position.variant.kinds[move.target]
    return (
        (source.role, source.title) == (target.role, target.title)
        and not position.piles[move.target]
        and not after(position, move).piles[move.source]
    )
