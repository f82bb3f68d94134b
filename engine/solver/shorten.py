"""Shortens a winning line until a person would see no wasted move in it.

The kernel does the same in `searches/trimming.pxd`, where the referee would be too slow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from .. import referee
from ..moves import DRAW, Move
from ..referee.position import Position
from ..rules.piles import STOCK, WASTE
from .deadline import Deadline


def shorten_line(
    start: Position,
    line: Sequence[Move],
    deadline: Deadline,
    is_goal: Callable[[Position], bool] = referee.is_won,
) -> tuple[tuple[Move, ...], bool]:
    """Return the shorter line, and whether there was time to finish it.

    Once it is finished no position repeats, no move can be dropped, and no two moves of a card can
    be one. It ends in a win, or else in a position that `is_goal`.
    """
    moves = list(line)
    while True:
        length = len(moves)
        moves = without_loops(start, moves)
        position = start.copy()
        at = 0
        while at < len(moves):
            for rest in chain(_shortcuts(moves[at:]), _without_draw(position, moves[at:])):
                if deadline.has_passed():
                    return tuple(moves), False
                if (shorter := _part_to_goal(position, rest, is_goal)) is not None:
                    moves[at:] = shorter
                    break
            else:
                referee.make(position, moves[at])
                at += 1
        if len(moves) == length:
            return tuple(moves), True


def without_loops(start: Position, line: Sequence[Move]) -> list[Move]:
    position = start.copy()
    keys = [position.key()]
    for move in line:
        referee.make(position, move)
        keys.append(position.key())
    last = {key: at for at, key in enumerate(keys)}
    moves = []
    at = last[keys[0]]
    while at < len(line):
        moves.append(line[at])
        at = last[keys[at + 1]]
    return moves


def _shortcuts(line: list[Move]) -> Iterator[list[Move]]:
    """Yield the line without its first move, and with that and a later move of its card joined."""
    first, *rest = line
    yield rest
    for at, later in enumerate(rest):
        if first.card and (later.card, later.source) == (first.card, first.target):
            between, after = rest[:at], rest[at + 1 :]
            if later.target == first.source:
                yield between + after
            else:
                direct = first._replace(target=later.target)
                yield [direct, *between, *after]
                yield [*between, direct, *after]


def _without_draw(position: Position, line: list[Move]) -> Iterator[list[Move]]:
    """Yield the line with its first draw left out, where the stock's top card is itself in play."""
    first, *rest = line
    if first != DRAW or STOCK not in position.variant.targets:
        return
    for at, later in enumerate(rest):
        if WASTE in (later.source, later.target):
            end = "source" if later.source == WASTE else "target"
            yield [later._replace(**{end: STOCK}), *rest[:at], *rest[at + 1 :]]
        elif later.action:
            return


def _part_to_goal(
    start: Position, line: list[Move], is_goal: Callable[[Position], bool]
) -> list[Move] | None:
    """Return the line as far as it is legal, or None if it does not end at the goal there."""
    position = start.copy()
    for at, move in enumerate(line):
        if referee.objection(position, move) is not None:
            return line[:at] if is_goal(position) else None
        referee.make(position, move)
    return line if is_goal(position) else None
