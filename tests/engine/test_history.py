"""Taking moves back is right, and costs no replay of the whole game."""

import random
from itertools import count

import pytest

from patience.cli.play.game import GameInPlay
from patience.cli.render.play.game import scene_of
from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.referee import history
from patience.engine.referee.history import History
from patience.engine.referee.variant import variant_of
from patience.formats import parse_records

MOVES = 4500
LONG_GAME = "game: klondike\nseed: 1\nrules: redeals=unlimited\n" + (
    "draw " * 8 + "redeal # round\n"
) * (MOVES // 9)


@pytest.fixture
def made(monkeypatch):
    """Counts the moves that are made."""
    counter, make = count(), referee.make
    for module in (referee, history):
        monkeypatch.setattr(module, "make", lambda *given: (next(counter), make(*given)))
    return counter


def test_any_walk_to_and_fro_meets_the_same_positions(monkeypatch):
    monkeypatch.setattr(history, "_STRIDE", 4)
    chance = random.Random(1)
    start = from_seed(variant_of("klondike", {"redeals": "unlimited"}), "1")
    game, keys, left_behind = History(start), [start.key()], []
    for _turn in range(300):
        for _move in range(chance.randrange(12)):
            game.push(chance.choice(referee.legal_moves(game.position)))
            keys.append(game.position.key())
        for _move in range(min(chance.randrange(11), len(game.moves))):
            game.pop()
            keys.pop()
            assert game.position.key() == keys[-1]
        left_behind.append((game, keys.copy()))
        game = game.copy() if chance.random() < 0.8 else History(start, game.moves)
    for game, keys in left_behind[::10]:
        assert [game.at(number).key() for number in range(len(keys))] == keys
        while game.moves:
            game.pop()
            assert game.position.key() == keys[len(game.moves)]


@pytest.mark.parametrize("copied", [False, True])
def test_pop_replays_about_a_move_for_each(made, copied):
    (record,) = parse_records(LONG_GAME)
    board = record.board().copy() if copied else record.board()
    before = next(made)
    for _move in range(MOVES):
        board.push(board.pop())
        board.pop()
    assert board.piles == record.start().piles
    assert next(made) - before < 3 * MOVES


def test_undo_and_the_board_after_a_draw_replay_little(made):
    game = GameInPlay(next(parse_records(LONG_GAME)))
    game.undo_turns(1)
    before = next(made)
    game.undo_turns(1)
    assert len(scene_of(game.board).before.piles["s"]) == 6
    assert next(made) - before < MOVES // 4
    while game.undo_turns(1):
        pass
    assert next(made) - before < 2 * MOVES
    assert [comment.after for comment in game.record().comments] == [0] * (MOVES // 9)


def test_a_comment_goes_back_only_with_the_undos_that_follow_it():
    game = GameInPlay(next(parse_records("game: klondike\nseed: 1\ndraw # a\ndraw draw # b\n")))
    for step in (game.undo_turns, game.undo_turns, game.redo_turns, game.redo_turns):
        step(1)
    game.comment("# c", beside=True)
    game.undo_turns(1)
    game.redo_turns(1)
    game.comment("# d", beside=True)
    places = [(comment.after, comment.beside) for comment in game.record().comments]
    assert places == [(1, True), (1, False), (2, False), (3, True)]


@pytest.mark.parametrize("depth", [1, 9])
def test_going_to_and_fro_across_a_checkpoint_replays_little(made, depth):
    (record,) = parse_records(LONG_GAME)
    game = History(record.start()._start, record.moves[: history._STRIDE - 1])
    before = next(made)
    for _turn in range(100):
        for move in record.moves[len(game.moves) :][:depth]:
            game.push(move)
        for _move in range(depth):
            game.pop()
    assert next(made) - before < history._STRIDE + 200 * depth + 1
