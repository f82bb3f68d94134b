"""Symmetry: what lies beneath the top card of some piles does not matter."""

from __future__ import annotations

from ..tables import ALL_CARDS, CODES, KernelRoute, Tables, bits
from ..tables.constants import NO_CARD, Collect
from ..tables.coverage import words
from .conditions import (
    ANY_PLAY,
    CLEARING,
    OTHER_BUILDS,
    OUTRANKED,
    PAIRS,
    RARER_PLAY,
    SHAPES,
    SHUFFLES,
    SINGLE_CARDS,
    WITH_COVER,
)


def tops_only(tables: Tables) -> int:
    """Return the foundations that the Zobrist key may know by their height and top card alone.

    Proof. No card leaves them, so no rule ever reads one beneath the top; the base rank is the same
    in every position of a search. What a foundation of pairs takes does not even depend on its top,
    and its height follows from the other piles. So the two orders of a pair lead to one key, if
    neither is restricted or brings a refill.
    """
    proved = ANY_PLAY | CLEARING | SHAPES | PAIRS | RARER_PLAY | OUTRANKED | SHUFFLES | WITH_COVER
    if tables.known_by_height or not tables.words <= proved | words(pile="closes_up"):
        return 0
    return bits(home for home in range(tables.homes) if not any(tables.route[home]))


def has_one_heap(tables: Tables) -> bool:
    """Whether the Zobrist key may ignore the one foundation of `tops_only` altogether.

    Proof. It takes pairs, or else any card on any other, and no condition reads its top card. Its
    height follows from the other piles.
    """
    takes = tables.takes[tables.piles[0].takes]
    return tables.collect == Collect.PAIRS or (
        tables.homes == 1
        and {takes[card] for card in (NO_CARD, *CODES.values())} == {ALL_CARDS}
        and not any(route.not_on or route.outranked & 1 for route in tables.routes)
    )


def is_line_of_tops(tables: Tables) -> bool:
    """Whether the Zobrist key may know every pile by its top card alone, as in Accordion.

    Proof. There is only a tableau, and no action. Each move takes a whole pile by its top card, on
    no further condition, so no card is ever uncovered. The goal counts piles.
    """
    proved = words(
        rules="left_out",
        pile="closes_up",
        route="whole_pile",
        restriction="test=to-left test=next-to test=touching",
        goal="kind=one-pile",
    )
    return (
        tables.words <= SINGLE_CARDS | OTHER_BUILDS | proved
        and tables.closes_up
        and len(tables.piles) == len(tables.tableau)
        and all(route == KernelRoute(whole_pile=True) for route in tables.routes[1:])
    )
