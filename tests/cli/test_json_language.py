"""JSON is the same in every language, and standard error speaks the one that was chosen."""

import re

import pytest

from patience.engine import GAMES
from support import FIXTURES

LOST = FIXTURES / "lost/mill.txt"


@pytest.fixture
def in_both_languages(cli):
    """Runs a command in each, holds their JSON to be equal, and gives the Russian run."""

    def run(words, *more, stdin=""):
        runs = [cli(f"--lang {code} {words} --json", *more, stdin=stdin) for code in ("en", "ru")]
        english, russian = (re.sub(r'"seconds": [-+.e0-9]+', "", each.out) for each in runs)
        assert english
        assert russian.splitlines() == english.splitlines()
        assert runs[0].status == runs[1].status
        return runs[1]

    return run


def test_games_and_rules(in_both_languages):
    mill = next(game for game in in_both_languages("games").lines if game["game"] == "mill")
    assert (mill["title"], mill["russian"]) == ("Mill", "Мельница")
    for game in [*GAMES, *(FIXTURES / "rules").glob("*.toml")]:
        in_both_languages("rules", game)


def test_the_reasons_of_a_search(in_both_languages):
    assert in_both_languages("analyze --time inf", LOST).json["reason"].startswith("it ")
    assert in_both_languages("analyze --fair --time inf", LOST).json["mistakes"][0]["reason"]
    unknown = sorted((FIXTURES / "unknown").glob("*.txt"))
    hints = in_both_languages("hint --at 0 --all --max-positions 1 --time inf", *unknown)
    assert any(each["reason"] for each in hints.lines)


@pytest.mark.parametrize(
    "words",
    [
        "deal klondike --seeds 1..2",
        "stats mill --seeds 1..2 --each --versus redeals=5 --jobs 2",
        "solve mill --seeds 5..6 --jobs 2",
        "grade mill --seeds 5..6 --jobs 2",
        "moves klondike --seed 1",
    ],
)
def test_deals(in_both_languages, words):
    in_both_languages(words)


def test_history(cli, here, in_both_languages):
    cli("play mill --seed 42 --save game.txt", stdin="2H-f")
    in_both_languages("history")
    in_both_languages("history --each")
