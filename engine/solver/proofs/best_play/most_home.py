"""The prunings that keep a line with the most cards home."""

from __future__ import annotations

from ....referee.history import foundation_drawn_to
from ....referee.variant import Variant
from ....rules.piles import STOCK
from ...tables import Tables
from ..prunings import EVERY_PRUNING, Pruning, Prunings, prunings_of

KEEP_THE_MOST = (
    Pruning.LIKE_PILES
    | Pruning.SUITLESS
    | Pruning.TOPS_ONLY
    | Pruning.ANY_MOVE
    | Pruning.SAFE_HOME
    | Pruning.LAZY_DRAWS
    | Pruning.SHIFTS
    | Pruning.SPLITS
)


def prunings_for_most_home(tables: Tables, wanted: Pruning = EVERY_PRUNING) -> Prunings:
    """Return the prunings under which, for any line, one that is kept wins or gets as many home.

    Each has its own conditions, as when only a win will do. Take "win, or have so many cards home"
    as the goal. Each proof then still turns a line that meets the goal into one that is no heavier
    and begins with a move that is kept, so the argument of `prunings.py` joins them as before.

    Like piles, no suits and tops only match positions that have as many cards home. Shifts and
    splits change only which card a run lies on: their proofs send home the line's own cards, in the
    line's own order, wherever it ends. Lazy draws go to the waste, so those that are left over at
    the end of a line bring no card home, and can be dropped.

    Safe home. Our position is always the line's own, less some cards that are home early, so it
    never has fewer home. If ours is won before the line ends, the goal is met. No game whose draws
    go home has safe sources, so each of these cards counts.

    Any move. A discard brings no card home. Where cards are only picked, a line that plays the
    first legal card or its twin is dealt with as a winning line is. A line that plays neither never
    uses that place on the foundation, so it can follow our move, with one more card in reach.

    The others are off. A dead end cannot be won, but may be the way to the most cards. The order
    kept of two commuting moves may pass through a position that a narrow search has dropped.
    """
    return prunings_of(tables, wanted & KEEP_THE_MOST)


def stock_is_only_drawn_home(variant: Variant) -> bool:
    """Whether each card of the stock can only be drawn to a foundation, and then stays there.

    None of them ever counts as home. So the count is that of the foundations and the stock
    together, less a constant, and a position tells it without the line that led there.
    """
    home = foundation_drawn_to(variant)
    return (
        bool(home)
        and [action.effect for action in variant.actions.values()] == ["to-pile"]
        and all(
            home not in (*route.sources, *route.refill)
            and STOCK not in (*route.sources, *route.targets, *route.refill)
            for route in variant.rules.routes
        )
    )
