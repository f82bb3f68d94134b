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
    reach: Reach = Reach(positions=300, margin=1500, ending=20_000, crowd=100)
    # Where a longer search wins more, it is made in play. Playouts for a chance keep to `reach`.
    in_play: Reach | None = None
    rivals: int = 0  # tries at other lines, each then judged one unseen card further on
    inputs: str = "building"  # the set that its network reads: see `kernel/inputs.py`


_KLONDIKE = {"draw": "waste", "face_down": True, "runs": True, "build": "alternate", "packs": 1}
_IN_SUIT = {"draw": "waste", "face_down": False, "runs": False, "build": "suit", "packs": 2}
_SHORT = Reach(positions=150, margin=1500, ending=5000)
_LONGER = Reach(positions=2000, margin=3000, crowd=200)

STYLES = (
    Style("klondike-one-pass", {**_KLONDIKE, "one_pass": True, "by_ones": True}, _SHORT),
    Style("klondike-few-passes", {**_KLONDIKE, "unlimited": False}, _SHORT),
    Style("klondike-by-ones", {**_KLONDIKE, "by_ones": True}, _SHORT, rivals=8),
    Style("klondike", _KLONDIKE, _SHORT, rivals=8),
    Style(
        "egyptian-pyramid",
        {**_IN_SUIT, "start": "base"},
        Reach(200, 1500, ending=15_000),
        Reach(1000, 3000, crowd=100),
    ),
    Style("backbone", {**_IN_SUIT, "reserve": True}, Reach(200, 1500, ending=50_000), _LONGER),
    Style(
        "forty-thieves",
        _IN_SUIT,
        Reach(2000, 4000, ending=15_000, crowd=250),
        Reach(20_000, 6000, crowd=250),
    ),
    Style("picture-gallery", {"draw": "sort"}, Reach(200, 1500, ending=80_000), _LONGER),
    Style(
        "first-and-last",
        {"draw": "row", "start": "above"},
        Reach(400, 2000, ending=20_000),
        Reach(2000, 3000),
    ),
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
