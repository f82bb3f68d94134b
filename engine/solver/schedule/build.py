"""Builds the kernel for a variant. Importing this fails where the kernel was not compiled."""

from __future__ import annotations

from functools import cache, lru_cache

from ...referee.variant import Variant
from ..proofs.prunings import EVERY_PRUNING, NO_PRUNING, Pruning, prunings_of
from ..searches.best_first import BestFirstSearcher
from ..searches.exhaustive import ExhaustiveSearcher
from ..searches.families import Family, family_of
from ..tables import bits, tables_of
from ..tables.codec import Codec
from ..tables.constants import DeadEnd
from ..weights import Tactics, tactics_for, varied_tactics, varied_weights
from .kernel import Kernel

# Each of the variations in run.pxd changes every weight by up to so many per cent.
_SPREADS = (25, 40, 55)

# The GNU C library gives free memory back to the system at once, so each short search would fault
# it all in again. Once it has freed a block of this size, it keeps twice as much at hand.
bytes(2 << 20)


@lru_cache(maxsize=64)
def kernel_for(variant: Variant) -> Kernel | None:
    """Return the variant's kernel, or None for rules that it is not proved to play."""
    try:
        return build_kernel(variant, tactics_for(variant), family=family_of(variant))
    except NotImplementedError:
        return None


def build_kernel(
    variant: Variant,
    tactics: Tactics,
    pruning: Pruning = EVERY_PRUNING,
    family: Family | None = None,
) -> Kernel:
    """Build a kernel with the general searches, and with that of the rules' `family` if given."""
    tables = tables_of(variant)
    proving = prunings_of(tables, pruning)
    finding = proving._replace(lazy=proving.lazy and tactics.lazy)
    # These two tests are too slow for the best-first search, which tests every position that it
    # queues.
    if finding.dead_end in (DeadEnd.DIGGING, DeadEnd.ROOM):
        finding = finding._replace(dead_end=DeadEnd.NONE)
    sources = bits(source for source, *_ in tables.each_route() if source >= tables.homes)
    first, last = (phase._replace(safe_sources=sources) for phase in finding.phases)
    hasty = finding._replace(phases=(first, last), eager=True)
    searchers = (  # in the order of the enum in run.pxd
        family.searcher() if family else None,
        BestFirstSearcher(tables, hasty, tactics) if tactics.haste > 0 else None,
        BestFirstSearcher(tables, finding, tactics),
        ExhaustiveSearcher(tables, proving),
    )

    @cache
    def variations() -> tuple[object, ...]:
        families = (
            family and family._replace(weights=varied_weights(family.weights, spread)).searcher()
            for spread in _SPREADS
        )
        # The last variation tries every move, in case the win needs an unlikely one.
        general = (
            BestFirstSearcher(
                tables, finding, varied_tactics(tactics, spread), spread < _SPREADS[-1]
            )
            for spread in _SPREADS
        )
        return (*families, *general)

    codec = Codec(tables, prunings_of(tables, NO_PRUNING), prunings_of(tables, Pruning.LIKE_PILES))
    return Kernel(codec, searchers, tactics, bool(family and family.goes_first), variations)
