"""Transposition: two moves that share no pile are tried in one order only."""

from __future__ import annotations

from ..tables import Tables
from ..tables.constants import Start
from .any_move import any_move_will_do
from .conditions import ANY_PLAY, CLEARING, COUPLES, NARROWER_MOVES, OTHER_BUILDS, SHUFFLES
from .safe_home import safe_sources
from .splits import may_skip_splits


def moves_commute(tables: Tables) -> bool:
    """Whether, after a plain move, to skip plain moves of lower ranks between two other piles.

    A plain move is of one card, on no condition but that it fits, so two that share no pile can be
    made in either order. This leaves out no position, only second ways to one.

    Proof. We show that if X is searched and m is legal there, then X+m is met: by induction down
    the ranks of m's card, and within that on X's depth. If m is skipped, X is P+n for a plain move
    n of a higher rank, and m was legal at P. So P+m is met, as P is less deep, and then P+m+n is,
    as n is higher; that is X+m. It needs every position met to be searched with all its moves, so
    this is off wherever another pruning picks among them.
    """
    return (
        tables.words <= ANY_PLAY | CLEARING | COUPLES | OTHER_BUILDS | NARROWER_MOVES | SHUFFLES
        and all(pile.start in (Start.FIXED, Start.BASE_RANK) for pile in tables.piles)
        and not (tables.ordered_stock or safe_sources(tables) or any_move_will_do(tables))
        and not may_skip_splits(tables)
    )
