"""One move's cost and reason."""

import pytest

from patience import engine
from patience.engine import Board, IllegalMoveError, Limit, Move
from patience.engine.extension import is_kernel_built
from patience.formats import read_records
from support import FIXTURES

NO_CLOCK = Limit(None)


def lost_mill(moves):
    (record,) = read_records(FIXTURES / "lost/mill.txt")
    board = record.board()
    while len(board.move_stack) > moves:
        board.pop()
    return board


def test_with_nothing_hidden_a_move_costs_all_or_nothing():
    board = lost_mill(2)
    good = engine.judge_move(board, Move("JH", "t2", "t12"), NO_CLOCK)
    assert (good.cost, good.is_best, good.better, good.kind) == (0, True, None, None)
    bad = engine.judge_move(board, Move("TH", "t9", "t2"), NO_CLOCK)
    assert (bad.chance, bad.cost, bad.verdict, bad.is_best) == (1, 1, "unwinnable", False)
    assert "J♥" in bad.reason
    assert bad.better == bad.line[0]
    for move in bad.line:
        board.push(move)
    assert board.status == "won"


def test_no_move_is_blamed_in_a_game_that_is_lost():
    board = lost_mill(2)
    board.push(Move("TH", "t9", "t2"))
    found = engine.judge_move(board, board.legal_moves[0], NO_CLOCK)
    assert (found.chance, found.cost, found.line, found.verdict) == (0, 0, (), "unwinnable")


def test_a_cost_that_the_search_cannot_settle_is_not_known():
    board = Board("freecell", seed="ms:11982")
    found = engine.judge_move(board, board.legal_moves[0], Limit(None, positions=1, plain=True))
    assert (found.chance, found.cost, found.better) == (None, None, None)


@pytest.mark.skipif(not is_kernel_built(), reason="fair play needs the kernel")
def test_a_cost_is_the_gap_in_the_table_of_moves():
    board = Board("klondike", seed=3)
    table = engine.hint(board, NO_CLOCK, all_moves=True, fair=True)
    assert len(table.all_moves) > 1
    for row in table.all_moves:
        found = engine.judge_move(board, row.move, NO_CLOCK)
        assert found.cost == pytest.approx(table.chance - row.chance, abs=1e-3)
        assert found.is_best == (row.move == table.move)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError):
        engine.judge_move(Board("mill", seed=6), Move(action="draw"))
