"""No word destroys a game that has ended, and a full disk loses nothing and leaves nothing."""

import resource
import subprocess

import pytest

from support import DEAD_STOCK, FIXTURES, sheet_of
from terminal import Terminal

WON = (FIXTURES / "won/mill.txt").read_text()
GIVEN_UP = "game: mill\nseed: 42\n# Anna's\n2H-f  # too soon\nresult: lost\n"


def stored(here):
    return sorted(path for path in (here / "data").rglob("*") if path.is_file())


@pytest.mark.parametrize("text", [WON, DEAD_STOCK, GIVEN_UP], ids=["won", "dead end", "given up"])
@pytest.mark.parametrize("words", ["restart", "retry 1", "undo", "undo redo undo 9 restart new"])
def test_a_game_that_has_ended_is_copied_once(cli, here, text, words):
    (here / "game.txt").write_text(text)
    whole = cli("fmt game.txt").out
    ran = cli("play game.txt", stdin=words)
    (copy,) = (path for path in stored(here) if path.read_text() == whole)
    assert (ran.status, f"is kept in {copy}" in ran.out) == (0, True)
    assert (here / "game.txt").read_text() != whole
    assert cli("history --json").lines == []


def test_playing_on_keeps_the_game_as_it_was_given_up(cli, here):
    (here / "game.txt").write_text(GIVEN_UP)
    whole = cli("fmt game.txt").out
    cli("play game.txt", stdin="5d")
    assert [path.read_text() for path in stored(here)] == [whole]
    assert "result" not in (here / "game.txt").read_text()


def test_a_win_is_copied_though_it_was_never_saved(cli, here):
    won = sheet_of(WON.encode())
    cli("play mill --seed", won.sheet.seed, stdin=" ".join([*map(str, won.moves), "restart"]))
    assert [path.read_text().endswith("won\n") for path in stored(here)] == [True, False]


def test_undoing_idle_draws_one_by_one_makes_one_copy(cli, here):
    (here / "game.txt").write_text(DEAD_STOCK)
    cli("play game.txt", stdin="d d d u u u")
    assert len(stored(here)) == 1


def test_an_undo_adds_no_game_to_the_history(cli, here):
    (here / "game.txt").write_text(WON)
    cli("play game.txt --save game.txt", stdin="undo redo")
    assert cli("history --json").json["played"] == 1


def on_a_full_disk(words, typed, room):
    """No file can grow past `room` bytes."""
    return subprocess.run(
        ["patience", *words.split()],
        input=typed,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )


def test_with_no_room_for_the_copy_the_game_stays(here):
    (here / "game.txt").write_text(WON)
    ran = on_a_full_disk("play game.txt", "restart\nundo 70\nretry 1\n", room=200)
    assert (ran.returncode, ran.stderr.count("stays as it is")) == (2, 3)
    assert ((here / "game.txt").read_text(), stored(here)) == (WON, [])


@pytest.mark.parametrize(
    ("words", "typed"),
    [("play mill", ""), ("play game.txt --save game.txt", "2h"), ("play game.txt", "new")],
)
def test_a_full_disk_leaves_no_empty_file(here, words, typed):
    (here / "game.txt").write_text("game: mill\nseed: 42\n")
    ran = on_a_full_disk(words, typed, room=0)
    assert (ran.returncode, "cannot save the game" in ran.stderr) == (2, True)
    assert [path.name for path in here.rglob("*") if path.is_file()] == ["game.txt"]


def test_a_game_that_no_file_will_take_is_printed(here):
    (here / "game.txt").write_text("game: mill\nseed: 42\n")
    with Terminal("-c", "ulimit -f 0; exec patience play game.txt --prompt", program="sh") as shell:
        shell.expect("1>")
        shell.type("2h\rnew\rquit\r")
        assert shell.finish() == 0
    assert "would be lost" in shell.text
    assert shell.text.endswith("game: mill\nseed: 42\n\n1. 2H@t3-f3\n")
    assert stored(here) == []
