from collections import Counter

import pytest
import scales as tool

from patience import engine
from patience.engine import Board, PatienceError
from patience.engine.analysis.fair.planners import fair_kernel
from patience.engine.analysis.grades import ease, quarter_of, scales
from patience.engine.analysis.simple_player import simple_player_wins
from patience.engine.dealing.start import from_seed
from patience.engine.fair.limits import Noise, PlanLimits
from patience.engine.solver import search
from patience.engine.solver.outcome import GIB
from patience.engine.solver.tables.coverage import suits_fair_kernel
from solving import endgame, needs_kernel, within
from support import FIXTURES, sheet_of, variant_id

pytestmark = needs_kernel


@pytest.mark.parametrize("variant", tool.variants(), ids=variant_id)
def test_each_scale_was_measured_with_todays_players(variant):
    table = scales.shipped_scales()[variant.label]
    found = ease.ease_of(from_seed(variant, "grade-1"))[0]
    assert (found, len(table["scale"])) == (table["check"], 100), "run make scales"
    assert table["scale"] == sorted(table["scale"])


def test_the_greedy_player_wins_no_lost_game():
    noise, limits = Noise(1, 100, hasty=1000), PlanLimits(10, 3000, 0, 50)
    compared = Counter()
    known = filter(suits_fair_kernel, tool.variants())
    for variant in (each for each in known if not each.looks_at_hidden_cards):
        for position in (endgame(variant, seed, 14) for seed in range(8)):
            won = fair_kernel(variant).play_out(position, position, limits, GIB, noise).won
            compared[won, search.solve(position, within(20_000), shortening=False).verdict] += 1
    assert not compared[True, "unwinnable"]
    assert min(compared[True, "winnable"], compared[False, "unwinnable"]) >= 40


def test_under_the_rarer_words_a_deal_that_the_solver_wins_sooner_is_easier():
    boards = [Board("la-belle-lucie", seed) for seed in range(1, 13)]
    graded = [each for each in map(engine.grade, boards) if each.difficulty is not None]
    difficulties = [each.difficulty for each in sorted(graded, key=lambda each: each.positions)]
    assert difficulties == sorted(difficulties)
    assert len({each.grade for each in graded}) >= 3


def test_the_simple_player_wins_easy_deals_more_often():
    won = {}
    for seed in range(1, 61):
        board = Board("tripeaks", seed)
        won.setdefault(engine.grade(board).grade, []).append(simple_player_wins(board._start))
    shares = {grade: sum(each) / len(each) for grade, each in won.items()}
    assert shares["easy"] > 0.55 > 0.3 > shares["expert"]


def test_quarters():
    grades = [quarter_of(each) for each in (0, 24, 25, 49, 50, 74, 75, 100)]
    assert grades == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2 + ["expert"] * 2


def test_a_record_is_graded_by_its_deal(cli):
    by_seed = cli("grade mill --seed 42 --json").json
    by_record = cli("grade --json", stdin="game: mill\nseed: 42\n2H-f").json
    assert by_seed["difficulty"] == by_record["difficulty"] is not None
    line = cli("grade freecell --seed ms:11982 --json").json
    assert (line["grade"], line["difficulty"]) == ("unwinnable", None)
    assert cli("grade mill --seed 42").out == f"42\t{by_seed['grade']}\t{by_seed['difficulty']}\n"


def test_unknown_cards_are_refused(cli):
    path = FIXTURES / "unknown/klondike-analysed.txt"
    ran = cli("grade", path)
    assert (ran.status, "needs every card" in ran.err) == (2, True)
    with pytest.raises(PatienceError, match="needs every card"):
        engine.grade(sheet_of(path.read_bytes()).board())


def test_deal_and_play_keep_only_that_grade(cli, here):
    lines = cli("grade golf --seeds 1..30 --json --jobs 2").lines
    hard = [line["seed"] for line in lines if line["grade"] == "hard"]
    dealt = cli("deal golf --seeds 1..30 --grade hard --json").lines
    assert [line["seed"] for line in dealt] == hard != []
    assert cli(f"deal golf --seed {hard[0]} --grade easy").status == 1
    assert cli("play golf --grade expert --save game.txt").status == 0
    assert cli("grade game.txt --json").json["grade"] == "expert"
    assert cli("deal betrothed --grade hard").status == 2


def test_other_rules_get_a_scale_of_their_own(cli):
    ran = cli("grade pyramid --rule redeals=1 --seeds 1..12 --json")
    assert "for a scale" in ran.err
    assert len({line["grade"] for line in ran.lines}) > 3


def test_without_the_kernel_it_refuses_rather_than_grade_otherwise(cli, monkeypatch):
    monkeypatch.setattr(search, "_BUILT", False)
    ran = cli("grade mill --seed 42")
    assert (ran.status, ran.out, "C compiler" in ran.err) == (2, "", True)
