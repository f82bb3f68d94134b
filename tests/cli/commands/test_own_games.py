"""Every command, on games that a user wrote."""

from xml.etree import ElementTree

import pytest

from own_games import EVERY_GAME, GOLF, OURS, PLAIN_ONLY, edited
from patience.engine.solver.search import backend

QUICK = "--time inf --max-positions 300"


@pytest.fixture
def rules(here):
    def write(text):
        (here / "ours.toml").write_text(text, "utf-8")

    return write


@pytest.mark.parametrize("text", [*EVERY_GAME.values(), edited("mill")], ids=[*EVERY_GAME, "copy"])
def test_each_json_line_says_that_the_game_is_a_users(cli, rules, here, text):
    rules(text)
    record = cli("deal ours.toml --seed 1").out
    ran = [
        cli(f"{words} --json")
        for words in (
            "deal ours.toml --seeds 1..2",
            "rules ours.toml",
            f"stats ours.toml --seeds 1..2 --each --jobs 1 {QUICK}",
        )
    ]
    (here / "ours.toml").unlink()
    searches = (f"{command} {QUICK}" for command in ("solve", "hint --all", "analyze"))
    ran += [cli(f"{each} --json", stdin=record) for each in ("verify", "show", "replay", *searches)]
    for each in ran:
        assert each.status in (0, 1, 3), each.err
        assert {line["own_rules"] for line in each.lines} == {True}
    assert cli("moves --json", stdin=record).json["legal_moves"]
    assert ElementTree.fromstring(cli("show --format svg", stdin=record).out).tag.endswith("svg")
    for words in ("replay", f"analyze {QUICK}"):
        assert "</html>" in cli(f"{words} --format html", stdin=record).out
    for words in (f"solve {QUICK}", f"analyze {QUICK} --format record"):
        assert cli("verify", stdin=cli(words, stdin=record).out).status == 0


@pytest.mark.parametrize("command", ["deal", "show", "replay", "solve", "hint", "analyze"])
def test_a_shipped_game_has_no_such_key(cli, command):
    assert "own_rules" not in cli(command, "mill", "--seed", 6, "--json").json


def test_the_heading_of_stats(cli, rules):
    rules(edited("mill"))
    heading = cli(f"stats ours.toml --seeds 1..1 {QUICK}").out.splitlines()[0]
    assert heading == "mill by own rules, seeds 1..1: 1 deal"


@pytest.mark.parametrize(
    "words",
    [
        "solve ours.toml --seeds 1..3",
        "stats ours.toml --seeds 1..3 --jobs 1",
        "hint two.txt",
        "analyze two.txt",
        "deal ours.toml --winnable --count 2",
        "play ours.toml --seed 1",
        "play ours.toml --winnable",
    ],
)
def test_the_plain_search_is_named_once(cli, rules, here, monkeypatch, words):
    rules(PLAIN_ONLY)
    (here / "two.txt").write_text(cli("deal ours.toml --seeds 1..2").out)
    monkeypatch.delenv("PATIENCE_BACKEND", raising=False)
    said = cli(words, stdin="hint analyze hint").err
    assert said.count("using the plain search") == 1
    assert ("does not cover three packs by own rules" in said) == (backend() == "compiled")
    monkeypatch.setenv("PATIENCE_BACKEND", "plain")
    assert "plain search" not in cli(words, stdin="hint").err


def test_a_winnable_deal_is_won(cli, rules):
    rules(PLAIN_ONLY)
    solved = cli("solve", stdin=cli("deal ours.toml --winnable").out).out
    assert cli("verify --require-win", stdin=solved).status == 0


def test_the_analysis_of_a_game_whose_goal_is_an_empty_tableau(cli, rules):
    rules(GOLF)
    words = f"analyze --game ours.toml --seed 1 {QUICK}"
    assert "After 1 move, the tableau still holds 35 cards." in cli(words, stdin="draw").out
    assert cli(words, "--json", stdin="draw").json["cards_needed"] is None


def test_a_game_is_saved_under_its_name_and_goes_on_without_its_file(cli, rules, here):
    rules(OURS)
    assert cli("play ours.toml --seed 1", stdin="draw draw undo").status == 0
    (saved,) = (here / "data").rglob("*.txt")
    assert saved.name.startswith("Наша-косынка-")
    assert "going on" in cli("play ours.toml --seed 1 --save", saved, stdin="draw").err
    rules(OURS.replace('spaces = "any"', 'spaces = "Q"'))
    assert "never overwritten" in cli("play ours.toml --seed 1 --save", saved).err
    (here / "ours.toml").unlink()
    assert cli("play", saved, stdin="draw").status == 0
    assert len(cli("show --json", saved).json["piles"]["w"]) == 6


def test_a_name_that_no_file_here_can_have(cli, rules, here, monkeypatch):
    rules(OURS)
    monkeypatch.setattr("os.fsencode", lambda name: str(name).encode("ascii"))
    assert cli("play ours.toml", stdin="draw").status == 0
    assert [each.name[:5] for each in (here / "data").rglob("*.txt")] == ["game-"]


def test_a_rule_file_is_never_saved_over(cli, rules, here):
    rules(OURS)
    assert cli("play ours.toml --save ours.toml", stdin="draw").status == 2
    assert (here / "ours.toml").read_text("utf-8") == OURS
