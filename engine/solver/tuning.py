"""The solver's weights for each game, found by trial on sample deals. No verdict depends on them.

They stand apart so that a game's own file reads as its rules.
"""

from ..referee.variant import Variant
from .weights import Burden, Tactics, Timing

BACKBONE = Tactics(
    tableau=Burden(wait=-3, loose=157, cover=30, clash=186, bury=3),
    waste=Burden(card=62, clash=103, pair=50),
    reserve=Burden(card=200),
    timing=Timing(
        lead=-4,
        trail=6,
        pile=16,
        pile_late=6,
        runs=2,
        over_six=79,
        over_eight=397,
        promise=28,
        horizon=20,
    ),
    home=81,
    uneven=1,
    space=182,
    first_space=0,
    dig=42,
    length=2,
    crowd=75,
    width=6,
    finding=8,
)

CRESCENT = Tactics(
    tableau=Burden(
        card=11,
        wait=11,
        loose=24,
        cover=39,
        loose_cover=3,
        gap=-1,
        clash=24,
        loose_clash=-7,
        lock=135,
        spare=6,
        pair=-11,
        steep=3,
        bury=1,
        foot=4,
        tall=15,
    ),
    last_pass=Burden(
        card=11,
        wait=1,
        loose=21,
        cover=18,
        loose_cover=3,
        gap=-1,
        clash=11,
        loose_clash=-7,
        lock=233,
        spare=6,
        pair=-11,
        steep=3,
        bury=1,
        foot=4,
        tall=3,
    ),
    reserve=Burden(card=85),
    home=30,
    uneven=13,
    space=-25,
    first_space=0,
    dig=23,
    length=2,
    crowd=105,
    grain=5,
    width=5,
    growth=58,
    haste=4000000,
    finding=8,
)

EGYPTIAN_PYRAMID = Tactics(
    tableau=Burden(card=155, wait=64, loose=28, clash=1170, tall=-18),
    waste=Burden(card=63, loose=100, cover=155, gap=6, clash=20, lock=20, pair=222, bury=1, tall=1),
    timing=Timing(
        lead=34,
        lead_late=22,
        trail=27,
        trail_late=132,
        pile=57,
        runs=40,
        most_runs=50,
        over_six=1099,
        over_eight=74,
        horizon=1,
    ),
    home=8,
    uneven=13,
    space=110,
    first_space=30,
    dig=6,
    crowd=104,
    grain=3,
    width=16,
    finding=30,
)

FIRST_AND_LAST = Tactics(
    tableau=Burden(
        card=-40,
        wait=18,
        cover=19,
        gap=-1,
        clash=99,
        lock=181,
        pair=3,
        span=4,
        steep=5,
        bury=3,
        foot=-14,
        tall=15,
    ),
    home=128,
    uneven=9,
    variety=70,
    unstarted=150,
    space=-23,
    first_space=0,
    dig=25,
    crowd=2500,
    by_reserve=True,
    grain=4,
    width=12,
)

FORTY_THIEVES = Tactics(
    tableau=Burden(wait=-3, loose=157, cover=30, clash=186, bury=3),
    waste=Burden(card=62, clash=103, pair=50),
    timing=Timing(
        lead=-4,
        trail=6,
        pile=16,
        pile_late=6,
        runs=2,
        over_six=79,
        over_eight=397,
        promise=28,
        horizon=20,
    ),
    home=81,
    uneven=1,
    space=182,
    first_space=0,
    dig=42,
    crowd=75,
    width=6,
    finding=8,
)

FREECELL = Tactics(
    tableau=Burden(
        card=247,
        wait=24,
        loose=234,
        cover=-26,
        loose_cover=69,
        gap=39,
        clash=6,
        steep=11,
        bury=6,
        tall=-6,
    ),
    reserve=Burden(card=824, wait=70),
    home=196,
    space=501,
    first_space=90,
    dig=163,
    length=18,
    crowd=751,
    grain=3,
    by_loose=True,
    greed=25,
    width=3,
    growth=8,
    head_start=600000,
    finding=1,
)

KLONDIKE = Tactics(
    tableau=Burden(card=-24, wait=-2, clash=29, tall=2),
    waste=Burden(card=14),
    home=108,
    hidden=249,
    space=8,
    length=15,
    crowd=100,
    grain=45,
    width=3,
    lazy=True,
    head_start=20000,
    finding=1,
    proving=2,
)

MILL = Tactics(head_start=4000, finding=1, proving=2)

PICTURE_GALLERY = Tactics(
    tableau=Burden(card=13, wait=7, cover=-15, clash=77, lock=43, bury=1, tall=23),
    waste=Burden(card=68, cover=35, clash=268, lock=20),
    home=155,
    uneven=5,
    space=-69,
    first_space=0,
    dig=22,
    length=2,
    crowd=100,
    by_homes=True,
    width=4,
    haste=800000,
    finding=10,
)


def tactics_for(variant: Variant) -> Tactics:
    tactics: Tactics = globals().get(variant.game.name.upper().replace("-", "_"), Tactics())
    return tactics if isinstance(tactics, Tactics) else Tactics()
