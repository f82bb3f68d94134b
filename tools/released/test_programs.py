"""Scripts and programs that were written for the latest release work with this version."""

import json
import re
from pathlib import Path

import pytest

from released.releases import NEW, OLD, SEARCH, SOURCE, run

SCRIPT = Path(__file__).with_name("script.py")
FILES = sorted(str(path.relative_to(SOURCE)) for path in SOURCE.glob("fixtures/*/*.txt"))
# Words for people, and how a search happened to go, may change.
FREE = {"reason", "text", "seconds", "positions", "solution", "winning_line", "better_move"}


def both(*words, stdin=""):
    old, new = (run(version, "patience", *words, stdin=stdin) for version in (OLD, NEW))
    assert new.returncode == old.returncode, new.stderr
    assert old.stdout
    return old.stdout, new.stdout


def allowed_by(option):
    low, high = option["range"] or (1, 0)
    return {*option["values"], *range(low, high + 1)}


def less_additions(new, old):
    """The new value, without the keys that the old one lacks or that are free to differ.

    An option may gain values, as Klondike's `draw` has.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        if {"values", "range"} <= old.keys() and allowed_by(old) < allowed_by(new):
            new = new | {"values": old["values"], "range": old["range"]}
        return {k: old[k] if k in FREE else less_additions(new[k], old[k]) for k in old if k in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(less_additions, new, old))
    return new


def assert_same_json(*words, stdin=""):
    old, new = (
        list(map(json.loads, out.splitlines())) for out in both(*words, "--json", stdin=stdin)
    )
    assert less_additions(new[: len(old)], old) == old
    assert len(new) == len(old) or words == ("games",)


GAMES = list(map(json.loads, run(OLD, "patience", "games", "--json").stdout.splitlines()))
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game["game"])


def choices(game):
    yield {}
    for name, option in game["options"].items():
        values = [*option["values"], *(option["range"] or ())]
        yield from ({name: value} for value in values if value != option["default"])


@pytest.mark.parametrize("command", ["verify", "show", "moves", "replay"])
def test_the_json_of_its_fixtures(command):
    assert_same_json(command, *FILES)


def test_the_json_of_its_vectors():
    cases = [
        json.loads(line)
        for path in sorted(SOURCE.glob("fixtures/vectors/*.jsonl"))
        for line in path.read_text().splitlines()
    ]
    assert_same_json("verify", stdin="\n".join(case["record"] for case in cases))


@pytest.mark.parametrize(
    "words",
    [
        "games",
        "deal freecell --seeds ms:1..300",
        "deal freecell --seeds pysol:31900..31999,pysol:32001..32100",
        "deal klondike --seeds pysol:31900..31999,pysol:32001..32100",
        f"solve mill --seeds 1..30 {SEARCH}",
        f"stats betrothed --seeds 1..100 --each {SEARCH}",
        f"analyze fixtures/lost/mill.txt {SEARCH}",
        f"hint fixtures/lost/mill.txt --all {SEARCH}",
    ],
)
def test_the_json_of_other_commands(words):
    assert_same_json(*words.split())


@pytest.mark.parametrize(
    "words",
    [
        "fmt " + " ".join(FILES),
        "convert fixtures/won/freecell.txt --to standard",
        "convert fixtures/won/freecell.txt --to fc-solve --at 9",
        "moves fixtures/lost/mill.txt",
        "deal mill --seeds 1..5",
    ],
    ids=lambda words: words[:20],
)
def test_what_scripts_read_as_text(words):
    old, new = both(*words.split())
    assert new == old


@each_game
def test_each_games_rules_and_deals(game):
    assert_same_json("rules", game["game"])
    assert_same_json("deal", game["game"], "--seeds", "1..200")


@each_game
def test_a_program_sees_the_same_games(game):
    asked = json.dumps([[game["game"], rules, seed] for seed, rules in enumerate(choices(game))])
    old, new = (json.loads(run(each, "python", SCRIPT, asked).stdout) for each in (OLD, NEW))
    assert new == old


def test_every_name_and_parameter_is_still_offered():
    old, new = (json.loads(run(each, "python", SCRIPT, "[]").stdout) for each in (OLD, NEW))
    assert "Board.push" in old
    for name, parameters in old.items():
        if name.endswith("Result"):  # Programs read these, and never make them.
            fields = {each[0] for each in new[name]}
            assert all(n in fields or f"{name}.{n}" in new for n, *_ in parameters), name
            continue
        placed = [each for each in parameters if each[1] != "KEYWORD_ONLY"]
        assert new[name][: len(placed)] == placed, name
        assert [each for each in parameters if each not in new[name]] == [], name
        assert not any(each[2] for each in new[name] if each not in parameters), name


def test_every_command_and_flag_is_still_offered():
    commands = re.findall(
        r"(?m)^  (\w+)  ", run(OLD, "patience", "--help").stdout.split("Commands:")[1]
    )
    assert "verify" in commands
    for command in commands:
        old, new = (set(re.findall(r"--[\w-]+", text)) for text in both(command, "--help"))
        assert old <= new, command
