"""The inputs of the fair player's networks: tables of features, each with the sizes of its indices.

A network reads one set of tables. Any change to a set, or to its meaning in this folder, needs that
set's networks trained again. setup.py runs this file to write `inputs.pxd`, so it imports nothing
of the package.
"""

from math import prod

BLOCK = 16  # A hidden layer has a multiple of so many units, as `add_rows` in `network.pxd` needs.
# A network has this many outputs. How far the game has gone chooses the one that is read.
OUTPUTS = 8
MOST_FEATURES = 2048  # One position has at most this many features.

_ZONE, _PAIR, _LIE, _WAIT, _FIT = 9, 45, 4, 14, 5
_LINK, _FOOTING, _ROWS = 9, 4, 6

Tables = dict[str, dict[str, int]]

_BUILDING: Tables = {  # see `building.pxd`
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
    # Each card of the stock and the waste, once all are known and can be turned to
    "stock_wait": {"reach": 3, "offset": 3, "wait": 7, "fit": _FIT},
    "stock_height": {"reach": 3, "offset": 3, "height": 13},
    "stock_order": {"earlier": 3, "offset": 3, "use": 4, "next_plays": 2},
    "stock_place": {"from_end": 24, "use": 4},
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
    "stock_size": {"size": 26, "offset": 3},
    "cards_home": {"pairs": 53},
    "hidden": {"count": 24, "just_turned": 2},
    # The rules, so that one network can serve several games
    "building": {"followers": 5, "runs": 2, "spaces": 3},
    "drawing": {"effect": 4, "cards": 4, "packs": 2},
    "tableau": {"piles": 14, "cells": 2},
}

_SUITS: Tables = {  # see `suits.pxd`
    # Each run in one suit, though it be of one card
    "run_rank": {"link": _LINK, "rank": 13, "over_hidden": 2},
    "run_depth": {"link": _LINK, "depth": 6, "hidden": 4},
    "run_stage": {"link": _LINK, "rows": _ROWS, "suits": 3},
    "run_length": {"length": 13, "from_king": 2, "depth": 4},
    "run_head": {"rank": 13, "depth": 3, "dealing": 2},
    "run_exit": {"footing": _FOOTING, "depth": 3, "bearer": 4, "own_bearer": 8, "dealing": 2},
    "run_wait": {"end": 4, "moves": 7, "footing": _FOOTING, "rows": 2},  # where groups move
    # Each pile
    # This too is only for games where groups move.
    "column_follower": {"follower": 4, "hidden": 2, "rows": 2, "dealing": 2},
    "column": {"hidden": 6, "runs": 8, "loose": 5},
    "column_stage": {"hidden": 6, "loose": 4, "rows": _ROWS},
    "column_top": {"runs": 4, "footing": _FOOTING, "bearer": 4, "spaces": 3, "dealing": 2},
    # Each rank, and each suit
    "rank_ends": {"feet": 5, "open_heads": 3, "covered_heads": 4, "unseen_heads": 4},
    "suit_ranks": {"seen": 14, "rows": _ROWS},
    "suit_ready": {"near": 14, "seen": 3, "spaces": 3},
    # The whole position
    "suits_level": {"suits": 3, "rows": _ROWS, "hidden": 12},
    "suits_spaces": {"count": 5, "rows": _ROWS, "turned": 2, "suits": 3},
    "suits_home": {"count": 8, "rows": _ROWS},
    "suits_turned": {"fitting": 8, "bearing": 8, "spaces": 3},
    "suits_mobility": {"moves": 5, "locked": 3, "rows": 2, "turned": 2},  # where groups move
    "suits_left": {"cards_a_pile": 4, "rows": _ROWS},
}

_COLUMNS: Tables = {  # see `columns.pxd`
    **_SUITS,
    "dig_pile": {"lacking": 4, "filled": 4, "hidden": 4, "moment": 3},
    "dig_runs": {"lacking": 2, "runs": 5, "hidden": 2, "moment": 3},
    "dig_turns": {"free": 4, "dear": 3, "spaces": 3, "moment": 3},
    "dig_spaces": {"emptied": 3, "spaces": 4, "rows": _ROWS, "moment": 3},
    "dig_nearly": {"piles": 6, "spaces": 3, "suits": 3, "moment": 3},
}

_CLEARING: Tables = {  # see `clearing.pxd`
    # Each card of the tableau
    "laid_rank": {"rank": 14, "over": 8, "wraps": 2},
    "laid_place": {"over": 12, "under": 12, "seen": 2},
    "laid_mates": {"over": 5, "laid_mates": 5, "spare_mates": 6, "alike": 4},
    "laid_on": {"gap": 8, "over": 4, "shared": 2},
    "laid_pair": {"choices": 5, "alike": 4, "blocked": 4, "under": 4},
    # Each rank
    "rank_mates": {"laid": 5, "laid_mates": 7, "spare_mates": 7, "sides": 3},
    "rank_spare": {"rank": 13, "laid": 5, "spare": 5},
    "rank_free": {"free": 3, "free_mates": 3, "unseen_mates": 6, "unseen": 4},
    "rank_chain": {"unseen": 5, "length": 10, "clears": 2},
    "rank_pair": {"laid": 5, "laid_mates": 5, "spare": 5, "unseen_mates": 4},
    # Each card of the stock and the waste that has been seen
    "spare_use": {"depth": 5, "laid_mates": 4, "nearest": 6, "spare": 3},
    "spare_order": {"nearest": 6, "next_nearest": 6, "mates": 2},
    # The whole position
    "clearing_level": {"stock": 25, "wraps": 2},
    "clearing_left": {"cards": 36, "stock": 13},
    "clearing_passes": {"redeals": 4, "cards": 10, "spare": 7},
    "clearing_free": {"piles": 11, "ranks": 9},
    "clearing_next": {"mean_chain": 16, "fitting": 8},
    "clearing_turned": {"turned": 3, "chain": 6, "fitting": 5},
}

_GROUPS: Tables = {  # see `groups.pxd`
    **_BUILDING,
    "group_moves": {"lie": _LIE, "moves": 6, "hidden": 5, "highest": 2},
    "group_wanted": {"wait": 3, "moves": 6},
    "group_bearers": {"lie": _LIE, "standings": 28, "wait": 3},
    "group_mobility": {"turning": 4, "movable": 8, "stage": 4},
}

_RANKS: Tables = {  # see `ranks.pxd`
    **_BUILDING,
    # Each card of the tableau
    "laid_soonest": {"wait": 12, "depth": 4, "rows": 5},
    "laid_latest": {"wait": 12, "depth": 4, "rows": 5},
    "laid_ways": {"ways": 5, "lower_wait": 4, "rows": 5},
    "laid_step": {"step": 13, "wait": 4, "rows": 5},
    # Each pile, each rank, and each foundation
    "pile_rows": {"size": 7, "rows": 5},
    "rank_waits": {"first": 8, "second": _WAIT, "rows": 5},
    "rank_unseen": {"wait": 8, "unseen": 7, "rows": 5},
    "home_rows": {"left": 13, "draws": 12},
    "home_order": {"left": 13, "order": 8, "rows": 5},
    "home_gap": {"left": 13, "gap": 7, "rows": 5},
    # The whole position
    "laid_count": {"cards": 30, "rows": 5},
    "rank_fitting": {"now": 8, "soon": 6, "rows": 5},
}

_WASTES: Tables = {  # see `wastes.pxd`
    **_BUILDING,
    "waste_held": {"runs": 13, "seen_runs": 18, "depth": 4},
    "waste_peak": {"runs": 14, "depth": 7, "stage": OUTPUTS},
    "waste_seen_peak": {"seen_runs": 20, "stage": OUTPUTS},
}

_PLACES: Tables = {  # see `places.pxd`
    **_BUILDING,
    "place_first": {"place": 15, "wait": 8, "twin": 3, "stock": 5},
    "place_last": {"place": 15, "wait": 13, "stock": 9},
}

_TWO_WAYS: Tables = {  # see `two_ways.pxd`
    # Each card of the tableau
    "way_waits": {"first": 12, "second": _WAIT},
    "way_depth": {"wait": 8, "depth": 5, "twin": 5, "rows": 2},
    "way_block": {"blocked": 3, "ways": 2, "twin": 5, "wait": 5},
    "way_order": {"wait": 5, "lower_wait": 5, "suited": 2},
    # Each pile, each foundation, and each suit
    "way_pile": {"size": 6, "longest": 5, "rows": 5},
    "way_next": {"place": 5, "twin": 5, "then_place": 5, "turned": 2},
    "way_heights": {"one": 14, "other": 14},
    # The whole position
    "way_level": {"pairs": 39, "turned": 2},
    "way_laid": {"fours": 20, "rows": 5},
}

_SEQUENCES: Tables = {  # see `unbuilt/sequences.pxd`
    # Each card that is laid down
    "held_waits": {"in_cell": 2, "soonest": 12, "latest": 13},
    "held_rank": {"in_cell": 2, "rank": 13, "soonest": 7, "unseen": 4},
    "held_depth": {"depth": 7, "soonest": 8, "unseen": 4},
    "held_place": {"in_cell": 2, "rank": 13, "place": 5, "stage": 4},
    # Each such card, with one that is not far beneath it
    "held_order": {"between": 3, "before": 5, "after": 5, "unseen": 3},
    "held_timing": {"between": 2, "latest": 21, "soonest": 7},
    "held_on": {"rank": 13, "lower": 13, "gap": 4},
    "held_gap": {"gap": 7, "needed": 5, "lower_needed": 5},
    # Each rank that is still to come
    "coming_place": {"unseen": 4, "soonest": 5, "gap": 7, "spaces": 2},
    "coming_rank": {"rank": 13, "unseen": 4, "soonest": 4, "spaces": 2},
    # Each rehearsal
    "rehearsed_card": {"backwards": 2, "cost": 7, "left": 4, "used": 6},
    "rehearsed_unseen": {"backwards": 2, "used": 28, "stage": OUTPUTS},
    "rehearsed_stuck": {"backwards": 2, "stuck": 9, "stage": OUTPUTS},
    # Each foundation, each pile, and the whole position
    "sequence_left": {"home": 5, "left": 25, "stage": OUTPUTS},
    "sequence_top": {"latest": 13, "size": 7, "stage": 4},
    "sequence_in_hand": {"soonest": 5},
    "sequence_room": {"spaces": 5, "latest": 13, "stage": OUTPUTS},
    "sequence_laid": {"cards": 30, "stage": OUTPUTS},
    "sequence_level": {"unseen": 53},
}

_OUTRANKING: Tables = {  # see `unbuilt/outranking.pxd`
    # Each card of the tableau
    "highest_place": {"place": 6, "highest": 3, "depth": 4, "period": 5},
    "lower_betters": {"zone": 6, "coming": 5, "depth": 3, "period": 5},
    "lower_rank": {"rank": 13, "zone": 6, "highest": 2},
    "lower_place": {"place": 4, "highest": 2, "coming": 4, "period": 5},
    "lower_on": {"order": 3, "on_highest": 2, "coming": 3, "zone": 6},
    # Each pile, each suit, and the whole position
    "outranked_pile": {"size": 8, "highest": 3, "settled": 2, "period": 5},
    "outranked_suit": {"coming": 6, "laid": 5, "zone": 6, "period": 5},
    "outranked_room": {"spaces": 4, "settled": 5, "rows": 13},
    "outranked_shortest": {"size": 6, "settled": 5, "period": 5},
    "outranked_left": {"cards": 18, "rows": 13},
    "outranked_level": {"rows": 13},
}

SETS = {
    "building": _BUILDING,
    "suits": _SUITS,
    "clearing": _CLEARING,
    "groups": _GROUPS,
    "two_ways": _TWO_WAYS,
    "ranks": _RANKS,
    "wastes": _WASTES,
    "places": _PLACES,
    "columns": _COLUMNS,
    "sequences": _SEQUENCES,
    "outranking": _OUTRANKING,
}


def size_of(tables: Tables) -> int:
    return sum(prod(table.values()) for table in tables.values())


def as_cython() -> str:
    """Return `inputs.pxd`, with a function `add_NAME` for each table that notes one feature.

    An index that is too large counts as the table's last.
    """
    lines = [
        "from ...solver.core.bits cimport u16, u32, u64",
        f"cdef enum:\n    BLOCK = {BLOCK}\n    OUTPUTS = {OUTPUTS}",
        *(f"    INPUTS_{name.upper()} = {number}" for number, name in enumerate(SETS)),
        "cdef struct Features:\n    int count\n    int stage",
        "    u64 shape  # a hash of what is left of a position when its runs are rearranged",
        f"    u16 active[{MOST_FEATURES}]",
    ]
    functions = {}  # a set may begin with the tables of another
    for tables in SETS.values():
        first = 0
        for name, table in tables.items():
            arguments, index = ", ".join(f"u32 {each}" for each in table), "0"
            for each, size in table.items():
                index = f"({index}) * {size} + min({each}, <u32>{size - 1})"
            functions[name] = (
                f"cdef inline void add_{name}(Features* features, {arguments}) noexcept nogil:\n"
                f"    features.active[features.count] = {first} + {index}\n"
                "    features.count += 1"
            )
            first += prod(table.values())
    return "\n".join([*lines, *functions.values()]) + "\n"
