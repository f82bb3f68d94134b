"""Builds the compiled searches for the best line. Importing this fails where they are not built."""

from __future__ import annotations

from functools import lru_cache

from ...referee.history import foundation_drawn_to
from ...referee.variant import Variant
from ..proofs.best_play.most_home import prunings_for_most_home, stock_is_only_drawn_home
from ..proofs.best_play.moves_left import Bound, bound_of
from ..proofs.best_play.shortest import prunings_for_shortest
from ..proofs.prunings import EVERY_PRUNING, Pruning
from ..schedule.best_play import BestPlayKernel
from ..schedule.build import kernel_for
from ..searches.layers import LayerSearcher
from ..tables import tables_of
from ..weights import tactics_for


@lru_cache(maxsize=64)
def best_play_kernel(
    variant: Variant, is_for_length: bool, pruning: Pruning | None = None
) -> BestPlayKernel | None:
    """Return the search for the shortest win, or else for most cards; None if it cannot play.

    A test may choose the `pruning`. Without any, there is no bound on the moves left either.
    """
    if not (kernel := kernel_for(variant)):
        return None
    tables, tactics = tables_of(variant), tactics_for(variant)
    if pruning is None:  # Some games' weights expect a stage for each draw.
        pruning = EVERY_PRUNING if tactics.lazy else ~Pruning.LAZY_DRAWS
    if is_for_length:
        prunings = prunings_for_shortest(tables, pruning)
        bound = bound_of(tables) if pruning else Bound()
    elif not foundation_drawn_to(variant) or stock_is_only_drawn_home(variant):
        prunings, bound = prunings_for_most_home(tables, pruning), None
    else:
        return None
    return BestPlayKernel(kernel, LayerSearcher(tables, prunings, tactics, bound))
