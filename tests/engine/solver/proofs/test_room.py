"""The test for room in the tableau calls no winnable position lost."""

from collections import Counter

import pytest

from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.proofs.prunings import NO_PRUNING, Pruning
from patience.engine.solver.search import solve
from solver_laws import prunings_on
from solving import cramped, exhaustive, made_up, needs_kernel, one_pass, within

pytestmark = needs_kernel
PYRAMID = variant_of("egyptian-pyramid")


def lacks_room(position):
    """At once, with no search."""
    found = exhaustive(position.variant, Pruning.ROOM).search(position, within(1), False)
    return found.verdict == "unwinnable" and bool(referee.legal_moves(position))


@pytest.mark.parametrize(
    ("game", "options", "is_on"),
    [
        ("egyptian-pyramid", {}, True),
        ("egyptian-pyramid", {"build": "suit", "spaces": "waste"}, True),
        ("forty-thieves", {}, True),
        ("egyptian-pyramid", {"build": "any"}, False),
        ("forty-thieves", {"take-back": "yes"}, False),
        ("backbone", {}, False),
        ("crescent", {}, False),
    ],
)
def test_it_is_on_only_where_it_is_proved(game, options, is_on):
    assert (Pruning.ROOM in prunings_on(variant_of(game, options))) == is_on


@pytest.mark.parametrize("variant", [PYRAMID, variant_of("forty-thieves")], ids=["loose", "tight"])
def test_the_unpruned_search_agrees(variant):
    compared = Counter()
    for seed in range(150):
        position = one_pass(variant, seed, cards=14 + seed % 12, piles=2 + seed % 3)
        whole = exhaustive(position.variant, NO_PRUNING).search(position, within(3000), False)
        compared[whole.verdict, lacks_room(position)] += 1
    assert not compared["winnable", True]
    assert min(compared["winnable", False], compared["unwinnable", True]) >= 20


def test_it_is_off_for_a_pack_that_lacks_a_suit():
    keys = {"tableau": {"piles": 4, "match": "suit"}, "deal": [{"cards": 4}], "draw": {"cards": 1}}
    assert Pruning.ROOM in prunings_on(made_up(packs=2, **keys))
    assert Pruning.ROOM not in prunings_on(made_up(suits="SSHH", **keys))


def test_a_search_with_no_memory_for_it_goes_without():
    position = next(filter(lacks_room, (one_pass(PYRAMID, seed, 12, 2) for seed in range(100))))
    found = exhaustive(position.variant).search(position, Limits(None, memory=1 << 20), False)
    assert found.verdict == "unwinnable"


def test_a_redeal_gives_the_waste_another_chance():
    variant = variant_of("forty-thieves", {"redeals": 1})
    positions = (one_pass(variant, seed, cards=20, piles=2) for seed in range(100))
    position = next(filter(lacks_room, positions))
    position.redeals_left = 1
    assert not lacks_room(position)


def test_every_position_of_a_win_has_room():
    tried = 0
    for seed in (16, 20, 23, 24):
        position = from_seed(PYRAMID, str(seed))
        for move in solve(position, within(10_000), shortening=False).solution:
            assert not lacks_room(position)
            referee.make(position, move)
            tried += 1
    assert tried > 500


def test_it_proves_a_deal_lost():
    deal = from_seed(PYRAMID, "try-24")
    verdicts = [
        exhaustive(PYRAMID, pruning).search(deal, within(5000), False).verdict
        for pruning in (~Pruning.ROOM, ~NO_PRUNING)
    ]
    assert verdicts == ["unknown", "unwinnable"]


@pytest.mark.parametrize("seed", [131, 210, 367, 391, 743, 759, 1049, 1330, 1386])
def test_a_card_on_another_suit_can_save_the_pile_that_is_lacking(seed):
    piles = 2 + seed % 4
    position = one_pass(PYRAMID, seed, 10 + 3 * piles + seed % 13, piles)
    in_suit = position.copy()
    in_suit.variant = cramped(variant_of("egyptian-pyramid", {"build": "suit"}), piles)
    assert lacks_room(in_suit)
    assert exhaustive(position.variant).search(position, within(2000), False).verdict == "winnable"
