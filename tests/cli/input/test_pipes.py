"""What lets one command's output be joined with another's, or fed to it."""

import json
from itertools import chain, repeat

import pytest

from patience.formats.records.stream import read_sheets
from support import FIXTURES

MILL = "game: mill\nseed: 6\n"
SEARCH = "--max-positions 10"
WON = FIXTURES / "won/mill.txt"


@pytest.mark.parametrize(
    "words",
    [
        *("verify", "show", "moves", "replay", "grade"),
        *(f"{command} {SEARCH}" for command in ("solve", "hint", "analyze")),
    ],
)
def test_every_line_about_a_record_can_be_joined(cli, words):
    text = "game: mill\nseed: 1\ngame: mill\nseed: 2\nplayer: Anna\n"
    ran = cli(words, "--json", stdin=text)
    keys = [ran.lines[1][key] for key in ("source", "record", "game", "seed", "tags")]
    assert keys == ["<stdin>", 2, "mill", "2", {"player": "Anna"}]
    again = cli("fmt", stdin=ran.out)
    assert (again.status, again.out) == (0, cli("fmt", stdin=text).out)


def test_the_lines_of_stats_are_deals_and_its_totals_are_passed_over(cli):
    lines = cli(f"stats golf --seeds 4,2 --rule wrap=yes --each --json -j1 {SEARCH}").out
    assert cli("fmt", stdin=lines) == cli("deal golf --seeds 4,2 --rule wrap=yes")


@pytest.mark.parametrize("words", ["verify", "moves", f"solve {SEARCH}", f"hint {SEARCH}"])
def test_a_line_about_a_later_position_is_not_taken_for_the_deal(cli, words):
    ran = cli("fmt", stdin=cli(words, "--json", WON).out)
    assert (ran.status, ran.out) == (2, "")
    assert "has no piles" in ran.err


def test_a_file_of_json_is_never_overwritten(cli, here):
    line = cli("deal mill --seed 6 --json").out
    (here / "deal.json").write_text(line)
    assert cli("fmt --write deal.json").status == cli("play deal.json", stdin="").status == 2
    assert cli("play deal.json --save game.txt").status == 0
    assert ((here / "deal.json").read_text(), cli("fmt game.txt").out) == (line, MILL)


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (',\n"x": [\n' + f'"{"a" * 99}",\n' * 20_000 + "1]\n}", "may be at most 1 MiB"),
        (', "tags": {"a": ' + "[" * 99 + "]" * 99 + "}}", "nested at most 100 deep"),
        ("}" + "{}" * 1000, "at most 1000 JSON objects may share a line"),
    ],
    ids=["size", "depth", "objects"],
)
def test_json_past_a_limit_is_refused_and_the_next_is_read(cli, rest, reason):
    text = '{"game": "mill", "seed": 1' + rest + '\n{"game": "mill", "seed": 2}\n{"game": 3}'
    ran = cli("verify --json", stdin=text)
    refused, sound, last = ran.lines
    assert (ran.status, sound["seed"], last["error"]["line"]) == (2, "2", text.count("\n") + 1)
    assert reason in ran.err
    assert refused["error"]["line"] == 1


def test_an_endless_json_object_is_refused_without_waiting_for_its_end():
    sheet = next(
        read_sheets(
            chain(
                [b'{\n"x": [\n'],
                repeat(b'"%s",\n' % (b"a" * 999), 2000),
                map(pytest.fail, ["it read on"]),
            )
        )
    )
    assert "at most 1 MiB" in sheet.fault.reason


def test_at_counts_from_the_end(cli):
    for command in ("show", "moves"):
        assert cli(command, WON, "--at", -2) == cli(command, WON, "--at", 70)
    assert cli("show --json --at -72", WON).json["moves"] == 0
    ran = cli("show --at -73", WON)
    assert (ran.status, ran.out) == (2, "")
    assert "there is no move -73: the record has 72 moves" in ran.err
    assert cli("show --at -1", FIXTURES / "illegal/mill.txt")[:2] == (1, "")


def test_show_writes_a_position_that_the_rest_of_the_game_wins(cli):
    position = cli("show --format record --at -30", WON).out
    assert "seed:" not in position
    rest = [line["move"] for line in cli("replay --json", WON).lines[-30:]]
    assert cli("verify --strict --require-win", stdin=position + " ".join(rest)).status == 0


def test_show_asks_for_a_card_that_a_position_would_need(cli):
    start = cli("show --format record --at 0", FIXTURES / "unknown/klondike.txt").out
    assert "format: 2\n" in start
    assert cli("show --format record", stdin=start + "draw")[:2] == (2, "")


def test_hint_labels_its_lines_only_when_there_are_several_records(cli):
    alone = cli("hint", stdin=MILL)
    (move,) = alone.out.split()
    assert alone.err.startswith("<stdin>: ")
    line = json.dumps({"game": "mill", "seed": 6}) + "\n"
    assert cli("hint", stdin=line) == alone
    for text in (MILL * 2, line * 2):
        assert cli("hint", stdin=text).out == f"{move}  # <stdin>:1\n{move}  # <stdin>:2\n"
    rows = cli(f"hint --all --at 0 {SEARCH}", WON, WON).out.split("\n")
    assert {row.partition("  # ")[2] for row in rows if row} == {f"{WON}:1"}
