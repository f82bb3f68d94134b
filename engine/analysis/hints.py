"""A move that keeps the win, and a verdict on every legal move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..moves import Move
from ..referee import after, legal_moves, make
from ..referee.position import Position
from ..solver.outcome import Verdict
from .budget import Budget

_REMEMBERED = 2000  # moves


class Hint(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...]  # a win from here, when one is known and the game is not yet won
    verdicts: dict[Move, Verdict]  # of each legal move, if asked for


def find_hint(
    start: Position, played: Sequence[Move], budget: Budget, *, every_move: bool = False
) -> Hint:
    """For the position after the moves played. If it can, it leads to no recent position."""
    position = after(start, *played[:-_REMEMBERED])
    visited = set()
    for move in played[-_REMEMBERED:]:
        visited.add(position.key())
        make(position, move)
    moves = legal_moves(position)
    outcome = budget.solve(position, share=0.5 if every_move else 1)
    verdict, line = outcome.verdict, outcome.solution
    if verdict == "unwinnable":
        return Hint(verdict, (), dict.fromkeys(moves if every_move else (), verdict))
    lines = {line[0]: line} if line else {}
    verdicts: dict[Move, Verdict] = dict.fromkeys(moves, "unknown")
    verdicts.update(dict.fromkeys(lines, "winnable"))
    # Following hint after hint must not lead round in a circle.
    backward = {move for move in moves if after(position, move).key() in visited}
    if every_move or (line and line[0] in backward):
        for effort in budget.efforts():
            for move in [move for move in moves if verdicts[move] == "unknown"]:
                reply = budget.solve(after(position, move), effort=effort)
                verdicts[move] = reply.verdict
                if reply.verdict == "winnable":
                    lines[move] = (move, *reply.solution)
            if "unknown" not in verdicts.values() or not (every_move or backward >= lines.keys()):
                break
    if lines:
        verdict = "winnable"
        line = min(lines.values(), key=lambda each: (each[0] in backward, len(each)))
    elif verdict == "unknown" and "unknown" not in verdicts.values():
        verdict = "unwinnable"
    return Hint(verdict, line, verdicts if every_move else {})
