"""Puzzles: their records, and setting them."""

import json
from dataclasses import replace

import pytest

from patience import engine
from patience.cli.coach import puzzles
from patience.engine import GAMES, Board, Limit, Mistake
from patience.formats import Record, parse_records, read_records
from support import random_play
from terminal import FullScreen, Terminal

WRONG = "TH-JH"
SOLVED = "Solved at the first try: 1 of 1"


def said(ran):
    return " ".join(ran.out.split())


def before_the_mistake():
    board = next(read_records("lost.txt")).board()
    board.pop(), board.pop()
    return board


@pytest.fixture
def right(cli):
    return cli("puzzles lost.txt --json").json["tags"]["answer"]


def test_a_puzzle_is_the_position_before_the_mistake(cli):
    text = cli("puzzles -j1 lost.txt won.txt hopeless.txt").out
    (record,) = parse_records(text)
    assert (record.seed, record.moves, record.comments) == (None, [], [])
    assert record.board().key() == before_the_mistake().key()
    better = cli("analyze --fair --json lost.txt").json["better_move"]
    assert record.tags == {"answer": better, "played": "TH@t9-t2", "cost": "1"}
    assert cli("fmt", stdin=text).out == cli("puzzles -", stdin=text).out == text
    assert cli("fmt", stdin=cli("puzzles --json lost.txt").out).out == text


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_holds_just_what_had_been_seen(game):
    board, views = Board(game, 3), []
    for move in random_play(board._position.copy(), 1, 70):
        views.append(board.view())
        board.push(move)
    numbers = range(1, len(views) + 1, 17)
    moves = [board.move_stack[number - 1] for number in numbers]
    mistakes = [
        Mistake(move=number, played=move, better=move, cost=1, reason="", line=(move,))
        for number, move in zip(numbers, moves, strict=True)
    ]
    review = replace(engine.analyze(Board("mill", 1), fair=True), mistakes=mistakes)
    texts = puzzles._puzzle_texts(Limit(), (board, review))
    for number, move, text in zip(numbers, moves, texts, strict=True):
        puzzle = puzzles.Puzzle.of(next(parse_records(text)))
        assert puzzle.record.board().view() == views[number - 1]
        assert puzzle.record.board().piles == views[number - 1].piles
        assert (puzzle.answer, "seed" in text) == (move, False)


def test_the_tags_of_a_puzzle_with_unseen_cards_are_what_the_hint_says(cli):
    """Each game's last move throws away a long chain."""
    games = "game: golf\nseed: 249\nt1-f\ngame: golf\nseed: 471\n"
    games += "draw draw t3-f t1-f t1-f draw t2-f t3-f t3-f t5-f t6-f\n"
    text = cli("puzzles -j1 -", stdin=games).out
    assert "stock: unknown" in text
    for line in cli("hint --fair --all --json", stdin=text).lines:
        chances, tags = {row["move"]: row["chance"] for row in line["all"]}, line["tags"]
        assert chances[tags["answer"]] >= max(chances.values()) - 0.03
        assert float(tags["cost"]) >= 0.1
        assert line["chance"] - chances[tags["played"]] == pytest.approx(
            float(tags["cost"]), abs=0.0301
        )


@pytest.mark.parametrize(
    ("tag", "status"),
    [
        *[(tag, 0) for tag in ("answer: 2H-f", "played: redeal", "answer: 9ч/т3-т5")],
        *[(tag, 0) for tag in ("answer: 42", "played: on Sunday", "cost: 5 roubles")],
        *[(tag, 2) for tag in ("played: 2H-f 5D-6D", "answer: redeal*2", "cost: 2H-f")],
    ],
)
def test_a_tag_may_hold_one_move_or_a_remark(cli, tag, status):
    text = f"game: mill\nseed: 42\n{tag}\n"
    ran = cli("fmt", stdin=text)
    assert (ran.status, ran.out) == (status, "" if status else text)


def test_any_move_that_keeps_the_win_is_right(cli):
    rows = engine.hint(before_the_mistake(), all_moves=True).all_moves
    assert [row.verdict for row in rows].count("winnable") > 1
    for row in rows:
        words = "Right: " if row.verdict == "winnable" else "No: "
        assert f"{words}{row.move}" in cli("play --puzzles lost.txt", stdin=str(row.move)).out


@pytest.mark.parametrize(("cost", "words"), [(0.03, "Right:"), (0.031, "No:"), (None, "not count")])
def test_three_points_are_allowed(cli, monkeypatch, cost, words):
    judge = engine.judge_move
    monkeypatch.setattr(engine, "judge_move", lambda *given: replace(judge(*given), cost=cost))
    assert words in cli("play --puzzles lost.txt", stdin=WRONG).out


def test_a_wrong_answer_gets_its_cost_and_reason_and_comes_again(cli, right):
    ran = cli("play --puzzles lost.txt", stdin=f"{WRONG}\n{right}\n")
    reason = engine.judge_move(before_the_mistake(), next(read_records("lost.txt")).moves[2]).reason
    assert ran.status == 0
    assert "costs 100 points" in said(ran)
    assert reason[1:] in said(ran)
    assert "which you missed before" in said(ran)
    assert "Solved at the first try: 0 of 1" in said(ran)


def test_a_miss_outlives_its_game_until_it_is_solved(cli, history, right):
    cli("play --puzzles", stdin="hint")
    (history / "lost.txt").rename("away.txt")
    assert "No game" in cli("play --puzzles golf").out
    ran = cli("play --puzzles", stdin=right)
    assert ("missed before" in ran.out, SOLVED in ran.out) == (True, True)
    (history.parent.parent / "away.txt").rename(history / "lost.txt")
    assert "solved every puzzle" in cli("play --puzzles").out
    assert SOLVED in cli("play --puzzles lost.txt", stdin=right).out
    assert len(cli("history --each --json").lines) == 3


def test_missed_puzzles_come_first(cli, here):
    (here / "own.txt").write_text(Record(Board("freecell", "ms:1"), {"answer": "t1-c"}).text())
    cli("play --puzzles own.txt lost.txt", stdin=f"next {WRONG}")
    assert cli("play --puzzles own.txt lost.txt").out.startswith("Mill")


def test_damaged_attempts_are_passed_over_and_kept(cli, history, right):
    lost = json.dumps({"puzzle": "x", "solved": False, "record": "game: nothing"})
    junk = f'[]\n{lost}\n{{"puzzle": 1}}\n\xff{{"puzz'.encode("latin-1")
    (history / "puzzles.jsonl").write_bytes(junk)
    assert SOLVED in cli("play --puzzles", stdin=right).out
    assert "solved every puzzle" in cli("play --puzzles").out
    assert (history / "puzzles.jsonl").read_bytes().startswith(junk)


def test_an_answer_that_cannot_be_kept_is_still_judged(cli, here, right):
    (here / "data").write_text("a file, where the folder should be")
    ran = cli("play --puzzles lost.txt", stdin=right)
    assert ("cannot be kept" in ran.out, SOLVED in ran.out) == (True, True)


def test_what_is_no_answer_does_not_count(cli, right):
    ran = cli("play --puzzles lost.txt", stdin=f"t1-t3\nundo\nredeal*2\npeek\n{right}")
    assert (ran.status, ran.err.count("\n"), SOLVED in ran.out) == (2, 4, True)


@pytest.mark.parametrize(("answer", "words"), [("9S-f", "does not count"), ("draw", SOLVED)])
def test_an_idle_draw_counts_only_where_it_is_the_answer(cli, here, answer, words):
    (here / "own.txt").write_text(
        f"game: klondike\ncomposed: yes\nrules: draw=1\nanswer: {answer}\n"
        "f1: KC\nf2: KD\nf3: KH\nf4: 8S\nt1: KS QS\nw: TS 9S\nstock: +JS\n"
    )
    ran = cli("play --puzzles own.txt", stdin="draw")
    assert words in said(ran)
    assert (here / "data/patience/puzzles.jsonl").exists() == (answer == "draw")


def test_seen_lists_the_stock_that_was_turned(cli):
    board = Board("klondike", 1, {"draw": 1})
    stock = " ".join(board.piles["s"][::-1])
    for _ in range(25):
        board.push(board.next_draw)
    with open("own.txt", "w") as file:
        file.write(cli("show --format record", stdin=Record(board, {"answer": "draw"}).text()).out)
    words = said(cli("play --puzzles own.txt --ascii", stdin="seen"))
    assert f"In s, from the top: {stock.replace('T', '10')}. Not yet seen:" in words
    assert "Type seen" in words


@pytest.mark.parametrize("flag", ["--daily", "--winnable", "--save x", "--auto", "--grade easy"])
def test_flags_of_a_game_are_refused(cli, flag):
    ran = cli(f"play --puzzles lost.txt {flag}")
    assert (ran.status, "cannot be used with" in ran.err) == (2, True)


def test_bad_input_is_refused(cli, here):
    (here / "own.txt").write_text("game: mill\nseed: 42\nanswer: t1-t3\n")
    ran = cli("play --puzzles own.txt")
    assert (ran.status, ran.out, ran.err[:11]) == (1, "", "own.txt:3:1")
    assert cli("play lost.txt won.txt").status == cli("play --puzzles -").status == 2


def test_at_the_table(right):
    with FullScreen("play", "--puzzles", "lost.txt") as table:
        table.shows("Puzzle 1 of 1.")
        table.click("10♥", onto="J♥")
        table.shows("Enter goes on")
        table.shows("costs 100 points")
        table.type("\x1b")
        table.click("next")
        table.shows("missed before")
        table.type(f"{right}\r")
        table.shows("Right:")
        table.type("\r\r")
        assert table.finish() == 0
    assert "0 of 1" in table.text


def test_at_the_prompt(right):
    with Terminal("play", "--puzzles", "lost.txt", "--prompt") as prompt:
        prompt.expect("1>")
        prompt.type(f"{right} {right}\r")
        prompt.expect("answer with one move")
        prompt.expect("1>")
        prompt.type(f"{right}\r")
        assert prompt.finish() == 0
    assert SOLVED in prompt.text
