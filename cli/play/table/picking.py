"""What pointing at a card or a pile means: a move, or a card picked up."""

from __future__ import annotations

from typing import NamedTuple

from ....engine import Board, Move, distinct_moves, likely_moves, moves_from, why_no_move
from ....engine.translation import _
from ...render.play.game import card_text

STOCK = "s"


class Point(NamedTuple):
    pile: str
    depth: int | None = None  # So many cards lie beneath the card. None means the whole pile.


class Picked(NamedTuple):
    """A card in the hand."""

    pile: str
    depth: int
    moves: dict[str, Move]  # Their keys are the piles to point at next, the likeliest first.
    is_choice: bool  # The moves do not all play alike.


def depth_of(board: Board, move: Move, pile: str) -> int:
    """Return how many cards lie beneath the one that the move takes from this pile.

    Of twins, a move names the upper. From a pair's other pile it takes the top card.
    """
    cards = board.pile(pile).cards
    return len(cards) - 1 - (cards[::-1].index(move.card) if move.source == pile else 0)


def is_foundation(board: Board, pile: str) -> bool:
    return board.pile(pile).role == "foundation"


def clicked(board: Board, point: Point) -> Move | Picked | str:
    """Return the card's one likely move, or the card if it has several, or why it has none."""
    moves = moves_from(board, *point)
    if point.pile == STOCK and (draw := board.next_draw):
        return picked_up(board, point) if moves and point.depth is not None else draw
    if point.depth in board.pile(point.pile).face_down:
        return ""
    if is_foundation(board, point.pile):  # One click never takes a card back.
        return picked_up(board, point)
    likely = likely_moves(board, moves)
    return likely[0] if len(likely) == 1 else picked_up(board, point)


def picked_up(board: Board, point: Point) -> Picked | str:
    """Pick up the card, or say why not. From a whole pile, take the one with the likeliest move."""
    if reason := why_no_move(board, *point):
        return reason
    moves = moves_from(board, *point)
    likeliest = likely_moves(board, moves)[0]
    depth = depth_of(board, likeliest, point.pile)
    ends: dict[str, Move] = {}
    for move in (likeliest, *moves):
        if point.depth is None or depth_of(board, move, point.pile) == depth:
            ends.setdefault(move.target if move.source == point.pile else move.source, move)
    return Picked(point.pile, depth, ends, len(distinct_moves(board, [*ends.values()])) > 1)


def put_down(board: Board, source: Point, target: str) -> Move | str:
    """Return the move that is meant, though it may be illegal. Any foundation stands for all."""
    picked = picked_up(board, source)
    if isinstance(picked, Picked):
        homes = (move for pile, move in picked.moves.items() if is_foundation(board, pile))
        home = next(homes, None) if is_foundation(board, target) else None
        if move := picked.moves.get(target) or home:
            return move
    pile = board.pile(source.pile)
    depth = len(pile.cards) - 1 if source.depth is None else source.depth
    card = "" if depth < 0 or depth in pile.face_down else pile.cards[depth]
    if card and card not in pile.cards[depth + 1 :]:  # A written move names the upper of twins.
        return Move(card, source.pile, target)
    if isinstance(picked, str):
        return picked
    name = card_text(card) if card else source.pile
    return _("{name} has no legal move to {pile}").format(name=name, pile=target)
