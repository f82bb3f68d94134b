"""The one judge of what is legal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import pairwise
from typing import Literal

from ..moves import ACTIONS, Move
from ..rules.piles import followers
from ..rules.routes import Condition
from .conditions import TESTS
from .goals import is_over, is_won
from .position import Position
from .unknown import waiting
from .variant import Way

Status = Literal["playing", "won", "stuck"]


class Foul(Enum):
    """The rules that all games share. `refusals` puts them into words."""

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
        if not TESTS[condition.test](condition, position, card, source, target):
            return condition
    taker = piles[target]
    if not taker:
        first = position.first_ranks(target) if way.first is None else way.first
        if card[1] not in way.suits or card[0] not in first:
            return _MISFIT
    elif len(taker) >= way.capacity:
        return Foul.FULL
    elif card not in way.followers[taker[-1]] and not (
        way.route.uncovering and _uncovers(position, way, card, giver, taker[-1])
    ):
        return _MISFIT
    if way.may_be_over and is_over(position):
        return Foul.GAME_OVER
    return None


def _uncovers(position: Position, way: Way, card: str, giver: list[str], top: str) -> bool:
    """Whether a top card fits the looser build, and the one beneath it could go home."""
    return (
        len(giver) > 1
        and giver[-1] == card
        and card in followers(way.route.uncovering)[top]
        and bool(position.homes_for(giver[-2]))
    )


def _run_objection(
    position: Position, way: Way, card: str, source: str, target: str
) -> Foul | None:
    showing = position.piles[source][position.unturned.get(source, 0) :]
    if way.route.load == "one" or card not in showing:
        return Foul.NOT_FREE
    run = position.piles[source][position.depth_of(card, source) :]
    follows = position.run_build(source)
    assert follows
    if any(upper not in follows[lower] for lower, upper in pairwise(run)):
        return Foul.BROKEN_RUN
    if way.route.room != "none" and len(run) > longest_run(position, way, target):
        return Foul.LONG_RUN
    return Foul.FULL if len(position.piles[target]) + len(run) > way.capacity else None


def free_space(position: Position, target: str) -> tuple[int, int]:
    """The empty cells, and the empty tableau piles beside the target."""
    variant = position.variant
    spaces = position.row(variant.tableau).count([]) - (not position.piles[target])
    return position.row(variant.cells).count([]), spaces


def longest_run(position: Position, way: Way, target: str) -> int:
    cells, spaces = free_space(position, target)
    return (cells + 1) << (spaces if way.route.room == "cells-and-spaces" else 0)


def action_objection(
    position: Position, name: str, *, as_if_stuck: bool = False
) -> Objection | None:
    variant = position.variant
    action = variant.actions.get(name)
    if action is None:
        return Foul.NO_ACTION
    if name != "draw" or variant.may_end_with_stock:
        if is_over(position):
            return Foul.GAME_OVER
        if name == "redeal" and position.redeals_left == 0:
            return Foul.NO_REDEALS
    for condition in action.conditions:
        if not TESTS[condition.test](condition, position, "", "", ""):
            return condition
    if action.only_when_stuck and not as_if_stuck and any(card_moves(position)):
        return Foul.NOT_STUCK
    return None


def free_cards(position: Position, source: str) -> list[str]:
    """The cards of a pile that might lead a move, the top one first."""
    pile = position.piles[source]
    cards = (
        []
        if position.variant.kinds[source].covered_by and position.is_covered(source)
        else pile[-1:]
    )
    if source in position.variant.run_builds and (follows := position.run_build(source)):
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


def status(position: Position) -> Status:
    if is_won(position):
        return "won"
    if position.variant.looks_at_hidden_cards:
        position = position.hopeful()
    # Actions are quicker to rule on. If only a movable card forbids one, play goes on either way.
    for name in position.variant.actions:
        if action_objection(position, name, as_if_stuck=True) is None:
            return "playing"
    if position.variant.hiding and waiting(position):
        return "playing"
    return "playing" if any(card_moves(position)) else "stuck"
