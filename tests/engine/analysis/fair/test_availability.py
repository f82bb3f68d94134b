"""The simple player never passes for the fair one."""

import pytest

from own_games import PLAIN_ONLY, edited
from patience.engine import Board, Limit, PatienceError, analyze, grade, hint, parse_game, solve
from patience.engine.analysis.grades import scales
from patience.engine.analysis.win_rates import try_deal_fairly
from patience.engine.solver.outcome import Limits
from solving import needs_kernel
from support import FIXTURES, every_variant

LITTLE = "--time inf --max-positions 1"
UNKNOWN = FIXTURES / "unknown/klondike.txt"
# The kernel holds two packs, but not three.
PACKS = """\
name = "packs"
packs = 2
[tableau]
piles = 8
face-down = 2
[options.packs]
sets = "packs"
values = [2, 3]
"""
NOT_COVERED = PACKS.replace("packs = 2", "packs = 3")


@pytest.fixture(params=["unset PATIENCE_BACKEND", "Install a C compiler"])
def remedy(request, monkeypatch):
    """Takes the kernel away in each way, and gives the words that say how to get it back."""
    if "compiler" in request.param:
        monkeypatch.setattr("patience.engine.solver.search._BUILT", False)
    else:
        monkeypatch.setenv("PATIENCE_BACKEND", "plain")
    return request.param


@needs_kernel
@pytest.mark.parametrize(
    "words",
    [
        "hint klondike --seed 1 --fair",
        "solve klondike --seeds 1..3 --fair --jobs 2 --json",
        "analyze klondike --seed 1 --fair --format html",
        "stats klondike --seeds 1..3 --fair",
        "hint",
        "analyze --json",
    ],
)
def test_with_no_kernel_the_commands_refuse(cli, remedy, words):
    ran = cli(words, stdin=UNKNOWN.read_bytes())
    assert (ran.status, ran.out) == (2, "")
    assert "fair play needs the compiled search" in ran.err.splitlines()[-1]
    assert remedy in ran.err.splitlines()[-1]


@needs_kernel
@pytest.mark.parametrize("word", ["hint", "review"])
def test_with_no_kernel_play_refuses_and_counts_no_hint(cli, here, remedy, word):
    ran = cli("play klondike --seed 1 --save game.txt", stdin=f"draw\n{word}\n")
    assert "fair play needs the compiled search" in ran.err
    assert "hints" not in (here / "game.txt").read_text("utf-8")


@needs_kernel
def test_with_no_kernel_the_api_refuses(remedy):
    board, limit = Board("klondike", 1), Limit(plain=True)
    for search in (hint, solve, analyze):
        with pytest.raises(PatienceError, match=remedy):
            search(board, limit, fair=True)
    with pytest.raises(PatienceError, match=remedy):
        hint(board.view(), limit)
    with pytest.raises(PatienceError, match=remedy):  # as on a cluster's worker
        try_deal_fairly(board._start.variant, Limits(plain=True), "1")


@pytest.mark.parametrize("command", ["hint", "solve", "analyze"])
def test_with_nothing_hidden_the_proofs_need_no_kernel(cli, remedy, command):
    found = cli(f"{command} --fair --json --time inf", FIXTURES / "won/mill.txt").json
    assert (found["verdict"], found["backend"], found["played_by"]) == ("winnable", "plain", "fair")


def test_a_deal_that_the_plain_search_cannot_settle_is_not_counted_as_lost(cli, remedy):
    words = f"stats freecell --seeds 1..20 --fair -j1 {LITTLE}"
    found = cli(words, "--json", "--versus", "cells=3").json
    assert (found["fair_player_won"], found["undecided"]) == (0, 20)
    assert found["fair_player_interval"] == [0, 1]
    assert "Deals unknown: 20." in " ".join(cli(words).out.split())


def test_a_game_with_no_choice_needs_no_kernel(cli, remedy):
    found = cli("stats betrothed --seeds 1..3 --rule couples=0 --fair --json -j1").json
    assert (found["fair_player_won"], found["played_by"]) == (found["simple_player_won"], "fair")
    assert {each.game.name for each in every_variant() if each.looks_at_hidden_cards} == {
        "betrothed"
    }


@needs_kernel
@pytest.mark.parametrize(
    "words",
    [
        "hint ours.toml --seed 1",
        "solve ours.toml --seed 1",
        "analyze ours.toml --seed 1",
        "stats ours.toml --seeds 1..2 -j1 --each",
    ],
)
def test_every_output_names_the_simple_player(cli, here, words):
    (here / "ours.toml").write_text(NOT_COVERED)
    words += f" --fair {LITTLE}"
    assert {line["played_by"] for line in cli(words, "--json").lines} == {"simple"}
    for form in ["", "--format record", "--format html"][: 3 if "analyze" in words else 1]:
        ran = cli(f"{words} {form}")
        said = " ".join((ran.err if "hint" in words else ran.out).replace("#", "").split())
        assert said.count("fair player") == said.count("fair player does not cover these") == 1
        assert "a simple player, which is far weaker" in said


@needs_kernel
def test_results_say_who_played():
    limit = Limit(None, positions=1)
    for search in (hint, solve, analyze):
        assert search(Board(parse_game(NOT_COVERED), 1), limit, fair=True).played_by == "simple"
        assert search(Board(parse_game(PLAIN_ONLY), 1), limit, fair=True).played_by == "fair"
        assert search(Board("golf", 1), limit, fair=True).played_by == "fair"
        assert search(Board("golf", 1), limit).played_by is None


@needs_kernel
def test_two_players_are_not_compared(cli, here):
    (here / "ours.toml").write_text(PACKS)
    ran = cli(f"stats ours.toml --seeds 1..2 --versus packs=3 --fair {LITTLE}")
    assert (ran.status, ran.out) == (2, "")
    assert "covers only one of them" in ran.err


@needs_kernel
def test_a_grade_is_never_a_stand_in(monkeypatch):
    ours = parse_game(edited("betrothed", ('name = "betrothed"', 'name = "ours"')))
    with pytest.raises(PatienceError, match="does not cover these rules"):
        grade(Board(ours, 1))
    monkeypatch.setattr(scales, "reference_eases", lambda variant, wanted: [])
    with pytest.raises(PatienceError, match="no other one was found"):
        grade(Board(parse_game(edited("freecell", ('name = "freecell"', 'name = "unscaled"'))), 1))
