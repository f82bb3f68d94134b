"""What the public API offers to an interface or a bot."""

import random

import pytest

from patience import engine, formats
from patience.engine import GAMES, Board, IllegalMoveError, Move, UnnamedCardError
from patience.formats import parse_records
from support import DEAD_STOCK, FIXTURES, position_text, suit_up_to

UNKNOWN_DEAL = (FIXTURES / "unknown/klondike.txt").read_text().partition("\n\n")[0] + "\n"


def board_of(text):
    return next(parse_records(text)).board()


@pytest.mark.parametrize("game", GAMES)
def test_the_aids_agree_with_the_legal_moves_and_with_the_view(game):
    board, chance, compared = Board(game, 3), random.Random(1), 0
    while (legal := board.legal_moves) and compared < 12:
        found = set()
        for name, cards in board.piles.items():
            pile, moves = board.pile(name), engine.moves_from(board, name)
            assert list(pile.cards) == cards
            assert bool(moves) != bool(engine.why_no_move(board, name))
            assert bool(moves) == bool(likely := engine.likely_moves(board, moves))
            assert set(likely) <= set(moves)
            free = range(len(cards) - pile.free, len(cards))
            assert not set(free) & set(pile.face_down)
            by_card = {m for at in free for m in engine.moves_from(board, name, at)}
            to_gap = {m for m in legal if game == "gaps" and m.target == name}
            assert by_card | to_gap == set(moves)
            found.update(moves)
        assert found == {move for move in legal if not move.action}
        assert engine.safe_move(board) == engine.safe_move(board.view())
        assert engine.safe_move(board) in (None, *legal * engine.has_safe_moves(board))
        board.push(chance.choice(legal))
        compared += 1
    assert compared > 1


def test_a_pile_or_an_index_that_is_not_there_raises():
    board = Board("mill", 42)
    assert engine.moves_from(board, "t3", -1) == engine.moves_from(board, "t3", 3) != []
    with pytest.raises(IndexError):
        engine.moves_from(board, "t3", 4)
    with pytest.raises(KeyError):
        engine.why_no_move(board, "t99")


def test_a_dead_end_is_named_only_once_the_player_has_seen_it():
    board = board_of(DEAD_STOCK)
    assert engine.dead_end(board) == "turning"
    assert engine.dead_end(Board("klondike", 145)) is None
    assert engine.dead_end(board_of((FIXTURES / "won/mill.txt").read_text())) is None


def test_a_deal_to_the_tableau_needs_no_search_for_a_dead_end(monkeypatch):
    monkeypatch.setattr("patience.engine.aids.ending.futility", pytest.fail)
    assert engine.dead_end(Board("spider", 1)) is None


def test_finish_wins_or_says_why_not():
    homes = {f"f{at}": suit_up_to(top) for at, top in enumerate(("KC", "KD", "KH", "JS"), 1)}
    board = board_of(position_text("freecell", "t1", t2="KS QS", **homes))
    assert engine.is_as_good_as_won(board)
    assert [move.card for move in engine.finish(board)] == ["QS", "KS"]
    deal = Board("freecell", 1)
    assert not engine.is_as_good_as_won(deal)
    with pytest.raises(IllegalMoveError, match="alone do not win"):
        engine.finish(deal)


def test_a_card_that_waits_is_listed_and_stops_the_aids():
    board = board_of(UNKNOWN_DEAL + "AS-f\n")
    assert board.to_name == [("t5", False)]
    assert (engine.moves_from(board, "t1"), engine.safe_move(board)) == ([], None)
    assert (engine.dead_end(board), engine.is_as_good_as_won(board)) == (None, False)
    with pytest.raises(UnnamedCardError):
        engine.finish(board)
    with pytest.raises(engine.WrongNameError):
        board.name_cards("6D")
    board.name_cards("7H")
    assert (board.to_name, board.played(-1)) == ([], [(Move("AS", "t5", "f4"), ("7H",))])


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (engine.moves_from, ["t1"]),
        (engine.why_no_move, ["t1"]),
        (engine.distinct_moves, [[]]),
        (engine.likely_moves, [[]]),
        (engine.dead_end, []),
        (engine.finish, []),
        (engine.is_as_good_as_won, []),
        (formats.word_kind, ["t1"]),
        (formats.push_word, ["draw"]),
        (formats.are_one_move, ["t1", "t2"]),
        (formats.complete_move, ["dr"]),
    ],
)
def test_a_view_is_refused_where_a_board_is_needed(function, arguments):
    with pytest.raises(TypeError, match="takes a Board, not View"):
        function(Board("klondike", 1).view(), *arguments)


def test_a_draw_can_be_among_the_likely_moves():
    board = Board("klondike", 1)
    draw, shift = board.next_draw, Move("JS", "t1", "t2")
    assert engine.likely_moves(board, [draw]) == [draw]
    assert engine.likely_moves(board, [shift, draw]) == [shift, draw]
