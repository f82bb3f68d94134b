"""A move that keeps the win, and a verdict on every legal move."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence

from ..moves import Move
from ..referee import after, legal_moves, make
from ..referee.position import Position
from ..solver.move_facts import other_spelling, pairs_once
from ..solver.outcome import Verdict
from .budget import Budget
from .results import HintResult, MoveVerdict

_REMEMBERED = 2000  # moves
_BEST_FIRST = ("winnable", "unknown", "unwinnable")


def find_hint(
    start: Position, played: Sequence[Move], budget: Budget, *, every_move: bool = False
) -> HintResult:
    """Find a hint for the position after the moves played.

    The hint is settled first, so that asking about every move does not change it.
    """
    position = after(start, *played[:-_REMEMBERED])
    visited = set()
    for move in played[-_REMEMBERED:]:
        visited.add(position.key())
        make(position, move)
    search = _MoveSearch(position, budget)
    line = search.hint(visited)
    if every_move:
        search.settle_moves(lambda: False)
        line = line or search.shortest_line(visited)
    rows = (MoveVerdict(move=move, verdict=each) for move, each in search.verdicts.items())
    return HintResult(
        verdict=search.verdict,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(start.variant),
        line=line,
        all_moves=best_first(rows, line) if every_move else None,
    )


def best_first(rows: Iterable[MoveVerdict], line: Sequence[Move]) -> tuple[MoveVerdict, ...]:
    """Sort a table of moves: the line's first move, and then by verdict and by chance."""

    def place(row: MoveVerdict) -> tuple[bool, int, float, bool]:
        rank = _BEST_FIRST.index(row.verdict)
        return row.move not in line[:1], rank, -(row.chance or 0), row.chance is not None

    return tuple(sorted(rows, key=place))


class _MoveSearch:
    """This holds what has been proved of a position and of each of its legal moves."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._position, self._budget = position, budget
        self._lines: dict[Move, tuple[Move, ...]] = {}
        outcome = budget.solve(position)
        self.verdict: Verdict = outcome.verdict
        self.verdicts: dict[Move, Verdict] = dict.fromkeys(
            legal_moves(position), "unwinnable" if self.verdict == "unwinnable" else "unknown"
        )
        if outcome.solution:
            self._note("winnable", *outcome.solution)

    def _note(self, verdict: Verdict, move: Move, *rest: Move) -> None:
        self.verdicts[move] = self.verdicts[other_spelling(self._position, move) or move] = verdict
        if verdict == "winnable":
            self.verdict, self._lines[move] = verdict, (move, *rest)
        elif set(self.verdicts.values()) == {"unwinnable"}:
            self.verdict = verdict

    def hint(self, visited: set[Hashable]) -> tuple[Move, ...]:
        """Return a win that, if it can, does not begin by going back to a visited position.

        Following hint after hint must not lead round in a circle.
        """
        self.settle_moves(
            lambda: not self._lines or not all(self._goes_back(m, visited) for m in self._lines)
        )
        return self.shortest_line(visited)

    def _goes_back(self, move: Move, visited: set[Hashable]) -> bool:
        return after(self._position, move).key() in visited

    def shortest_line(self, visited: set[Hashable]) -> tuple[Move, ...]:
        return min(
            self._lines.values(),
            key=lambda line: (self._goes_back(line[0], visited), len(line)),
            default=(),
        )

    def settle_moves(self, is_enough: Callable[[], bool]) -> None:
        """Search the moves that have no verdict, in rounds of growing effort."""
        position = self._position
        for effort in self._budget.efforts(position.variant):
            unknown = [move for move, verdict in self.verdicts.items() if verdict == "unknown"]
            if not unknown or is_enough():
                return
            for move in pairs_once(position, unknown):
                reply = self._budget.solve(after(position, move), effort=effort)
                self._note(reply.verdict, move, *reply.solution)
