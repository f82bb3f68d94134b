"""A game judged by what its player could see: the chance through it, the mistakes, the luck."""

from .game import review_game

__all__ = ["review_game"]
