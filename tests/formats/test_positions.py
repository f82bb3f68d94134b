"""Positions and names in games with pairs, full suits, shapes, face-down rows or an open stock."""

import json

import pytest

from patience.engine import Board, Move
from patience.engine.cards import ONE_PACK
from patience.engine.unseen.naming import still_to_name
from patience.engine.unseen.views import first_view
from patience.formats.json import position_line
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import position_text, sheet_of


def as_seen(game, seed=1):
    return write_record(Scoresheet(first_view(Board(game, seed)._position)))


def reason(text):
    return sheet_of(text).fault.reason


def test_face_down_rows():
    text = "game: alternation\nt1: 9H ?? 3C <4D> 5S\nstock: unknown\ncomposed: yes\n"
    board = sheet_of(text).board()
    assert (board.face_down["t1"], board.face_up_beneath) == (4, {"t1": [0, 2]})
    assert board.view().face_up_beneath == {"t1": [0, 2]}
    line = position_line("", Scoresheet(board._position), board._position, 0)
    assert json.loads(line)["face_up_beneath"] == {"t1": [0, 2]}
    assert "card 3 of t1, counting from" in reason(text.replace("3C", "<3C>"))
    assert "card 2 of t1 lies beneath this one" in reason(text.replace("??", "2C"))


@pytest.mark.parametrize("game", ["alternation", "spider", "easthaven", "canfield"])
def test_forgotten_brackets_are_refused(game):
    text = write_record(Scoresheet(Board(game, 1)._position))
    assert sheet_of(text).fault is None
    assert "angle brackets" in reason(text.replace("<", "").replace(">", ""))


def test_a_covered_card_needs_no_brackets():
    dealt = Board("tripeaks", 1)
    text = write_record(Scoresheet(dealt._position))
    assert text.count("<") == 18
    assert sheet_of(text.replace("<", "").replace(">", "")).board().key() == dealt.key()
    assert "must be face up" in reason("game: tripeaks\nt1: <2C>\nf: rest 3C")
    assert "needs its name" in reason("game: tripeaks\nt1: ??\nf: 3C\nstock: unknown")
    assert "while t4 covers it" in reason("game: tripeaks\nt4: 2C\nf: rest 3C")


def test_the_open_stock():
    text = as_seen("pyramid")
    assert "stock: 8H unknown\n" in text
    assert "name it first" in reason(text.replace("8H unknown", "unknown"))
    assert sheet_of(text + "draw").board().waiting == ("s",)
    piles = sheet_of(text + "draw +5H s-w +JC").board().piles
    assert (piles["s"][-2:], piles["w"], piles["f"]) == (["??", "JC"], [], ["5H", "8H"])


def test_a_card_that_was_covered_in_the_waste_is_named_when_it_shows():
    gone = [card for card in ONE_PACK if card not in ("6D", "7H", "2C", "JC", "KS")]
    text = f"game: pyramid\nt1: 6D\nw: ??*3 7H\nf: {' '.join(gone)}\nredeals-left: 2\n"
    assert sheet_of(text + "redeal +JC").board().piles["s"] == ["7H", "??", "??", "JC"]
    assert sheet_of(text + "6D-7H +KS").board().piles["w"] == ["??", "??", "KS"]


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("game: pyramid\nt1: 6D\nw: 7H\nf: rest\nredeals-left: 0", None),
        ("game: golf\nt1: 6D\nstock: 7H\nf: rest 2C", "2C"),
        ("game: black-hole\nt1: 6D 7H\nf: rest 8C", "8C"),
    ],
)
def test_the_cards_that_are_gone_are_worked_out(text, top):
    played = sheet_of(text)
    assert (played.fault, played.sheet.warnings) == (None, [])
    assert len(played.position.piles["f"]) == 50
    assert top in (None, played.position.piles["f"][-1])
    assert sheet_of(write_record(played.sheet)).position.is_same(played.position)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("game: pyramid\nt1: 6D\nf: rest", "has no partner there"),
        ("game: golf\nt1: 6D\nf: rest", "name the top card of f"),
        ("game: golf\nt1: 6D\nf: 2C rest", "only first on a foundation"),
        ("game: golf\nt1: rest\nf: 2C", "only first on a foundation"),
        ("game: freecell\nf1: rest KC", "only first on a foundation"),
        ("game: golf\nt1: 6D\nf: rest 2C\nstock: ??*3", "beside unknown cards"),
        (position_text("scorpion", "t1", f1="KS QS"), "holds a full suit"),
    ],
    ids=range(7),
)
def test_what_cannot_be_worked_out(text, words):
    assert words in reason(text)


@pytest.mark.parametrize("card", ["AS", "KS"])
def test_a_full_suit_by_one_card(card):
    piles = sheet_of(f"game: spider\nf1: {card}\nstock: unknown\ncomposed: yes").board().piles
    assert piles["f1"] == [rank + "S" for rank in "KQJT98765432A"]


def test_a_pair_named_either_way_has_one_key():
    one, other = Board("pyramid", 1), Board("pyramid", 1)
    move = next(move for move in one.legal_moves if move.target not in ("", "f"))
    other.push(Move(one.piles[move.target][-1], move.target, move.source))
    one.push(move)
    assert one.piles != other.piles
    assert one.key() == other.key() != Board("pyramid", 1).key()


NEARLY = (
    "game: spider\nrules: deal-to-space=yes\nt1: ?? KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\n"
    "t2: ?? AS\nstock: unknown\ncomposed: yes\n"
)
ROW = "+2H +3H +4H +5H +6H +7H +8H +9H +TH"


def test_what_a_suit_uncovers_is_named_last():
    piles = sheet_of(NEARLY + "t2-t1 +4D +5D").board().piles
    assert (piles["t1"], piles["t2"], len(piles["f1"])) == (["5D"], ["4D"], 13)
    assert "last any that a full suit uncovered" in reason(NEARLY + "t2-t1 draw")


def test_a_drawn_card_decides_how_many_turn_up():
    board = sheet_of(f"{NEARLY}draw +AS {ROW}").board()
    assert board.waiting == ("t1",)
    assert [each.pile for each in still_to_name(board._start, board._played.moves[0])] == ["t1"]
    board.name_cards("5D")
    assert board.key() == sheet_of(f"{NEARLY}draw +AS {ROW} +5D").board().key()
    assert board.piles["t1"] == ["5D"]
    assert "turns up 10 cards, not 11" in reason(f"{NEARLY}draw +AH {ROW} +5D")
    twice = sheet_of(f"{NEARLY}draw*2 +AS {ROW} +5D +KC {ROW}")
    assert (twice.fault, twice.position.piles["t1"]) == (None, ["5D", "KC"])
    fault = sheet_of(f"{NEARLY}draw*2 +AS {ROW} +5D +KC +AS").fault
    assert (fault.move, fault.text) == (2, "+AS")
