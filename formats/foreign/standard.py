"""FreeCell solutions in standard notation, as players publish them.

They are written for Microsoft FreeCell, and leave out the moves that it makes by itself.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.cards import RANKS, is_red
from ...engine.errors import IllegalMoveError
from ...engine.moves import Move
from ...engine.referee import after, card_moves, is_won, make
from ...engine.referee.position import Position
from ..errors import NotationError, RecordError
from .fc_solve.games import own_names
from .fc_solve.solution import Output, Step, follow, moves_of


class Followed(NamedTuple):
    moves: list[Move]
    supplied: int  # how many of them the text left out


def follow_standard(start: Position, output: Output) -> Followed:
    """A solution may also spell every move out, as solvers do; the reading that wins is taken."""
    readings: list[Followed | RecordError] = []
    for way in ("solver", "player", "player in full"):
        try:
            if way == "solver":
                found = Followed(follow(start, output), 0)
            else:
                found = _as_played(start, output.steps, supplies=way == "player")
        except RecordError as error:
            readings.append(error)
        else:
            if is_won(after(start, *found.moves)):
                return found
            readings.append(found)
    solver, player, in_full = readings
    is_counted = output.boards or any(step.cards for step in output.steps)
    readings = [solver, player, in_full] if is_counted else [player, solver, in_full]
    for reading in readings:
        if isinstance(reading, Followed):
            return reading
    raise max((each for each in readings if isinstance(each, RecordError)), key=_reach)


def _reach(error: RecordError) -> int:
    return error.move or 0


def _as_played(start: Position, steps: Sequence[Step], *, supplies: bool) -> Followed:
    position = start.copy()
    moves: list[Move] = []
    supplied = 0
    for number, step in enumerate(steps, 1):
        try:
            made = moves_of(position, _with_longest_run(position, step))
        except NotationError as error:
            raise step.fault("syntax", str(error), number) from None
        except IllegalMoveError as error:
            raise step.fault("illegal", str(error), number) from None
        for move in made:
            make(position, move)
        moves += made
        while supplies and (automatic := _automatic_move(position)):
            make(position, automatic)
            moves.append(automatic)
            supplied += 1
    return Followed(moves, supplied)


def _with_longest_run(position: Position, step: Step) -> Step:
    """Into an empty column, unless the step gives a count."""
    source, target = map(own_names(position.variant).get, (step.source, step.target))
    if step.cards or not (source and target) or position.piles[target]:
        return step
    pile = position.piles[source]
    runs = (move.card for move in card_moves(position, [source]) if move.target == target)
    lengths = [len(pile) - position.depth_of(card, source) for card in runs]
    return step._replace(cards=max(lengths, default=None))


def _automatic_move(position: Position) -> Move | None:
    """An ace, a two, or a card whose next lower rank is home in both suits of the other colour."""
    variant = position.variant
    tops = [pile[-1] for pile in position.row(variant.foundations) if pile]
    for source in (*variant.tableau, *variant.cells):
        for card in position.piles[source][-1:]:
            rank = RANKS.index(card[0])
            others = (top for top in tops if is_red(top) != is_red(card))
            is_safe = rank < 2 or sum(RANKS.index(top[0]) >= rank - 1 for top in others) == 2
            homes = position.homes_for(card) if is_safe else []
            if homes and (move := Move(card, source, homes[0])) in card_moves(position, [source]):
                return move
    return None
