"""JSON is the same in every language, and standard error speaks the one that was chosen."""

import re
from random import Random

import pytest

from patience.engine import GAMES
from solving import needs_kernel
from support import FIXTURES

LOST = FIXTURES / "lost/mill.txt"
ILLEGAL = sorted((FIXTURES / "illegal").glob("*.txt"))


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


@pytest.mark.parametrize(
    "command", ["verify", "show", "moves", "hint", "analyze", "solve --jobs 2", "grade --jobs 2"]
)
def test_illegal_moves(in_both_languages, command):
    ran = in_both_languages(command, *ILLEGAL)
    assert len([each for each in ran.lines if each["error"]]) == len(ILLEGAL)
    assert ran.err.count("против правил") == len(ILLEGAL)
    assert not re.search(r"\b(the|and|of|is|cannot)\b", re.sub(r"(?m)^\S+", "", ran.err))


def test_every_record(in_both_languages):
    records = sorted(FIXTURES.glob("*/*.txt"))
    for words in ("verify --require-win", "show --at 30", "moves", "replay --to 1"):
        in_both_languages(words, *records)
    in_both_languages("verify", "--against", LOST, *records)
    in_both_languages("rank", "--against", LOST, *records)


def test_records_with_a_word_changed(cli, here, in_both_languages):
    texts = [path.read_text("utf-8")[:1500] for path in sorted(FIXTURES.glob("*/*.txt"))]
    texts += [cli("show --format record", path).out for path in (FIXTURES / "lost").iterdir()] * 9
    random = Random(1)
    for number in range(500):
        words = re.split(r"(\s+)", random.choice(texts))
        source = random.choice([words, random.choice(texts).split()])
        words[random.randrange(0, len(words), 2)] = random.choice(source)
        (here / f"{number}.txt").write_text("".join(words), "utf-8")
    ran = in_both_languages("verify --quiet", *sorted(here.glob("*.txt")))
    assert len({each["error"]["reason"] for each in ran.lines}) > 100


@pytest.mark.parametrize(
    ("flags", "record"),
    [
        ("--seed 2", "game: mill\nseed: 1"),
        ("--rule redeals=1", "game: mill\nrules: redeals=2\nseed: 1"),
        ("", "game: mill\nseed: 1\nseed: 2"),
        ("", "game: mill\nseed: 1\nwon"),
        ("", "game: mill\nseed: 1\nresult: won"),
        ("", "game: mill\nseed: 1\nredael"),
        ("", "game: mill\npack: AS AS"),
        ("", "game: klondike\nt1: 9H\nstock: unknown\n\ndraw +2C +3C +9H"),
        ("", "game: mill\nseed: 1\nrules: redeals=x"),
        ("", ""),
    ],
)
def test_faults_put_together_from_several_messages(in_both_languages, flags, record):
    ran = in_both_languages(f"verify {flags}", stdin=record)
    assert ran.json["error"]["reason"] not in ran.err


def test_games_and_rules(in_both_languages):
    mill = next(game for game in in_both_languages("games").lines if game["game"] == "mill")
    assert (mill["title"], mill["russian"]) == ("Mill", "Мельница")
    for game in [*GAMES, *(FIXTURES / "rules").glob("*.toml")]:
        in_both_languages("rules", game)


@needs_kernel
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
@needs_kernel
def test_deals(in_both_languages, words):
    in_both_languages(words)


def test_history(cli, here, in_both_languages):
    cli("play mill --seed 42 --save game.txt", stdin="2H-f")
    in_both_languages("history")
    in_both_languages("history --each")
