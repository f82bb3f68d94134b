"""The corners of each game's rules, and the short forms of a move, in positions made for them."""

import pytest

from patience.engine.referee import legal_moves, status
from support import FIXTURES, position_text, sheet_of, suit_up_to


def outcome(text, move):
    """The move in full, or its refusal's kind and reason."""
    played = sheet_of(text + move)
    return f"{played.fault.kind}: {played.fault.reason}" if played.fault else str(played.moves[-1])


FULL_CELLS = {"c1": "KC", "c2": "KD", "c3": "KH"}
COLUMNS = {"t4": "2C", "t5": "2D", "t6": "2H"}
FREECELL = position_text("freecell", "t8", t1="9H 8S 7D", t2="TS", t3="9D", **FULL_CELLS, **COLUMNS)
CRAMPED = position_text(
    "freecell", "t8", t1="9H 8S 7D", t2="TS", t3="5D 3D", t7="2S", **FULL_CELLS, **COLUMNS
)
KLONDIKE = position_text(
    "klondike", "s", t1="<4C> KH QS JD", t2="<5C> QC", t3="3S", f3="AH 2H", w="KD"
)
BACKBONE = position_text(
    "backbone", "s", t1="9H", t2="TH", t3="2C TH", t4="2C", f1="AC", f5="AC", r1="5S", w="AD"
)
TWINS = position_text("backbone", "s", t1="9H", t2="TH", t3="TH", t4="5C", t5="5C", t6="6C")
PYRAMID = position_text(
    "egyptian-pyramid", "s", f1="5C", t1="6C 9H", t2="TS", t3="7C 9D", t4="KH", t5="AH", w="9C"
)
CRESCENT = position_text(
    "crescent",
    "t16",
    **{
        f"f{n}": rank + "CDHS"[(n - 1) % 4]
        for n, rank in zip((2, 3, 4, 6, 7, 8), "AAAKKK", strict=True)
    },
    f1=suit_up_to("JC"),
    f5="KC",
    t1="QC",
)


@pytest.mark.parametrize(
    ("text", "move", "expected"),
    [
        (FREECELL, "t1-t2", "9H@t1-t2"),
        (FREECELL, "t1-t3", "8S@t1-t3"),
        (FREECELL, "t1-9D", "8S@t1-t3"),
        (FREECELL, "t1-t7", "7D@t1-t7"),
        (FREECELL, "8S-t7", "8S@t1-t7"),
        (FREECELL, "9H-t7", "illegal: the run from 9♥ is too long"),
        (FREECELL, "8S-c", "illegal: 8♠ is covered on t1"),
        (FREECELL, "t1-c", "7D@t1-c4"),
        (FREECELL, "c1-c4", "KC@c1-c4"),
        (FREECELL, "t1-t", "ambiguous: it could mean"),
        (CRAMPED, "t1-t2", "illegal: the run from 9♥ is too long"),
        (CRAMPED, "5D@t3-t2", "illegal: 5♦ 3♦ on t3 is not a run"),
        (KLONDIKE, "t1-t4", "KH@t1-t4"),
        (KLONDIKE, "t1-t", "ambiguous"),
        (KLONDIKE, "KH-t", "KH@t1-t4"),
        (
            KLONDIKE,
            "t2-t4",
            "illegal: Q♣ cannot go on the empty t4, which takes only a card of rank K",
        ),
        (KLONDIKE, "4C@t1-t4", "illegal: the top card of t1 is J♦, not 4♣"),
        (KLONDIKE, "4C-t", "illegal: 4♣ is not on top of any pile"),
        (KLONDIKE, "KH-t 4C-t", "illegal: none of t1..t7 takes 4♣"),
        (KLONDIKE, "f3-t3", "2H@f3-t3"),
        (KLONDIKE.replace("rules:", "rules: take-back=no"), "f3-t3", "illegal: with take-back=no"),
        (BACKBONE, "t4-f", "2C@t4-f1"),
        (BACKBONE, "w-f", "AD@w-f2"),
        (BACKBONE, "r1-t", "5S@r1-t5"),
        (BACKBONE, "9H-TH", "ambiguous: it could mean 9H@t1-t2 or 9H@t1-t3"),
        (BACKBONE, "AC-2C", "ambiguous: it could mean AC@f1-t4 or AC@f5-t4"),
        (BACKBONE, "9H-JH", "illegal: no pile has J♥ on top"),
        (TWINS, "9H-TH", "9H@t1-t2"),
        (TWINS, "5C-6C", "ambiguous: it could mean 5C@t4-t6 or 5C@t5-t6"),
        (PYRAMID, "t1-t2", "9H@t1-t2"),
        (PYRAMID, "t3-t2", "illegal: 9♦ cannot go on 10♠"),
        (PYRAMID, "w-t2", "illegal: 9♣ cannot go on 10♠"),
        (PYRAMID, "t4-t5", "KH@t4-t5"),
        (CRESCENT, "t1-f", "ambiguous: it could mean QC@t1-f1 or QC@t1-f5"),
        (CRESCENT, "t1-h", "QC@t1-h1"),
        (CRESCENT, "t1-h h1-f5", "QC@h1-f5"),
    ],
    ids=lambda value: value.split("\n")[0][:30],
)
def test_what_a_move_comes_to(text, move, expected):
    assert outcome(text, move).startswith(expected)


def test_klondike_draws_three_one_by_one_and_turns_the_waste_over():
    start = sheet_of("game: klondike\nseed: 1").position.piles["s"]
    assert sheet_of("game: klondike\nseed: 1\ndraw").position.piles["w"] == start[:-4:-1]
    assert sheet_of("game: klondike\nseed: 1\ndraw*8 redeal").position.piles["s"] == start


def test_klondike_draws_as_many_as_are_left():
    text = position_text("klondike", "w", s="2C 3C") + "draw"
    assert sheet_of(text).position.piles["w"][-2:] == ["3C", "2C"]


def test_forty_thieves_has_one_pass_unless_told_otherwise():
    assert "no redeal" in outcome("game: forty-thieves\nseed: 1\n", "draw*64 redeal")
    assert outcome("game: forty-thieves\nseed: 1\nrules: redeals=1\n", "draw*64 redeal") == "redeal"


def test_closing_a_foundation_does_not_refill_the_upper_row():
    run = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
    upper = {f"r{n}": card for n, card in enumerate(["AC", "AD", "AH", "AS", "5D", "5H", "5S"], 2)}
    text = position_text("first-and-last start=any", "s", r1="2D", f2=run, **upper)
    assert sheet_of(text + "r2-f2").position.piles["r2"] == []


@pytest.mark.parametrize("path", sorted((FIXTURES / "won").iterdir()), ids=lambda path: path.stem)
def test_no_move_follows_a_win(path):
    position = sheet_of(path.read_text("utf-8")).position
    assert (status(position), legal_moves(position)) == ("won", [])
