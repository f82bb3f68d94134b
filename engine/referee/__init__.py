"""Rules on every move, and makes it. These are the names that the rest of the code asks for."""

from .legality import Status, after, card_moves, is_won, legal_moves, make, objection, status

__all__ = ["Status", "after", "card_moves", "is_won", "legal_moves", "make", "objection", "status"]
