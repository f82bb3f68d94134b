"""Symmetry: what lies beneath a foundation's top card does not matter."""

from __future__ import annotations

from ..tables import Tables, bits
from .conditions import ANY_PLAY, CLEARING, PAIRS, SHAPES


def tops_only(tables: Tables) -> int:
    """Return the foundations that the Zobrist key may know by their height and top card alone.

    Proof. No card leaves them, so no rule ever reads one beneath the top; the base rank is the same
    in every position of a search. What a foundation of pairs takes does not even depend on its top,
    and its height follows from the other piles. So the two orders of a pair lead to one key, if
    neither is restricted or brings a refill.
    """
    if tables.known_by_height or not tables.words <= ANY_PLAY | CLEARING | SHAPES | PAIRS:
        return 0
    return bits(home for home in range(tables.homes) if not any(tables.route[home]))
