"""Symmetry: suits do not matter where no rule looks at them."""

from __future__ import annotations

from ...cards import RANKS, SUITS
from ..tables import CODES, Tables, cards_of
from .conditions import ANY_PLAY, CLEARING, PAIRS, RARER_PLAY, SHAPES, WITH_COVER


def is_suitless(tables: Tables) -> bool:
    """Whether the Zobrist key may ignore suits.

    Proof. No table tells cards of one rank apart, and nor does the goal or any action, so two
    positions with the same ranks in the same places have the same moves to positions of that kind.
    """
    rows = (*tables.takes, tables.loosely, tables.partners)
    sets = {cards for row in rows for cards in row} | {route.cards for route in tables.routes}
    sets |= {pile.suits for pile in tables.piles}
    return (
        tables.words <= ANY_PLAY | CLEARING | SHAPES | PAIRS | RARER_PLAY | WITH_COVER
        and all(cards == (cards & cards_of(suits=SUITS[0])) * cards_of(RANKS[0]) for cards in sets)
        and all(row[code] == row[code % 16] for row in rows for code in CODES.values())
    )
