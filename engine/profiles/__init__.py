"""The kinds of game that have numbers of their own, and which of them a game's rules get.

A profile's numbers are in `data/NAME.toml`, which has a table for each of its *parts*. The part
`search` has the weights of the general search, `player` has the fair player's settings, and a
family's search has a part of its own name. No verdict depends on a profile.
See docs/contributing/tuning.md.
"""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ..referee.variant import Variant
from .traits import traits_of

FOLDER = os.path.join(os.path.dirname(__file__), "data")


class Profile(NamedTuple):
    name: str  # This names the profile's file, and is never compared with a game's name.
    traits: Mapping[str, object]  # The rules must have these, to get any part of the profile.
    parts: Mapping[str, Mapping[str, object]]  # Each part may ask for further traits.

    def read(self, part: str) -> dict[str, Any]:
        table: dict[str, Any] = _read_file(self.name)[part]
        return table


@cache
def _read_file(name: str) -> dict[str, Any]:
    with open(os.path.join(FOLDER, f"{name}.toml"), "rb") as file:
        return tomllib.load(file)


def _profile(name: str, traits: Mapping[str, object], **parts: Mapping[str, object]) -> Profile:
    return Profile(name, traits, parts)


_CHAINS = {"goal": "tableau", "draw": "to-pile", "build": "none"}
_ALTERNATE = {"runs": True, "build": "alternate"}
_KLONDIKE = {**_ALTERNATE, "draw": "waste", "face_down": True, "packs": 1}
_CANFIELD = {**_ALTERNATE, "draw": "waste", "face_down": False, "reserve": True}
_IN_SUIT = {"draw": "waste", "face_down": False, "runs": False, "build": "suit", "packs": 2}
_NO_STOCK = {"draw": "none", "redeal": "none"}
_UNBUILT = {"goal": "foundations", "collects": "cards", "build": "none", "one_pass": True}
_FREECELL = {**_NO_STOCK, "runs": True, "face_down": False}

# The first eight come first because the rest assume that the goal is to build foundations.
PROFILES = (
    _profile("gaps", {"goal": "rows"}, search={}),
    _profile("accordion", {"goal": "one-pile"}, search={}),
    _profile("scorpion", {"collects": "suits", "groups": True}, search={}, player={}),
    _profile("spider-two-suits", {"collects": "suits", "few_suits": True}, player={}),
    _profile("spider", {"collects": "suits"}, search={}, player={}),
    _profile("pyramid", {"collects": "pairs"}, player={}),
    _profile("tripeaks", {**_CHAINS, "shape": True}, player={}),
    _profile("golf", {"goal": "tableau"}, search={}, player=_CHAINS),
    _profile("yukon", {"groups": True}, search={}, player={"draw": "none", "face_down": True}),
    _profile(
        "alternation",
        {"draw": "waste", "face_down": True, "packs": 2},
        search={"by_ones": True},
        player=_ALTERNATE,
    ),
    _profile("canfield-few-passes", {**_CANFIELD, "unlimited": False}, player={}),
    _profile(
        "canfield", {"draw": "waste", "reserve": True, "runs": True}, search={}, player=_CANFIELD
    ),
    _profile("easthaven", {"draw": "row", "face_down": True}, search={}, player=_ALTERNATE),
    _profile("klondike-one-pass", {**_KLONDIKE, "one_pass": True, "by_ones": True}, player={}),
    _profile("klondike-few-passes", {**_KLONDIKE, "unlimited": False}, player={}),
    _profile("klondike-by-ones", {**_KLONDIKE, "by_ones": True}, player={}),
    _profile(
        "klondike", {"draw": "waste", "face_down": True}, search={}, klondike={}, player=_KLONDIKE
    ),
    _profile(
        "egyptian-pyramid",
        {"draw": "waste", "start": "base", "runs": False},
        search={},
        beam={},
        player=_IN_SUIT,
    ),
    _profile(
        "backbone",
        {"draw": "waste", "build": "suit", "reserve": True},
        search={"start": "fixed"},
        player=_IN_SUIT,
    ),
    _profile(
        "forty-thieves",
        {"draw": "waste"},
        search={"start": "fixed", "build": "suit"},
        beam={"start": "fixed", "wide": True},
        player=_IN_SUIT,
    ),
    _profile("napoleons-square", {**_IN_SUIT, "runs": True}, player={}),
    _profile("picture-gallery", {"draw": "sort"}, search={}, player={}),
    _profile("first-and-last", {"draw": "row", "start": "above"}, search={}, player={}),
    _profile("twenty", {"draw": "row", "build": "none", "refill": True}, player={}),
    _profile("crescent", {"redeal": "bottom-to-top"}, search={}, crescent={}),
    _profile(
        "macedonian-phalanx",
        {"draw": "none", "refill": True},
        search={"redeal": "deal"},
        player={"build": "none"},
    ),
    _profile("mill", {"draw": "none", "redeal": "deal", "start": "fixed"}, search={}),
    _profile("betrothed", {"draw": "none", "redeal": "deal", "start": "none"}, search={}),
    _profile(
        "freecell-four-cells",
        {**_FREECELL, "cell_count": 4, "build": "alternate", "packs": 1},
        search={},
    ),
    _profile("freecell", _FREECELL, search={}, freecell={}),
    _profile(
        "beleaguered-castle",
        {**_NO_STOCK, "build": "any", "cell_count": 0, "reserve": False},
        search={},
    ),
    _profile("worm-hole", {**_NO_STOCK, "two_ways": True, "build": "none"}, search={}),
    _profile(
        "calculation",
        {"open_stock": True, "own_order": True, "build": "none"},
        search={},
        player=_UNBUILT,
    ),
    _profile("napoleons-tomb", {**_UNBUILT, "own_order": True, "draw": "waste"}, player={}),
    _profile("aces-up", {**_UNBUILT, "outranking": True, "draw": "row"}, player={}),
    _profile("sir-tommy", {**_NO_STOCK, "open_stock": True, "build": "none"}, search={}),
    _profile("flower-garden", {**_NO_STOCK, "reserve": True, "cell_count": 0}, search={}),
    _profile("default", {}, search={}, player={}),
)


def profile_for(variant: Variant, part: str) -> Profile:
    """Return the first profile that has this part, and whose traits the rules all have.

    The default profile has no part for a family's search. Rules that suit such a search, but match
    none of the profiles that have its part, get the first of those.
    """
    traits = traits_of(variant)._asdict().items()
    offered = [each for each in PROFILES if part in each.parts]
    matching = (each for each in offered if {**each.traits, **each.parts[part]}.items() <= traits)
    return next(matching, offered[0])
