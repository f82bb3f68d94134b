"""How each set of weights is made: where it starts, which games fit it, and which judge it."""

from typing import NamedTuple

from patience.engine.solver.weights import (
    LineWeights,
    LinkWeights,
    PileWeights,
    RowWeights,
    Tactics,
    Timing,
)


class Plan(NamedTuple):
    start: Tactics | dict  # These are round numbers, which were simply chosen.
    fitted_on: tuple  # The steps take these games in turn. Options may follow a game's name.
    judged_on: tuple = ()  # The acceptance test plays these games, or else those of `fitted_on`.
    parent: str = ""  # The weights that `start` leaves out are those of this profile.
    steps: int = 0  # With no steps, the start is the set.
    positions: int = 30_000  # A search stops at so many, and a step ends once it has spent them.
    deals: int = 12  # A step also stops after so many deals.
    rate: float = 0.015  # A larger rate learns sooner, and ends with more noise in the weights.
    scale: int = 1  # A start with larger numbers needs larger units: see `UNITS` in spsa.py.
    budget: int = 40_000_000  # The acceptance test takes about so many positions.


def _with(game, *options):
    return tuple(f"{game} {each}".strip() for each in options)


_SMALL = Tactics()
_USUAL = Tactics(
    tableau=PileWeights(loose=50, cover=50, clash=50, lock=50, bury=5),
    waste=PileWeights(card=100, clash=50, lock=100),
    reserve=PileWeights(card=100),
    home=200, hidden=300, space=100, first_space=50, dig=20, length=2, crowd=200,
    grain=3, by_loose=True, greed=10, width=4, growth=10,
)  # fmt: skip
_LINKS = LinkWeights(off_suit=100, falling=200, rising=260, king=20, run=2, burden=10, tidy=60)
_SUITS = Tactics(
    tableau=PileWeights(), waste=PileWeights(card=200), reserve=PileWeights(card=200),
    links=_LINKS, last_links=_LINKS, home=60, hidden=120, space=200, first_space=200, length=2,
    crowd=60, by_loose=True, width=30, growth=40, finding=50,
)  # fmt: skip
_OVER_BEARER = _LINKS._replace(over_bearer=50)
# These weights look ahead in a stock that is drawn by ones.
_TIMED = Tactics(
    tableau=PileWeights(loose=150, cover=30, clash=200, bury=3),
    waste=PileWeights(card=60, clash=100, pair=50),
    timing=Timing(pile=20, over_six=100, over_eight=400, promise=30, horizon=20),
    home=80, space=200, first_space=0, dig=40, crowd=80, width=6, finding=8,
)  # fmt: skip
# These weights are for games that show every card and have no stock.
_OPEN = Tactics(
    tableau=PileWeights(card=250, wait=25, loose=250, loose_cover=50, gap=40, steep=10, bury=5),
    reserve=PileWeights(card=800, wait=70),
    home=200, space=500, first_space=100, dig=150, length=20, crowd=800,
    grain=3, by_loose=True, greed=25, width=3, growth=8, head_start=600_000, finding=1,
)  # fmt: skip
_BY_STAGES = {"by_loose": False, "greed": 0, "grain": 2, "width": 2, "growth": 30}
_BEAM = {
    "loose": 1000, "dig": 200, "blocked": 500, "due": 40, "joins_short": -1000, "lone": -500,
    "foot_highest": -1000, "space": -1200, "first_space": -2000, "waste": -600, "over_eight": 1000,
    "runs_now": -1500, "most_runs": 2000, "playable": -1000, "fits": -40, "runs_soon": 400,
    "runs_later": 800, "home": -400, "waste_down": -1000, "length": 400, "same_waste": 1500,
    "same_loose": 1500, "same_homes": 500,
}  # fmt: skip
_UNLIKE_GAMES = (
    "eight-off", "beleaguered-castle", "easthaven", "napoleons-square", "flower-garden",
    "blind-freecell", "fortress", "bakers-dozen",
)  # fmt: skip

# The keys are a profile and a part. A parent comes before the plans that start from it.
PLANS = {
    ("default", "search"): Plan(
        _USUAL,
        (
            "backbone", "mill", "egyptian-pyramid build=any", "macedonian-phalanx", "crescent",
            "picture-gallery", "first-and-last", *_with("freecell", "", "cells=2", "build=suit"),
            "klondike", "klondike draw=1", "forty-thieves", *_UNLIKE_GAMES, *_UNLIKE_GAMES,
        ),
        # No set is fitted on these, so they show what a user's game can expect.
        judged_on=("fan", "king-albert", "whitehead", "suit-rows", "streets", "twenty"),
        steps=6000,
    ),
    ("scorpion", "search"): Plan(
        _SUITS._replace(
            links=_OVER_BEARER, last_links=_OVER_BEARER, space=0, first_space=0, width=4,
            head_start=20_000, finding=1,
        ),
        ("scorpion",),
    ),
    ("spider", "search"): Plan(
        _SUITS,
        _with("spider", "", "suits=2", ""),
        _with("spider", "", "suits=2", "suits=1"),
        steps=600, positions=300_000, budget=60_000_000,
    ),
    ("worm-hole", "search"): Plan(
        Tactics(
            tableau=PileWeights(tall=10), waste=PileWeights(), reserve=PileWeights(card=100),
            hidden=0, space=0, first_space=0, crowd=20, by_reserve=True, grain=1, width=4,
            finding=6,
        ),
        ("worm-hole",),
        steps=300, rate=0.025, budget=4_000_000,
    ),
    ("sir-tommy", "search"): Plan(
        Tactics(
            tableau=PileWeights(cover=50, clash=100, lock=200, gap=5, steep=5, span=5), home=50,
            space=100, first_space=0, dig=10, crowd=100, by_homes=True, width=8, haste=8_000_000,
            finding=8,
        ),
        ("sir-tommy", "sir-tommy", "strategy"),
        steps=600, rate=0.025, budget=8_000_000,
    ),
    ("calculation", "search"): Plan(
        {"finding": 20}, ("calculation",), parent="sir-tommy", steps=700, rate=0.025,
        budget=4_000_000,
    ),
    ("gaps", "search"): Plan(
        Tactics(
            rows=RowWeights(
                unsorted=20, unlinked=100, off_column=30, distance=5, off_place=30, early_end=30,
                blocked=50, doubled=30,
            ),
            crowd=20, grain=1, by_loose=True, greed=1, width=4, finding=6,
        ),
        ("gaps redeals=0",),
        _with("gaps", "", "redeals=0"),
        steps=700, positions=50_000, rate=0.03, budget=8_000_000,
    ),
    ("accordion", "search"): Plan(
        Tactics(
            line=LineWeights(pile=100, ranks=10, late_ranks=20, suits=20, moves=10, cut_off=5000),
            crowd=50, grain=1, by_loose=True, width=4, finding=2,
        ),
        ("accordion",),
        steps=250, positions=20_000, rate=0.03, budget=1_000_000,
    ),
    ("flower-garden", "search"): Plan(
        _USUAL._replace(reserve=PileWeights(card=-200), space=400),
        ("flower-garden",),
        ("flower-garden", "king-albert"),
        steps=500, rate=0.025, budget=8_000_000,
    ),
    ("golf", "search"): Plan(
        Tactics(
            tableau=PileWeights(tall=10), waste=PileWeights(), reserve=PileWeights(), hidden=0,
            space=0, first_space=0, grain=1, width=4, head_start=10_000, finding=1, proving=3,
        ),
        ("golf", "tripeaks", "black-hole", "pyramid redeals=0", "pyramid"),
    ),
    ("yukon", "search"): Plan(_USUAL._replace(finding=6), ("yukon",), steps=1500),
    ("alternation", "search"): Plan(
        _TIMED._replace(hidden=100),
        _with("alternation", "", "", "redeals=1"),
        steps=700, positions=60_000, budget=60_000_000,
    ),
    ("canfield", "search"): Plan(
        _USUAL._replace(
            reserve=PileWeights(card=200), lazy=True, head_start=30_000, finding=1, proving=8
        ),
        _with("canfield", "", "draw=1", "redeals=2"),
    ),
    ("easthaven", "search"): Plan(
        _USUAL._replace(last_pass=_USUAL.tableau, head_start=30_000, finding=1, proving=6),
        ("easthaven",),
        _with("easthaven", "", "take-back=no"),
        steps=800,
    ),
    ("klondike", "search"): Plan(
        Tactics(
            tableau=PileWeights(card=-20, clash=30, tall=2), waste=PileWeights(card=15), home=100,
            hidden=250, length=15, crowd=100, grain=40, width=3, lazy=True, head_start=20_000,
            finding=1, proving=2,
        ),
        _with("klondike", "", "draw=1", "redeals=2", "draw=1 redeals=2"),
        _with("klondike", "", "redeals=2", "redeals=0", "draw=1 redeals=2"),
        steps=1000,
    ),
    ("klondike", "klondike"): Plan(
        {"planted": 150, "deep": 50, "home": -50, "stock": 150, "length": 50},
        _with("klondike", "", "", "draw=1"),
        steps=600, positions=10_000, deals=50,
    ),
    ("egyptian-pyramid", "search"): Plan(
        Tactics(
            tableau=PileWeights(card=150, wait=60, clash=1000, tall=-20),
            waste=PileWeights(card=60, loose=100, cover=150, pair=200),
            timing=Timing(
                lead=30, trail=30, trail_late=100, pile=50, runs=40, over_six=1000, horizon=1
            ),
            uneven=10, space=100, dig=5, crowd=100, grain=3, width=16, finding=8,
        ),
        _with("egyptian-pyramid", "build=any"),
        _with("egyptian-pyramid", "", "build=any"),
        steps=400, positions=60_000, budget=30_000_000,
    ),
    ("egyptian-pyramid", "beam"): Plan(
        _BEAM, ("egyptian-pyramid",), steps=1500, positions=100_000, scale=10, budget=100_000_000
    ),
    ("backbone", "search"): Plan(
        _TIMED._replace(reserve=PileWeights(card=200), length=2),
        _with("backbone", "", "reserve-to-space=no"),
        _with("backbone", "", "reserve-to-space=no", "take-back=no", "redeals=0"),
        steps=1600,
    ),
    ("forty-thieves", "search"): Plan(
        _TIMED,
        _with("forty-thieves", "", "redeals=1"),
        (*_with("forty-thieves", "", "redeals=1"), "napoleons-square"),
        steps=800, positions=60_000,
    ),
    ("forty-thieves", "beam"): Plan(
        _BEAM, ("forty-thieves",), steps=1500, positions=100_000, scale=10, budget=100_000_000
    ),
    ("picture-gallery", "search"): Plan(
        _BY_STAGES | {"width": 4, "by_homes": True, "haste": 800_000, "finding": 10},
        _with("picture-gallery", "", "", "", "build=any"),
        parent="default", steps=400, rate=0.03,
    ),
    ("first-and-last", "search"): Plan(
        Tactics(
            tableau=PileWeights(
                card=-40, wait=20, clash=100, lock=200, span=5, steep=5, foot=-15, tall=15
            ),
            home=120, uneven=10, variety=70, unstarted=150, space=0, first_space=0, dig=25,
            crowd=2500, by_reserve=True, grain=4, width=12,
        ),
        _with("first-and-last", "", "start=any last-card=fixed"),
        steps=1600,
    ),
    ("crescent", "search"): Plan(
        Tactics(
            tableau=PileWeights(wait=10, loose=25, cover=40, clash=25, lock=150, tall=15),
            last_pass=PileWeights(loose=20, cover=20, clash=10, lock=250, tall=3),
            reserve=PileWeights(card=80), uneven=10, space=0, first_space=0, dig=25, length=2,
            crowd=100, grain=5, width=5, growth=60, haste=4_000_000, finding=8,
        ),
        _with("crescent", "", "transfer=yes"),
        steps=400,
    ),
    ("crescent", "crescent"): Plan(
        {
            "card": 100, "wait": 10, "loose": 400, "cover": 400, "bury": 10, "tall": 50,
            "lock": 3000, "clash": 300, "near": 100, "far": 30, "both": 300, "last_risen": 8,
            "risen": 5, "home": 600, "space": 1500, "length": 20, "same_loose": 1000,
            "same_homes": 2000,
        },
        ("crescent",),
        positions=200_000,
    ),
    ("macedonian-phalanx", "search"): Plan(
        _BY_STAGES,
        ("macedonian-phalanx",),
        _with("macedonian-phalanx", "", "redeals=0", "redeal-when=any"),
        parent="default", steps=300, rate=0.03,
    ),
    ("mill", "search"): Plan(
        _SMALL._replace(head_start=4000, finding=1, proving=2),
        _with("mill", "", "redeal-when=any", "reach=adjacent"),
    ),
    # Betrothed leaves no choice of moves, so the default's dearer search would gain it nothing.
    ("betrothed", "search"): Plan(_SMALL, _with("betrothed", "", "couples=1", "couples=0")),
    ("freecell-four-cells", "search"): Plan(
        _OPEN._replace(greed=60, haste=8000), ("freecell",), steps=2000
    ),
    ("freecell", "search"): Plan(
        _OPEN,
        (*_with("freecell", "build=suit", "cells=2"), "seahaven-towers", "eight-off"),
        steps=1000,
    ),
    ("freecell", "freecell"): Plan(
        {
            "card": 1000, "loose": 800, "gap": 80, "cell": 2000, "cell_rank": 100, "cramped": 500,
            "full": 500, "space": -2000, "dig": 200, "frees_safe": -2000, "frees_useful": -500,
            "length": 400, "crowd": 1000,
        },
        ("freecell",),
        _with("freecell", "", "cells=3", "cells=2"),
        steps=1000, positions=10_000, deals=50, scale=10,
    ),
    ("beleaguered-castle", "search"): Plan(
        _OPEN._replace(head_start=30_000),
        _with("beleaguered-castle", "aces=in", "aces=in", ""),
        steps=1200, positions=100_000, budget=60_000_000,
    ),
}  # fmt: skip
