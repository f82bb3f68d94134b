"""The count of neighbours holds with a cell too, where the foundation must take every card."""

from collections import Counter

import pytest

from patience.engine.dealing.start import from_seed
from patience.engine.solver.proofs.prunings import NO_PRUNING, Pruning
from solving import exhaustive, made_up, needs_kernel, within

pytestmark = needs_kernel


@pytest.mark.parametrize(("wrap", "piles"), [(True, 2), (False, 4)])
def test_the_unpruned_search_agrees(wrap, piles):
    home = {"piles": 1, "build": "up_or_down", "match": "any", "start": "any", "capacity": 12}
    variant = made_up(
        ranks="A23456", suits="SH", foundations={**home, "wrap": wrap}, cells={"piles": 1},
        tableau={"piles": piles, "build": "none"},
    )  # fmt: skip
    verdicts, saved = Counter(), 0
    for seed in range(150):
        whole, pruned = (
            exhaustive(variant, pruning).search(from_seed(variant, str(seed)), within(9000), False)
            for pruning in (NO_PRUNING, Pruning.NEIGHBOURS)
        )
        assert pruned.verdict == whole.verdict
        verdicts[whole.verdict] += 1
        saved += whole.positions - pruned.positions
    assert min(verdicts["winnable"], verdicts["unwinnable"], saved) >= 10
