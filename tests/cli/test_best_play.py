"""`solve --shortest`, `solve --best`, and what `analyze` says of a deal that cannot be won."""

import json
import re

import pytest

from solving import needs_kernel
from support import sheet_of

pytestmark = needs_kernel
CARELESS = "game: mill\nseed: 103\n2D@t2-t6 QC@t9-t10\n"
NEW_KEYS = {"shortest", "best", "line", "cards_home"}


def test_the_shortest_win(cli):
    ran = cli("solve tripeaks --seed 106 --shortest")
    assert ran.status == 0
    assert "# The win takes 49 moves. None is shorter.\n" in ran.out
    assert cli("verify --require-win --json", stdin=ran.out).json["moves"] == 49
    cut = "solve freecell --seed 1 --shortest --max-positions 2000"
    assert "A shorter one is not ruled out." in cli(cut).out
    assert cli(cut, "--json").json["shortest"] is False


def test_json_has_only_the_keys_that_were_asked_for(cli):
    assert not NEW_KEYS & cli("solve mill --seed 101 --json").json.keys()
    lost = cli("solve mill --seed 101 --json --shortest").json
    assert (NEW_KEYS & lost.keys(), lost["shortest"]) == ({"shortest"}, None)
    won = cli("solve mill --seed 6 --json --shortest --best").json
    assert (won["shortest"], won["best"], won["cards_home"]) == (True, True, 52)
    assert won["line"] == won["solution"]


def test_the_best_line_counts_as_verify_does_from_the_last_move(cli):
    record = "game: golf\nseed: 107\n8C@t6-f draw draw\n"
    ran, found = (cli("solve --best", *flags, stdin=record) for flags in ((), ["--json"]))
    assert (ran.status, found.status, found.json["solution"]) == (1, 1, None)
    assert ran.out.endswith("35 cards home.\n# Cards drawn from the stock are not counted.\n")
    checked = cli("verify --json", stdin=ran.out).json
    assert (checked["ok"], checked["moves"]) == (True, 3 + len(found.json["line"]))
    assert (checked["cards_home"], found.json["cards_home"], found.json["best"]) == (35, 35, True)


def test_an_undecided_deal_keeps_its_status(cli):
    ran = cli("solve forty-thieves --seed 101 --best --max-positions 3000")
    assert ran.status == 3
    assert "more are not ruled out" in ran.out
    assert sheet_of(ran.out).cards_home() > 0


def test_a_game_without_foundations_has_no_card_to_count(cli):
    assert "has no foundations" in cli("solve betrothed --seed 101 --best").out
    assert "home" not in cli("analyze betrothed --seed 101").out


@pytest.mark.parametrize("aim", ["--shortest", "--best"])
@pytest.mark.parametrize("other", ["--fair", "--no-solution"])
def test_flags_that_clash(cli, aim, other):
    ran = cli("solve mill --seed 1", aim, other)
    assert (ran.status, f"{other} cannot be used with {aim}" in ran.err) == (2, True)


def test_analyze_names_the_move_that_gave_most_away(cli):
    ran = cli("analyze", stdin=CARELESS)
    assert ran.status == 0
    told = "The best play gets 40 cards home.\nMove 2, QC@t9-t10, gave most away: 11 cards.\n"
    assert told in ran.out
    assert "он стоил 11 карт." in cli("--lang ru analyze", stdin=CARELESS).out
    found = cli("analyze --json", stdin=CARELESS).json
    figures = ("most_home", "costliest_move", "cards_given_away", "best_line_from")
    assert [found[key] for key in figures] == [40, 2, 11, 1]
    instead = CARELESS.replace("QC@t9-t10", " ".join(found["best_line"]))
    assert sheet_of(instead).cards_home() == 40
    assert found["best_line"][0] in cli("analyze --line", stdin=CARELESS).out.split("above:")[1]
    noted = cli("analyze --format record", stdin=CARELESS).out
    assert "# Move 2 gave most away. The best line in its place:" in noted
    assert cli("--lang ru analyze --format record", stdin=noted).out == noted


def test_analyze_counts_the_game_as_it_counts_the_best_play(cli):
    record = "game: golf\nseed: 107\n8C@t6-f draw draw\n"
    found = cli("analyze --json --time inf", stdin=record).json
    assert [found[key] for key in ("most_home", "played_home", "cards_home")] == [35, 2, 4]
    assert cli("verify --json", stdin=record).json["cards_home"] == 2
    assert "This game got 2 cards home.\n" in cli("analyze --time inf", stdin=record).out
    assert "This game got" not in cli("analyze", stdin=CARELESS).out


def test_the_page_marks_the_costliest_move_and_holds_the_best_line(cli):
    page = cli("analyze --format html", stdin=CARELESS).out
    line = cli("analyze --json", stdin=CARELESS).json["best_line"]
    data = json.loads(re.search(r'>(\{"lines".*?)</script>', page)[1])
    best = data["lines"]["best"]
    assert (data["opensAt"], best["from"], len(best["frames"])) == (1, 1, len(line) + 1)
    assert "QC@t9-t10</button> <b>? the move that gave most away" in page
    assert "Watch the best line" in page
    assert "Winning line" not in page


def test_play_offers_to_go_back_to_the_costliest_move(cli):
    ran = cli("play mill --seed 103", stdin="2D-t6 QC-t10\nanalyze\nretry\n")
    assert "type retry 2." in ran.out + ran.err
    assert "It gave most cards away." in ran.out + ran.err


def test_analyze_claims_nothing_that_is_not_proved(cli):
    command, record = "analyze --max-positions 3000", "game: pyramid\nseed: 1\ndraw\n"
    found = cli(command, "--json", stdin=record).json
    assert (found["verdict"], found["most_home_found"] > 0) == ("unwinnable", True)
    assert [found[key] for key in ("most_home", "costliest_move", "cards_given_away")] == [None] * 3
    assert "could not tell which move gave most away" in cli(command, stdin=record).out
    assert cli("analyze mill --seed 6 --json").json["most_home"] is None


@pytest.mark.parametrize("command", ["solve --best", "analyze --format record"])
def test_a_contest_refuses_these_moves(cli, here, command):
    (here / "deals.txt").write_text(cli("deal mill --seed 103").out)
    (here / "ann.txt").write_text(cli(command, stdin=CARELESS).out)
    assert "wrote this comment" in cli("rank ann.txt --against deals.txt").err
