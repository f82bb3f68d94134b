"""What pointing at a card or a pile means: a move, or a card picked up."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.cards import face
from ....engine.moves import DRAW, Move
from ....engine.referee import card_moves
from ....engine.referee.position import Position
from ....engine.referee.refusals import game_over, not_free
from ....engine.referee.short_forms import distinct
from ....engine.rules.piles import STOCK
from ....engine.solver.move_facts import is_pair
from ....engine.translation import _
from ..shortcuts import next_draw, sensible


class Point(NamedTuple):
    pile: str
    depth: int | None = None  # of a card, by how many lie beneath it; None for the whole pile


class Picked(NamedTuple):
    """A card in the hand."""

    pile: str
    depth: int
    moves: dict[str, Move]  # by the pile to point at next, the likeliest first
    is_choice: bool  # they are not all alike


def choices_at(position: Position, point: Point) -> list[Move]:
    """A face-down card stands for its pile."""
    pile, depth = point
    moves = list(card_moves(position, [pile])) if pile in position.variant.targets else []
    if position.variant.collects == "pairs":
        partners = {move.target for move in moves}
        moves += [
            move
            for move in card_moves(position)
            if move.target == pile and is_pair(position.variant, move)
            if move.source not in partners
        ]
    if depth is None or position.is_hidden(pile, depth):
        return moves
    return [move for move in moves if _depth(position, move, pile) == depth]


def _depth(position: Position, move: Move, pile: str) -> int:
    is_own = move.source == pile
    return position.depth_of(move.card, pile) if is_own else len(position.piles[pile]) - 1


def clicked(position: Position, point: Point) -> Move | Picked | str:
    """The one sensible move; or the card, if it has several; or why it has none."""
    moves = choices_at(position, point)
    if point.pile == STOCK and DRAW.action in position.variant.actions:
        is_playable = moves and point.depth is not None
        return picked_up(position, point) if is_playable else next_draw(position)
    if point.depth is not None and position.is_hidden(point.pile, point.depth):
        return ""
    if point.pile in position.variant.foundations:  # taking back is never the one sensible move
        return picked_up(position, point)
    likely = distinct(position, sensible(position, moves))
    return likely[0] if len(likely) == 1 else picked_up(position, point)


def picked_up(position: Position, point: Point) -> Picked | str:
    """Of a whole pile, the card that has the likeliest move."""
    if not (moves := choices_at(position, point)):
        return _why_it_stays(position, point)
    moves = [*sensible(position, moves), *moves]
    depth = _depth(position, moves[0], point.pile)
    ends = {
        move.target if move.source == point.pile else move.source: move
        for move in reversed(moves)
        if point.depth is None or _depth(position, move, point.pile) == depth
    }
    first = moves[0].target if moves[0].source == point.pile else moves[0].source
    return Picked(
        point.pile,
        depth,
        {first: ends[first], **ends},
        len(distinct(position, [*ends.values()])) > 1,
    )


def put_down(position: Position, source: Point, target: str) -> Move | str:
    """The move meant, though it may be one for the referee to refuse. Any foundation will do."""
    picked, homes = picked_up(position, source), position.variant.foundations
    if isinstance(picked, Picked):
        home = next((name for name in picked.moves if name in homes and target in homes), "")
        if move := picked.moves.get(target) or picked.moves.get(home):
            return move
    card = _card_at(position, source)
    if card and _is_upper_twin(position, source):
        return Move(card, source.pile, target)
    return _why_it_stays(position, source)


def _card_at(position: Position, point: Point) -> str:
    pile = position.piles[point.pile]
    depth = len(pile) - 1 if point.depth is None else point.depth
    return "" if depth < 0 or position.is_hidden(point.pile, depth) else pile[depth]


def _is_upper_twin(position: Position, point: Point) -> bool:
    """A written move can name no other."""
    return point.depth in (None, position.depth_of(_card_at(position, point), point.pile))


def _why_it_stays(position: Position, point: Point) -> str:
    card = _card_at(position, point)
    if reason := game_over(position):
        return reason
    if not position.piles[point.pile]:
        return _("{pile} is empty").format(pile=point.pile)
    if position.is_covered(point.pile):
        return not_free(position, card, point.pile)
    return _("{name} has no legal move").format(name=face(card) if card else point.pile)
