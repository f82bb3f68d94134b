"""The history, the daily deal, and going on with the last game."""

import os
from datetime import date, timedelta
from itertools import count

import pytest

from patience.engine import Board, solve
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
    assert rows[3] == ["all", "3", "1", "33", "1", "1"]


def test_piped_play_counts_only_with_save(cli, here):
    cli("play mill --seed 42", stdin="2h")
    assert cli("history --json").lines == []
    assert cli("play").status == 2
    cli("play mill --seed 42 --save game.txt", stdin="2h")
    assert cli("history --json").json["played"] == 1
    assert "going on with" in cli("play", stdin="5d").err
    assert len(sheet_of((here / "game.txt").read_bytes()).moves) == 2
    (here / "game.txt").unlink()
    assert cli("history --json").lines == []


def test_a_game_that_has_ended_is_not_resumed(cli, keep):
    keep(BEGUN, WON)
    ran = cli("play")
    assert (ran.status, "Klondike" in ran.out) == (2, True)


def test_playing_a_won_deal_again_keeps_the_win(cli, keep, here):
    keep(WON)
    assert cli("play data/patience/game-0.txt", stdin="restart").status == 0
    assert cli("history --json").json["won"] == 1


def test_the_daily_deal_is_seeded_by_the_date(cli, here):
    cli("play mill --daily --save game.txt")
    assert sheet_of((here / "game.txt").read_bytes()).sheet.seed == date.today().isoformat()
    assert cli("play mill --daily --seed 1").status == cli("play game.txt --daily").status == 2


def test_days_running(cli, keep):
    for days in (4, 2, 1):
        seed = (date.today() - timedelta(days)).isoformat()
        line = " ".join(map(str, solve(Board("eight-off", seed)).line))
        keep(f"game: eight-off\nseed: {seed}\n{line}\n")
    assert cli("history --json").json["daily_streak"] == 2
