"""The end of a game that needs only moves to the foundations and draws, or joins in suit."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from ..moves import DRAW, REDEAL, Move
from ..referee import card_moves, is_won, objection
from ..referee.position import Position
from ..referee.short_forms import distinct
from ..referee.unknown import waiting
from ..referee.variant import Variant
from ..solver.move_facts import links_gained
from ..unseen.views import knows_every_card, make_seen

_MOST_POSITIONS = 5000

# none: such moves do not win. unseen: they stop at a new card. too-many: not all were tried.
Hindrance = Literal["none", "unseen", "too-many"]


class _Try(NamedTuple):
    view: Position
    world: Position
    line: list[Move]
    showed: bool  # its last move showed a card for the first time


def finishing_moves(
    view: Position, world: Position, most: int = _MOST_POSITIONS
) -> list[Move] | Hindrance:
    """Return a win by such moves alone, or why there is none. Their order can matter.

    No choice depends on an unseen card. Where choosing is the game, the win must show none.
    """
    found = _finish(view, world, most, ())
    # Draws come second, since one that shows a card cannot be taken back.
    if isinstance(found, str) and (actions := _turning_actions(view.variant)):
        return _finish(view, world, most, actions)
    return found


def _turning_actions(variant: Variant) -> list[Move]:
    if variant.leaving.full_suits or DRAW.action not in variant.actions:
        return []
    redeal = variant.actions.get(REDEAL.action)
    return [DRAW, REDEAL] if redeal and redeal.effect == "turn-waste" else [DRAW]


def _finish(
    view: Position, world: Position, most: int, actions: Sequence[Move]
) -> list[Move] | Hindrance:
    leaving = view.variant.leaving
    may_turn_up = leaving.is_built and not leaving.is_chosen
    tries = [_Try(view, world, [], False)]
    seen: set[Hashable] = set()
    hindrance: Hindrance = "none"
    while tries and len(seen) < most:
        view, world, line, showed = tries.pop()
        if is_won(view) and not (showed and leaving.full_suits):
            return line
        # No line can be planned past a card that has no name.
        if waiting(world) or (showed and not may_turn_up):
            hindrance = "unseen"
            continue
        if showed:  # going back now would be choosing by that card
            tries.clear()
        is_open = knows_every_card(view)
        turns = [move for move in actions if objection(view, move) is None]
        for move in reversed(_gathering_moves(view) + turns):
            later, reached = view.copy(), world.copy()
            showed = make_seen(later, reached, move) and not is_open
            if (key := _key(reached)) not in seen:
                seen.add(key)
                tries.append(_Try(later, reached, [*line, move], showed))
    return "too-many" if tries else hindrance


def _gathering_moves(view: Position) -> list[Move]:
    leaving, moves = view.variant.leaving, card_moves(view)
    if leaving.full_suits:
        return [move for move in moves if leaving.takes_off(move) or links_gained(view, move) > 0]
    return distinct(view, list(filter(leaving.takes_off, moves)))


def _key(position: Position) -> Hashable:
    """Return a key that ignores the order in which cards went home."""
    position = position.copy()
    position.redeals_left = None  # a pass that changes nothing is not tried again
    for pile in position.row(position.variant.foundations):
        pile[:] = position.variant.leaving.in_standard_order(pile)
    return position.key()
