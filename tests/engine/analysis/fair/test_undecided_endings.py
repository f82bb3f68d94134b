"""Chances that rest on endings which a short search leaves undecided."""

from patience.engine import hint
from solving import needs_kernel
from support import sheet_of

pytestmark = needs_kernel

BEFORE_THE_LAST_DRAW = """game: first-and-last
seed: 5

TS@t8-f1 JS@t1-f1 draw 8S@t2-f2 8D@t6-f3 9S@t4-f4 draw 5H@t3-f5 draw 2C@t1-f6 draw 4S@t6-f7
6H@t7-f5 TD@t1-f4 draw QD@t2-f1 KC@t8-f1 AC@r8-f1 9D@t5-f2 draw 9H@t1-f3 JS@t2-f4 7C@t8-f5
5C@t7-f7 6C@t8-f7 QS@t5-f4 draw TD@t7-f3 3D@t1-f6 8C@t3-f5 7D@t8-f8 4H@t3-f6 2S@t6-f1 TH@t5-f2
8D@t6-f8 9D@t4-f8 draw draw 7H@t3-f7 9S@t3-f5 KD@t4-f4 TC@t7-f8 AC@t4-f4 3D@t1-f1 5C@t2-f6
TH@t2-f5 6D@t2-f6 draw JH@t5-f2 JC@t6-f5 QH@t6-f2 7H@t3-f6
"""
FOUR_CARDS_UNSEEN = """game: picture-gallery
seed: 3

draw 2S@w-f4 draw draw draw draw draw draw 3S@w-f4 draw draw draw draw draw draw draw draw draw
draw draw draw 2C@w-f1 draw draw draw 2H@w-f3 draw 2S@w-f8 draw draw draw draw draw 4S@w-f4 draw
3H@w-f3 draw draw draw 3C@w-f1 draw draw draw 2H@w-f7 draw 4C@w-f1 draw draw draw draw draw draw
5C@w-f1 draw draw draw draw draw 2D@w-f2 draw draw draw draw 6C@w-f1 draw draw draw draw draw
3S@w-f8 draw draw draw draw draw 7C@w-f1 draw draw 4S@f4-t4 4S@t4-f4 draw draw 5S@t5-f4 draw draw
draw draw 8C@w-f1 TH@t2-t4 9C@t2-f1 draw draw draw draw TC@w-f1 JC@t1-f1 draw draw draw draw
4H@w-f3 draw 3H@w-f7 draw draw draw draw 5H@w-f3 draw draw 3D@w-f2 draw draw draw draw 4S@w-f8
draw draw draw draw
"""


def test_endings_that_are_long_to_win_do_not_pass_for_lost():
    """After the draw, the solver wins 26 of 40 worlds and proves one lost."""
    rows = hint(sheet_of(BEFORE_THE_LAST_DRAW).board(), fair=True, all_moves=True).all_moves
    assert next(row.chance for row in rows if str(row.move) == "draw") > 0.5


def test_endings_that_are_long_to_lose_do_not_pass_for_won():
    """The fair player wins none of the 24 arrangements, which short searches alone put at 77%."""
    assert hint(sheet_of(FOUR_CARDS_UNSEEN).board(), fair=True).chance < 0.55
