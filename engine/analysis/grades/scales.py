"""A game's *scale*: the ease of its winnable deals, at each per cent."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count

from ...dealing.start import from_seed
from ...referee.variant import Variant
from .ease import Judgement, judge

PATH = os.path.join(os.path.dirname(__file__), "scales.toml")
_POINTS = 100
# Under some rules hardly a deal can be won.
_MOST_SEEDS = 200_000
_MOST_POSITIONS = 1_000_000  # for each winnable deal that is wanted


@cache
def shipped_scales() -> dict[str, dict[str, list[int]]]:
    with open(PATH, "rb") as file:
        return tomllib.load(file)


def has_shipped_scale(variant: Variant) -> bool:
    return variant.game.is_shipped and variant.label in shipped_scales()


@lru_cache(maxsize=64)
def scale_of(variant: Variant) -> list[int]:
    if has_shipped_scale(variant):
        return shipped_scales()[variant.label]["scale"]
    return scale_from(reference_eases(variant, _POINTS))


def reference_deals(variant: Variant) -> Iterator[Judgement]:
    return (judge(from_seed(variant, f"grade-{number}")) for number in count(1))


def reference_eases(variant: Variant, wanted: int) -> list[int]:
    """Of the first winnable ones; fewer, if they are too hard to find."""
    eases: list[int] = []
    positions = 0
    for tried, deal in enumerate(reference_deals(variant), 1):
        eases += [deal.ease] * (deal.verdict == "winnable")
        positions += deal.positions
        if len(eases) == wanted or tried == _MOST_SEEDS or positions > _MOST_POSITIONS * wanted:
            break
    return eases


def scale_from(eases: Iterable[int]) -> list[int]:
    ordered = sorted(eases)
    places = ((2 * point + 1) * len(ordered) // (2 * _POINTS) for point in range(_POINTS))
    return [ordered[place] for place in places] if ordered else []
