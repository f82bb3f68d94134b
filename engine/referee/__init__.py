"""The referee rules on every move, and makes it. The rest of the code uses these names."""

# ruff: noqa: E402

from ..extension import compiled_path

# Python looks for this package's modules among the extensions first, if they are up to date.
__path__[:0] = compiled_path("referee")
IS_COMPILED = len(__path__) > 1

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
