"""Rules on every move, and makes it. These are the names that the rest of the code asks for."""

# ruff: noqa: E402

from ..extension import use_compiled

IS_COMPILED = use_compiled(__name__, __path__[0])  # before any of its parts is imported

from .goals import is_won
from .legality import Status, card_moves, is_legal, legal_moves, objection, status
from .making import after, make, wins

__all__ = [
    "Status",
    "after",
    "card_moves",
    "is_legal",
    "is_won",
    "legal_moves",
    "make",
    "objection",
    "status",
    "wins",
]
