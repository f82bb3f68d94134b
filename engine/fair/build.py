"""Builds the fair player for a variant. Importing this fails where nothing was compiled."""

from __future__ import annotations

from ..referee.variant import Variant
from ..solver.proofs.prunings import prunings_of
from ..solver.schedule.build import kernel_for
from ..solver.schedule.endings import Endings
from ..solver.tables import bits, tables_of
from .kernel import FairKernel
from .settings import PlayerSettings


def build_fair_kernel(variant: Variant, network: bytes, settings: PlayerSettings) -> FairKernel:
    """Build the fair player. The solver must have a kernel for these rules."""
    tables, kernel = tables_of(variant), kernel_for(variant)
    assert kernel
    facings = [variant.kinds[name].facing for name in tables.names]
    face_down, top_only, when_free = (
        bits(pile for pile, its in enumerate(facings) if its == facing)
        for facing in ("down", "top", "uncovered")
    )
    prunings = prunings_of(tables)
    if settings.inputs in ("suits", "columns"):
        # A network with these inputs cannot tell the piles apart, so their order is ignored even
        # with rows left to deal.
        first, last = prunings.phases
        first = first._replace(like=last.like, idle_sources=last.idle_sources)
        prunings = prunings._replace(phases=(first, last))
    return FairKernel(
        kernel.codec,
        Endings(kernel),
        tables,
        prunings,
        face_down,
        top_only,
        when_free,
        settings.inputs,
        settings.move_cost,
        network,
    )
