"""The history, the daily deal, and going on with the last game."""

import os
from datetime import date
from itertools import count
from types import SimpleNamespace

import pytest

from patience.cli.play.saved import history
from patience.cli.play.saved.opening import game_to_resume
from patience.engine import Board, Limit, solve
from support import DEAD_STOCK, FIXTURES, sheet_of

WON = (FIXTURES / "won/mill.txt").read_text()
BEGUN = "game: mill\nseed: 42\n2H-f\n"


@pytest.fixture
def keep(here):
    """Puts records in the data folder, a minute apart."""
    (folder := here / "data/patience").mkdir(parents=True)
    numbers = count()

    def put(*records):
        for text, number in zip(records, numbers, strict=False):
            (path := folder / f"game-{number}.txt").write_text(text)
            os.utime(path, (1_700_000_000 + 60 * number,) * 2)

    return put


@pytest.mark.parametrize(
    ("records", "standing"),
    [
        ([WON, WON, BEGUN, WON], (4, 3, 1, 2)),
        ([WON, WON, BEGUN], (3, 2, 2, 2)),
        ([WON, BEGUN, BEGUN], (3, 1, 0, 1)),
        ([WON, "game: mill\nseed: 1\n", "a shopping list", f"{BEGUN}t1-t2", WON], (2, 2, 2, 2)),
    ],
)
def test_wins_and_streaks(cli, keep, records, standing):
    keep(*records)
    line = cli("history --json").json
    assert (line["played"], line["won"], line["streak"], line["best_streak"]) == standing


def test_each_game_has_a_row_and_an_ending(cli, keep):
    assert "No game" in cli("history").out
    keep(DEAD_STOCK, WON, BEGUN)
    assert [line["game"] for line in cli("history --json").lines] == ["mill", "klondike"]
    assert cli("history klondike --json").json["won"] == 0
    each = cli("history --each --json").lines
    assert [line["outcome"] for line in each] == ["lost", "won", "unfinished"]
    rows = [line.split() for line in cli("history").out.splitlines()]
    assert rows[3][:6] == ["all", "3", "1", "33", "1", "1"]


def test_piped_play_counts_only_with_save(cli, here):
    cli("play mill --seed 42", stdin="2h")
    assert cli("history --json").lines == []
    cli("play mill --seed 42 --save game.txt", stdin="2h")
    assert cli("history --json").json["played"] == 1
    assert cli("play", stdin="5d").status == 2
    assert len(sheet_of((here / "game.txt").read_bytes()).moves) == 1
    (here / "game.txt").unlink()
    assert cli("history --json").lines == []


@pytest.mark.parametrize(("last", "is_resumed"), [(WON, False), (DEAD_STOCK, False), (BEGUN, True)])
def test_a_game_that_has_ended_is_not_resumed(keep, last, is_resumed):
    keep(BEGUN, last)
    assert bool(game_to_resume()) == is_resumed


@pytest.mark.parametrize(("text", "outcome"), [(WON, "won"), (DEAD_STOCK, "lost")])
@pytest.mark.parametrize("word", ["restart", "retry 1"])
def test_playing_a_deal_again_keeps_how_it_ended(cli, here, text, outcome, word):
    (here / "game.txt").write_text(text)
    assert "is kept in" in cli("play game.txt --save game.txt", stdin=word).out
    assert sheet_of((here / "game.txt").read_bytes()).moves == []
    assert cli("history --each --json").json["outcome"] == outcome


@pytest.fixture
def _first_of_march(monkeypatch):
    monkeypatch.setattr(history, "date", SimpleNamespace(today=lambda: date(2026, 3, 1)))


@pytest.mark.usefixtures("_first_of_march")
def test_the_daily_deal_is_seeded_by_the_date(cli, here):
    cli("play mill --daily --save game.txt")
    assert sheet_of((here / "game.txt").read_bytes()).sheet.seed == "2026-03-01"
    assert cli("play mill --daily --seed 1").status == cli("play game.txt --daily").status == 2


@pytest.mark.usefixtures("_first_of_march")
def test_days_running(cli, keep):
    for seed in ("2026-02-25", "2026-02-27", "2026-02-28"):
        line = " ".join(map(str, solve(Board("eight-off", seed), Limit(None)).line))
        keep(f"game: eight-off\nseed: {seed}\n{line}\n")
    assert cli("history --json").json["daily_streak"] == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("game: freecell\nseed: ms11982\nt1-c1\n", "fmt --as-written"),
        (f"{BEGUN}t1-t2\n", "move 2 (t1-t2) is illegal"),
        (BEGUN * 2, "more than one record"),
    ],
)
def test_a_stored_game_that_does_not_open_is_named(cli, capsys, keep, text, reason):
    keep(BEGUN, text, "")
    ran = cli("history --json")
    assert (ran.json["played"], ran.err.count("is left out")) == (1, 1)
    assert ran.status == 2
    assert "game-1.txt is left out" in ran.err
    assert reason in ran.err
    assert game_to_resume() is None
    assert reason in capsys.readouterr().err


def test_a_line_cut_short_costs_no_later_entry(cli, here, keep):
    (here / "data/patience/saved-elsewhere.jsonl").write_text('"/cut/sho')
    cli("play mill --seed 42 --save game.txt", stdin="2h")
    ran = cli("history --json")
    assert (ran.status, ran.json["played"]) == (0, 1)


def test_a_guessed_encoding_is_not_made_final(cli, here):
    data = "game: mill\nseed: 42\nplayer: Анна Петрова\n".encode("cp1251")
    (here / "game.txt").write_bytes(data)
    ran = cli("play game.txt", stdin="2h")
    assert (ran.status, (here / "game.txt").read_bytes()) == (2, data)
    assert "--encoding windows-1251" in ran.err
    assert cli("play game.txt --encoding windows-1251", stdin="2h").status == 0
    assert "Анна" in (here / "game.txt").read_text("utf-8")
