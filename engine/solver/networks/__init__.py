"""The fair player's networks, and which a game gets by its rules. `tools/train.py` writes them."""

from __future__ import annotations

import os
import sys
import zlib
from array import array
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ...referee.variant import Variant
from ..outcome import Reach
from ..traits import traits_of


class Style(NamedTuple):
    """How the fair player plays some kind of game."""

    network: str
    traits: Mapping[str, object]  # those that the rules must have
    reach: Reach = Reach(positions=200, margin=2000, ending=5000)


_KLONDIKE = {"draw": "waste", "face_down": True, "runs": True, "build": "alternate", "packs": 1}
_IN_SUIT = {"draw": "waste", "face_down": False, "runs": False, "build": "suit", "packs": 2}

STYLES = (
    Style("klondike-by-ones", {**_KLONDIKE, "by_ones": True}),
    Style("klondike", _KLONDIKE),
    Style("egyptian-pyramid", {**_IN_SUIT, "start": "base"}),
    Style("backbone", {**_IN_SUIT, "reserve": True}),
    Style("forty-thieves", _IN_SUIT),
    Style("picture-gallery", {"draw": "sort"}),
    Style("first-and-last", {"draw": "row", "start": "above"}),
    Style("macedonian-phalanx", {"draw": "none", "build": "none", "refill": True}),
    Style("default", {}),
)


def style_for(variant: Variant) -> Style:
    """The first whose traits the rules all have."""
    traits = traits_of(variant)._asdict().items()
    return next(each for each in STYLES if each.traits.items() <= traits)


def path_of(network: str) -> str:
    return os.path.join(os.path.dirname(__file__), f"{network}.weights")


@cache
def read_network(network: str) -> bytes:
    """The file is the kernel's `Network` as little-endian 16-bit numbers, compressed by zlib."""
    with open(path_of(network), "rb") as file:
        weights = array("h", zlib.decompress(file.read()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights.tobytes()
