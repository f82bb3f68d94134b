"""The one judge of what is legal, and the one place where a move is made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import pairwise
from typing import Literal

from ..moves import ACTIONS, Move
from ..rules.conditions import Condition
from ..rules.piles import CELLS, FOUNDATION, STOCK
from .position import Position
from .variant import Way

Status = Literal["playing", "won", "stuck"]


class Foul(Enum):
    """The rules that all games share. `reasons` puts them into words."""

    GAME_OVER = "the game is over"
    NO_ROUTE = "these piles exchange no cards"
    NO_CARD = "the source is empty"
    NOT_FREE = "the card named is not one that can leave"
    BROKEN_RUN = "the cards are not a run"
    LONG_RUN = "there is no room for the run"
    FULL = "the target is full"
    MISFIT = "the card does not fit"
    NO_ACTION = "the game lacks the action"
    NO_REDEALS = "no redeal is left"
    NOT_STUCK = "a card can still move"


Objection = Foul | Condition

# Looking a member up on an Enum is slow, and listing moves meets this one most.
_MISFIT = Foul.MISFIT


def objection(position: Position, move: Move) -> Objection | None:
    """The rule that the move breaks, or None when it is legal."""
    card, source, target, action = move
    if action:
        return action_objection(position, action)
    return card_objection(position, card, source, target)


def card_objection(position: Position, card: str, source: str, target: str) -> Objection | None:
    way = position.variant.ways[source].get(target)
    if way is None:
        return Foul.NO_ROUTE
    piles = position.piles
    giver = piles[source]
    if not giver:
        return Foul.NO_CARD
    if giver[-1] != card and (foul := _run_objection(position, way, card, source, target)):
        return foul
    for condition in way.conditions:
        if not condition.holds(position, source, target):
            return condition
    taker = piles[target]
    if not taker:
        if card[1] not in way.suits or card[0] not in way.start.ranks(position, target):
            return _MISFIT
    elif len(taker) >= way.capacity:
        return Foul.FULL
    elif card not in way.followers[taker[-1]]:
        exception = way.route.exception
        if exception is None or not exception.holds(position, source, target):
            return _MISFIT
    # Once a game is over, every card that could move is on a foundation.
    if source[0] == FOUNDATION and is_over(position):
        return Foul.GAME_OVER
    return None


def _run_objection(
    position: Position, way: Way, card: str, source: str, target: str
) -> Foul | None:
    showing = position.piles[source][position.unturned.get(source, 0) :]
    if way.route.runs == "no" or card not in showing:
        return Foul.NOT_FREE
    run = showing[showing.index(card) :]
    if any(upper not in way.followers[lower] for lower, upper in pairwise(run)):
        return Foul.BROKEN_RUN
    if way.route.runs == "by-space" and len(run) > longest_run(position, target):
        return Foul.LONG_RUN
    return None


def free_space(position: Position, target: str) -> tuple[int, int]:
    """The empty cells, and the empty piles beside the target."""
    spaces = position.row(target[0]).count([]) - (not position.piles[target])
    return position.row(CELLS).count([]), spaces


def longest_run(position: Position, target: str) -> int:
    cells, spaces = free_space(position, target)
    return (cells + 1) << spaces


def action_objection(
    position: Position, name: str, *, as_if_stuck: bool = False
) -> Objection | None:
    action = position.variant.actions.get(name)
    if action is None:
        return Foul.NO_ACTION
    if name != "draw":  # a draw needs a stock, which no finished game has
        if is_over(position):
            return Foul.GAME_OVER
        if name == "redeal" and position.redeals_left == 0:
            return Foul.NO_REDEALS
    for condition in action.conditions:
        if not condition.holds(position, "", ""):
            return condition
    if action.only_when_stuck and not as_if_stuck and any(card_moves(position)):
        return Foul.NOT_STUCK
    return None


def free_cards(position: Position, source: str) -> list[str]:
    """The cards of a pile that might lead a move, the top one first."""
    pile = position.piles[source]
    cards = pile[-1:]
    if follows := position.variant.run_builds.get(source):
        for card in reversed(pile[position.unturned.get(source, 0) : -1]):
            if cards[-1] not in follows[card]:
                break
            cards.append(card)
    return cards


def card_moves(position: Position, sources: Iterable[str] | None = None) -> Iterator[Move]:
    """The legal ones, from these piles or from all."""
    targets = position.variant.targets
    for source in targets if sources is None else sources:
        for card in free_cards(position, source):
            for target in targets[source][card[1]]:
                if card_objection(position, card, source, target) is None:
                    yield Move(card, source, target)


def each_legal_move(position: Position) -> Iterator[Move]:
    yield from card_moves(position)
    for move in ACTIONS:
        if action_objection(position, move.action) is None:
            yield move


def legal_moves(position: Position) -> list[Move]:
    """In the order of the piles, then the actions."""
    return list(each_legal_move(position))


def make(position: Position, move: Move) -> None:
    """Make a move that is known to be legal."""
    card, source, target, action = move
    if action:
        make_action(position, action)
    else:
        make_card_move(position, card, source, target)


def make_action(position: Position, name: str) -> None:
    position.variant.actions[name].effect.perform(position)
    if name == "pair":
        position.paired = True
    elif name == "redeal" and position.redeals_left is not None:
        position.redeals_left -= 1


def make_card_move(position: Position, card: str, source: str, target: str) -> None:
    piles = position.piles
    giver = piles[source]
    if giver[-1] == card:
        piles[target].append(giver.pop())
    else:
        foot = giver.index(card, position.unturned.get(source, 0))
        piles[target] += giver[foot:]
        del giver[foot:]
    if not giver:
        if position.variant.ways[source][target].route.refills and piles[STOCK]:
            giver.append(piles[STOCK].pop())
    elif position.unturned and position.unturned.get(source) == len(giver):
        position.unturned[source] -= 1


def after(position: Position, *moves: Move) -> Position:
    """A copy, with these legal moves made."""
    position = position.copy()
    for move in moves:
        make(position, move)
    return position


def is_won(position: Position) -> bool:
    return position.variant.rules.goal.reached(position)


def is_over(position: Position) -> bool:
    return position.paired or is_won(position)


def status(position: Position) -> Status:
    if is_won(position):
        return "won"
    # Actions are quicker to rule on. If only a movable card forbids one, play goes on either way.
    for name in position.variant.actions:
        if action_objection(position, name, as_if_stuck=True) is None:
            return "playing"
    return "playing" if any(card_moves(position)) else "stuck"
