"""The searches that programs and the commands call. Each leaves its board as it is."""

from __future__ import annotations

from .analysis.budget import Budget
from .analysis.hints import find_hint
from .analysis.limit import Limit, search_limits
from .analysis.losing_move import find_losing_move
from .analysis.results import AnalysisResult, HintResult, SolveResult
from .board import Board
from .solver import search
from .solver.outcome import Limits

_DEFAULT = Limit()


def solve(board: Board, limit: Limit = _DEFAULT, *, shorten: bool = True) -> SolveResult:
    """Win the game from this position, or prove that it is lost. The search sees every card.

    Without `shorten` it is quicker, but the line may wander.
    """
    limits = _checked(board, limit)
    outcome = search.solve(board._position, limits, shortening=shorten)
    return SolveResult(
        verdict=outcome.verdict,
        positions=outcome.positions,
        seconds=outcome.seconds,
        backend=outcome.backend,
        line=outcome.solution,
        shortened=outcome.shortened,
        ran_out_of=outcome.ran_out_of,
    )


def hint(board: Board, limit: Limit = _DEFAULT, *, all_moves: bool = False) -> HintResult:
    """A move that keeps the win, and with `all_moves` a verdict on each legal move."""
    budget = Budget(_checked(board, limit))
    return find_hint(board._start, board.move_stack, budget, every_move=all_moves)


def analyze(board: Board, limit: Limit = _DEFAULT) -> AnalysisResult:
    """Whether the board's deal could be won, and which of its moves lost it."""
    budget = Budget(_checked(board, limit))
    return find_losing_move(board._start, board.move_stack, budget)


def _checked(board: Board, limit: Limit) -> Limits:
    if not isinstance(board, Board):
        raise TypeError(f"a search takes a Board, not {type(board).__name__}")
    if not isinstance(limit, Limit):
        raise TypeError(f"a search takes a Limit, as Limit(seconds=1), not {type(limit).__name__}")
    return search_limits(limit)
