"""Tables of moves, `why`, the deal that is given with no seed, and words that fit the game."""

import re
from dataclasses import replace

import pytest

from patience import engine
from patience.cli.render.hints import choices_of
from patience.cli.workers import dealer
from patience.engine import Board, Limit, Move
from solving import needs_kernel
from support import FIXTURES, sheet_of
from terminal import Terminal

MILL = "play mill --seed 42 --save game.txt"
LAST_CARDS = """game: klondike
composed: yes
rules: draw=1 redeals=0 take-back=no
f1: KC\nf2: KD\nf3: KH\nf4: 8S\nt1: KS QS\nw: 9S\nstock: JS TS
"""


def said(cli, command, typed):
    ran = cli(command, stdin=typed)
    assert ran.status == 0
    return " ".join(ran.out.split())


@needs_kernel
@pytest.mark.parametrize("fair", ["", "--fair"])
def test_a_table_has_like_moves_once_and_the_same_hint_first(cli, fair):
    command = f"hint freecell --seed ms:1 --time inf {fair}"
    rows, found = cli(f"{command} --all").out.splitlines(), cli(f"{command} --all --json").json
    assert (len(rows), len(found["all"])) == (8, 32)
    assert [row for row in rows if "(hint)" in row] == rows[:1]
    assert (
        rows[0].split()[0] == found["move"] == found["all"][0]["move"] == cli(command).out.strip()
    )


def test_a_table_with_sight_has_the_losing_moves_last(cli):
    found = cli("hint --all --at 2 --json --time inf", FIXTURES / "lost/mill.txt").json
    verdicts = [row["verdict"] for row in found["all"]]
    assert verdicts == sorted(verdicts, reverse=True)
    assert (verdicts[0], verdicts[-1]) == ("winnable", "unwinnable")


def test_like_moves_that_were_judged_differently_are_both_listed():
    board = Board("freecell", seed="ms:1")
    found = engine.hint(board, Limit(None, positions=1, plain=True), all_moves=True)
    *rows, last = found.all_moves
    found = replace(found, all_moves=(*rows, replace(last, verdict="unwinnable")))
    moves = [row.move for row in choices_of(board, found)]
    assert moves[-2:] == [Move("TC", "t8", "c1"), Move("TC", "t8", "c4")]


@pytest.mark.parametrize("words", ["hint all", "подсказка всё", "peek ALL"])
def test_hint_all_ranks_the_moves_and_counts_once(cli, here, words):
    rows = [line.split() for line in cli(MILL, stdin=f"{words} why").out.splitlines()[:4]]
    assert rows[0][1:] == ["100%", "winnable", "(hint)"]
    assert rows[3] == ["TH@t9-t2", "0%", "unwinnable"]
    assert "hints: 1" in (here / "game.txt").read_text()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("why", "nothing to explain yet"),
        ("hint why", "The plan begins: "),
        ("hint why", " wins too."),
        ("hint 2H-f why", "Move 1, 2H@t3-f3, kept the win. 2H@t3-f3 sends 2♥ home"),
        ("hint 2H-f undo why", "The plan begins: "),
        ("hint new 42 why", "nothing to explain yet"),
        ("2H-f 5D-t8 TH-t2 why", "Move 3, TH@t9-t2, lost the game; "),
        ("2H-f 5D-t8 TH-t2 3H-f hint why", "Move 4, 3H@t10-f3, cost nothing: there was no chance"),
        ("TH-t2 auto on\nwhy", "Move 1, TH@t9-t2, lost the game; "),
    ],
)
def test_why(cli, here, typed, words):
    assert words in said(cli, MILL, typed)


@needs_kernel
def test_why_gives_the_cost_and_reason_of_the_review(cli, here):
    (here / "game.txt").write_text(LAST_CARDS)
    of_hint = said(cli, "play game.txt", "hint why")
    of_move = said(cli, "play game.txt", "draw why")
    (mistake,) = cli("analyze --fair --json game.txt").json["mistakes"]
    assert f"Move 1, draw, cost {mistake['cost'] * 100:.0f} points; 9S@w-f4 was better" in of_move
    assert mistake["reason"][1:] in of_move
    assert "The next best, " in of_hint


@needs_kernel
def test_why_names_a_draw_in_russian(here):
    (here / "game.txt").write_text(LAST_CARDS + "9S-f\n")
    with Terminal("--lang", "ru", "play", "game.txt", "--prompt") as terminal:
        terminal.expect("2>")
        terminal.type("сдать почему\r")
        terminal.expect("Ход 2, сдать,")


@needs_kernel
def test_why_after_peek_gives_no_line(cli):
    words = said(cli, "play klondike --seed 3", "peek why")
    assert "found a win that begins with" in words
    assert "The plan" not in words


@needs_kernel
def test_with_no_seed_an_open_game_is_dealt_winnable(cli, here, monkeypatch):
    monkeypatch.setattr(dealer, "_SECONDS_FOR_A_DEAL", 600)
    monkeypatch.setattr(dealer, "random_seed", map(str, range(1, 99)).__next__)
    assert cli("solve mill --seed 2").status == 1
    ran = cli("play mill --save game.txt", stdin="new")
    assert ran.err.count("This deal can be won.") == 2
    assert cli("solve game.txt").status == 0
    assert sheet_of((here / "game.txt").read_text()).sheet.seed != "1"


def test_a_deal_is_given_though_none_was_won_in_the_time(cli, monkeypatch):
    monkeypatch.setattr(dealer, "_SECONDS_FOR_A_DEAL", 0)
    ran = cli("play mill", stdin="")
    assert ran.status == 0
    assert "found no winnable deal" in ran.err


@pytest.mark.parametrize("deal", ["mill --seed 2", "mill --daily", "klondike"])
def test_a_seed_or_a_hidden_card_leaves_the_deal_alone(cli, deal):
    assert not re.search("can be won|winnable", cli(f"play {deal}", stdin="").err)


def test_an_open_game_is_told_nothing_of_unseen_cards_or_of_drawing(cli):
    words = said(cli, "play mill --seed 2", "help hint peek analyze 4C-t2 review why")
    words += "".join(cli(f"{each} mill --seed 2").err for each in ("hint", "hint --fair"))
    words += cli("solve --fair mill --seed 2").out
    assert not re.search("unseen|have seen|could see|sees every|draws|stock", words)


@pytest.mark.parametrize(("game", "has_waste"), [("klondike", True), ("spider", False)])
def test_the_help_names_a_waste_only_if_there_is_one(cli, game, has_waste):
    assert ("turns the waste over" in said(cli, f"play {game}", "help")) == has_waste
