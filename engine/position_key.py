"""A key of a position that also tells its rules apart."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256

from .referee.position import Position
from .referee.variant import Variant


def position_key(position: Position) -> str:
    """Piles go by name, since two files of the same rules may list them in another order."""
    digest, names, turned = _parts(position.variant)
    piles = dict(position.piles)
    for name in position.variant.heaps:  # their order tells only how the position was reached
        loose = len(piles[name]) if position.variant.collects == "pairs" else -1
        piles[name] = sorted(piles[name][:loose]) + piles[name][loose:]
    cards = "/".join("".join(piles[name]) for name in names)
    unturned = [position.unturned[name] for name in turned]
    return f"{digest} {cards} {unturned} {position.redeals_left} {position.ended:d}"


@lru_cache(maxsize=256)
def _parts(variant: Variant) -> tuple[str, list[str], list[str]]:
    digest = sha256(_canonical(variant.substance).encode()).hexdigest()[:32]
    return digest, sorted(variant.kinds), sorted(variant.turned)


def _canonical(value: object) -> str:
    """Like `repr`, but the same in every process: a set's order is not."""
    if isinstance(value, frozenset):
        return "{" + ",".join(sorted(map(_canonical, value))) + "}"
    if isinstance(value, tuple):
        return "(" + ",".join(map(_canonical, value)) + ")"
    return repr(value)
