"""A game that still has legal moves, though none of them leads anywhere."""

from __future__ import annotations

from collections import deque
from typing import Literal

from ..moves import Move
from ..referee import after, is_won, legal_moves
from ..referee.position import Position
from ..referee.unknown import waiting
from ..rules.piles import STOCK, WASTE

_MOST_POSITIONS = 400  # a few hundredths of a second, for it is asked after every move
_FEW_REDEALS = 3

# turning: only the stock can be turned. shifting: cards can move too, but only to and fro.
Futility = Literal["turning", "shifting"]


def futility(start: Position) -> Futility | None:
    """Set only if every position that can be reached was met, and none is a win.

    It gives up at the first move that gains anything, so it says nothing of a game that is lost
    only for the way that its hidden cards lie further on.
    """
    if waiting(start) or is_won(start):
        return None
    start = start.copy()
    if start.redeals_left and start.redeals_left > _FEW_REDEALS:
        start.redeals_left = None  # which only adds moves, and makes one pass like the next
    seen, queue, moves_cards = {start.key()}, deque([start]), False
    while queue:
        position = queue.popleft()
        for move in legal_moves(position.hopeful()):
            if move.action and not _turns_stock(position, move):
                return None
            reached = after(position, move)
            if len(seen) > _MOST_POSITIONS or _has_gained(start, reached, move):
                return None
            moves_cards |= not move.action
            if (key := reached.key()) not in seen:
                seen.add(key)
                queue.append(reached)
    return "shifting" if moves_cards else "turning"


def _turns_stock(position: Position, move: Move) -> bool:
    return position.variant.actions[move.action].effect in ("to-pile", "turn-waste")


def _has_gained(start: Position, reached: Position, move: Move) -> bool:
    if is_won(reached) or waiting(reached):
        return True
    if move.action:
        return False
    return (
        move.source in (STOCK, WASTE)
        or _cards_left(reached) < _cards_left(start)
        or reached.unturned != start.unturned
        or _shortfall(reached) < _shortfall(start)
    )


def _shortfall(position: Position) -> int:
    return position.variant.goal.shortfall(position.row(position.variant.tableau))


def _cards_left(position: Position) -> int:
    """On the table. A draw may put cards on a foundation, and that is no gain."""
    elsewhere = (STOCK, WASTE, *position.variant.foundations)
    return sum(len(pile) for name, pile in position.piles.items() if name not in elsewhere)
