"""A move that keeps the win, and a verdict on every legal move."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..moves import Move
from ..referee import after, legal_moves, make
from ..referee.position import Position
from ..solver.move_facts import other_spelling, pairs_once
from ..solver.outcome import Verdict
from .budget import Budget
from .results import HintResult, MoveVerdict

_REMEMBERED = 2000  # moves


def find_hint(
    start: Position, played: Sequence[Move], budget: Budget, *, every_move: bool = False
) -> HintResult:
    """For the position after the moves played. If it can, it leads to no recent position."""
    position = after(start, *played[:-_REMEMBERED])
    visited = set()
    for move in played[-_REMEMBERED:]:
        visited.add(position.key())
        make(position, move)
    verdict, line, verdicts = _search(position, visited, budget, every_move)
    all_moves = tuple(MoveVerdict(move=move, verdict=each) for move, each in verdicts.items())
    return HintResult(
        verdict=verdict,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(start.variant),
        line=line,
        all_moves=all_moves if every_move else None,
    )


def _search(
    position: Position, visited: set[Hashable], budget: Budget, every_move: bool
) -> tuple[Verdict, tuple[Move, ...], dict[Move, Verdict]]:
    """The position's verdict, a winning line, and each legal move's verdict."""
    moves = legal_moves(position)
    outcome = budget.solve(position, share=0.5 if every_move else 1)
    verdict, line = outcome.verdict, outcome.solution
    if verdict == "unwinnable":
        return verdict, (), dict.fromkeys(moves, verdict)
    lines = {line[0]: line} if line else {}
    verdicts: dict[Move, Verdict] = dict.fromkeys(moves, "unknown")

    def note(move: Move, its_verdict: Verdict) -> None:
        verdicts[move] = verdicts[other_spelling(position, move) or move] = its_verdict

    if line:
        note(line[0], "winnable")
    # Following hint after hint must not lead round in a circle.
    backward = {move for move in moves if after(position, move).key() in visited}
    if every_move or (line and line[0] in backward):
        for effort in budget.efforts(position.variant):
            for move in pairs_once(position, (m for m in moves if verdicts[m] == "unknown")):
                reply = budget.solve(after(position, move), effort=effort)
                note(move, reply.verdict)
                if reply.verdict == "winnable":
                    lines[move] = (move, *reply.solution)
            if "unknown" not in verdicts.values() or not (every_move or backward >= lines.keys()):
                break
    if lines:
        verdict = "winnable"
        line = min(lines.values(), key=lambda each: (each[0] in backward, len(each)))
    elif verdict == "unknown" and "unknown" not in verdicts.values():
        verdict = "unwinnable"
    return verdict, line, verdicts
