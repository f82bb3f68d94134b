"""The last move's marks, where cards go somewhere other than the move's target."""

import pytest

from patience.cli.render.screen import last_scene
from patience.engine.cards import RANKS
from patience.engine.drawing.marks import moved_cards
from patience.engine.drawing.scene import Scene
from patience.engine.moves import DRAW, Move
from patience.engine.referee import after
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from support import sheet_of, vectors

KING_TO_THREE = [rank + "S" for rank in reversed(RANKS[2:])]


def played(game, move, **piles):
    before = Position(variant_of(game))
    before.piles.update(piles)
    return Scene(after(before, move), last=move, before=before)


@pytest.mark.parametrize(
    ("move", "count"),
    [(Move("6D", "t22", "t23"), 2), (Move("7C", "t23", "s"), 2), (Move("KH", "t24", "f"), 1)],
)
def test_both_cards_of_a_pair_are_marked_where_they_went(move, count):
    view = played("pyramid", move, t22=["6D"], t23=["7C"], t24=["KH"], s=["2C", "6S"], f=["KS"])
    assert moved_cards(view) == moved_cards(view._replace(before=None)) == {"f": count}


def test_a_suit_that_left_is_marked_and_not_the_twin_that_it_uncovered():
    view = played("spider", Move("2S", "t2", "t1"), t1=["2S", *KING_TO_THREE], t2=["2S", "AS"])
    assert moved_cards(view) == {"f1": 13}
    assert moved_cards(view._replace(before=None)) == {}


def test_a_suit_that_a_move_uncovered_is_marked_with_the_card():
    suit = [*KING_TO_THREE, "2S", "AS"]
    view = played("spider", Move("4H", "t1", "t2"), t1=[*suit, "4H"], t2=["5D"])
    assert moved_cards(view) == {"t2": 1, "f1": 13}


def test_a_row_that_completes_a_suit():
    view = played("scorpion", DRAW, t1=["9H", *KING_TO_THREE, "2S"], s=["3D", "2D", "AS"])
    assert moved_cards(view) == {"f1": 13, "t2": 1, "t3": 1}


def test_a_record_that_ends_with_a_full_suit_marks_it():
    case = next(
        each
        for each in vectors("more-games")
        if each["record"].startswith("game: scorpion") and each["status"] == "won"
    )
    assert moved_cards(last_scene(sheet_of(case["record"])))["f4"] == 13
