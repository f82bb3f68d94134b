"""The test of the last rows calls no winnable position lost."""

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
OUTRANKED = {"to": "foundations", "outranked": "tableau"}


def discarding(piles=4, capacity=16, spaces="any", **keys):
    return made_up(
        **{
            "ranks": "A2345",
            "foundations": {"piles": 1, "build": "any", "match": "any", "capacity": capacity},
            "tableau": {"piles": piles, "build": "none", "spaces": spaces},
            "deal": [{"cards": piles}],
            "draw": {"to": "tableau"},
            "restrictions": [OUTRANKED],
            **keys,
        }
    )


def is_seen_lost(position):
    """At once, with no search."""
    found = exhaustive(position.variant, Pruning.LAST_ROWS).search(position, within(1), False)
    return found.verdict == "unwinnable" and bool(referee.legal_moves(position))


@pytest.mark.parametrize(
    "keys",
    [{}, {"ace": "high"}, {"spaces": "5"}, {"piles": 3, "capacity": 13}],
    ids=str,
)
def test_the_unpruned_search_agrees(keys):
    variant, compared = discarding(**keys), Counter()
    for seed in range(200):
        position = from_seed(variant, str(seed))
        list(islice(random_play(position, seed, 10), seed % 6))
        whole = exhaustive(variant, NO_PRUNING).search(position, within(20_000), False)
        pruned = exhaustive(variant, Pruning.LAST_ROWS).search(position, within(20_000), False)
        assert {whole.verdict, pruned.verdict} != {"winnable", "unwinnable"}, seed
        compared[whole.verdict, is_seen_lost(position)] += 1
    assert not compared["winnable", True]
    assert min(compared["winnable", False], compared["unwinnable", True]) >= 5


@pytest.mark.parametrize(
    ("keys", "is_on"),
    [
        ({}, True),
        ({"restrictions": []}, False),
        ({"cells": {"piles": 1}}, False),
        ({"tableau": {"piles": 4, "match": "suit"}}, False),
    ],
)
def test_it_is_on_only_where_it_is_proved(keys, is_on):
    assert (Pruning.LAST_ROWS in prunings_on(discarding(**keys))) == is_on


def test_no_position_of_a_win_at_aces_up_is_called_lost():
    tried = 0
    for seed in range(30):
        position = from_seed(variant_of("aces-up"), str(seed))
        for move in solve(position, within(3000), shortening=False).solution:
            assert not is_seen_lost(position)
            referee.make(position, move)
            tried += 1
    assert tried > 300
