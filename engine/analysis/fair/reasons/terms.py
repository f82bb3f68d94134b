"""Which games have merits and faults of their own, as the usual ones do not describe them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ....profiles.traits import traits_of
from ....referee.variant import Variant
from .arranging import folding_faults, folding_merits, row_faults, row_merits
from .fault_kinds import Fault
from .outranking import discarding_faults, discarding_merits
from .sequences import waiting_faults, waiting_merits
from .steps import LineStep


class Terms(NamedTuple):
    merits: Callable[[Sequence[LineStep]], Iterator[str]]  # of a line that begins with a card
    faults: Callable[[LineStep, Sequence[LineStep]], Iterator[Fault]]
    is_whole: bool = True  # The usual faults would not be true in such a game.


def own_terms(variant: Variant) -> Terms | None:
    traits = traits_of(variant)
    is_plain = not (variant.cells or traits.reserve or traits.draw == "waste")
    if traits.goal == "rows" and is_plain and not variant.foundations:
        return Terms(row_merits, row_faults)
    if traits.goal == "one-pile" and is_plain:
        return Terms(folding_merits, folding_faults)
    if traits.outranking and is_plain and traits.build == "none" and traits.draw == "row":
        return Terms(discarding_merits, discarding_faults)
    if traits.own_order and traits.open_stock and traits.build == "none":
        return Terms(waiting_merits, waiting_faults, is_whole=False)
    return None
