"""Where a game was lost. A game can be won up to some move and never after, so bisect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..moves import Move
from ..referee import is_won
from ..referee.history import History
from ..referee.position import Position
from ..solver.outcome import Verdict
from .budget import Budget


class Analysis(NamedTuple):
    """A position is named by how many of the game's moves lead to it."""

    moves: int
    last_winnable: int | None  # the latest position proved winnable
    first_lost: int | None  # the earliest proved lost
    winning_line: tuple[Move, ...]  # from `last_winnable`

    @property
    def verdict(self) -> Verdict:
        """Of the deal."""
        if self.last_winnable is not None:
            return "winnable"
        return "unwinnable" if self.first_lost == 0 else "unknown"

    @property
    def losing_move(self) -> int | None:
        if self.last_winnable is not None and self.first_lost == self.last_winnable + 1:
            return self.first_lost
        return None

    @property
    def is_whole(self) -> bool:
        return bool(self.losing_move) or self.first_lost == 0 or self.last_winnable == self.moves


def analyse(start: Position, moves: Sequence[Move], budget: Budget) -> Analysis:
    end = len(moves)
    history = History(start, moves)
    if is_won(history.position):
        return Analysis(end, end, None, ())
    won, lost = -1, end + 1
    line: tuple[Move, ...] = ()
    for effort in budget.efforts():
        undecided: list[int] = []
        while not budget.is_spent and (probe := _next_probe(won, lost, end, undecided)) is not None:
            outcome = budget.solve(history.at(probe), effort=effort)
            if outcome.verdict == "winnable":
                # As far as the game itself follows the line, it stays winnable.
                pairs = zip(moves[probe:], outcome.solution, strict=False)
                shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
                won, line = probe + shared, outcome.solution[shared:]
            elif outcome.verdict == "unwinnable":
                lost = probe
            else:
                undecided.append(probe)
            undecided = [each for each in undecided if won < each < lost]
        if lost - won == 1:
            break
    return Analysis(end, won if won >= 0 else None, lost if lost <= end else None, line)


def _next_probe(won: int, lost: int, end: int, undecided: list[int]) -> int | None:
    """The end, the deal, then the middle of a gap beside what is proved; None when none is left."""
    for corner in (end, 0):
        if won < corner < lost and corner not in undecided:
            return corner
    inner = [each for each in undecided if each not in (0, end)]
    gaps = [(won, min(inner)), (max(inner), lost)] if inner else [(won, lost)]
    for low, high in gaps:
        low, high = max(low, 0), min(high, end)  # the corners have had their turn
        if high - low > 1:
            return (low + high) // 2
    return None
