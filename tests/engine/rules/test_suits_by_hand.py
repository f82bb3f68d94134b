"""With `by-hand`, a full suit stays on the tableau until it is moved."""

import pytest

from patience.engine.solver.search import solve
from solving import BACK_ENDS, within
from support import sheet_of

SUIT = " ".join(rank + "S" for rank in "KQJT98765432")
HOMES = "".join(f"f{number}: KS\n" for number in range(1, 8))
ENDING = f"game: spider\nrules: suits=1, by-hand=yes\n{HOMES}t1: {SUIT}\nt2: AS\n"


def test_the_suit_stays_and_may_be_broken_up():
    played = sheet_of(ENDING + "AS-t1 3S-t5 3S-t1")
    assert (played.fault, len(played.position.piles["t1"])) == (None, 13)
    assert sheet_of(ENDING + "AS-t1 KS-f\nresult: won").fault is None


@pytest.mark.parametrize("moves", ["KS@t1-f8", "AS@t2-f8", "AS-t1 QS@t1-f8"])
def test_nothing_less_goes_home(moves):
    assert "only a full suit goes to a foundation" in sheet_of(ENDING + moves).fault.reason


@pytest.mark.parametrize("plain", BACK_ENDS)
def test_each_search_plays_it(plain):
    found = solve(sheet_of(ENDING).position, within(10_000, plain))
    assert found.backend == ("plain" if plain else "compiled")
    assert list(map(str, found.solution)) == ["AS@t2-t1", "KS@t1-f8"]
