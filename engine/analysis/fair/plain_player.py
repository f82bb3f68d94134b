"""The fair player's plans where there is no kernel: those of the simple player."""

from __future__ import annotations

from collections.abc import Hashable

from ...moves import Move
from ...referee import is_won
from ...referee.position import Position
from ...unseen.views import filled, make_seen, unseen_cards
from ..simple_player import choose

_MOST_MOVES = 500


def plain_plan(view: Position) -> tuple[Move, ...]:
    """Up to the first move that shows a card. Any cards will do for the unseen ones until then."""
    view, world = view.copy(), filled(view, unseen_cards(view))
    shifted: set[Hashable] = set()
    met = {view.key()}
    line: list[Move] = []
    kept = 0  # the moves up to the last that sent a card home
    while len(line) < _MOST_MOVES and (move := choose(world, shifted)):
        line.append(move)
        if make_seen(view, world, move) or is_won(world):
            return tuple(line)
        if move.target in view.variant.foundations:
            kept = len(line)
        if view.key() in met:
            break
        met.add(view.key())
    return tuple(line[:kept])
