"""A fair analysis as people read it. The analysis is made up, so that it never changes."""

import re
from dataclasses import replace

import pytest

from patience.cli.render.html.record_page import review_page
from patience.cli.render.review.graph import graph_lines
from patience.cli.render.review.record import review_record
from patience.cli.render.review.terminal import review_screen
from patience.cli.render.review.wording import percent, summary
from patience.cli.render.screen import Screen
from patience.engine import analyze
from patience.engine.moves import DRAW
from solving import needs_kernel
from support import sheet_of


@pytest.mark.parametrize("ascii_only", [False, True])
def test_the_screen(made_up_review, snapshot, ascii_only):
    screen = review_screen(*made_up_review, Screen(ascii_only))
    assert screen.isascii() == ascii_only
    assert screen == snapshot


def test_long_reasons_still_leave_one_screen(made_up_review):
    played, review = made_up_review
    wordy = tuple(replace(each, reason="it buries 5♥, " * 15) for each in review.mistakes)
    lines = review_screen(played, replace(review, mistakes=wordy), Screen()).splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert lines[1].startswith("100%")


def test_the_record_reads_back_and_is_annotated_once(made_up_review, snapshot):
    played, review = made_up_review
    record = review_record(played, review)
    assert record == snapshot
    assert sheet_of(record).moves == played.moves
    assert review_record(sheet_of(record), review) == record


@pytest.mark.parametrize("moves", [1, 2, 11, 71, 72, 73, 200, 12345])
def test_the_mark_stands_under_the_fall(moves):
    fall = moves // 2 + 1
    chances = [1.0] * fall + [0.0] * (moves + 1 - fall)
    top, _bottom, axis, numbers = graph_lines(chances, [fall], 2, ascii_only=True)
    assert axis.index("^") == len(top)
    assert numbers[len(top) :].split()[0] == str(fall)
    assert max(map(len, (axis, numbers))) <= 80


def test_a_chance_that_is_not_known_has_no_bar():
    top, middle, bottom, *_axis = graph_lines([1.0, None, 0.0], [], 3, ascii_only=True)
    assert (top[6:], middle[6:], bottom[6:]) == ("######", "######??????", "######")


def test_every_form_leaves_a_gap_where_the_chance_is_not_known(made_up_review):
    played, review = made_up_review
    chances = (*review.chances[:33], *[None] * 5, *review.chances[38:])
    review = replace(review, chances=chances, lucks=(None,) * 40, all_seen_at=33)
    screen = " ".join(review_screen(played, review, Screen()).split())
    assert "The chance is not known in 5 positions." in screen
    page = review_page(played, review, reveal=False)
    assert '"15% after move 32","not known after move 33"' in page
    assert '<rect x="32.5" width="5.0" height="100"/>' in page
    lines = re.findall('<polyline points="([0-9.]+),[^"]* ([0-9.]+),', page)
    assert lines == [("0", "32.5"), ("37.5", "40")]
    remarks = re.findall("# chance (.*)", review_record(played, review))
    assert remarks[-3:] == ["15%", "unknown", "0%"]


def test_a_better_line_that_turns_a_card_ends_with_why_it_ends(made_up_review):
    played, review = made_up_review
    mistake = replace(review.mistakes[0], move=1, better=DRAW, line=(DRAW,))
    page = review_page(played, replace(review, mistakes=(mistake,)), reveal=False)
    assert '"the rest depends on what turns up here"' in page
    assert "to name on" not in page


@needs_kernel
def test_a_better_line_may_play_a_card_that_is_known_only_by_counting():
    played = sheet_of(
        "game: klondike\ncomposed: yes\nrules: draw=1 redeals=0 take-back=no\n"
        "f1: KC\nf2: KD\nf3: KH\nf4: 8S\nt1: KS QS\nstock: unknown\n\ndraw +JS draw +9S draw +TS"
    )
    review = analyze(played.board(), fair=True)
    assert "<p>The game is won.</p>" in review_page(played, review, reveal=False)


def test_rounding_makes_nothing_certain():
    assert [percent(each) for each in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


WON = {"status": "won", "last_winnable": 40}
LOST = {"first_lost": 40}
THROWN = {"all_seen_at": 1, "last_winnable": 20, "first_lost": 30, "losing_move": None}
OPEN = {"all_seen_at": 0, "samples": 0}


@pytest.mark.parametrize(
    ("start", "end", "luck", "blamed", "more", "words"),
    [
        (0.6, 0, -0.6, False, LOST, "Luck decided the game: the cards fell badly"),
        (0.05, 0, -0.05, False, LOST, "Luck decided the game: the deal gave little chance"),
        (0.6, 0, 0.1, True, LOST, "Play decided the game: it lost more"),
        (0.6, 0, -0.1, False, LOST, "Play decided the game, by small slips"),
        (0.6, 0, -0.45, True, LOST, "Luck had the greater part"),
        (0.24, 0, 0.01, True, LOST, "Play decided the game: it lost more"),
        (0.05, 0, -0.05, False, {}, "not decided"),
        (0.05, 0, 0.01, False, {**LOST, "costs": (0,)}, "the deal gave little chance"),
        (0.93, 0, 0.01, False, {**LOST, "costs": (0,)}, "The evaluation misjudged"),
        (0.55, 0, -0.03, False, {**LOST, "costs": (0.05,)}, "The evaluation misjudged"),
        (0.43, 0, -0.12, False, {**LOST, "costs": (0.08,)}, "The evaluation misjudged"),
        (0.9, 1, 0.1, True, {**WON, "costs": (0.3,)}, "though play had put it at risk"),
        (0.9, 1, 0.1, False, WON, "Play decided the game: it needed little luck"),
        (0.4, 1, 0.6, False, WON, "Play and luck won"),
        (0.4, 1, 0.9, True, WON, "Luck decided the game: the cards made up"),
        (0.5, 0.8, 0.3, False, {}, "not decided; so far luck"),
        (0.5, 0.2, 0.1, True, {}, "not decided; so far play"),
        (0.5, 0.52, 0.02, False, {}, "neither play nor luck"),
        (0.21, 0.02, 0.03, False, {"costs": (0,)}, "The evaluation misjudged"),
        (0.5, 0, None, False, {"cut_short": True}, "try --time inf"),
        (0.5, 0.7, 0.2, False, {"samples": 10}, "too few samples"),
        (0.5, 0, -0.3, False, {**LOST, "samples": 10}, "too few samples"),
        (0.05, 0, 0, False, LOST, "Play decided the game, by small slips"),
        (0.9, 0, 0, False, THROWN, "it could still be won when every card was known"),
        (0.5, None, 0.5, False, {"all_seen_at": 1}, "could not settle the ending"),
        (None, 0, None, False, {**LOST, "cut_short": True}, "try --time inf"),
        (None, 1, None, False, {**WON, "cut_short": True}, "try --time inf"),
        (0, 0, 0, False, {**OPEN, "first_lost": 0}, "The deal decided"),
        (1, 0, 0, False, {**OPEN, "last_winnable": 3, "first_lost": 9}, "Play decided"),
        (1, 0, 0, False, {**OPEN, "last_winnable": 3}, "play alone decides"),
        (None, None, 0, False, OPEN, "could not tell"),
    ],
)
def test_the_last_sentence(made_up_review, start, end, luck, blamed, more, words):
    played, review = made_up_review
    mistakes = review.mistakes if blamed else ()
    more = {"first_lost": None, **more}
    more.setdefault("costs", (0 if None in (start, end, luck) else max(start + luck - end, 0),))
    review = replace(review, chances=(start, end), lucks=(luck,), mistakes=mistakes, **more)
    assert words in summary(played, review)[-1]


@pytest.mark.parametrize(
    ("chances", "is_doubted"), [((0.9, 0.0), True), ((0.9, 0.5, None), True), ((0.9, 0.8), False)]
)
def test_an_accuracy_says_if_it_leaves_out_most_of_the_fall(made_up_review, chances, is_doubted):
    played, review = made_up_review
    still = (0.0,) * (len(chances) - 1)
    review = replace(review, chances=chances, lucks=still, costs=still, mistakes=())
    assert ("100%, but that leaves out" in " ".join(summary(played, review))) == is_doubted


def test_a_win_lost_by_a_move_that_was_not_found_is_placed_between_two(made_up_review):
    played, review = made_up_review
    said = summary(played, replace(review, **THROWN))
    assert "One of moves 21 to 30 lost it; the search could not tell which." in said
