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
    move_cost: int = 12  # in the units of `margin`: a longer line must be better by so much a move


_SUITS = {"collects": "suits"}
_CHAINS = {"draw": "to-pile", "goal": "tableau", "build": "none"}
_ALTERNATE = {"runs": True, "build": "alternate", "face_down": True}
_KLONDIKE = {**_ALTERNATE, "draw": "waste", "packs": 1}
_IN_SUIT = {"draw": "waste", "face_down": False, "runs": False, "build": "suit", "packs": 2}
_CANFIELD = {**_ALTERNATE, "draw": "waste", "face_down": False, "reserve": True}
_CLEARING = Reach(positions=300, margin=3000, ending=50_000)
_SHORT = Reach(positions=150, margin=1500, ending=5000)
_LONGER = Reach(positions=2000, margin=3000, crowd=200)
_DOGGED = Reach(positions=300, margin=1500, most_positions=50_000, crowd=100)  # slow to give up

STYLES = (
    # These come first, for the other networks know only foundations that are built card by card.
    Style("scorpion", {**_SUITS, "groups": True}, Reach(500, 3000, 20_000, 20_000), inputs="suits"),
    Style(
        "spider",
        _SUITS,
        Reach(800, 3000, ending=20_000, most_positions=10_000, crowd=30),
        Reach(5000, 3000, most_positions=50_000, crowd=30),
        inputs="suits",
        move_cost=3,
    ),
    Style("pyramid", {"collects": "pairs"}, _CLEARING, inputs="clearing"),
    Style("tripeaks", {**_CHAINS, "shape": True}, _CLEARING, inputs="clearing"),
    Style("golf", _CHAINS, _CLEARING, inputs="clearing"),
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
    Style(
        "yukon",
        {"draw": "none", "groups": True, "face_down": True},
        in_play=_DOGGED,
        inputs="groups",
    ),
    Style(
        "easthaven",
        {**_ALTERNATE, "draw": "row"},
        in_play=Reach(1000, 3000, most_positions=50_000, crowd=50),
    ),
    Style(
        "alternation",
        {**_ALTERNATE, "draw": "waste", "packs": 2},
        Reach(1000, 3000, ending=50_000, crowd=50),
    ),
    Style("canfield-few-passes", {**_CANFIELD, "unlimited": False}, _SHORT),
    Style("canfield", _CANFIELD, _SHORT),
    Style("napoleons-square", {**_IN_SUIT, "runs": True}, in_play=_DOGGED),
    Style("twenty", {"draw": "row", "build": "none", "refill": True}, inputs="two_ways"),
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
