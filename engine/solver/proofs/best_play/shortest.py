"""The prunings that keep a shortest win, counted in the record's moves."""

from __future__ import annotations

from ...tables import Tables, bits
from ...tables.constants import Collect, Win
from ..prunings import EVERY_PRUNING, Pruning, Prunings, prunings_of

KEEP_THE_SHORTEST = (
    Pruning.LIKE_PILES
    | Pruning.SUITLESS
    | Pruning.TOPS_ONLY
    | Pruning.ANY_MOVE
    | Pruning.SAFE_HOME
    | Pruning.LAZY_DRAWS
    | Pruning.DIGGING
    | Pruning.NEIGHBOURS
    | Pruning.PAIRING
    | Pruning.DEADLOCK
    | Pruning.LAST_ROWS
)


def prunings_for_shortest(tables: Tables, wanted: Pruning = EVERY_PRUNING) -> Prunings:
    """Return the prunings under which some shortest win begins with a move that is kept.

    Each has its own conditions, as when any win will do. What follows that move is a shortest win
    again, so by induction on the length they are sound in combination too.

    Like piles, no suits and tops only match each move of one position with one move of the other,
    so the two have wins of the same lengths. A move that only exchanges two like piles is in no
    shortest win. A dead end has no win of any length.

    Any move. All orders of the discards have the same length, and all come before the next action.
    Where cards are only picked, every move sends one home, so every win has the same length.

    Lazy draws. Putting a draw off adds no move, and leaving out a turn of the waste saves some. But
    two places in the stock that offer the same plays offer them at different costs. So the search
    counts each draw and turn as a move, and adds the size of the waste to the Zobrist key.

    Safe home: see `_sources_of_needed_moves`.

    The others are off. A shift is a move, which the key would not count; leaving out an idle split
    may put another move in its place, later than the search would try it; and the order kept of two
    commuting moves may pass through a position that a narrow search has dropped. The test for room
    is sound here, but too slow.
    """
    found = prunings_of(tables, wanted & KEEP_THE_SHORTEST)
    needed = _sources_of_needed_moves(tables, found.lazy)
    first, last = (each._replace(safe_sources=each.safe_sources & needed) for each in found.phases)
    return found._replace(phases=(first, last))


def _sources_of_needed_moves(tables: Tables, is_lazy: bool) -> int:
    """Return the piles from which a safe card's move home makes no win longer.

    Proof. The line that `safe_home.py` builds has no moves but the old line's, and one move home
    for each card of S that is out. Every foundation must be filled, so the old line has a move home
    for each of those cards too, and that move is left out. Under lazy draws the kernel would also
    draw its way to a safe card, and those draws are extra, so there the waste is no source.

    With pairs, the old line moves a lone card only if that card is in the way of the win. One in
    the tableau always is, if the tableau must be cleared or every card must go home.
    """
    if tables.collect == Collect.PAIRS:
        must_leave = tables.win == Win.TABLEAU or tables.full == tables.cards
        return bits(tables.tableau) if must_leave else 0
    return ~(1 << tables.waste) if is_lazy else ~0
