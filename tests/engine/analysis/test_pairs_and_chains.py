"""The searches where cards leave in pairs or in chains."""

from itertools import permutations

import pytest

from patience.engine import Board, Limit, hint, parse_game
from patience.engine.analysis import budget
from patience.engine.moves import DRAW, Move
from patience.engine.referee import after, is_won, legal_moves
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.solver import plain
from patience.engine.solver.deadline import Deadline
from patience.engine.solver.move_facts import other_spelling
from patience.engine.solver.outcome import Limits
from patience.engine.solver.shorten import shorten_line

PAIRS = parse_game("""
name = "small-pyramid"
ranks = "A234"
suits = "CDH"
goal = "tableau"
foundations.pairs = 5
tableau = { piles = 6, shape = ["..x", ".x.x", "x.x.x"] }
stock.top-shows = true
deal = [{ cards = 6 }]
draw.cards = 1
""")
CHAIN = parse_game("""
name = "small-golf"
ranks = "A23456"
suits = "CD"
goal = "tableau"
foundations = { piles = 1, build = "up-or-down", match = "any", start = "any" }
tableau = { piles = 3, build = "none" }
deal = [{ cards = 9 }]
draw.to = "foundations"
""")
REFILLED = parse_game("""
name = "refilled"
ranks = "A2"
foundations.pairs = "rank"
tableau = { piles = 4, refill = "stock" }
deal = [{ cards = 4 }]
""")


def can_be_won(position):
    return is_won(position) or any(can_be_won(after(position, m)) for m in legal_moves(position))


@pytest.mark.parametrize("game", [PAIRS, CHAIN], ids=["pairs", "chain"])
def test_the_plain_search_agrees_with_trying_every_line(game):
    starts = [Board(game, seed)._start for seed in range(12)]
    verdicts = [plain.search(start, Limits(None)).verdict for start in starts]
    assert verdicts == ["winnable" if can_be_won(start) else "unwinnable" for start in starts]
    assert len(set(verdicts)) == 2


def test_the_plain_search_takes_pairs_in_any_order_for_one_position():
    position = Position(variant_of("pyramid", {"redeals": 0}))
    position.piles |= {f"t{n}": [card] for n, card in enumerate(["AC", "QC", "2C", "JC", "5C"], 22)}
    assert plain.search(position, Limits(None))[::2] == ("unwinnable", 4, False)


def test_a_card_on_the_stock_is_not_drawn_only_to_be_played():
    position = Position(variant_of("pyramid"))
    position.piles |= {"t1": ["6C"], "s": ["2C", "7C"]}
    for pair in (Move("7C", "w", "t1"), Move("6C", "t1", "w")):
        (move,), _ = shorten_line(position, [DRAW, pair], Deadline(None))
        assert {move.source, move.target} == {"s", "t1"}


def test_each_pair_is_searched_once_and_judged_in_both_spellings(monkeypatch):
    searched, solve = [], budget.solve
    monkeypatch.setattr(budget, "solve", lambda *both: searched.append(both) or solve(*both))
    boards = (Board(PAIRS, seed) for seed in range(25))
    board = next(b for b in boards if can_be_won(b._start) and len(b.legal_moves) > 4)
    rows = hint(board, Limit(None), all_moves=True).all_moves
    assert [row.move for row in rows] == board.legal_moves
    for row in rows:
        assert (row.verdict == "winnable") == can_be_won(after(board._start, row.move))
    assert len(searched) == (len(rows) + 1) // 2


def test_two_spellings_differ_where_one_pile_refills_both():
    position = Position(Board(REFILLED, 1)._start.variant)
    position.piles |= {"t1": ["AC"], "t2": ["AD"], "s": ["2C", "2D"]}
    moves = [Move(position.piles[a][0], a, b) for a, b in permutations(("t1", "t2"))]
    assert other_spelling(position, moves[0]) is None
    position.piles["s"].clear()
    assert other_spelling(position, moves[0]) == moves[1]


def test_a_win_is_certain_though_its_last_move_shows_a_card():
    position = Position(variant_of("pyramid"))
    position.piles |= {"t1": ["6C"], "s": ["2C", "JC", "7C"]}
    position.piles["f"] = sorted({*position.variant.rules.pack} - {"6C", "2C", "JC", "7C"})
    found = hint(Board._at(position, None, (), position), Limit(None, positions=1), fair=True)
    assert (found.verdict, found.chance) == ("winnable", 1)
    assert found.reason.endswith("wins the game")
