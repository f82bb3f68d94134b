"""Where a game was lost. A game can be won up to some move and never after, so bisect."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from ..moves import Move
from ..referee import is_won, status
from ..referee.history import History
from ..referee.position import Position
from ..solver.outcome import Verdict
from .budget import Budget
from .results import AnalysisResult


def find_losing_move(start: Position, moves: Sequence[Move], budget: Budget) -> AnalysisResult:
    history, variant = History(start, moves), start.variant
    won, lost, line = _bisect(history, budget)
    losing = lost if won is not None and lost == won + 1 else None
    verdict: Verdict = "winnable" if won is not None else "unwinnable" if lost == 0 else "unknown"
    return AnalysisResult(
        verdict=verdict,
        positions=budget.positions,
        seconds=budget.seconds,
        backend=budget.backend(variant),
        last_winnable=won,
        first_lost=lost,
        winning_line=line,
        losing_move=losing,
        played_move=moves[losing - 1] if losing else None,
        moves=len(moves),
        status=status(history.position),
        cards_home=history.position.cards_home(),
        cards_needed=None if variant.rules.goal.kind == "tableau" else variant.cards_needed,
        reason=_reason(start, moves[:losing], line) if losing else None,
    )


def _reason(start: Position, moves: Sequence[Move], better: Sequence[Move]) -> str:
    """Why the last move was worse, by what the player could see."""
    from ..unseen.views import views_along
    from .fair.reasons import why_worse

    (view,) = deque(views_along(start, moves[:-1]), maxlen=1)
    return why_worse(view, moves[-1], better)


def _bisect(history: History, budget: Budget) -> tuple[int | None, int | None, tuple[Move, ...]]:
    """The last position proved winnable, the first proved lost, and a win from the former."""
    moves, end = history.moves, len(history.moves)
    if is_won(history.position):
        return end, None, ()
    won, lost = -1, end + 1
    line: tuple[Move, ...] = ()
    for effort in budget.efforts(history.position.variant):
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
    return won if won >= 0 else None, lost if lost <= end else None, line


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
