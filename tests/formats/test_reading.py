"""Slips, limits, and where one record ends and the next begins."""

from itertools import chain, repeat

import pytest

from patience.engine.cards import ONE_PACK
from patience.formats.records.stream import read_sheets
from support import position_text, sheet_of, sheets_of, suit_up_to

MILL = "game: mill\nseed: 42\n"
ACES = {"f1": "AC", "f2": "AD", "f3": "AH", "f4": "AS"}
PACK = " ".join(ONE_PACK)
MIB = 1 << 20


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (MILL + "rule: redeals=5", (3, 1), "did you mean rules:?"),
        ("game: mill\nsead: 42", (2, 1), "did you mean seed:?"),
        (MILL + "reslut: won", (3, 1), "did you mean result:?"),
        (MILL + "rulеs: redeals=5", (3, 1), "did you mean rules:?"),
        (MILL + "результат: won", (3, 1), "did you mean итог:?"),
        (MILL + "redeals: 5", (3, 1), "write rules: redeals=5"),
        (MILL + "Redeal When: any", (3, 1), "write rules: redeal-when=any"),
        (MILL + "moves: t3-f", (3, 1), "holds a move"),
        (MILL + "moves: redeal redeal", (3, 1), "holds a move"),
        (MILL + "player: Anna 2H - f", (3, 1), "holds a move"),
        (MILL + "redeal now: why not", (3, 1), "holds a move"),
        (MILL + "moves: redeal redael oops", (3, 1), "holds a move"),
        (MILL + "then: redeal redael", (3, 1), "holds a move"),
        (MILL + "variant: redeals=5", (3, 1), "only in the tag rules:"),
        ("redeals=0\n" + MILL, (1, 1), "or an option"),
        ("game: mill\nseed 42", (2, 1), "a colon: seed: ..."),
        (MILL + "2H-f, result: won", (3, 7), "a line of its own"),
        (MILL + "2H-f:", (3, 1), "did you mean f?"),
        (MILL + "Luck of the draw", (3, 1), "put # before it"),
        (MILL + "seed: 42", (3, 1), "given twice"),
        (MILL + "player: A\nPlayer: B", (4, 1), "given twice"),
        (MILL + "t1: 5H", (3, 1), "one way only"),
        (MILL + "redeals-left: 1", (3, 1), "one way only"),
        (MILL + "t13: 5H", (3, 1), "did you mean t12?"),
        (MILL + "rules: redeals=1, redeals=2", (3, 8), "two values"),
        (MILL + "rules: redeals", (3, 8), "name=value"),
        (MILL + "result: wn", (3, 9), "did you mean won?"),
        (MILL + "sead: 1\nformat: 4", (4, 1), "upgrade"),
        (MILL + "t3-f\nplayer: Anna", (4, 1), "after the moves"),
        (MILL + "t3-f\nresult: lost\n5D-6D", (5, 1), "no move may follow"),
        (MILL + "t3-f redael", (3, 6), "did you mean redeal?"),
        (MILL + "t3-f#good", (3, 1), "needs a space"),
        (MILL + "t3-f t12", (3, 6), "a move looks like"),
        (MILL + "t3 -\nf", (3, 1), "a move looks like"),
        (MILL + "redeal*0", (3, 1), "from 1 up"),
        (MILL + "1. x3-f", (3, 4), "did you mean t3?"),
        (MILL + "ТH-f", (3, 1), "mixes the Latin and Cyrillic"),
        (MILL + "2Н-f", (3, 1), "mixes the Latin and Cyrillic"),
        (MILL + "к3-f", (3, 1), "has no pile"),
        ("Then t3-f won\n" + MILL, (1, 1), "something like a move"),
        ("t3-f", (1, 1), "no game is named"),
        ("game: mill", (1, 1), "there is no deal"),
        ("game: mill\nseed: 4\u200b2", (2, 7), "invisible"),
        ("game: mill\nt1:", (2, 1), "0 given, 52 needed"),
        ("game: mill\npack: " + PACK.replace("5H", "6H"), (2, 1), "missing: 5♥; doubled: 6♥"),
        ("game: mill\npack: " + PACK.replace("TH", "Т♥"), (2, 1), "Cyrillic Т is an ace"),
        ("game: mill\npack: AC 1X", (2, 10), "is not a card"),
        ("game: betrothed\npack: " + PACK, (2, 1), "not in this pack: 2♣"),
        (position_text("mill", "t1"), (3, 1), "f1 is empty, but the deal puts A♣ there"),
        (position_text("mill", "t1", **ACES | {"f1": "AC 3C"}), (3, 1), "out of order"),
        (
            position_text("mill", "t1", **ACES).replace("left: 3", "left: 4"),
            (8, 1),
            "the rules give 3",
        ),
        (position_text("mill", "t1", **ACES) + "paired: yes", (10, 1), "mill has no pair"),
        (position_text("mill", "t1", **ACES, t2="<2C> 3C"), (7, 5), "face down"),
        (position_text("freecell", "t1", f1="AD"), (3, 1), "can never lie"),
        (position_text("freecell", "t1", c1="2D 3D"), (3, 1), "at most 1 card"),
        (position_text("klondike", "s", t1="2C <3C> 4C"), (3, 8), "on a face-up one"),
        (position_text("klondike", "s", t1="<3C>"), (3, 1), "must be face up"),
        (position_text("klondike", "s") + "stock:", (5, 1), "given twice"),
        (position_text("egyptian-pyramid", "s"), (3, 1), "base card"),
        (position_text("egyptian-pyramid", "s", f1="5C", f2="6D"), (4, 1), "must start with 5♦"),
        (position_text("first-and-last", "s"), (3, 1), "r1 keeps its card"),
        (position_text("betrothed", "t1", w="KC"), (3, 1), "can never lie"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_a_slip_is_named_and_placed(text, place, words):
    fault = sheet_of(text).fault
    assert (fault.kind, fault.line, fault.column) == ("syntax", *place)
    assert words in fault.reason


def test_ordinary_tags_are_kept_in_order():
    tags = {"name": "x", "date": "2026-12-25", "moves": "57", "event": "Lucky draw", "p1": "Anna"}
    tags |= {"room": "F1", "weather": "fair", "h1": "first half"}
    tags |= {"played by": "Anna-Maria", "site": "https://example.org/t3-f/a#b", "игрок": "Анна"}
    played = sheet_of(MILL + "".join(f"{name}: {value}\n" for name, value in tags.items()))
    assert played.fault is None
    assert list(played.sheet.tags.items()) == list(tags.items())


@pytest.mark.parametrize("move", ["Т♥-J♥", "T♥-2♥"])
def test_the_other_alphabet_is_mentioned_when_it_would_fit(move):
    free = {"t1": "TH", "t2": "JH"} if "J" in move else {"t1": "AH", "t2": "2H"}
    assert "Cyrillic Т" in sheet_of(position_text("backbone", "s", **free) + move).fault.reason
    assert "Cyrillic Т" not in sheet_of(position_text("backbone", "s") + move).fault.reason


def test_the_first_error_is_the_one_reported():
    assert sheet_of(MILL + "t3-f t1-t2 nonsense").fault.kind == "illegal"
    played = sheet_of(MILL + "t3-f nonsense t1-t2")
    assert (played.fault.kind, played.fault.move, len(played.moves)) == ("syntax", 2, 1)
    fault = sheet_of("game: backbone\nseed: 1\ndraw  draw*80").fault
    assert (fault.move, fault.column, fault.text) == (76, 7, "draw*80")


def test_stock_is_in_drawing_order_and_s_is_bottom_first():
    text = position_text("backbone", "w", s="2C 3C", f1=suit_up_to("AC"))
    assert sheet_of(text).position.piles["s"] == ["2C", "3C"]
    assert sheet_of(text.replace("\ns:", "\nstock:")).position.piles["s"] == ["3C", "2C"]


@pytest.mark.parametrize(
    "bad",
    [
        "game: nothing\nseed: 1\n",
        "game:\n",
        "gmae: mill\nseed: 1\n",
        MILL + "redael\n",
        MILL + "\nredael\n",
        MILL + "t3-f\nseed: 2\n",
        MILL + "t1-t2\nt3-f\n",
        MILL + "t3-f \0 t1\n",
        MILL + "x" * (MIB + 1) + "\n",
        MILL + "redeal*1000001\n",
    ],
    ids=lambda text: text[-20:],
)
def test_one_bad_record_leaves_its_neighbours_alone(bad):
    before, wrong, after = sheets_of(f"{MILL}2H-f\n{bad}{MILL}t1-t2")
    assert (before.fault, len(before.moves)) == (None, 1)
    assert 4 <= wrong.fault.line < 4 + bad.count("\n")
    assert (after.sheet.number, after.fault.line) == (3, 6 + bad.count("\n"))


@pytest.mark.parametrize(
    "line",
    [
        *("3. t9-2", "1. t3-", "t3 t10", "t3=f3", "t3 ➡ f3", "2H@t3f3", "1. 2Hf  2. 5D6D", "1H-f"),
        *("t3-ff", "darw*5", "piar", "5D-6X", "result won", "redeals=5"),
    ],
)
def test_a_mistyped_last_line_is_not_the_next_records_title(line):
    first, second = sheets_of(f"{MILL}\n{line}\n\n{MILL}")
    assert (first.fault.kind, first.fault.line) == ("syntax", 4)
    assert (second.fault, second.sheet.comments) == (None, [])


@pytest.mark.parametrize(
    "title",
    [
        "2nd game",
        "10th",
        "2026-12-25",
        "Anna-Maria",
        "As-is",
        "F1 fans",
        "1. Mill",
        "Game 2",
        "---",
    ],
)
def test_ordinary_titles(title):
    records = sheets_of(f"{title}\n{MILL}2H-f\n\n{title}\n{MILL}")
    assert [(p.fault, p.sheet.comments[0].text) for p in records] == [(None, f"# {title}")] * 2


@pytest.mark.parametrize(
    ("between", "first", "second"),
    [
        ("\nRound 2: Anna\n", [], ["# Round 2: Anna"]),
        ("# mine\n\nA title\n\nin two parts\n\n", ["# mine"], ["# A title", "# in two parts"]),
        ("\n# theirs\n", [], ["# theirs"]),
        ("\n# mine\n\n", ["# mine"], []),
        ("# mine\n", ["# mine"], []),
    ],
)
def test_whose_comment_it_is(between, first, second):
    records = sheets_of(f"{MILL}2H-f\n{between}{MILL}")
    assert [played.fault for played in records] == [None, None]
    comments = [[line for c in played.sheet.comments for line in c.lines()] for played in records]
    assert comments == [first, second]


def test_flags_give_a_bare_log_its_deal():
    played = sheet_of("2H-f redeal", game="mill", seed="42", rules={"redeal-when": "any"})
    assert (played.fault, len(played.moves)) == (None, 2)
    assert sheet_of(MILL, game="Мельница", seed="042").fault is None


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (MILL, {"game": "crescent"}),
        (MILL, {"seed": "43"}),
        (MILL + "rules: redeals=3", {"rules": {"redeals": "5"}}),
        (f"game: mill\npack: {PACK}", {"seed": "42"}),
    ],
)
def test_a_flag_may_not_contradict_a_tag(text, given):
    assert "--" in sheet_of(text, **given).fault.reason


@pytest.mark.parametrize(
    ("endless", "words"),
    [
        (b"x" * 4096, "a line may be at most 1 MiB"),
        (b"\n" * 65536, "a record may be at most 32 MiB"),
        (b"\0" * 4096, "not text"),
    ],
    ids=["line", "record", "binary"],
)
def test_endless_input_is_refused_without_waiting_for_its_end(endless, words):
    assert words in next(read_sheets(chain([MILL.encode()], repeat(endless)))).fault.reason


def test_the_limits_themselves_are_allowed():
    assert sheet_of(MILL + "#" * MIB).fault is None
    (sheet,) = read_sheets([(MILL + "redeal*999999 redeal").encode()])
    assert (sheet.fault, len(sheet.written)) == (None, 1_000_000)
    assert "1,000,000 moves" in sheet_of(MILL + "redeal*999999 redeal redeal").fault.reason


def test_a_message_quotes_little_and_spells_out_controls():
    message = str(sheet_of(MILL + "\x1b[31m" + "x" * 5000).fault)
    assert "\\x1b[31m" in message
    assert message.isprintable()
    assert len(message) < 300


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("1. draw 2. draw 12345. draw 4.", 3),
        ("1. draw 2.draw draw", 3),
        ("1. 2. 3. draw 4) draw", 2),
        ("1. draw draw draw", 3),
        ("1. draw . draw", None),
        ("1. draw 2.2 draw", None),
        ("1. draw 22 draw", None),
        ("1. draw ٢. draw", None),
    ],
)
def test_only_a_moves_number_is_passed_over(moves, count):
    played = sheet_of(f"game: klondike\nseed: 1\n{moves}\n")
    assert (None if played.fault else len(played.moves)) == count
