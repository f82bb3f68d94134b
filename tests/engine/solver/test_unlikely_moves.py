"""The search for a win leaves out unlikely moves at first, and loses no win by it."""

from pathlib import Path

import pytest

from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from patience.engine.solver.proofs.prunings import prunings_of
from patience.engine.solver.tables import tables_of
from patience.engine.solver.weights import tactics_for
from solving import made_up, needs_kernel, position_of, wins, within

pytestmark = needs_kernel
GAMES = Path(__file__).parents[3] / "tools" / "fitting" / "games"


def best_first_alone(variant, skips=True):
    from patience.engine.solver.schedule.build import kernel_for
    from patience.engine.solver.schedule.kernel import Kernel
    from patience.engine.solver.searches.best_first import BestFirstSearcher

    tables, tactics = tables_of(variant), tactics_for(variant)
    searcher = BestFirstSearcher(tables, prunings_of(tables), tactics, skips)
    return Kernel(kernel_for(variant).codec, (None, None, searcher, None), tactics, False, None)


def test_a_run_in_suit_is_broken_when_nothing_else_wins():
    variant = made_up(
        ranks="A234", suits="SH", foundations={"full_suits": True},
        tableau={"piles": 3, "match": "any", "move": "suit_runs", "spaces": "none"},
    )  # fmt: skip
    position = position_of(variant, t1="2S 3H 2H", t2="4H AS 3S", t3="AH 4S")
    assert wins(position, best_first_alone(variant).search(position, within(999), False).solution)


@pytest.mark.parametrize("game", ["spider", "worm-hole", "flower-garden"])
def test_it_saves_positions(game):
    if game == "spider":
        variant = variant_of(game, {"suits": 2})
    else:
        variant = variant_of(game_from_source((GAMES / f"{game}.toml").read_text("utf-8")))
    deals = [from_seed(variant, str(seed)) for seed in range(12)]
    without, with_all = (
        sum(kernel.search(deal, within(10_000), False).positions for deal in deals)
        for kernel in (best_first_alone(variant), best_first_alone(variant, skips=False))
    )
    assert without < with_all
