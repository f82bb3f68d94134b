"""Builds the kernel for a variant. Importing this fails where the kernel was not compiled."""

from __future__ import annotations

from functools import lru_cache

from ..tactics import Tactics
from ..variant import Variant
from .kernel import Kernel
from .prunings import EVERY_PRUNING, NO_PRUNING, Pruning, Prunings, prunings_of
from .tables import Tables, bits, tables_of


@lru_cache(maxsize=64)
def kernel_for(variant: Variant) -> Kernel:
    return build_kernel(variant, variant.rules.tactics)


def build_kernel(variant: Variant, tactics: Tactics, pruning: Pruning = EVERY_PRUNING) -> Kernel:
    tables = tables_of(variant)
    proving = tables, prunings_of(tables, pruning)
    finding = proving
    if not tactics.take_back:
        fewer = tables_of(variant, take_back=False)
        finding = fewer, prunings_of(fewer, pruning)
    exact = tables, prunings_of(tables, NO_PRUNING)
    return Kernel(exact, proving, _for_finding(variant, tactics, *finding), tactics)


def _for_finding(
    variant: Variant, tactics: Tactics, tables: Tables, prunings: Prunings
) -> tuple[Tables, Prunings]:
    # Going through a talon card by card gives the finder its stages, unless it goes round often.
    rounds = variant.redeals is None or variant.redeals > 3
    prunings = prunings._replace(lazy=prunings.lazy and rounds)
    if tactics.eager:
        sources = bits(source for source, *_ in tables.each_way() if source >= tables.homes)
        first, last = (phase._replace(safe_sources=sources) for phase in prunings.phases)
        prunings = prunings._replace(phases=(first, last), leans=(0,) * len(prunings.leans))
    return tables, prunings
