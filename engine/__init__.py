"""Deal games of patience and play them by the rules.

The names in `__all__` are the public API. The modules of this package are private.
"""

from .board import Board
from .errors import AmbiguousMoveError, DealError, IllegalMoveError, PatienceError, RulesError
from .games.register import GAMES
from .moves import Move

__all__ = [
    "GAMES",
    "AmbiguousMoveError",
    "Board",
    "DealError",
    "IllegalMoveError",
    "Move",
    "PatienceError",
    "RulesError",
]
