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
from ...solver.traits import traits_of
from ..limits import PlanLimits


class Profile(NamedTuple):
    """How the fair player plays some kind of game."""

    network: str
    traits: Mapping[str, object]  # those that the rules must have
    limits: PlanLimits = PlanLimits(positions=300, margin=1500, ending=20_000, crowd=100)
    # Where a longer search wins more, it is made in play. Playouts for a chance keep to `limits`.
    in_play: PlanLimits | None = None
    rivals: int = 0  # tries at other lines, each then judged one unseen card further on
    inputs: str = "building"  # the set that its network reads: see `features/inputs.py`
    move_cost: int = 12  # in the units of `margin`: a longer line must be better by so much a move


_SUITS = {"collects": "suits"}
_CHAINS = {"draw": "to-pile", "goal": "tableau", "build": "none"}
_ALTERNATE = {"runs": True, "build": "alternate", "face_down": True}
_KLONDIKE = {**_ALTERNATE, "draw": "waste", "packs": 1}
_IN_SUIT = {"draw": "waste", "face_down": False, "runs": False, "build": "suit", "packs": 2}
_CANFIELD = {**_ALTERNATE, "draw": "waste", "face_down": False, "reserve": True}
_CLEARING = PlanLimits(positions=300, margin=3000, ending=50_000)
_SHORT = PlanLimits(positions=150, margin=1500, ending=5000)
_LONGER = PlanLimits(positions=2000, margin=3000, crowd=200)
_PERSISTENT = PlanLimits(
    positions=300, margin=1500, most_positions=50_000, crowd=100
)  # slow to give up

PROFILES = (
    # These come first, for the other networks know only foundations that are built card by card.
    Profile(
        "scorpion",
        {**_SUITS, "groups": True},
        PlanLimits(500, 3000, 20_000, 20_000),
        inputs="suits",
    ),
    Profile(
        "spider",
        _SUITS,
        PlanLimits(800, 3000, ending=20_000, most_positions=10_000, crowd=30),
        PlanLimits(5000, 3000, most_positions=50_000, crowd=30),
        inputs="suits",
        move_cost=3,
    ),
    Profile("pyramid", {"collects": "pairs"}, _CLEARING, inputs="clearing"),
    Profile("tripeaks", {**_CHAINS, "shape": True}, _CLEARING, inputs="clearing"),
    Profile("golf", _CHAINS, _CLEARING, inputs="clearing"),
    Profile("klondike-one-pass", {**_KLONDIKE, "one_pass": True, "by_ones": True}, _SHORT),
    Profile("klondike-few-passes", {**_KLONDIKE, "unlimited": False}, _SHORT),
    Profile("klondike-by-ones", {**_KLONDIKE, "by_ones": True}, _SHORT, rivals=8),
    Profile("klondike", _KLONDIKE, _SHORT, rivals=8),
    Profile(
        "egyptian-pyramid",
        {**_IN_SUIT, "start": "base"},
        PlanLimits(200, 1500, ending=15_000),
        PlanLimits(1000, 3000, crowd=100),
    ),
    Profile(
        "backbone", {**_IN_SUIT, "reserve": True}, PlanLimits(200, 1500, ending=50_000), _LONGER
    ),
    Profile(
        "forty-thieves",
        _IN_SUIT,
        PlanLimits(2000, 4000, ending=15_000, crowd=250),
        PlanLimits(20_000, 6000, crowd=250),
    ),
    Profile("picture-gallery", {"draw": "sort"}, PlanLimits(200, 1500, ending=80_000), _LONGER),
    Profile(
        "first-and-last",
        {"draw": "row", "start": "above"},
        PlanLimits(400, 2000, ending=20_000),
        PlanLimits(2000, 3000),
    ),
    Profile("macedonian-phalanx", {"draw": "none", "build": "none", "refill": True}),
    Profile(
        "yukon",
        {"draw": "none", "groups": True, "face_down": True},
        in_play=_PERSISTENT,
        inputs="groups",
    ),
    Profile(
        "easthaven",
        {**_ALTERNATE, "draw": "row"},
        in_play=PlanLimits(1000, 3000, most_positions=50_000, crowd=50),
    ),
    Profile(
        "alternation",
        {**_ALTERNATE, "draw": "waste", "packs": 2},
        PlanLimits(1000, 3000, ending=50_000, crowd=50),
    ),
    Profile("canfield-few-passes", {**_CANFIELD, "unlimited": False}, _SHORT),
    Profile("canfield", _CANFIELD, _SHORT),
    Profile("napoleons-square", {**_IN_SUIT, "runs": True}, in_play=_PERSISTENT),
    Profile("twenty", {"draw": "row", "build": "none", "refill": True}, inputs="two_ways"),
    Profile("default", {}),
)


def profile_for(variant: Variant) -> Profile:
    """Return the first profile whose traits the rules all have."""
    traits = traits_of(variant)._asdict().items()
    return next(each for each in PROFILES if each.traits.items() <= traits)


def path_of(network: str) -> str:
    return os.path.join(os.path.dirname(__file__), f"{network}.weights")


@cache
def read_network(network: str) -> bytes:
    """Read the C struct `Network`, stored as little-endian 16-bit numbers under zlib."""
    with open(path_of(network), "rb") as file:
        weights = array("h", zlib.decompress(file.read()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights.tobytes()
