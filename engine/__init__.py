"""Deal games of patience, play them by the rules, and search them.

The names in `__all__` are the public API. The modules of this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .board import Board, CardToName, PileState
from .errors import (
    AmbiguousMoveError,
    DealError,
    IllegalMoveError,
    PatienceError,
    RuleFileError,
    RulesError,
    UnnamedCardError,
    WrongNameError,
)
from .games.register import GAMES
from .moves import Move
from .rule_file import RuleFile, load_game, parse_game
from .view import View

__all__ = [
    "GAMES",
    "AmbiguousMoveError",
    "AnalysisResult",
    "Board",
    "CardToName",
    "DealError",
    "FairAnalysisResult",
    "GradeResult",
    "HintResult",
    "IllegalMoveError",
    "Limit",
    "Mistake",
    "Move",
    "MoveJudgement",
    "MoveVerdict",
    "PatienceError",
    "PileState",
    "RuleFile",
    "RuleFileError",
    "RulesError",
    "SolveResult",
    "StatsResult",
    "UnnamedCardError",
    "View",
    "WrongNameError",
    "analyze",
    "dead_end",
    "distinct_moves",
    "finish",
    "grade",
    "has_safe_moves",
    "hint",
    "is_as_good_as_won",
    "judge_move",
    "likely_moves",
    "load_game",
    "moves_from",
    "parse_game",
    "safe_move",
    "solve",
    "stats",
    "why_no_move",
]

if TYPE_CHECKING:
    from .aids.choosing import distinct_moves, likely_moves, moves_from, why_no_move
    from .aids.ending import dead_end, finish, has_safe_moves, is_as_good_as_won, safe_move
    from .analysis.fair.review_results import FairAnalysisResult, Mistake, MoveJudgement
    from .analysis.grades import GradeResult
    from .analysis.limit import Limit
    from .analysis.results import AnalysisResult, HintResult, MoveVerdict, SolveResult, StatsResult
    from .solving import analyze, grade, hint, judge_move, solve, stats
else:
    # These are loaded on first use, so that dealing and checking do not wait for the solver.
    _LAZY = {
        "GradeResult": ".analysis.grades",
        "Limit": ".analysis.limit",
        **dict.fromkeys(
            ("AnalysisResult", "HintResult", "MoveVerdict", "SolveResult", "StatsResult"),
            ".analysis.results",
        ),
        **dict.fromkeys(
            ("FairAnalysisResult", "Mistake", "MoveJudgement"), ".analysis.fair.review_results"
        ),
        **dict.fromkeys(("analyze", "grade", "hint", "judge_move", "solve", "stats"), ".solving"),
        **dict.fromkeys(
            ("distinct_moves", "likely_moves", "moves_from", "why_no_move"), ".aids.choosing"
        ),
        **dict.fromkeys(
            ("dead_end", "finish", "has_safe_moves", "is_as_good_as_won", "safe_move"),
            ".aids.ending",
        ),
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LAZY[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
