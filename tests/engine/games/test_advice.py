import json

import advice
import pytest

from patience.engine import GAMES
from patience.engine.aids.game_advice import advice_on
from patience.engine.extension import is_kernel_built
from patience.engine.referee.variant import variant_of
from support import ROOT


def test_each_russian_game_has_advice_that_is_measured():
    assert [game for game in GAMES if advice_on(variant_of(game))] == list(GAMES[:8])
    assert set(advice.CLAIMS) == set(GAMES[:8])


@pytest.mark.skipif(not is_kernel_built(), reason="the plain search would take minutes")
@pytest.mark.parametrize("habit", advice.CLAIMS["mill"][1])
def test_the_advice_on_the_mill_holds(habit):
    assert advice.is_borne_out("mill", habit, 150)


@pytest.mark.parametrize(
    ("game", "rules", "share"),
    [
        ("betrothed", "", 1 / 300),
        ("betrothed", "couples=0", 1 / 2),
        ("betrothed", "couples=1", 1 / 5),
        ("macedonian-phalanx", "redeals=0", 1 / 3),
    ],
)
def test_its_figures_are_the_measured_win_rates(game, rules, share):
    rates = json.loads((ROOT / "docs/win-rates.json").read_text("utf-8"))
    (rate,) = (each for each in rates if (each["game"], each["rules"]) == (game, rules))
    assert rate["winnable"] / rate["deals"] == pytest.approx(share, rel=0.1)


def test_it_is_shown_only_for_the_rules_that_were_measured(cli, here):
    assert "Advice:\n  - Send a card home" in cli("rules mill").out
    assert "Советы:\n  - Кладите карту" in cli("--lang ru rules mill").out
    (here / "ours.toml").write_text(cli("rules mill --format toml").out, "utf-8")
    for other in (cli("rules ours.toml"), cli("rules mill --rule redeals=9")):
        assert (other.status, "Advice" in other.out) == (0, False)
