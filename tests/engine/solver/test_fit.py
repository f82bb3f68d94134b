"""The fitter in tools/: it repeats itself, it learns, and it lets no worse set through."""

import shutil
from pathlib import Path

import pytest

pytest.importorskip("patience.engine.solver.schedule.kernel")

import fit
from fitting import acceptance, spsa, store
from fitting.acceptance import Match, Trial
from fitting.networks.plan import TRAINING_PLANS
from fitting.plan import PLANS, Plan
from fitting.run import fitted_weights, objection, saved_weights
from fitting.trials import GAMES_FOLDER, variant_named
from patience.engine.profiles import FOLDER, PROFILES
from patience.engine.solver.weights import PileWeights, Tactics

SHIPPED = Path(FOLDER)
# These weights take no account of how the cards lie.
BLIND = store.by_path(
    Tactics(tableau=PileWeights(), reserve=PileWeights(), space=0, first_space=0, crowd=20)
)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "data")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_fit_repeats_itself_and_improves_poor_weights():
    plan = Plan({}, ("eight-off",), steps=40, positions=3000, deals=4, rate=0.2)
    fits = [spsa.fit("search", BLIND, plan) for _ in range(2)]
    assert fits[0] == fits[1]
    match = acceptance.play_match("eight-off", "search", BLIND, fits[0], 500_000)
    assert match.rise("cost")[0] < -1 / 3


def test_a_familys_fit_learns_that_cards_left_are_bad():
    start = {"planted": 100, "deep": 10, "home": -100, "stock": 10, "length": 100}
    plan = Plan(start, ("klondike",), steps=60, positions=2000, rate=0.05)
    fitted = fitted_weights(SHIPPED, "klondike", "klondike", plan)
    assert fitted["planted"] + fitted["stock"] > 110
    assert fitted["length"] < 100


def test_what_makes_a_position_dearer_is_never_switched_on():
    free = {path.split(".")[-1] for path in spsa.free_weights(store.by_path(Tactics()))}
    assert {"home", "clash", "grain"} <= free
    assert free.isdisjoint({"span", "steep", "dig", "crowd", "lead", "horizon", "lazy", "finding"})


def test_a_worse_set_is_not_accepted():
    good, plan = (
        saved_weights(SHIPPED, "freecell", "search"),
        Plan({}, ("eight-off",), budget=10**5),
    )
    assert objection("search", plan, BLIND, good) is None
    assert objection("search", plan, good, BLIND).startswith("costs more in ")


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ([], None),
        ([Trial(False, 50, 50)] * 10, None),
        ([Trial(False, 200, 110), Trial(False, 50, 95)], None),
        ([Trial(True, 50, 50)], "decides fewer deals in all"),
        ([Trial(True, 50, 50)] * 10, "decides fewer deals in ours"),
        ([Trial(False, 110, 50)] * 10, "costs more in ours"),
        ([Trial(False, 110, 50)] * 2, "costs more in all"),
        ([Trial(False, 700, 50), *[Trial(False, 1, 50)] * 2], "costs more in all"),
        ([Trial(False, 50, 101)] * 10, "has longer solutions in ours"),
    ],
)
def test_noise_excuses_a_small_loss_and_no_gain_makes_up_for_one(changed, fault):
    old = [Trial(False, 100, 100)] * 50
    assert acceptance.fault_in([Match("ours", old, changed + old[len(changed) :])]) == fault


def test_every_part_of_every_profile_has_a_plan():
    planned = {*PLANS, *((name, "player") for name in TRAINING_PLANS)}
    assert planned == {(each.name, part) for each in PROFILES for part in each.parts}


def test_every_planned_game_loads_and_the_default_is_judged_on_games_that_no_fit_sees():
    fitted = {game for plan in PLANS.values() for game in plan.fitted_on}
    others = {game for plan in PLANS.values() for game in plan.judged_on}
    others |= {game for plan in TRAINING_PLANS.values() for game in plan.games}
    names = {variant_named(game).game.name for game in fitted | others}
    assert {path.stem for path in GAMES_FOLDER.iterdir()} <= names
    assert fitted.isdisjoint(PLANS["default", "search"].judged_on)


def test_a_set_is_called_chosen_exactly_when_it_is_the_start_of_its_plan():
    for (name, part), plan in PLANS.items():
        start = fitted_weights(SHIPPED, name, part, plan._replace(steps=0))
        is_chosen = store.read(SHIPPED, name)[part]["origin"] == "chosen"
        assert is_chosen == (start == saved_weights(SHIPPED, name, part)), name


def test_the_files_are_as_the_fitter_writes_them():
    for profile in PROFILES:
        text = (SHIPPED / f"{profile.name}.toml").read_text("utf-8")
        assert store.text_of(store.read(SHIPPED, profile.name)) == text


def test_the_command_replaces_a_poor_set_and_records_itself(folder):
    store.save(folder, "freecell", "search", weights=store.as_table(BLIND))
    words = "freecell --part search --steps 2 --positions 500 --budget 100000"
    assert fit.main([*words.split(), "--folder", str(folder)]) == 0
    after = store.read(folder, "freecell")
    assert after["search"]["command"] == f"tools/fit.py {words}"
    assert saved_weights(folder, "freecell", "search") != BLIND
    assert after["freecell"] == store.read(SHIPPED, "freecell")["freecell"]


def test_the_command_writes_nothing_if_the_fit_is_worse(folder, monkeypatch):
    monkeypatch.setitem(PLANS, ("freecell", "search"), Plan(BLIND, ("eight-off",), budget=10**5))
    assert fit.main(["freecell", "--part", "search", "--folder", str(folder)]) == 1
    assert contents(folder) == contents(SHIPPED)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("montana", "there is no profile montana"),
        ("mill --part player", "the parts of mill are search"),
        ("--steps 0", "not a whole number above 0"),
        ("--folder missing", "missing has no gaps.toml"),
        ("golf --steps 5", "--steps needs --part"),
        ("mill --budget 2", "would test too few deals"),
    ],
)
def test_the_command_refuses_bad_arguments(words, reason, capsys):
    with pytest.raises(SystemExit):
        fit.main(words.split())
    assert reason in capsys.readouterr().err
