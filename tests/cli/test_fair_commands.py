"""`hint`, `solve` and `stats` with `--fair`. No test here depends on which move it likes."""

import re

import pytest

from patience.engine import Board
from solving import needs_kernel
from support import FIXTURES

LITTLE = "--time inf --max-positions 1"


def unknown_cards(seed):
    piles = Board("klondike", seed).view().piles
    rows = "".join(f"{name}: {' '.join(piles[name])}\n" for name in piles if name[0] == "t")
    return f"game: klondike\n{rows}stock: unknown\n"


@needs_kernel
def test_a_hint_is_a_move_on_its_own_with_its_reason_and_chance_beside_it(cli):
    command = f"hint klondike --seed 1 --fair {LITTLE}"
    ran, found = cli(command), cli(command, "--json", "--all").json
    assert (ran.status, ran.out) == (0, f"{found['move']}\n")
    assert f"{found['move']} {found['reason']}; " in ran.err
    assert ran.err.endswith(f" {found['chance']:.0%}\n")
    assert (found["verdict"], found["sees_every_card"]) == ("unknown", False)
    chances = {row["move"]: row["chance"] for row in found["all"]}
    assert sorted(chances) == sorted(map(str, Board("klondike", 1).legal_moves))
    assert (found["all"][0]["move"], max(chances.values())) == (found["move"], found["chance"])
    assert chances[found["move"]] == found["chance"]
    assert (found["samples"], "few samples" in ran.err) == (52, False)
    assert cli(command, "--ascii").err.isascii()


@needs_kernel
def test_a_hint_where_nothing_is_hidden(cli):
    lost = FIXTURES / "lost/mill.txt"
    ran = cli("hint --fair --json", lost)
    assert (ran.status, ran.json["move"], ran.json["chance"]) == (1, None, 0)
    table = cli("hint --fair --all --at 2", lost)
    assert re.search(r"(?m)^JH@t2-t12 +100%  winnable\nTH@t9-t2 +0%  unwinnable$", table.out)
    assert "for certain" in table.err
    assert "chance" not in cli("hint --json", lost).json
    unsure = cli("hint freecell --seed ms:1 --fair --max-positions 1 --json")
    assert (unsure.status, unsure.json["chance"]) == (3, None)


@needs_kernel
def test_unknown_cards_make_a_hint_fair_and_stop_solve(cli):
    record = unknown_cards(1)
    typed = cli(f"hint {LITTLE} --json", stdin=record).json
    dealt = cli(f"hint klondike --seed 1 --fair {LITTLE} --json").json
    assert typed | {"seconds": 0} == dealt | {"seconds": 0, "seed": None, "source": "<stdin>"}
    waiting = cli("hint", stdin=record + "draw\n")
    assert (waiting.status, waiting.out) == (2, "")
    assert waiting.err.startswith("<stdin>:")
    for flags in ("", "--fair"):
        ran = cli(f"solve --json {flags}", stdin=f"{record}\ngame: betrothed\nseed: 1\n")
        assert ran.status == 2
        assert re.match(r"<stdin>:.*needs every card.*hint", ran.err)
        assert ["error" in line for line in ran.lines] == [True, False]


@needs_kernel
@pytest.mark.parametrize(
    ("game", "won"), [("macedonian-phalanx", True), ("egyptian-pyramid", False)]
)
def test_solve_plays_to_the_end_and_stats_counts_the_same_games(cli, game, won):
    trials = cli(f"stats {game} --seeds 1..3 --fair --each --json --jobs 2 --time inf").lines
    *each, total = trials
    assert total["fair_player_won"] == sum(line["fair_player_won"] for line in each)
    low, high = total["fair_player_interval"]
    assert low <= total["fair_player_won"] / 3 <= high
    assert total["sees_every_card"] is False
    seed = next(line["seed"] for line in each if line["fair_player_won"] == won)
    command = f"solve {game} --seed {seed} --fair --time inf"
    record, found = cli(command), cli(command, "--json").json
    assert (record.status, found["won"], found["verdict"]) == (1 - won, won, "unknown")
    checked = cli("verify --json", stdin=record.out).json
    assert (checked["ok"], checked["moves"]) == (True, len(found["line"]))
    assert (checked["result"] == "won") == won


def test_stats_in_words(cli):
    ran = cli("stats betrothed --seeds 1..2 --fair --each --jobs 1")
    assert re.match(r"1\t(not )?won\n2\t(not )?won\n.*\n  won by the fair player ", ran.out)
    assert "fair" not in cli("stats betrothed --seeds 1..2 --jobs 1 --json").out
