"""The pages of an analysis: the winning line, the graph and the better lines."""

from dataclasses import replace

import pytest

from patience.cli.render.html.record_page import review_page
from patience.cli.render.page_content import Verdicts
from patience.engine import referee

# This counts the places in which the whole reason for a move's mistake can be seen.
REASONS_IN_SIGHT = """[
    document.querySelector(`#better-${arguments[0]} p`),
    document.querySelector(`.losing:has([value="${arguments[0]}"]) .why p`),
].filter((reason) => {
    const { left, top, bottom } = reason.getBoundingClientRect();
    const isShown = (y) => reason.contains(document.elementFromPoint(left + 2, y));
    return isShown(top + 2) && isShown(bottom - 2);
}).length"""


@pytest.fixture
def branched(content, views):
    """A game whose fourth move lost it; its views; and the view after the better move."""
    seen = views("freecell", 8)
    fork = seen[3]
    better = next(move for move in referee.legal_moves(fork.position) if move != seen[4].last)
    won = fork._replace(position=referee.after(fork.position, better), moves=4, last=better)
    return content("freecell", 8, verdicts=Verdicts(["Move 4 lost it."], 4, 3, [better])), seen, won


def test_keys_follow_the_line_that_has_the_focus(branched, opened):
    told, seen, won = branched
    page = opened(told)
    assert page.text("#findings p") == "Move 4 lost it."
    page.focus("#winning button")
    page.press("RIGHT")
    page.assert_shows(won)
    assert page.text("#move") == f"Winning line: 4. {won.last}"
    assert page.driver.current_url.endswith("#winning/4")
    page.driver.refresh()
    page.assert_shows(won)
    page.click(".losing button")
    page.assert_shows(seen[4])


def test_watch_the_win_and_go_back_to_the_game(branched, opened):
    told, seen, won = branched
    page = opened(told, "phone")
    page.click("#watch")
    page.assert_shows(seen[3])
    page.wait(5000)
    page.assert_shows(won)
    page.click("#return")
    page.assert_shows(seen[3])
    page.press("RIGHT")
    page.assert_shows(seen[4])


def test_watch_the_best_line(branched, opened):
    told, _seen, better = branched
    verdicts = told.verdicts._replace(losing_move=None, line_name="best", costliest_move=4)
    page = opened(told._replace(verdicts=verdicts))
    page.click("#watch")
    page.wait(5000)
    page.assert_shows(better)
    assert page.text("#move") == f"Best line found: 4. {better.last}"


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_click_on_the_graph_goes_to_that_move(made_up_review, views, opened, screen):
    page, seen = opened(review_page(*made_up_review, reveal=False), screen), views("klondike", 40)
    page.assert_shows(seen[13])  # before the worst mistake
    box = page.box("#graph")
    page.click_at(box["x"] + box["width"] / 2, box["y"] + 2)
    page.assert_shows(seen[20])
    assert page.text("#reading") == "58% after move 20"
    assert page.box("#graph .mark")["x"] == pytest.approx(box["x"] + box["width"] / 2, abs=2)
    mark = page.box('.mistake[data-move="25"]')
    page.click_at(mark["x"] + 4, mark["y"] + 13)
    page.assert_shows(seen[25])


def test_the_graph_by_keyboard(made_up_review, opened):
    page = opened(review_page(*made_up_review, reveal=False))
    page.focus("#graph")
    for key, step in [
        *(("RIGHT", 14), ("DOWN", 25), ("LEFT", 24), ("UP", 14)),
        *(("END", 40), ("DOWN", 40), ("HOME", 0)),
    ]:
        page.press(key)
        assert page.step == int(page.find("#graph").get_attribute("aria-valuenow")) == step


def test_each_mistake_has_its_better_line(made_up_review, views, opened):
    page, mistakes = opened(review_page(*made_up_review, reveal=False)), made_up_review[1].mistakes
    assert len(page.texts("#mistakes article")) == len(page.texts(".losing")) == 4
    page.click('#better-25 button[value="25"]')
    assert page.text("#move") == f"Better line: 25. {mistakes[2].better}"
    assert page.text("#reading") == "58% after move 24"
    page.focus("#graph")
    page.press("RIGHT")
    page.assert_shows(views("klondike", 40)[25])
    page.click("#watch")
    page.wait(900)
    assert page.text("#move") == f"Better line: 25. {mistakes[2].better}"


@pytest.mark.parametrize("screen", ["phone", "sideways", "desktop"])
def test_a_tap_on_a_mistake_brings_its_reason_into_sight(made_up_review, opened, screen):
    page = opened(review_page(*made_up_review, reveal=False), screen)
    assert page.value(REASONS_IN_SIGHT, 31) == 0
    page.click('.mistake[data-move="31"]')
    assert (page.step, page.value(REASONS_IN_SIGHT, 31)) == (31, 1)
    page.click('.losing button[value="6"]', times=2)
    assert (page.step, page.value(REASONS_IN_SIGHT, 6)) == (6, 1)
    page.click("#better-25 h3")
    assert (page.step, page.value(REASONS_IN_SIGHT, 25)) == (25, 1)


def test_play_and_luck_are_shown_apart(made_up_review, opened):
    played, review = made_up_review
    costs, lucks = list(review.costs), list(review.lucks)
    costs[13], lucks[13] = 0.2, -0.13  # The chance falls from 81% to 45% at this move.
    review = replace(review, costs=tuple(costs), lucks=tuple(lucks))
    page = opened(review_page(played, review, reveal=False), address="#14")
    assert page.texts("#parts span") == ["play -20", "luck -13", "unexplained -3"]
    assert page.texts("#mistakes .change") == [
        "The chance went from 81% to 45%: -20 by this move, -13 by the luck of the cards, "
        "and -3 unexplained."
    ]
    assert page.find('#graph .play[d="M13.3 19.0V39.0"]')
    assert page.find('#graph .luck[d="M13.7 39.0V52.0"]')
    page.click('[data-line="game"] button[value="20"]')
    assert page.texts("#parts b") == ["0", "+13", "0"]
