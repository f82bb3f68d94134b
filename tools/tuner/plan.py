"""Which sets of weights there are, which rules each serves, and how each is fitted and checked."""

from typing import NamedTuple

from patience.engine.solver.weights import PileWeights, Tactics


class Family(NamedTuple):
    traits: dict  # see `patience.engine.solver.traits`
    fitted_on: tuple  # games, each with any options; the steps take them in turn
    checked_on: tuple = ()  # beside those. In all of both, a fitted set must be no worse.
    starts: tuple = ("default", "hand-made")  # tried in turn, until a fit is accepted
    steps: int = 400
    positions: int = 30_000  # the limit of one search while fitting
    budget: int = 20_000_000  # the positions of the acceptance test
    keep_length: bool = False  # its solutions may not get any longer


def _with(game, *options):
    return tuple(f"{game} {each}".strip() for each in options)


# These sets look ahead in the stock, or weigh the last pass apart. The default set does neither.
_OWN_TERMS = ("hand-made",)

_FREECELL = {"draw": "none", "redeal": "none", "runs": True, "face_down": False}

_OTHER_GAMES = (
    "eight-off", "beleaguered-castle", "easthaven", "napoleons-square", "flower-garden",
    "blind-freecell", "fortress", "bakers-dozen",
)  # fmt: skip

# In the order in which they are matched.
FAMILIES = {
    "scorpion": Family(
        {"collects": "suits", "groups": True}, ("scorpion",), (), _OWN_TERMS, 1000
    ),
    "spider": Family(
        {"collects": "suits"},
        _with("spider", "", "suits=2", ""),
        ("spider suits=1",),
        _OWN_TERMS,
        steps=600,
        positions=300_000,
        budget=60_000_000,
    ),
    "golf": Family(
        {"goal": "tableau"},
        ("golf", "tripeaks", "black-hole", "pyramid redeals=0"),
        ("pyramid",),
        _OWN_TERMS,
        steps=600,
    ),
    "yukon": Family({"groups": True}, ("yukon",), (), _OWN_TERMS, 1500, budget=40_000_000),
    "alternation": Family(
        {"draw": "waste", "face_down": True, "packs": 2, "by_ones": True},
        _with("alternation", "", "", "redeals=1"),
        (),
        _OWN_TERMS,
        steps=700,
        positions=60_000,
        budget=60_000_000,
    ),
    "canfield": Family(
        {"draw": "waste", "reserve": True, "runs": True},
        _with("canfield", "", "", "draw=1"),
        ("canfield redeals=2",),
        _OWN_TERMS,
        steps=800,
    ),
    "easthaven": Family(
        {"draw": "row", "face_down": True},
        ("easthaven",),
        ("easthaven take-back=no",),
        _OWN_TERMS,
        steps=800,
    ),
    "klondike": Family(
        {"draw": "waste", "face_down": True},
        _with("klondike", "", "draw=1", "", "redeals=2"),
        _with("klondike", "redeals=0", "take-back=no"),
        steps=2400,
    ),
    "egyptian-pyramid": Family(
        {"draw": "waste", "start": "base", "runs": False},
        _with("egyptian-pyramid", "", "", "build=any"),
        _with("egyptian-pyramid", "build=suit", "spaces=waste"),
        _OWN_TERMS,
        steps=800,
        positions=60_000,
    ),
    "backbone": Family(
        {"draw": "waste", "start": "fixed", "build": "suit", "reserve": True},
        _with("backbone", "", "reserve-to-space=no"),
        _with("backbone", "take-back=no", "redeals=0"),
        _OWN_TERMS,
        steps=1600,
    ),
    "forty-thieves": Family(
        {"draw": "waste", "start": "fixed", "build": "suit"},
        ("forty-thieves",),
        ("forty-thieves redeals=1",),
        _OWN_TERMS,
        steps=800,
        positions=60_000,
    ),
    "picture-gallery": Family({"draw": "sort"}, _with("picture-gallery", "", "", "", "build=any")),
    "first-and-last": Family(
        {"draw": "row", "start": "above"}, _with("first-and-last", "", "start=any last-card=fixed")
    ),
    "crescent": Family(
        {"redeal": "bottom-to-top"}, _with("crescent", "", "transfer=yes"), (), _OWN_TERMS, 1600
    ),
    "macedonian-phalanx": Family(
        {"draw": "none", "redeal": "deal", "refill": True},
        ("macedonian-phalanx",),
        _with("macedonian-phalanx", "redeals=0", "redeal-when=any"),
        steps=300,
    ),
    "mill": Family(
        {"draw": "none", "redeal": "deal", "start": "fixed"},
        _with("mill", "", "redeal-when=any"),
        ("mill reach=adjacent",),
        steps=3000,
    ),
    # It leaves no choice of moves, so the default's dearer search would gain it nothing.
    "betrothed": Family(
        {"draw": "none", "redeal": "deal", "start": "none"},
        _with("betrothed", "", "couples=1", "couples=0"),
        starts=("hand-made",),
        steps=100,
    ),
    "freecell-four-cells": Family(
        {**_FREECELL, "cell_count": 4, "build": "alternate", "packs": 1},
        ("freecell",),
        starts=_OWN_TERMS,
        steps=8000,
        keep_length=True,
    ),
    "freecell": Family(
        _FREECELL,
        _with("freecell", "", "cells=3", "", "cells=2", "", "build=suit"),
        _with("freecell", "cells=1", "cells=0"),
        steps=2000,
        keep_length=True,
    ),
    "beleaguered-castle": Family(
        {"draw": "none", "redeal": "none", "build": "any", "cells": False, "reserve": False},
        _with("beleaguered-castle", "aces=in", "aces=in", ""),
        (),
        _OWN_TERMS,
        steps=1200,
        positions=100_000,
        budget=60_000_000,
    ),
    "default": Family(
        {},
        (
            "backbone", "mill", "egyptian-pyramid build=any", "macedonian-phalanx", "crescent",
            "picture-gallery", "first-and-last", "freecell", "freecell cells=2",
            "freecell build=suit", "klondike", "klondike draw=1", "forty-thieves",
            *_OTHER_GAMES, *_OTHER_GAMES,  # twice, as the default is for games such as these
        ),
        starts=("round-numbers",),
        steps=6000,
        budget=28_000_000,
    ),
}  # fmt: skip

# No set is fitted on these. They show what a user's game can expect.
UNSEEN_GAMES = ("fan", "king-albert", "whitehead", "suit-rows", "streets")

# Where the default set starts: a guess at the sign and size of each main weight.
ROUND_NUMBERS = Tactics(
    tableau=PileWeights(loose=50, cover=50, clash=50, lock=50, bury=5),
    waste=PileWeights(card=100, clash=50, lock=100),
    reserve=PileWeights(card=100),
    home=200,
    hidden=300,
    space=100,
    first_space=50,
    dig=20,
    length=2,
    crowd=200,
    grain=3,
    by_loose=True,
    greed=10,
    width=4,
    growth=10,
)
