"""Deal games of patience, play them by the rules, and search them.

The names in `__all__` are the public API. The modules of this package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .board import Board
from .errors import (
    AmbiguousMoveError,
    DealError,
    IllegalMoveError,
    PatienceError,
    RuleFileError,
    RulesError,
    UnnamedCardError,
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
    "DealError",
    "FairAnalysisResult",
    "GradeResult",
    "HintResult",
    "IllegalMoveError",
    "Limit",
    "Mistake",
    "Move",
    "MoveVerdict",
    "PatienceError",
    "RuleFile",
    "RuleFileError",
    "RulesError",
    "SolveResult",
    "UnnamedCardError",
    "View",
    "analyze",
    "grade",
    "hint",
    "load_game",
    "parse_game",
    "solve",
]

if TYPE_CHECKING:
    from .analysis.fair.review_results import FairAnalysisResult, Mistake
    from .analysis.grades import GradeResult
    from .analysis.limit import Limit
    from .analysis.results import AnalysisResult, HintResult, MoveVerdict, SolveResult
    from .solving import analyze, grade, hint, solve
else:
    # Loaded on first use, so that dealing and checking do not wait for the solver.
    _LAZY = {
        "GradeResult": ".analysis.grades",
        "Limit": ".analysis.limit",
        **dict.fromkeys(
            ("AnalysisResult", "HintResult", "MoveVerdict", "SolveResult"), ".analysis.results"
        ),
        **dict.fromkeys(("FairAnalysisResult", "Mistake"), ".analysis.fair.review_results"),
        **dict.fromkeys(("analyze", "grade", "hint", "solve"), ".solving"),
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LAZY[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
