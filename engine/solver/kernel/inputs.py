"""The inputs of the fair player's network: tables of features, each with the sizes of its indices.

setup.py runs this file to write `inputs.pxi`, so it imports nothing of the package. Any change
here, or to their meaning in `fair/features.pxi`, needs the networks trained again.
"""

from math import prod

UNITS = 16  # in the hidden layer, as `add_rows` of `fair/network.pxi` has it
OUTPUTS = 8  # one is read, chosen by how many cards are unseen
MOST_FEATURES = 2048  # of one position

_ZONE, _PAIR, _LIE, _WAIT, _FIT = 9, 45, 4, 14, 5

TABLES: dict[str, dict[str, int]] = {
    # Each seen card of the tableau, the reserve and the cells
    "card_wait": {"outside": 2, "lie": _LIE, "wait": _WAIT},
    "card_depth": {"outside": 2, "depth": 7, "wait": 7, "block": 4},
    "card_step": {"step": 13, "suited": 2, "depth": 3, "wait": 3},
    "card_height": {"lie": _LIE, "height": 13, "hidden": 7},
    "card_exit": {"lie": _LIE, "fit": _FIT, "bearer": _ZONE, "depth": 3},
    "card_clash": {"gap": 13, "twin": _ZONE, "built": 2},
    # Each tableau pile
    "pile_size": {"size": 14, "loose": 5},
    "pile_hidden": {"hidden": 8, "shown": 6},
    "pile_top": {"followers": _PAIR, "loose": 3},
    # Each card of a waste that must be played from its top
    "waste_wait": {"depth": 7, "wait": _WAIT, "block": 4},
    "waste_step": {"step": 14, "depth": 3},
    "waste_clash": {"gap": 13, "twin": _ZONE},
    "waste_exit": {"depth": 4, "bearer": _ZONE, "fit": _FIT},
    "waste_runs": {"runs": 12, "depth": 7},
    "waste_most_runs": {"runs": 12, "stage": OUTPUTS},
    # Each card of a talon that is known, and can be turned to
    "talon_wait": {"reach": 3, "offset": 3, "wait": 7, "fit": _FIT},
    "talon_height": {"reach": 3, "offset": 3, "height": 13},
    "talon_order": {"earlier": 3, "offset": 3, "use": 4, "next_plays": 2},
    "talon_place": {"from_end": 24, "use": 4},
    # Each card of the pack, with its twin
    "copies_wait": {"zones": _PAIR, "wait": _WAIT},
    "suit_chain": {"zones": _PAIR, "next_zones": _PAIR},
    "build_chain": {"zones": _PAIR, "bearers": _PAIR},
    "unseen_fit": {"wait": 7, "fit": _FIT, "twice": 2},
    "suit_heights": {"lead": 14, "trail": 14},
    # Where suits do not count: each rank, and each foundation
    "rank_supply": {"takers": 4, "later_takers": 3, "unseen": 9, "laid": 4},
    "rank_depth": {"wait": 7, "depth": 5, "laid": 4},
    "home_next": {"size": 14, "depth": 5, "then_depth": 5},
    # The whole position
    "unseen": {"pairs": 53},
    "spaces": {"count": 5, "stage": OUTPUTS},
    "waste_size": {"pairs": 40, "redeals": 4},
    "talon_size": {"size": 26, "offset": 3},
    "cards_home": {"pairs": 53},
    "hidden": {"count": 24, "just_turned": 2},
    # The rules, so that one network can serve several games
    "building": {"followers": 5, "runs": 2, "spaces": 3},
    "drawing": {"effect": 4, "cards": 4, "packs": 2},
    "tableau": {"piles": 14, "cells": 2},
}

INPUTS = sum(prod(table.values()) for table in TABLES.values())


def as_cython() -> str:
    """For each table, a function `add_NAME` that notes one feature. An index stops at its last."""
    lines = [
        f"cdef enum:\n    UNITS = {UNITS}\n    OUTPUTS = {OUTPUTS}\n    INPUTS = {INPUTS}",
        "cdef struct Features:\n    int count\n    int stage",
        "    u64 shape  # a hash of the loose cards, and of the cards home and in the waste",
        f"    u16 active[{MOST_FEATURES}]",
    ]
    first = 0
    for name, table in TABLES.items():
        arguments, index = ", ".join(f"u32 {each}" for each in table), "0"
        for each, size in table.items():
            index = f"({index}) * {size} + min({each}, <u32>{size - 1})"
        lines.append(
            f"cdef inline void add_{name}(Features* features, {arguments}) noexcept nogil:\n"
            f"    features.active[features.count] = {first} + {index}\n"
            "    features.count += 1"
        )
        first += prod(table.values())
    return "\n".join(lines) + "\n"
