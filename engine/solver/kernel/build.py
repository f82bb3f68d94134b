"""Builds the kernel for a variant. Importing this fails where the kernel was not compiled."""

from __future__ import annotations

from functools import lru_cache

from ...referee.variant import Variant
from ..networks import Style
from ..tuning import tactics_for
from ..weights import Tactics
from .constants import DeadEnd
from .core import FairKernel, Kernel
from .families import Family, family_of
from .prunings import EVERY_PRUNING, NO_PRUNING, Pruning, prunings_of
from .tables import bits, tables_of


@lru_cache(maxsize=64)
def kernel_for(variant: Variant) -> Kernel | None:
    """None for rules that the kernel is not proved to play."""
    try:
        return build_kernel(variant, tactics_for(variant), family=family_of(tables_of(variant)))
    except NotImplementedError:
        return None


def build_kernel(
    variant: Variant,
    tactics: Tactics,
    pruning: Pruning = EVERY_PRUNING,
    family: Family | None = None,
) -> Kernel:
    """With no `family`, which must be that of these rules, it has the general searches alone."""
    tables = tables_of(variant)
    proving = prunings_of(tables, pruning)
    finding = proving._replace(lazy=proving.lazy and tactics.lazy)
    # These are too slow to run on every position that it queues.
    if finding.dead_end in (DeadEnd.DIGGING, DeadEnd.ROOM):
        finding = finding._replace(dead_end=DeadEnd.NONE)
    sources = bits(source for source, *_ in tables.each_way() if source >= tables.homes)
    first, last = (phase._replace(safe_sources=sources) for phase in finding.phases)
    return Kernel(
        tables,
        exact=prunings_of(tables, NO_PRUNING),
        alike=prunings_of(tables, Pruning.LIKE_PILES),
        proving=proving,
        finding=finding,
        hasty=finding._replace(phases=(first, last), eager=True),
        tactics=tactics._replace(
            last_pass=tactics.last_pass or tactics.tableau,
            last_links=tactics.last_links or tactics.links,
        ),
        family=family,
    )


def build_fair_kernel(variant: Variant, network: bytes, style: Style) -> FairKernel:
    """Raises `NotImplementedError` for rules that the kernel is not proved to play."""
    tables, kernel = tables_of(variant), kernel_for(variant)
    assert kernel
    facings = [variant.kinds[name].facing for name in tables.names]
    face_down, top_only, when_free = (
        bits(pile for pile, its in enumerate(facings) if its == facing)
        for facing in ("down", "top", "uncovered")
    )
    prunings = prunings_of(tables)
    if style.inputs == "suits":
        # Its network cannot tell the piles apart, so their order is ignored even with rows to deal.
        first, last = prunings.phases
        first = first._replace(like=last.like, idle_sources=last.idle_sources)
        prunings = prunings._replace(phases=(first, last))
    return FairKernel(
        kernel,
        tables,
        prunings,
        face_down,
        top_only,
        when_free,
        style.inputs,
        style.move_cost,
        network,
    )
