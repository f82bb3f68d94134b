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
from ..solver.move_facts import clears_cards, links_gained, takes_off
from ..unseen.views import hides_nothing, make_seen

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
    """A win by such moves alone, or why there is none to give. Their order can matter.

    No choice depends on an unseen card. Where choosing is the game, the win must show none.
    """
    found = _finish(view, world, most, ())
    # Draws come second, since one that shows a card cannot be taken back.
    if isinstance(found, str) and (actions := _turning_actions(view.variant)):
        return _finish(view, world, most, actions)
    return found


def _turning_actions(variant: Variant) -> list[Move]:
    if variant.collects == "suits" or DRAW.action not in variant.actions:
        return []
    redeal = variant.actions.get(REDEAL.action)
    return [DRAW, REDEAL] if redeal and redeal.effect == "turn-waste" else [DRAW]


def _finish(
    view: Position, world: Position, most: int, actions: Sequence[Move]
) -> list[Move] | Hindrance:
    variant = view.variant
    may_turn_up = variant.collects == "cards" and not clears_cards(variant)
    tries = [_Try(view, world, [], False)]
    seen: set[Hashable] = set()
    hindrance: Hindrance = "none"
    while tries and len(seen) < most:
        view, world, line, showed = tries.pop()
        if is_won(view) and not (showed and variant.collects == "suits"):
            return line
        # No line can be planned past a card that has no name.
        if waiting(world) or (showed and not may_turn_up):
            hindrance = "unseen"
            continue
        if showed:  # going back now would be choosing by that card
            tries.clear()
        is_open = hides_nothing(view)
        turns = [move for move in actions if objection(view, move) is None]
        for move in reversed(_gathering_moves(view) + turns):
            later, reached = view.copy(), world.copy()
            showed = make_seen(later, reached, move) and not is_open
            if (key := _key(reached)) not in seen:
                seen.add(key)
                tries.append(_Try(later, reached, [*line, move], showed))
    return "too-many" if tries else hindrance


def _gathering_moves(view: Position) -> list[Move]:
    if view.variant.collects == "suits":
        homes, moves = view.variant.foundations, card_moves(view)
        return [move for move in moves if move.target in homes or links_gained(view, move) > 0]
    return distinct(view, [move for move in card_moves(view) if takes_off(view.variant, move)])


def _key(position: Position) -> Hashable:
    """The order in which cards went home does not matter, but for the last on each foundation."""
    position = position.copy()
    position.redeals_left = None  # a pass that changes nothing is not tried again
    for pile in position.row(position.variant.foundations):
        kept = len(pile) - (position.variant.collects != "pairs")
        pile[:kept] = sorted(pile[:kept])
    return position.key()
