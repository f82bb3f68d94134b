"""A key of a position that also tells its rules apart."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256

from .referee.position import Position
from .referee.variant import Variant


def position_key(position: Position) -> str:
    """The key lists piles by name, since two files of the same rules may order them otherwise."""
    digest, names, turned = _parts(position.variant)
    piles = dict(position.piles)
    for name in position.variant.heaps:  # their order tells only how the position was reached
        piles[name] = position.variant.leaving.in_standard_order(piles[name])
    cards = "/".join("".join(piles[name]) for name in names)
    unturned = [position.unturned[name] for name in turned]
    state = f"{position.redeals_left} {position.ended:d} {position.shuffle_key()}"
    return f"{digest} {cards} {unturned} {state}"


@lru_cache(maxsize=256)
def _parts(variant: Variant) -> tuple[str, list[str], list[str]]:
    digest = sha256(_canonical(variant.substance).encode()).hexdigest()[:32]
    return digest, sorted(variant.kinds), sorted(variant.turned)


def _canonical(value: object) -> str:
    """Return text like that of `repr`, but with each set in the same order in every process."""
    if isinstance(value, frozenset):
        return "{" + ",".join(sorted(map(_canonical, value))) + "}"
    if isinstance(value, tuple):
        return "(" + ",".join(map(_canonical, value)) + ")"
    return repr(value)
