"""Other programs' moves are told from remarks, names and dates."""

import pytest

from patience.formats.records.text.other_programs import foreign_moves_advice, holds_board


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("HG @AD", "MinimalKlondike"),
        ("Moves: IC @@AL KL @@AK @@@@@AE LJ", "MinimalKlondike"),
        ("HG@AD@@@KL", "MinimalKlondike"),
        ("HG, IC, KL, FJ, LB.", "MinimalKlondike"),
        ("move 3 6 1", "a Spider solver"),
        ("Move 10 1 12; deal", "a Spider solver"),
        ("Move 2 cards from column 3 to column 10", "another solver"),
        ("3->6 10->1 4->5", "another solver"),
        ("DR2 W5 F3 45-2 NEW", "another solver"),
        ("Remove 6h and 7c", "another solver"),
        ("6a 6b 7c", "standard notation"),
        ("Move a card from stack 3 to the foundations", "standard notation"),
    ],
)
def test_moves_are_named_wherever_they_stand(text, words):
    assert words in foreign_moves_advice(text)
    assert foreign_moves_advice(text, expected=True)


@pytest.mark.parametrize("text", ["HG", "HG IC", "@@", "@AD", "3->6", "DR1 W5", "6a"])
def test_fewer_will_do_where_moves_are_expected(text):
    assert foreign_moves_advice(text) is None
    assert foreign_moves_advice(text, expected=True)


@pytest.mark.parametrize(
    "text",
    [
        *("Anna, JK and AL", "@AB @JK", "KC @ GB", "AB@CD.com", "HELD IF FILE", "AL, FL, ID, IL"),
        *("NEW F1 H2", "DR1", "W1 H1", "12 25 26", "7a, 7b, 7c", "score 3->6"),
        *("move 12 25 2026", "move 3 5 2026", "move 3 4 5.30", "lost at move 3, 6 cards left"),
        *("we move from 5 to 6 pm", "remove the jokers"),
    ],
)
def test_remarks_hold_none(text):
    assert foreign_moves_advice(text) is None


def test_moves_from_card_to_card_are_no_board():
    assert (holds_board("5H-6C\n" * 4), holds_board("- 5H 6C\n" * 4)) == (False, True)


@pytest.mark.parametrize("text", ["112", "none", "see below", "@", "JD KC AH", "NEW"])
def test_nor_do_these_where_moves_are_expected(text):
    assert foreign_moves_advice(text, expected=True) is None
