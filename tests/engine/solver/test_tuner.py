"""The tuner in tools/: it repeats itself, it learns, and it lets no worse set through."""

import shutil
import tomllib
from pathlib import Path

import pytest

pytest.importorskip("patience.engine.solver.schedule.kernel")

import tune_families

import tune
from patience.engine.solver.tuning import WEIGHTS_FILE, shipped_sets
from patience.engine.solver.weights import PileWeights, Tactics, tactics_from
from tuner import acceptance, plan, spsa, store
from tuner.acceptance import Match, Tally
from tuner.run import objection
from tuner.trials import GAMES_FOLDER, variant_named

FREECELL = plan.Family({"runs": True}, ("freecell",), budget=1_000_000)
# It takes no account of how the cards lie.
BLIND = Tactics(tableau=PileWeights(), reserve=PileWeights(), space=0, first_space=0, crowd=20)


def test_a_fit_repeats_itself_and_improves_poor_weights():
    fits = [spsa.fit(BLIND, [variant_named("freecell")], 60, 5000, 0.1) for _ in range(2)]
    assert fits[0] == fits[1]
    match = acceptance.play_match("freecell", BLIND, fits[0], 1_000_000)
    assert match.new.cost < match.old.cost / 2


def test_what_makes_a_position_dearer_is_never_switched_on():
    free = {name for _, name in spsa.free_weights(Tactics())}
    assert {"home", "clash", "grain"} <= free
    assert free.isdisjoint({"span", "steep", "dig", "crowd", "lead", "horizon", "lazy", "finding"})


def test_only_a_better_set_is_accepted():
    good = store.hand_made()["freecell"]
    assert objection(FREECELL, BLIND, good) is None
    assert objection(FREECELL, good, BLIND).endswith(" in freecell")
    assert objection(FREECELL, good, good) == "gains no more than chance would"


@pytest.mark.parametrize(
    ("new", "fault"),
    [
        (Tally(10, 100, 100), None),
        (Tally(9, 50, 50), "decides fewer deals"),
        (Tally(11, 101, 50), "costs more"),
        (Tally(11, 50, 101), "has longer solutions"),
    ],
)
def test_no_gain_makes_up_for_a_loss(new, fault):
    assert acceptance.fault_in(Match("freecell", Tally(10, 100, 100), new), 1) == fault


def test_the_shipped_file_follows_the_plan():
    planned = [(label, family.traits) for label, family in plan.FAMILIES.items()]
    assert [(each.label, each.traits) for each in shipped_sets()] == planned


def test_a_set_is_called_fitted_exactly_when_it_is_not_the_hand_made_one():
    entries = tomllib.loads(Path(WEIGHTS_FILE).read_text(encoding="utf-8"))
    for each in shipped_sets():
        is_fitted = entries[each.label]["origin"].startswith("fitted")
        assert is_fitted == (each.tactics != store.hand_made()[each.label])


def test_every_planned_game_loads_and_the_unseen_are_never_fitted_on():
    fitted = {game for family in plan.FAMILIES.values() for game in family.fitted_on}
    checked = {game for family in plan.FAMILIES.values() for game in family.checked_on}
    names = {variant_named(game).game.name for game in {*fitted, *checked, *plan.UNSEEN_GAMES}}
    assert {path.stem for path in GAMES_FOLDER.iterdir()} <= names
    assert fitted.isdisjoint(plan.UNSEEN_GAMES)


def test_weights_are_read_back_as_they_were_written():
    for tactics in (*store.hand_made().values(), BLIND):
        text = store.text_of({"ours": {"weights": store.table_of(tactics)}})
        assert tactics_from(tomllib.loads(text)["ours"]["weights"]) == tactics


def test_the_command_replaces_one_set_and_records_its_budget(tmp_path):
    path = Path(shutil.copy(WEIGHTS_FILE, tmp_path))
    before = tomllib.loads(path.read_text(encoding="utf-8"))
    words = "mill --steps 2 --positions 500 --budget 3"
    tune.main([*words.split(), "--file", str(path)])
    after = tomllib.loads(path.read_text(encoding="utf-8"))
    assert after.pop("mill")["command"] == f"tools/tune.py {words}"
    del before["mill"]
    assert after == before


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("montana", "there is no set montana"),
        ("--steps 0", "not a whole number above 0"),
        ("--file missing.toml", "cannot read missing.toml"),
    ],
)
def test_the_command_refuses_bad_arguments(words, reason, capsys):
    with pytest.raises(SystemExit):
        tune.main(words.split())
    assert reason in capsys.readouterr().err


def test_a_familys_weights_are_written_only_if_they_gain(tmp_path, monkeypatch):
    shipped, path = tune_families.shipped_weights(), tmp_path / "families.toml"
    monkeypatch.setitem(tune_families.PLANS, "freecell", (("freecell",), 500, 5, 0))
    poor = shipped["freecell"] | {"loose": 0, "gap": 0, "dig": 0}
    for fitted, start in ((poor, shipped["freecell"]), (shipped["freecell"], poor)):
        assert not path.exists()
        monkeypatch.setattr(tune_families, "fit", lambda *_, fitted=fitted: fitted)
        monkeypatch.setattr(tune_families, "shipped_weights", (shipped | {"freecell": start}).copy)
        tune_families.main(["freecell", "--file", str(path)])
    assert tomllib.loads(path.read_text(encoding="utf-8")) == shipped


def test_a_familys_fit_learns_that_cards_left_are_bad(monkeypatch):
    monkeypatch.setitem(tune_families.PLANS, "klondike", (("klondike",), 600, 60, 0))
    start = {"planted": 100, "deep": 10, "home": -100, "stock": 10, "length": 100}
    fitted = tune_families.fit("klondike", start, 15)
    assert fitted["planted"] + fitted["stock"] > 110
    assert fitted["length"] < 100
