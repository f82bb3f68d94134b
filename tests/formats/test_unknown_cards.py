"""The notation of cards that nobody has seen, and of their names."""

import copy
import pickle

import pytest

from patience.engine import Board, IllegalMoveError, Move
from patience.engine.errors import UnnamedCardError
from patience.formats import Record, parse_move, parse_records, read_records
from reader_laws import check
from support import FIXTURES, position_text, sheet_of, sheets_of, suit_up_to

LOG = (FIXTURES / "unknown/klondike.txt").read_text()
DEAL = LOG.partition("\n\n")[0] + "\n"
TURNED_ONCE = DEAL.replace(
    "stock: unknown",
    "stock: 3S 8S JC 5H QS KD 8H 9C JH 2D 7C 7S\nstock: 2H 8D 3H KC 2C 6C TS 4H 6S 9D 5S KS",
)
DRAW = Move(action="draw")


def fault_of(text):
    fault = sheet_of(text).fault
    return fault.kind, fault.move, fault.reason


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("unknown/*.txt")), ids=lambda path: path.stem)
def test_the_fixtures_are_written_again_as_they_are(path):
    (record,) = read_records(path)
    assert record.text() == Record(record.board()).text() == path.read_text()
    assert max(map(len, record.text().splitlines())) <= 80
    check(path.read_bytes() * 2)


@pytest.mark.parametrize(
    "moves",
    [
        "AS-f 7H 7H-8C (9d) draw (3♠, 8♠, J♣) w-t2 w-t5 w-t6 draw ?? ?? KD",
        "1) AS-f\n+7ч\n2) t5-t7 +9D 3) draw +3S +8S +JC 4) w-t2 w-t5 w-t6 draw (??) +?? +KD",
        "* AS-f +7H.\n* t5-t7 +9D\n* draw +3S +8S +JC w-t2 w-t5 w-t6 draw +?? +?? +KD",
    ],
)
def test_spellings(moves):
    deal = DEAL.replace("??*2", "?? <??>").replace("unknown", "??*20 Unknown")
    assert next(parse_records(deal.replace("format: 2", "format: 1") + moves)).text() == LOG


@pytest.mark.parametrize(
    ("moves", "kind", "number", "words"),
    [
        ("AS-f +6D", "illegal", 1, "6♦ cannot turn up: it is already on t1"),
        ("draw*2 +2C +3C +5C +6C +2C +7C", "illegal", 2, "it is already in the waste"),
        ("draw +2C +2C", "illegal", 1, "it is already in the waste"),
        ("AS-f +7C +8D", "illegal", 1, "turns up 1 card, not 2"),
        ("draw +?? +?? +JC w-t2 +2C draw*8", "syntax", 4, "on w has no name"),
        ("draw +2C +3C +JC w-t2 +5C", "illegal", 2, "turns up 3♣, not 5♣"),
        ("draw +?? +?? +JC w-t2 draw", "syntax", 3, "on w has no name"),
        ("AS-f draw", "syntax", 2, "on t5 has no name"),
        ("AS-f +?? draw", "syntax", 2, "on t5 has no name"),
        ("draw +JC w-t2", "syntax", 2, "+?? passes over"),
        ("AS-f +7X", "syntax", 1, "is not a card"),
        ("AS-f+7C", "syntax", 1, "needs a space"),
        ("+7C", "syntax", 1, "after the move"),
        ("AS-f +Т♠", "illegal", 1, "read the other way"),
    ],
)
def test_refused_names(moves, kind, number, words):
    found = fault_of(DEAL + moves)
    assert found[:2] == (kind, number)
    assert words in found[2]


def test_two_packs_have_two_of_a_card_and_a_short_pack_none():
    gallery = (FIXTURES / "unknown/picture-gallery.txt").read_text().partition("\n\n")[0] + "\n"
    assert fault_of(gallery + "draw*3 +KS +KS +KS")[1:] == (
        3,
        "K♠ cannot turn up: every one is already in play, on t1, on t2",
    )
    short = "game: betrothed\nt1: ??*31 7C\nredeals-left: 3\n"
    assert "not in this game's pack" in fault_of(short + "t1-w +2C")[2]


def test_the_card_drawn_decides_where_it_goes():
    gallery = (FIXTURES / "unknown/picture-gallery.txt").read_text().partition("\n\n")[0] + "\n"
    board = sheet_of(gallery + "draw*3 +5C +QD").board()
    assert board.waiting == ("w",)
    board.name_cards("KH")
    assert [board.piles[name] for name in ("w", "q", "t1")] == [[], ["QD"], ["KH", "5C"]]


def test_couples_are_not_counted_before_their_cards_are_named():
    text = (
        "game: betrothed\nrules: couples=1\nredeals-left: 3\nt1: ??*7 KC\nw: "
        + " ".join(rank + suit for rank in "A789TJ" for suit in "CDHS")
        + "\npair "
    )
    assert sheet_of(text).board().status == "playing"
    assert "no name" in fault_of(text + "\nresult: won")[2]
    assert fault_of(text + "+?? +KD")[0] == "syntax"
    assert sheet_of(text + "QC KD QD KH QH KS QS\nresult: won").fault is None
    assert fault_of(text + "QD KD QC KH QS KS QH\nresult: won")[0] == "result"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("?? QD", "QD ??", "cannot lie on a face-up"),
        ("?? QD", "?? ??", "must be face up"),
        ("?? QD", "??*0 QD", "five of them"),
        ("?? QD", "unknown", "only the stock"),
        ("?? QD", "?? 6D", "doubled: 6♦"),
        ("unknown", "??*23", "cards written ??: 44, cards not named: 45"),
        ("unknown", "unknown\nstock: unknown", "unknown twice"),
        ("unknown", "unknown\ns: 2C", "given twice"),
        ("unknown", "unknown\nf1: ??", "lie face up"),
        ("unknown", "unknown\nw: 2C ??", "needs its name"),
    ],
)
def test_refused_positions(old, new, words):
    kind, _move, reason = fault_of(DEAL.replace(old, new))
    assert kind == "syntax"
    assert words in reason


def test_a_foundation_may_be_given_by_its_top_card():
    assert sheet_of(DEAL + "f1: 3C\nw: ?? ?? 9D\ncomposed: yes").position.piles["f1"] == [
        "AC",
        "2C",
        "3C",
    ]
    whole = position_text("freecell", "t1", f3=suit_up_to("5H"))
    short = whole.replace(suit_up_to("5H"), "5H")
    assert sheet_of(short).position.piles == sheet_of(whole).position.piles
    assert "must start with A♥" in fault_of(position_text("freecell", "t1", f3="5H"))[2]


def test_in_a_known_deal_a_name_is_a_claim():
    first, second, third = Board("klondike", 1).piles["s"][:-4:-1]
    deal = "game: klondike\nseed: 1\n"
    for names in (f"+{first} +{second} +{third}", f"+?? +?? +{third}"):
        assert next(parse_records(f"{deal}draw {names}")).text() == deal + "\n1. draw\n"
    assert fault_of(f"{deal}draw +{second} +{first} +{third}")[:2] == ("illegal", 1)
    assert fault_of("game: mill\nseed: 42\n2H-f +KS")[0] == "illegal"
    assert fault_of("game: mill\nseed: 42\n2H-f KS")[0] == "syntax"


def test_names_that_would_be_a_title_or_a_remark_are_refused():
    first, second = sheets_of(f"{DEAL}t8: ?? 2C\nAS-f\n\n+7C\ngame: mill\nseed: 1\n")
    assert "no pile 't8'" in first.fault.reason
    assert "where a title does" in second.fault.reason


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (DEAL + "draw +2C +3C +9H JC-t2", "just before it"),
        (DEAL + "AS-f +7C +2C +3C +9H", "before this name"),
        (TURNED_ONCE + "draw*7 redeal", "just before it"),
        (TURNED_ONCE + "draw +5H +QS +KD", "just before it"),
        (TURNED_ONCE + "draw w-t2 draw*2 KD@w-t1", None),
        (TURNED_ONCE + "AS-f +9S draw 5H-t1", None),
        (DEAL + "t1-t2", None),
        (DEAL + "redeal", None),
        ("game: klondike\nseed: 1\ndraw*7 redeal", None),
    ],
)
def test_a_forgotten_draw(text, note):
    kind, _move, reason = fault_of(text)
    assert kind == "illegal"
    assert note in reason if note else "forgotten" not in reason


def test_a_draw_forgotten_some_moves_ago():
    deal = DEAL.replace("t1:", "rules: draw=1\nt1:").replace("unknown", "AC AD unknown")
    assert "before move 2 would" in fault_of(deal + "draw w-f AC@w-f1")[2]


def test_a_forgotten_draw_of_a_whole_row():
    deal = "game: first-and-last\nstock: unknown\n" + "".join(
        f"r{n}: {n + 1}C\nt{n}: {rank}D\n" for n, rank in enumerate("3KKQQJJT", 1)
    )
    assert "just before it" in fault_of(deal + "t1-f1 4S@t5-f1")[2]
    assert "forgotten" not in fault_of(deal + "t1-f1 5S@t5-f1")[2]


def test_a_board_asks_for_cards_and_forgets_them_when_the_move_is_taken_back():
    board = next(parse_records(DEAL)).board()
    start = board.key()
    assert (board.has_unknown_cards, board.piles["t2"]) == (True, ["??", "QD"])
    board.push(DRAW, "??")
    assert (board.waiting, board.legal_moves, board.status) == (("w",), [], "playing")
    for refused in (
        lambda: board.push(DRAW),
        lambda: parse_move(board, "AS-f"),
        lambda: Board.sample(board.view()),
    ):
        with pytest.raises(UnnamedCardError):
            refused()
    for names in (["6D"], ["8S", "JC", "2C"], ["ten"]):
        with pytest.raises(IllegalMoveError):
            board.name_cards(*names)
    board.name_cards("8S", "JC")
    assert (board.move_stack, board.name_stack) == ([DRAW], [("??", "8S", "JC")])
    for twin in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (twin.key(), twin.view()) == (board.key(), board.view())
        assert [view.piles["w"] for view in twin._views()] == [[], ["??", "8S", "JC"]]
        twin.push(twin.pop())
        assert twin._views()[-1].piles["w"] == twin.piles["w"] == ["??"] * 3
        twin.pop()
        assert twin.key() == start != board.key()


def test_a_card_that_the_position_names_has_been_seen():
    view = next(parse_records(TURNED_ONCE)).board().view()
    assert (view.piles["s"][-1], len(view.unseen)) == ("3S", 21)
    assert Board.sample(view, 1).view() == view
