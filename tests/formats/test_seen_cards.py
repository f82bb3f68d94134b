"""A written position keeps which of its face-down cards the player has seen."""

import pytest

from patience.engine import GAMES, Board
from patience.engine.dealing.start import from_seed
from patience.formats import Record, parse_records
from support import random_play

TURNED = "game: klondike\nseed: 1\ndraw*8 redeal draw\n"


def board_of(text):
    (record,) = parse_records(text)
    return record.board()


@pytest.mark.parametrize("game", GAMES)
def test_a_position_has_its_games_view_as_a_record_and_in_json(cli, game):
    board = Board(game, 1)
    for move in random_play(from_seed(board._start.variant, "1"), 1, 150):
        board.push(move)
    text = Record(board).text()
    for words in ("show --format record", "show --json", "replay --json"):
        written = cli(words, stdin=text).out
        written = written.splitlines()[-1] if "json" in words else written
        again = board_of(written)
        assert (again.view(), again.piles) == (board.view(), board.piles)
        assert board_of(cli("fmt", stdin=written).out).view() == board.view()


def test_only_a_position_with_seen_cards_is_in_format_3(cli):
    record = cli("show --format record", stdin=TURNED).out
    assert ("format: 3\n" in record, "stock: +9D +KC" in record) == (True, True)
    assert "format" not in cli("show --format record --at 0", stdin=TURNED).out


@pytest.mark.parametrize("command", ["hint --fair", "solve --fair"])
def test_the_fair_player_answers_as_in_the_game_itself(cli, command):
    words = f"{command} --json --time inf --max-positions 20000"
    position = cli("show --format record", stdin=TURNED).out
    own, written = (cli(words, stdin=text).json for text in (TURNED, position))
    keys = ("chance", "samples") if "hint" in command else ("line",)
    assert [written[key] for key in keys] == [own[key] for key in keys]


def test_the_record_of_a_sampled_board_keeps_its_view():
    view = board_of(TURNED).view()
    assert board_of(Record(Board.sample(view, 1)).text()).view() == view
