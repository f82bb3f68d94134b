"""A simple player, who sees only what a person sees and never takes a move back.

In order, it likes: a card to a foundation; a move that turns up a card, or frees one for a
foundation; building with a card from outside the tableau, or with one that lies out of order;
filling a space from outside the tableau; a draw; a redeal; digging for a card that it needs.

Of pairs, or cards for a chain, it takes those that open the tableau most. Where full suits leave,
joining two cards in suit takes the place of a move to a foundation. Where the goal is to arrange
the tableau, any move that brings that nearer does.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from math import ceil

from ..cards import ONE_PACK, RANKS
from ..moves import DRAW, PAIR, REDEAL, Move
from ..referee import is_won
from ..referee.legality import all_card_moves, objection
from ..referee.making import after, make
from ..referee.position import Position
from ..rules.goals import Arrangement
from ..rules.piles import STOCK, WASTE, followers, value_of
from ..solver.move_facts import lies_on, links_gained, uncovered_by

_MOST_MOVES = 1500  # The player makes at most so many moves for each two packs.
_MOST_IDLE_REDEALS = 6  # It stops after so many redeals in a row with no card going home.
_SOON = 4  # With no tableau, a card goes to a cell if no more than so many must go home before it.


def simple_player_wins(start: Position) -> bool:
    position = start.copy()
    play_simply(position)
    return is_won(position)


def play_simply(position: Position) -> list[Move]:
    """Play on in this very position until the simple player stops, and give its moves."""
    variant, moves = position.variant, []
    seen: set[Hashable] = set()
    idle_redeals = 0
    for _move in range(_MOST_MOVES * ceil(len(variant.rules.pack) / len(ONE_PACK * 2))):
        move = choose(position, seen)
        if move is None:
            break
        if _goes_home(position, move):
            idle_redeals = 0
        elif move == REDEAL and position.redeals_left is None:
            idle_redeals += 1
            if idle_redeals > _MOST_IDLE_REDEALS:
                break
        make(position, move)
        moves.append(move)
    return moves


def choose(position: Position, seen: set[Hashable]) -> Move | None:
    """Return the move it likes best. `seen` gathers positions, so that it goes in no circle."""
    here = None
    for move in _liked_moves(position, seen):
        if move.action or _is_final(position, move):
            return move
        here = here or position.key()
        seen.add(here)
        then = position.copy()
        make(then, move)
        if then.key() not in seen:
            return move
    return None


def _goes_home(position: Position, move: Move) -> bool:
    lookups = position.lookups()
    target = lookups.piles.get(move.target)
    if target is not None and target.is_foundation:
        return True
    return not lookups.is_built and position.variant.leaving.is_pair(move)


def _is_final(position: Position, move: Move) -> bool:
    """Whether a card is played for good: to a foundation, or a waste that gives none back."""
    return _goes_home(position, move) or (move.target == WASTE and not position.variant.ways[WASTE])


class _Shift:
    """A card's move, with the facts about it that the player weighs."""

    move: Move
    from_tableau: bool
    to_tableau: bool
    to_space: bool
    beneath: str  # the card that it lies on, if that shows
    lies_on_hidden: bool


def _shift_of(position: Position, move: Move) -> _Shift:
    card, source, target, _action = move
    kinds, pile = position.lookups().piles, position.piles[source]
    giver, taker = kinds[source], kinds[target]
    depth, hidden = position.depth_of(card, source), position.hidden(source)
    shift = _Shift.__new__(_Shift)
    shift.move = move
    shift.from_tableau, shift.to_tableau = giver.is_tableau, taker.is_tableau
    shift.to_space = not position.piles[target]
    shift.beneath = pile[depth - 1] if depth > hidden else ""
    shift.lies_on_hidden = hidden > 0 and depth <= hidden
    return shift


def _liked_moves(position: Position, seen: set[Hashable]) -> Iterator[Move]:
    leaving, sources, wanted = position.variant.leaving, _sources(position), _wanted(position)
    if leaving.is_chosen:
        yield from sorted(_finals(position, sources), key=partial(_opening, position), reverse=True)
    else:
        givers = sources if leaving.home.by_hand else _ready(position, sources, wanted)
        yield from _finals(position, givers)
    shifts = _shifts(position, sources)
    if leaving.full_suits:
        yield from _for_full_suits(position, shifts, seen)
        return
    if isinstance(position.variant.goal, Arrangement):
        yield from _arranging(position, shifts)
        return
    for shift in shifts:
        if _frees_a_card(shift, wanted):
            yield shift.move
    for shift in shifts:
        if _tidies(position, shift):
            yield shift.move
    if not position.variant.tableau:
        yield from _parking(position, sources)
    yield from _actions(position)
    yield from _digging(position, shifts, wanted)
    if STOCK in sources and DRAW.action not in position.variant.actions:
        yield from _stacking(position, shifts)
    if _action_waits(position):
        yield from [shift.move for shift in shifts]


def _sources(position: Position) -> list[str]:
    """Return the piles that have a card to give, but for the foundations."""
    lookups, sources = position.lookups(), []
    for kind in lookups.piles.values():
        if not kind.is_foundation and position.piles[kind.name] and lookups.ways[kind.name]:
            sources.append(kind.name)
    return sources


def _wanted(position: Position) -> set[str]:
    """Return the cards that the foundations take next."""
    cards: set[str] = set()
    for name in position.lookups().foundations:
        cards |= position.next_for(name)
    return cards


def _ready(position: Position, sources: list[str], wanted: set[str]) -> list[str]:
    """Return the piles whose top card is wanted, or might go to the waste."""
    ways = position.lookups().ways
    return [name for name in sources if position.piles[name][-1] in wanted or WASTE in ways[name]]


def _finals(position: Position, sources: list[str]) -> list[Move]:
    moves = all_card_moves(position, sources) if sources else []
    return [move for move in moves if _is_final(position, move)]


def _actions(position: Position) -> list[Move]:
    return [move for move in (DRAW, PAIR, REDEAL) if objection(position, move) is None]


def _shifts(position: Position, sources: list[str]) -> list[_Shift]:
    """Return the moves that are not idle: onto cards first, and to the tableau first."""
    groups: list[list[_Shift]] = [[], [], [], []]
    for move in all_card_moves(position, sources):
        shift = _shift_of(position, move)
        if not _is_idle(shift) or position.variant.places_matter:
            group = groups[2 * shift.to_space + (not shift.to_tableau)]
            group.append(shift)
    return [*groups[0], *groups[1], *groups[2], *groups[3]]


def _opening(position: Position, move: Move) -> tuple[int, ...]:
    """Score how well a move that takes cards off opens the tableau. Greater is better."""
    taken = position.variant.leaving.takes_off(move)
    piles = [name for name in taken if name in position.variant.tableau]
    return (
        _can_be_followed(position, move),
        len(piles) - len(taken),
        len(piles),
        len(uncovered_by(position, move)),
        sum(len(position.piles[name]) for name in piles),
    )


def _can_be_followed(position: Position, move: Move) -> bool:
    """Whether a card in sight could go on this one next."""
    variant, build = position.variant, position.variant.kinds[move.target].build
    if not variant.leaving.is_built or variant.roles[move.target] != "foundation":
        return False
    others = (name for name in variant.tableau if name != move.source)
    free = [*uncovered_by(position, move), *(n for n in others if not position.is_covered(n))]
    cards = [lies_on(position, move), *(c for name in free for c in position.showing(name)[-1:])]
    return not followers(build)[move.card].isdisjoint(cards)


def _for_full_suits(
    position: Position, shifts: list[_Shift], seen: set[Hashable]
) -> Iterator[Move]:
    """Yield the moves it likes. It parts cards of a suit only to fill a space for a draw."""
    shifts = sorted(shifts, key=lambda each: -value_of(each.move.card[0]))  # low ones can follow
    gains = {each: links_gained(position, each.move) for each in shifts}
    # Once it has begun to fill the spaces for a draw, it must not join those cards again.
    filling = len(position.piles.get(STOCK, ())), position.redeals_left
    if filling not in seen:
        yield from [each.move for each in shifts if gains[each] > 0]
        loose = [each for each in shifts if not gains[each] and _is_out_of_order(position, each)]
        yield from [each.move for each in loose if not each.to_space]
        yield from [each.move for each in loose if not each.beneath]
        yield from [each.move for each in loose]
    yield from _actions(position)
    if _action_waits(position):
        seen.add(filling)
        shifts.sort(key=lambda each: (not each.to_space, -gains[each]))
        yield from [each.move for each in shifts]


def _arranging(position: Position, shifts: list[_Shift]) -> Iterator[Move]:
    """Yield the moves that bring the goal nearer, then those that leave it as near, and actions."""
    goal, tableau = position.variant.goal, position.variant.tableau
    now = goal.shortfall(position.row(tableau))
    gains = {s.move: now - goal.shortfall(after(position, s.move).row(tableau)) for s in shifts}
    moves = sorted(gains, key=gains.__getitem__, reverse=True)
    yield from [move for move in moves if gains[move] >= 0]
    yield from _actions(position)
    if _action_waits(position):
        yield from moves


def _waits(position: Position) -> dict[str, int]:
    """Return, for each card that a foundation will take, how few others must go there first."""
    variant = position.variant
    waits: dict[str, int] = {}
    for name in variant.foundations:
        cards = position.next_for(name)
        room = variant.kinds[name].capacity - len(position.piles[name])
        for wait in range(min(room, len(RANKS))):
            waits |= {card: wait for card in cards if wait < waits.get(card, len(RANKS))}
            cards = frozenset().union(*map(variant.takes[name].__getitem__, cards))
    return waits


def _parking(position: Position, sources: list[str]) -> list[Move]:
    """Return the moves that put the waste's card in a cell, if a foundation will soon want it."""
    if WASTE not in sources or _waits(position).get(position.piles[WASTE][-1], _SOON + 1) > _SOON:
        return []
    return all_card_moves(position, [WASTE])


def _stacking(position: Position, shifts: list[_Shift]) -> list[Move]:
    """Return the moves of the stock's card, first those that cover none needed sooner."""
    waits, harms = _waits(position), {}
    for move in [shift.move for shift in shifts if shift.move.source == STOCK]:
        wait = waits.get(move.card, len(RANKS))
        beneath = [waits.get(card, len(RANKS)) for card in position.showing(move.target)]
        late = sum([wait - each for each in beneath if each < wait])
        harms[move] = late, min(beneath, default=len(RANKS))
    return sorted(harms, key=harms.__getitem__)


def _is_out_of_order(position: Position, shift: _Shift) -> bool:
    """Whether the card does not yet lie where it was built, or could have been."""
    if not (shift.from_tableau and shift.beneath):
        return True
    build = position.variant.kinds[shift.move.source].build
    return shift.move.card not in followers(build)[shift.beneath]


def _action_waits(position: Position) -> bool:
    """Whether a redeal or a draw waits for cards to move, so that any move is a step towards it."""
    actions = position.variant.actions
    if (redeal := actions.get(REDEAL.action)) and redeal.only_when_stuck:
        return True
    return DRAW.action in actions and bool(position.piles[STOCK])


def _is_idle(shift: _Shift) -> bool:
    """Whether a whole pile goes to a space, or a card moves wholly outside the tableau."""
    if not shift.from_tableau:
        return not shift.to_tableau
    return shift.to_tableau and shift.to_space and not (shift.beneath or shift.lies_on_hidden)


def _frees_a_card(shift: _Shift, wanted: set[str]) -> bool:
    return shift.lies_on_hidden or shift.beneath in wanted


def _tidies(position: Position, shift: _Shift) -> bool:
    move, lookups = shift.move, position.lookups()
    if not shift.to_tableau or lookups.piles[move.target].build is None:
        return False
    if not shift.from_tableau:
        return True
    way = lookups.ways[move.source][move.target]
    if way.whole_pile:
        return not shift.to_space
    return not (shift.to_space or (shift.beneath and move.card in way.followers[shift.beneath]))


def _digging(position: Position, shifts: list[_Shift], wanted: set[str]) -> list[Move]:
    """Return the moves off piles where a wanted card lies covered, the nearest such card first."""
    depths = {}
    for shift in shifts:
        if depth := _depth(position, shift.move.source, wanted):
            depths[shift.move] = depth
    return sorted(depths, key=depths.__getitem__)


def _depth(position: Position, source: str, wanted: set[str]) -> int:
    """Count the cards that cover the nearest wanted card in sight on this pile, or give 0."""
    pile = position.piles[source]
    for depth in range(len(pile) - position.hidden(source)):
        if pile[-1 - depth] in wanted:
            return depth
    return 0
