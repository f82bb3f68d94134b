"""Every board is in view and can be read, by eye and by a screen reader."""

import os
from dataclasses import replace

import pytest

from patience.cli.render.html.record_page import record_page, review_page
from patience.cli.render.page_content import RefusedMove, Verdicts
from patience.engine.games.register import GAMES
from patience.engine.translation import visible
from support import ROOT, sheet_of

# A page is slow to open, so only a run that names its browser takes every game.
LAYOUTS = ["macedonian-phalanx", "crescent", "backbone", "spider", "pyramid", "picture-gallery"]
HOSTILE = "</script><img src=x onerror=alert(1)><!-- $title &amp; \x1b\u2028\udc80" + "W" * 200

# Whether the cards and the controls are all in the window, and the page has nowhere to scroll.
FITS = """["piles", "bar"].every((id) => {
    const { left, top, right, bottom } = document.getElementById(id).getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}) && document.documentElement.scrollWidth <= innerWidth
   && document.documentElement.scrollHeight <= innerHeight"""
LEAST_SUIT = """Math.min(...[...document.querySelectorAll("#piles .index [href^='#suit']")]
    .map((suit) => suit.getBoundingClientRect().height))"""
VIOLATIONS = """axe.run().then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`)))"""


@pytest.mark.parametrize("game", GAMES if "PAGE_BROWSER" in os.environ else LAYOUTS)
def test_a_phone_shows_the_whole_board(game, content, views, opened):
    seen = views(game, 30)
    page = opened(content(game, 30, opens_at=len(seen) - 1), "phone")
    page.assert_shows(seen[-1])
    assert page.value(FITS)
    if page.find("#board").get_attribute("class") == "small":
        assert 8 <= page.value(LEAST_SUIT) < 40
    else:  # So few piles leave room for the usual faces.
        assert page.box("#piles [href^='#card-']")["width"] >= 45


def test_the_tallest_board_follows_the_window(content, views, opened):
    seen = views("macedonian-phalanx", 10)
    page = opened(content("macedonian-phalanx", 10, reveal=True), "phone")
    for screen, view in zip(("desktop", "sideways", "phone"), seen[1:], strict=False):
        page.resize(screen)
        page.press("RIGHT")
        page.assert_shows(view._replace(reveal=True))
        assert page.value(FITS)


def test_fans_spread_into_a_phones_spare_height(content, opened):
    page = opened(content("backbone", 0), "phone")
    cards = '#piles > [aria-label^="r1"] > g'
    strip = page.box(f"{cards}:nth-child(2)")["y"] - page.box(f"{cards}:nth-child(1)")["y"]
    assert strip >= 14
    assert page.box("#score")["height"] >= 170
    page.resize("desktop")
    page.next_paint()
    assert page.find("#board").get_attribute("data-stretch") == "1"


def test_a_long_analysis_is_whole_and_leaves_room_for_the_win(content, opened):
    told = content("mill", 20)
    verdicts = Verdicts(
        ["A finding that takes up two whole lines of the panel."] * 5, 1, 0, told.moves
    )
    page = opened(told._replace(verdicts=verdicts))
    assert page.value(
        "arguments[0].scrollHeight <= arguments[0].clientHeight", page.find("#findings")
    )
    assert page.box("#winning ol")["height"] > 5 * page.box("#winning li")["height"]
    assert page.box("#winning")["bottom"] <= 800


def test_a_large_board_has_pips_and_a_small_one_an_index(content, opened):
    page = opened(content("klondike", 0))
    assert len(page.texts("#piles [href^='#card-']")) == 7
    page.resize("phone")
    page.next_paint()
    assert len(page.texts("#piles .index")) == 7


@pytest.mark.parametrize(("game", "least"), [("macedonian-phalanx", 21), ("klondike", 36)])
def test_sideways_the_cards_fill_the_table(game, least, content, made_up_review, opened):
    told = review_page(*made_up_review, reveal=False) if game == "klondike" else content(game, 0)
    page = opened(told, "sideways")
    assert page.box("#piles [href='#back']")["width"] >= least
    assert page.box("#piles")["width"] > 0.85 * page.box("#board")["width"]
    assert page.box("#score")["height"] >= 160
    assert page.value(FITS)


def test_hostile_text_stays_text_and_fits_a_phone(content, made_up_review, opened):
    told = content(
        "mill",
        2,
        tags=[(HOSTILE, HOSTILE)],
        comments={1: [HOSTILE]},
        refusal=RefusedMove(HOSTILE, HOSTILE),
        verdicts=Verdicts([HOSTILE], None, 0, []),
    )
    page = opened(told._replace(seed=HOSTILE, opens_at=3), "phone")
    for part in ("title", "#deal", "dt", "dd", ".comment", "#refusal", "li.refused", "#findings"):
        assert visible(HOSTILE) in page.text(part)
    assert page.texts("img") == []
    assert page.value(FITS)
    played, review = made_up_review
    review = replace(review, mistakes=[replace(m, reason=HOSTILE) for m in review.mistakes])
    page = opened(review_page(played, review, reveal=False), "phone")
    assert visible(HOSTILE) in page.text("#better-25 h3 + p")
    assert page.value(FITS)


@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_axe_finds_nothing(axe, made_up_review, opened, screen, scheme):
    illegal = sheet_of((ROOT / "fixtures/illegal/spider.txt").read_text("utf-8") + "draw")
    for html in (record_page(illegal, reveal=False), review_page(*made_up_review, reveal=False)):
        query = "all" if scheme == "dark" else "not all"
        page = opened(html.replace("(prefers-color-scheme: dark)", query), screen)
        page.driver.execute_script(f"Object.assign(window, realClock); {axe}")
        assert page.value(VIOLATIONS) == []


def test_russian_labels_keep_apart_and_on_the_table(cli, opened):
    record = "game: backbone\nseed: 1\ndraw*12"
    page = opened(cli("--lang ru replay --format html --from 12", stdin=record).out, "phone")
    stock, waste = page.value("""[...document.querySelectorAll("#piles > g > text")]
        .filter((label) => /^(колода|сброс)/.test(label.textContent))
        .map((label) => label.getBBox()).map(({ x, width }) => [x, x + width])""")
    left = page.value('document.querySelector("#piles").ownerSVGElement.viewBox.baseVal.x')
    assert left <= stock[0] < stock[1] <= waste[0]


def test_a_long_name_is_whole_on_a_phone_held_sideways(cli, opened):
    html = cli("--lang ru replay egyptian-pyramid --seed 1 --format html").out
    hidden = "(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)"
    assert opened(html, "sideways").value(f"{hidden}(document.querySelector('header'))") == 0
