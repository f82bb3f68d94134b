"""`show`, `moves` and `replay`."""

from xml.etree import ElementTree

import pytest

from patience.engine import GAMES
from support import FIXTURES

GAME = "game: mill\nseed: 42\n2H-f 5D-6D\n"


@pytest.mark.parametrize("game", GAMES)
def test_replay(cli, game, snapshot):
    ran = cli("replay --from 5 --to 6", FIXTURES / f"won/{game}.txt")
    assert ran.status == 0
    assert ran.out == snapshot


def test_replay_json_is_show_at_every_move(cli):
    lines = cli("replay --json", stdin=GAME).lines
    assert [line.pop("move") for line in lines] == [None, "2H@t3-f3", "5D@t12-t8"]
    assert lines == [cli(f"show --json --at {at}", stdin=GAME).json for at in range(3)]


def test_replay_writes_latin_moves_to_a_pipe_in_russian_too(cli):
    assert "1. 2H@t3-f3\n" in cli("--lang ru replay", stdin=GAME).out


def test_replay_goes_as_far_as_the_illegal_move(cli):
    ran = cli("replay --json", stdin=GAME + "t1-t2 3H-f")
    assert (ran.status, len(ran.lines)) == (1, 3)
    assert ran.err.startswith("<stdin>:4:1: move 3 (t1-t2) is illegal")


def test_moves(cli):
    expected = ["AD@t7-f2", "AD@t7-f6", "AD@t7-t1", "draw"]
    assert cli("moves backbone --seed 42").out.splitlines() == expected
    assert cli("moves backbone --seed 42 --json").json["legal_moves"] == expected


@pytest.mark.parametrize("words", ["show --at 3", "moves --at 3", "replay --from 3"])
def test_a_move_beyond_the_last(cli, words):
    ran = cli(words, stdin=GAME)
    assert (ran.status, ran.out) == (2, "")
    assert "there is no move 3: the record has 2 moves" in ran.err


def test_a_board_before_an_illegal_move_can_still_be_shown(cli):
    ran = cli("show --at 1 --json", stdin=GAME + "t1-t2")
    assert (ran.status, ran.json["moves"]) == (1, 1)


def test_a_bad_record_keeps_its_line_of_json(cli):
    ran = cli("moves --json", stdin=GAME + "draw\n" + GAME)
    assert (ran.status, ["error" in line for line in ran.lines]) == (1, [True, False])


def test_a_game_may_stand_in_for_a_file(cli):
    assert cli("show mill --seed 42").out == cli("show --at 0", stdin=GAME).out
    assert "say which deal with --seed" in cli("show mill").err
    assert "did you mean mill?" in cli("show mil --seed 42").err


def test_reveal_and_ascii(cli):
    assert cli("show klondike --seed 1 --ascii").out.isascii()
    assert "░" in cli("show klondike --seed 1").out
    assert cli("show klondike --seed 1 --reveal").out.count("♠") >= 13


def test_a_page_leaves_out_the_board_that_deal_wrote(cli):
    page = cli("replay --format html", stdin=cli("deal mill --seed 42").out + "# mine\n").out
    assert "mine" in page
    assert "╭" not in page


def test_pictures(cli):
    picture = cli("show --format svg --at 0", stdin=GAME).out
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert picture == cli("deal mill --seed 42 --format svg").out
    page = cli("replay --format html", stdin=GAME + "# a remark\nt1-t2")
    assert page.status == 1
    assert "a remark" in page.out
    assert "cannot go on" in page.out
    assert cli("replay --format html", stdin=GAME + GAME)[:2] == (2, "")
