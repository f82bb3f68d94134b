"""The one judge of what is legal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Literal

from ..moves import ACTIONS, Move
from ..rules.piles import followers
from ..rules.routes import Condition
from .conditions import first_unmet
from .goals import is_over, is_won
from .position import Position
from .unknown import waiting
from .ways import CARD_BITS, Outlet, Way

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

# Looking a member up on an Enum is slow, and listing moves meets these most.
_MISFIT, _NOT_FREE, _LONG_RUN = Foul.MISFIT, Foul.NOT_FREE, Foul.LONG_RUN
_CARD_BITS = CARD_BITS  # Compiled, this name is a C variable.


def objection(position: Position, move: Move) -> Objection | None:
    """The rule that the move breaks, or None when it is legal."""
    card, source, target, action = move
    if action:
        return action_objection(position, action)
    return card_objection(position, card, source, target)


def is_legal(position: Position, move: Move) -> bool:
    """Unlike `objection`, it may be asked about piles and actions that do not exist."""
    _card, source, _target, action = move
    is_known = move in ACTIONS if action else source in position.piles
    return is_known and objection(position, move) is None


def card_objection(position: Position, card: str, source: str, target: str) -> Objection | None:
    ways = position.lookups().ways[source]
    way = ways.get(target)
    if way is None:
        return Foul.NO_ROUTE
    piles = position.piles
    return way_objection(position, way, card, source, piles[source], piles[target])


def way_objection(
    position: Position, way: Way, card: str, source: str, giver: list[str], taker: list[str]
) -> Objection | None:
    """`giver` and `taker` are the cards of the two piles."""
    if not giver:
        return Foul.NO_CARD
    target = way.target
    if giver[-1] != card:
        foul = _run_objection(position, way, card, source, giver, len(taker))
        if foul is not None:
            return foul
    if (
        way.checks
        and (unmet := first_unmet(way.checks, position, card, source, target)) is not None
    ):
        return unmet
    if not taker:
        if card not in way.starters or (
            way.first is None and card[0] not in position.first_ranks(target)
        ):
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
    position: Position, way: Way, card: str, source: str, giver: list[str], held: int
) -> Foul | None:
    """`held` is how many cards the target has."""
    if not way.takes_runs:
        return _NOT_FREE
    top = foot = len(giver) - 1
    floor = position.unturned.get(source, 0)
    while foot >= floor and giver[foot] != card:
        foot -= 1
    if foot < floor:
        return _NOT_FREE
    follows = position.run_build(source)
    assert follows
    for depth in range(foot, top):
        if giver[depth + 1] not in follows[giver[depth]]:
            return Foul.BROKEN_RUN
    size = top - foot + 1
    if way.needs_room and size > longest_run(position, way, way.target):
        return _LONG_RUN
    return Foul.FULL if held + size > way.capacity else None


def free_space(position: Position, target: str) -> tuple[int, int]:
    """The empty cells, and the empty tableau piles beside the target."""
    lookups = position.lookups()
    spaces = _count_empty(position, lookups.tableau) - (not position.piles[target])
    return _count_empty(position, lookups.cells), spaces


def _count_empty(position: Position, names: list[str]) -> int:
    count = 0
    for name in names:
        if not position.piles[name]:
            count += 1
    return count


def longest_run(position: Position, way: Way, target: str) -> int:
    cells, spaces = free_space(position, target)
    return (cells + 1) << (spaces if way.spaces_double else 0)


def action_objection(position: Position, name: str, as_if_stuck: bool = False) -> Objection | None:
    lookups = position.lookups()
    action = lookups.actions.get(name)
    if action is None:
        return Foul.NO_ACTION
    if not action.is_draw or not lookups.empties_stock:
        if is_over(position):
            return Foul.GAME_OVER
        if action.is_redeal and position.redeals_left == 0:
            return Foul.NO_REDEALS
    if (unmet := first_unmet(action.checks, position, "", "", "")) is not None:
        return unmet
    if action.only_when_stuck and not as_if_stuck and any(card_moves(position)):
        return Foul.NOT_STUCK
    return None


def free_cards(position: Position, source: str) -> list[str]:
    """The cards of a pile that might lead a move, the top one first."""
    lookups = position.lookups()
    covered_by, gives_runs = lookups.kinds[source].covered_by, source in lookups.run_builds
    if lookups.with_cover and covered_by and all_card_moves(position, [source]):
        covered_by = ()
    return _free_cards(position, source, position.piles[source], covered_by, gives_runs)


def _free_cards(
    position: Position, source: str, pile: list[str], covered_by: tuple[str, ...], gives_runs: bool
) -> list[str]:
    if not pile:
        return []
    for name in covered_by:
        if position.piles[name]:
            return []
    cards = [pile[-1]]
    if gives_runs and len(pile) > 1 and (follows := position.run_build(source)):
        floor = position.unturned.get(source, 0)
        depth = len(pile) - 2
        while depth >= floor and pile[depth + 1] in follows[pile[depth]]:
            cards.append(pile[depth])
            depth -= 1
    return cards


def _wanted(position: Position, piles: list[list[str]]) -> list[int]:
    """For each pile, the cards that are worth a ruling: it takes no other now. Last, all those."""
    lookups = position.lookups()
    if not lookups.intakes:
        lookups.index()
    wanted, anywhere = [], 0
    for place, intake in enumerate(lookups.intakes):
        pile = piles[place]
        if not pile and intake.left:
            pile = position.piles[intake.left]
            bits = intake.followers.get(pile[-1], 0) if pile else 0
        elif not pile:
            bits = intake.starters
        else:
            bits = intake.followers.get(pile[-1], 0) if len(pile) < intake.capacity else 0
        wanted.append(bits)
        anywhere |= bits
    wanted.append(anywhere)
    return wanted


def _add_moves(
    position: Position, piles: list[list[str]], outlet: Outlet, wanted: list[int], moves: list[Move]
) -> None:
    """`piles` are the position's own, in a list, where they are found sooner than by name."""
    source, giver = outlet.name, piles[outlet.place]
    if not giver:
        return
    anywhere, top = wanted[-1], giver[-1]
    for card in _free_cards(position, source, giver, outlet.covered_by, outlet.gives_runs):
        bit = _CARD_BITS[card]
        if not bit & anywhere:
            continue
        ways, leads_run = outlet.by_suit[card[1]], card != top
        for way in ways:
            if leads_run and not way.takes_runs:
                continue
            bits = wanted[way.place]
            if not bit & bits:
                continue
            if way_objection(position, way, card, source, giver, piles[way.place]) is None:
                move = way.moves.get(card)
                if move is None:
                    move = way.moves[card] = Move(card, source, way.target)
                moves.append(move)


def card_moves(position: Position, sources: Iterable[str] | None = None) -> Iterator[Move]:
    """The legal ones, from these piles or from all. The position must not change meanwhile."""
    piles = list(position.piles.values())
    wanted, outlets = _wanted(position, piles), position.lookups().outlets
    for source in outlets if sources is None else sources:
        if source in outlets:
            moves: list[Move] = []
            _add_moves(position, piles, outlets[source], wanted, moves)
            yield from moves


def all_card_moves(position: Position, sources: Iterable[str]) -> list[Move]:
    """All the `card_moves` of these piles at once, which is quicker."""
    piles = list(position.piles.values())
    wanted, outlets = _wanted(position, piles), position.lookups().outlets
    moves: list[Move] = []
    for source in sources:
        if (outlet := outlets.get(source)) is not None:
            _add_moves(position, piles, outlet, wanted, moves)
    return moves


def legal_moves(position: Position) -> list[Move]:
    """In the order of the piles, then the actions."""
    lookups = position.lookups()
    moves = all_card_moves(position, lookups.ways)
    for move in ACTIONS:
        name = move.action
        if name in lookups.actions and action_objection(position, name) is None:
            moves.append(move)
    return moves


def status(position: Position) -> Status:
    if is_won(position):
        return "won"
    if position.variant.looks_at_hidden_cards:
        position = position.hopeful()
    # Actions are quicker to rule on. If only a movable card forbids one, play goes on either way.
    for name in position.variant.actions:
        if action_objection(position, name, as_if_stuck=True) is None:
            return "playing"
    if (position.variant.hiding or position.variant.shuffles) and waiting(position):
        return "playing"
    return "playing" if any(card_moves(position)) else "stuck"
