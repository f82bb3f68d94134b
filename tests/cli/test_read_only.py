import os

import pytest

from terminal import Terminal

MILL = "game: mill\nseed: 42\n"


@pytest.fixture(params=["no write bit", "another's"])
def protected(request, here, monkeypatch):
    """Makes game.txt read-only with this text, and sees afterwards that it is untouched."""
    file, made = here / "game.txt", []

    def make(text):
        file.write_text(text)
        if request.param == "no write bit":
            file.chmod(0o444)
        else:
            monkeypatch.setattr(os, "access", lambda path, mode: not file.samefile(path))
        made.extend([text, file.stat().st_ino])

    yield make
    assert [file.read_text(), file.stat().st_ino] == made
    assert not list(here.glob(".patience-*"))


def test_fmt_refuses_it_and_goes_on(cli, here, protected):
    protected(MILL + "2H-f")
    (here / "link.txt").symlink_to("game.txt")
    (here / "other.txt").write_text(MILL + "2H-f")
    ran = cli("fmt --write game.txt link.txt other.txt")
    assert (ran.status, ran.err.count("it is read-only")) == (2, 2)
    assert "2H@t3-f3" in (here / "other.txt").read_text()


def test_fmt_has_nothing_to_do_when_it_is_canonical(cli, protected):
    protected(MILL + "\n1. 2H@t3-f3\n")
    assert cli("fmt --write game.txt") == (0, "", "")


@pytest.mark.parametrize("words", ["play game.txt", "play mill --seed 42 --save game.txt"])
def test_piped_moves_go_to_a_copy(cli, here, protected, words):
    protected(MILL)
    ran = cli(words, stdin="2h")
    (copy,) = (here / "data/patience").iterdir()
    assert ran.status == 2
    assert all(said in ran.err for said in ("game.txt is read-only", "--save", str(copy)))
    assert "2H@t3-f3" in copy.read_text()


def test_it_may_be_looked_at_or_saved_elsewhere(cli, here, protected):
    protected(MILL)
    assert cli("play game.txt", stdin="moves").status == 0
    ran = cli("play game.txt --save other.txt", stdin="2h")
    assert (ran.status, ran.err) == (0, "")
    assert "2H@t3-f3" in (here / "other.txt").read_text()


def test_a_new_game_is_not_begun_in_it(cli, protected):
    protected("")
    assert cli("play mill --save game.txt") == (
        2,
        "",
        "patience: cannot save the game in game.txt: it is read-only\n",
    )


def test_the_prompt_says_so_before_the_first_move(here):
    (file := here / "game.txt").write_text(MILL)
    file.chmod(0o444)
    env = {"XDG_DATA_HOME": str(here / "my data")}
    with Terminal("play", "game.txt", "--prompt", env=env) as terminal:
        assert "game.txt is read-only" in terminal.expect("1>")
        terminal.type("2h\r")
        terminal.expect("2>")
        terminal.type("\x04")
        assert terminal.finish() == 0
    (copy,) = (here / "my data/patience").iterdir()
    assert f'patience play "{copy}"' in terminal.text
    assert (file.read_text(), "2H@t3-f3" in copy.read_text()) == (MILL, True)
