"""The kernel plays by the referee's rules, in every game and with every option."""

from collections import Counter
from itertools import chain, islice

import pytest

from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.solver import plain
from patience.engine.solver.proofs.prunings import EVERY_PRUNING, NO_PRUNING, Pruning
from patience.engine.solver.search import solve
from solver_laws import check_moves, prunings_on
from solving import endgame, exhaustive, needs_kernel, wins, within
from support import every_variant, random_play, variant_id

pytestmark = needs_kernel
VARIANTS = every_variant()
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)


def _stride(variant):
    """A game is checked at every move, and under each of its options at every third."""
    return 3 if variant.changed_options else 1


@each_variant
def test_moves_along_random_games(variant):
    for position in (from_seed(variant, "kernel"), endgame(variant, 1, 30)):
        check_moves(position)
        for _ in islice(random_play(position, 1, 100), None, None, _stride(variant)):
            check_moves(position)


@each_variant
def test_moves_along_a_winning_game(variant):
    deals = (from_seed(variant, str(seed)) for seed in range(3 // _stride(variant)))
    endgames = (endgame(variant, seed, 24 >> seed % 6) for seed in range(5000))
    for position in chain(deals, endgames):
        if line := solve(position, within(30_000)).solution:
            break
    for at, move in enumerate(line):
        if at % _stride(variant) == 0 or at >= len(line) - 10:
            check_moves(position)
        referee.make(position, move)
    assert referee.is_won(position)
    check_moves(position)


@each_variant
def test_verdicts_are_the_plain_searchs(variant):
    """With no pruning, each alone, all but each, and all. Only two verdicts make a comparison."""
    on = prunings_on(endgame(variant, 0, cards=2, piles=3).variant)
    choices = {NO_PRUNING, EVERY_PRUNING, *on, *(~each for each in on)}
    compared = Counter()
    for seed in range(0, 10, _stride(variant)):
        position = endgame(variant, seed, cards=2 + seed, piles=3)
        verdict = plain.search(
            position, within(200 + 20 * len(referee.legal_moves(position)))
        ).verdict
        if verdict == "unknown":
            continue
        # Unpruned, the kernel meets every order of the discards, which the plain search merges.
        budget = within(5000 if verdict == "winnable" else 500_000)
        for pruning in choices:
            finding = exhaustive(position.variant, pruning).search(position, budget, False)
            if verdict == "winnable" and finding.verdict == "unknown":
                continue  # going depth first, it can walk right past a win
            compared[pruning] += 1
            assert finding.verdict == verdict, (seed, pruning)
            assert verdict == "unwinnable" or wins(position, finding.solution)
    assert compared.keys() == choices


@each_variant
def test_pruning_changes_no_verdict_in_longer_endgames(variant):
    """A win bears itself out. A loss counts only if the unpruned search ends too."""
    confirmed = 0
    for seed in range(24):
        position = endgame(variant, seed, cards=8 + seed % 9, piles=4)
        pruned = exhaustive(position.variant).search(position, within(5000), False)
        if pruned.verdict == "winnable":
            assert wins(position, pruned.solution)
            confirmed += 1
        elif pruned.verdict == "unwinnable":
            whole = exhaustive(position.variant, NO_PRUNING).search(position, within(20_000), False)
            assert whole.verdict != "winnable", seed
            confirmed += whole.verdict == "unwinnable"
    assert confirmed >= 10


@pytest.mark.parametrize(
    ("game", "pruning"),
    [
        ("freecell", Pruning.LIKE_PILES),
        ("first-and-last", Pruning.SUITLESS),
        ("betrothed", Pruning.ANY_MOVE),
        ("macedonian-phalanx", Pruning.ANY_MOVE),
        ("freecell", Pruning.SAFE_HOME),
        ("backbone", Pruning.SAFE_HOME),
        ("klondike", Pruning.LAZY_DRAWS),
        ("klondike", Pruning.SHIFTS),
        ("klondike", Pruning.DIGGING),
        ("canfield", Pruning.SHIFTS),
        ("canfield", Pruning.SAFE_HOME),
        ("easthaven", Pruning.SPLITS),
        ("yukon", Pruning.SAFE_HOME),
        ("yukon", Pruning.DEADLOCK),
        ("golf", Pruning.TOPS_ONLY),
        ("golf", Pruning.NEIGHBOURS),
        ("pyramid", Pruning.PAIRING),
        ("pyramid", Pruning.SAFE_HOME),
    ],
)
def test_each_pruning_saves_positions_in_lost_endgames(game, pruning):
    saved = 0
    for seed in range(60):
        position = endgame(variant_of(game), seed, cards=18, piles=3)
        whole = exhaustive(position.variant, NO_PRUNING).search(position, within(20_000), False)
        if whole.verdict == "unwinnable":
            pruned = exhaustive(position.variant, pruning).search(position, within(20_000), False)
            assert pruned.verdict == "unwinnable"
            saved += whole.positions - pruned.positions
    assert saved > 0


@pytest.mark.parametrize("game", ["crescent", "mill"])
def test_one_order_of_commuting_moves_still_meets_every_position(game):
    lost = 0
    for seed in range(30):
        position = endgame(variant_of(game), seed, cards=24, piles=7)
        whole = exhaustive(position.variant, ~Pruning.COMMUTING).search(
            position, within(9000), False
        )
        if whole.verdict == "unwinnable":
            lost += 1
            assert exhaustive(position.variant).search(position, within(9000), False) == whole
    assert lost


@pytest.mark.parametrize("draw", [1, 3])
def test_no_position_on_a_winning_line_is_called_lost(draw):
    variant = variant_of("klondike", {"draw": draw})
    tried = 0
    for seed in range(12):
        position = from_seed(variant, str(seed))
        for move in solve(position, within(20_000)).solution:
            assert exhaustive(variant).search(position, within(200), False).verdict != "unwinnable"
            referee.make(position, move)
            tried += 1
    assert tried > 500


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_an_unpruned_search_meets_just_the_plain_searchs_positions(seed):
    position = from_seed(variant_of("mill", {"redeals": 1}), seed)
    expected = plain.search(position, within(20_000))
    assert expected.verdict == "unwinnable"
    assert (
        exhaustive(position.variant, NO_PRUNING).search(position, within(20_000), False) == expected
    )
