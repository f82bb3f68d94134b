"""The test for a deadlock calls no winnable position lost."""

from collections import Counter
from itertools import islice

import pytest

from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.proofs.prunings import NO_PRUNING, Pruning
from patience.engine.solver.search import solve
from solver_laws import prunings_on
from solving import exhaustive, made_up, needs_kernel, within
from support import random_play

pytestmark = needs_kernel
GROUPS = {"piles": 4, "move": "groups", "spaces": "4", "face_down": 1}
YUKON = {**GROUPS, "piles": 3, "face_down": 3}
ROWS = {"draw": {"to": "tableau"}, "deal": [{"cards": 14}]}
SUITS = {"tableau": {**GROUPS, "match": "suit"}, **ROWS}
SMALL_GAMES = {
    "yukon": {"tableau": YUKON},
    "yukon with take-back": {"tableau": YUKON, "foundations": {"take_back": True}},
    "fan": {"tableau": {"piles": 5, "match": "suit", "spaces": "4"}},
    "no spaces": {"tableau": {"piles": 5, "match": "any", "spaces": "none", "wrap": True}},
    "runs and rows": {"tableau": {**GROUPS, "move": "runs", "face_down": "covered"}, **ROWS},
    "scorpion": {**SUITS, "foundations": {"full_suits": True}},
    "scorpion by hand": {**SUITS, "foundations": {"full_suits": True, "by_hand": True}},
}


def is_deadlocked(position):
    """At once, with no search."""
    found = exhaustive(position.variant, Pruning.DEADLOCK).search(position, within(1), False)
    return found.verdict == "unwinnable" and bool(referee.legal_moves(position))


def compare(keys, seeds, ranks="A234"):
    variant, compared = made_up(ranks=ranks, **keys), Counter()
    for seed in seeds:
        position = from_seed(variant, str(seed))
        list(islice(random_play(position, seed, 10), seed % 6))
        whole = exhaustive(variant, NO_PRUNING).search(position, within(1000), False)
        pruned = exhaustive(variant, Pruning.DEADLOCK).search(position, within(1000), False)
        assert {whole.verdict, pruned.verdict} != {"winnable", "unwinnable"}, seed
        compared[whole.verdict, is_deadlocked(position)] += 1
    return compared


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_the_unpruned_search_agrees(game):
    compared = compare(SMALL_GAMES[game], range(200))
    assert not compared["winnable", True]
    assert min(compared["winnable", False], compared["unwinnable", True]) >= 10


@pytest.mark.parametrize(
    ("game", "is_on"),
    [("yukon", True), ("scorpion", True), ("klondike", False), ("beleaguered-castle", False)],
)
def test_it_is_on_only_where_it_is_proved_and_of_use(game, is_on):
    assert (Pruning.DEADLOCK in prunings_on(variant_of(game))) == is_on


@pytest.mark.parametrize("game", ["yukon", "scorpion"])
def test_no_position_of_a_win_is_deadlocked(game):
    tried = 0
    for seed in range(12 if game == "yukon" else 60):
        position = from_seed(variant_of(game), str(seed))
        for move in solve(position, within(2000), shortening=False).solution:
            assert not is_deadlocked(position)
            referee.make(position, move)
            tried += 1
    assert tried > 300


def test_it_proves_a_deal_lost():
    deal = from_seed(variant_of("scorpion"), "30")
    verdicts = [
        exhaustive(deal.variant, pruning).search(deal, within(5000), False).verdict
        for pruning in (~Pruning.DEADLOCK, ~NO_PRUNING)
    ]
    assert verdicts == ["unknown", "unwinnable"]
