"""Rules on every move, and makes it. These are the names that the rest of the code asks for."""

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
