"""What a player meets in the six games that the rarer words are for."""

import pytest

from patience.cli.render.html.frames import Frames
from patience.engine import Board, IllegalMoveError, moves_from, why_no_move
from patience.engine.drawing.scene import Scene
from patience.engine.solver.search import solve
from patience.formats import push_word
from solving import needs_kernel, within
from support import FIXTURES, sheet_of, vectors

GAMES = ["gaps", "la-belle-lucie", "accordion", "aces-up", "calculation", "napoleons-tomb"]


@pytest.mark.parametrize("game", GAMES)
def test_the_lost_game_is_the_won_deal_with_no_move_left(game):
    lost, won = (sheet_of((FIXTURES / end / f"{game}.txt").read_text()) for end in ("lost", "won"))
    assert (lost.fault, lost.sheet.seed, lost.board().legal_moves) == (None, won.sheet.seed, [])


@needs_kernel
@pytest.mark.parametrize("case", vectors("six-games"), ids=lambda case: case["verdict"])
def test_the_solver_agrees_with_other_solvers(case):
    assert solve(sheet_of(case["record"]).position, within(2_000_000)).verdict == case["verdict"]


@pytest.mark.parametrize("word", ["TH", "t12", "TH-9H", "TH-t", "t16-t12"])
def test_a_gap_is_filled_by_naming_its_card_itself_or_its_neighbour(word):
    board = Board("gaps", 1)
    push_word(board, word)
    assert board.pile("t12").cards == ("TH",)


def test_pointing_at_a_gap_offers_the_cards_that_it_takes():
    board = Board("gaps", 1)
    assert sorted(move.card for move in moves_from(board, "t14")) == ["2C", "2D", "2H", "2S"]
    push_word(board, "2S")
    push_word(board, "TH")
    push_word(board, "9S")
    push_word(board, "4C-3C")
    push_word(board, "JS-TS")
    assert why_no_move(board, "t2") == "t2 lies after a gap, so it takes no card"
    assert why_no_move(board, "t3") == "Q♣ goes only to a gap after J♣, and there is none"


@pytest.mark.parametrize(
    ("game", "words", "reason"),
    [
        ("gaps", "JS", "J♠ goes only to a gap after 10♠, and there is none"),
        ("gaps", "JS-t", "J♠ goes only to a gap after 10♠, and there is none"),
        ("gaps", "2S 2D", "2♦ goes only to a gap at the start of a row, and there is none"),
        ("gaps", "QD-JD", "J♦ ends its row, so no gap follows it"),
        ("gaps", "JS-TS", "t21 is not a gap"),
        ("gaps", "AS-t12", "A♠ takes no part in this game"),
        ("calculation", "JS-f", "they now take only a card of rank 2, 4, 6 or 8"),
        ("napoleons-tomb", "draw w-f", "they now take only a card of rank 6 or 7"),
    ],
)
def test_a_refusal_speaks_in_the_games_own_terms(game, words, reason):
    board = Board(game, 1)
    *legal, last = words.split()
    for word in legal:
        push_word(board, word)
    with pytest.raises(IllegalMoveError, match=reason):
        push_word(board, last)


def test_a_board_shows_what_the_game_needs():
    board = Board("accordion", 1, {"cards": 5})
    push_word(board, "QC-4C")
    assert ("t4" in str(board), "t5" in str(board)) == (True, False)
    board = Board("aces-up", 1)
    push_word(board, "4C-f")
    assert "f (1)" in str(board)
    assert "next ranks 2 4 6 8" in str(Board("calculation", 1))


def test_the_form_of_gaps_does_not_say_where_they_lie(cli):
    form = cli("deal gaps --blank").out
    assert ("leave out those of rank A" in form, "0, 1" in form) == (True, False)


def test_a_page_names_each_group_of_foundations(cli):
    page = cli("replay --format html", FIXTURES / "won/napoleons-tomb.txt").out
    assert "f1..f4\xa0corners, f5\xa0centre" in page


def test_a_page_rings_the_pile_that_moved_and_none_that_only_closed_up():
    played, frames = sheet_of((FIXTURES / "won/accordion.txt").read_text()), Frames()
    frames.add_line(Scene(played.sheet.start), played.moves)
    assert max(len(travel.sources) for travel in frames.travels) == 1


def test_a_short_accordions_pack_needs_only_the_cards_that_are_dealt(cli):
    text = "game: accordion\nrules: cards=3\npack: 5H 9S 5S\n5S-9S 5S-5H\n"
    assert sheet_of(cli("fmt", stdin=text).out).board().status == "won"
    assert "5♥" in str(sheet_of(text.replace("9S 5S\n", "5H 5S\n")).fault)


def test_an_ace_among_the_discards_is_a_slip():
    text = "game: aces-up\nf: AS\nt1: 5C\nt2: 9C\nt3: 2H\nstock: unknown\n"
    assert "no move puts A♠ on f" in sheet_of(text).fault.reason
    assert sheet_of(text.replace("AS", "3C")).fault is None


@pytest.mark.parametrize(
    ("game", "state"), [("gaps", "in sequence 48 of 48"), ("accordion", "1 pile left")]
)
def test_an_analysis_measures_an_arrangement_by_its_goal(cli, game, state):
    ran = cli("analyze", stdin=(FIXTURES / "won" / f"{game}.txt").read_text())
    assert ran.out.splitlines()[-1].endswith(f" moves: {state}.")
