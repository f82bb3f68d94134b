"""A careless player. It reaches positions that people do, and that the fair player never would."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

from ...moves import DRAW, Move
from ...referee import is_won, legal_moves
from ...referee.position import Position
from ...unseen.views import make_seen, unseen_count

_T = TypeVar("_T")
Planning = Callable[[Position], tuple[Move, ...]]

_SLIPS = (0.03, 0.1, 0.3, 1)  # These are the shares of moves that are slips, in different games.
_IDLENESS = (0.2, 0.5, 1)  # Likewise, these are the shares of slips that only draw.
_MOST_MOVES = 1000


def careless_moves(
    plan: Planning, view: Position, world: Position, random: Random, slips: float, idleness: float
) -> Iterator[Move]:
    """Make moves in the view and its world, and yield each once it is made.

    The player follows `plan`, but a share of its moves are `slips`. Of those a share, `idleness`,
    are draws where that is legal, and the rest are any legal move.
    """
    line: tuple[Move, ...] = ()
    for _ in range(_MOST_MOVES):
        if random.random() < slips:
            moves = legal_moves(world)
            is_idle = DRAW in moves and random.random() < idleness
            line = (DRAW,) if is_idle else (_one_of(moves, random),) if moves else ()
        elif not line:
            line = plan(view)
        if not line or is_won(world):
            return
        move, line = line[0], line[1:]
        make_seen(view, world, move)
        yield move


def start_carelessly(plan: Planning, view: Position, world: Position, random: Random) -> None:
    """Play a random part of a game with a random degree of care, in the view and its world."""
    unseen = unseen_count(view)
    left, most = random.random() * unseen, 4 * unseen
    style = _one_of(_SLIPS, random), _one_of(_IDLENESS, random)
    for number, _move in enumerate(careless_moves(plan, view, world, random, *style)):
        if number == most or unseen_count(view) <= left:
            return


def _one_of(choices: Sequence[_T], random: Random) -> _T:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return choices[int(random.random() * len(choices))]
