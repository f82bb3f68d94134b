import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from patience.cli.render.html.page import html_page
from patience.cli.render.html.record_page import record_page, review_page
from patience.cli.render.svg.board import svg_board
from patience.cli.render.view import PageContent, RefusedMove, Verdicts
from patience.engine import referee
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES
from patience.engine.moves import REDEAL
from patience.engine.referee.variant import variant_of
from patience.engine.translation import visible
from support import sheet_of

MOST_BYTES = 300_000
HOSTILE = "</script><img src=x onerror=alert(1)><!-- $title &amp; \x1b\u2028\udc80" + "W" * 200

DRAWN = """() => [...document.querySelectorAll("#piles > g")].map((pile) => [
    pile.ariaLabel,
    [...pile.querySelectorAll("use")].map(
        (use) => use.getAttribute("href") + use.getAttribute("transform").replace("rotate(0)", "")),
])"""


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, or a content's, with the clock stopped. No page may err or reach out."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    page.clock.install(time=0)
    page.clock.pause_at(3600)

    def open_page(content, width=1280):
        path = tmp_path / "game.html"
        path.write_text(content if isinstance(content, str) else html_page(content), "utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert not faults


def assert_shows(page, view):
    """The script draws just what Python draws for that position."""
    piles = ElementTree.fromstring(svg_board(view).encode()).iterfind(".//*[@role='img']")
    assert page.evaluate(DRAWN) == [
        [
            pile.get("aria-label"),
            [use.get("href") + use.get("transform") for use in pile.findall("{*}use")],
        ]
        for pile in piles
    ]
    assert page.input_value("#slider") == str(view.moves)


@pytest.mark.parametrize("game", GAMES)
def test_300_moves_make_a_small_page(game, content):
    has_redeals = "redeals" in variant_of(game).options
    variant = variant_of(game, {"redeals": "unlimited"} if has_redeals else {})
    assert len(html_page(content(variant, 300, reveal=True)).encode()) < MOST_BYTES


def test_even_300_redeals_of_the_phalanx_make_a_small_page():
    variant = variant_of("macedonian-phalanx", {"redeals": "unlimited", "redeal-when": "any"})
    content = PageContent(from_seed(variant, "42"), "42", [REDEAL] * 300, reveal=True)
    assert len(html_page(content).encode()) < MOST_BYTES


@pytest.mark.parametrize("game", ["klondike", "alternation", "tripeaks", "pyramid", "canfield"])
def test_hidden_cards_are_not_in_the_source(game, content, shuffled_unseen):
    told = content(game, 0)
    other = told._replace(start=shuffled_unseen(told.start))
    assert html_page(told) == html_page(other)
    assert html_page(told._replace(reveal=True)) != html_page(other._replace(reveal=True))


def test_the_story_is_left_as_it_was(content):
    told = content("mill", 10)
    key = told.start.key()
    html_page(told)
    assert told.start.key() == key


def test_every_label_is_translated(content, wordy):
    told = content("mill", 3, tags=[("ю", "ю")], refusal=RefusedMove("t1-t2", "ю"))
    page = html_page(told._replace(verdicts=Verdicts(["ю"], 1, 1, told.moves[1:])))
    page = re.sub(r"(?s)<(script|style|defs).*?</\1>", "", page)
    labels = re.findall(r'(?:lang|title|aria-label)="(.*?)"', page)
    labels += re.findall(r">([^<]*[a-z]{4}[^<]*)<", page)
    assert len(labels) > 20
    assert [label for label in labels if "ю" not in label] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_shows_every_game(game, content, views, opened):
    seen = views(game, 60)
    page = opened(content(game, 60, reveal=True, opens_at=len(seen) // 2), width=390)
    assert_shows(page, seen[len(seen) // 2]._replace(reveal=True))
    page.keyboard.press("End")
    assert_shows(page, seen[-1]._replace(reveal=True))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_keys(content, views, opened):
    page, seen = opened(content("klondike", 20)), views("klondike", 20)
    for key, step in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("Control+ArrowRight", 1),
        ("End", 20),
        ("ArrowRight", 20),
        ("ArrowLeft", 19),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert_shows(page, seen[step])


def test_buttons_and_the_move_list(content, views, opened):
    page, seen = opened(content("klondike", 20)), views("klondike", 20)
    for name, step in [
        ("Next move", 1),
        ("Last position", 20),
        ("Previous move", 19),
        ("First position", 0),
        (f"7. {seen[7].last}", 7),
    ]:
        page.get_by_role("button", name=name, exact=True).click()
        assert_shows(page, seen[step])
    assert page.inner_text("[aria-current]") == f"7. {seen[7].last}"
    assert "playing · 7 moves" in page.inner_text("#status")


def test_the_slider_moves_one_step_for_one_key(content, views, opened):
    page, seen = opened(content("mill", 20)), views("mill", 20)
    page.fill("#slider", "12")
    assert_shows(page, seen[12])
    page.press("#slider", "ArrowRight")
    assert_shows(page, seen[13])


def test_autoplay_runs_pauses_and_stops_at_the_end(content, views, opened):
    page, seen = opened(content("mill", 6)), views("mill", 6)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1700)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    assert_shows(page, seen[2])
    page.click("h1")
    page.keyboard.press("Space")
    page.clock.run_for(9000)
    assert_shows(page, seen[6])
    page.get_by_role("button", name="Play").click()
    assert_shows(page, seen[0])


def test_comments_and_the_illegal_move_stand_in_their_places(content, views, opened):
    refusal = RefusedMove("t3-t5", "9♥ cannot go on J♥")
    told = content("mill", 2, refusal=refusal, comments={0: ["title"], 1: ["hm"], 3: ["oops"]})
    page = opened(told)
    assert page.locator("#game li").all_text_contents() == [
        "start",
        "title",
        f"1. {told.moves[0]}",
        "hm",
        f"2. {told.moves[1]}",
        "3. t3-t5 ✗ 9♥ cannot go on J♥",
        "oops",
    ]
    assert page.inner_text("#refusal") == "Move 3 (t3-t5) is refused: 9♥ cannot go on J♥"
    page.click(".refused button")
    assert_shows(page, views("mill", 2)[2])


def test_a_fault_that_is_no_move_is_only_told(content, opened):
    page = opened(content("mill", 0, refusal=RefusedMove("", "the game is not won")))
    assert page.inner_text("#refusal") == "the game is not won"
    assert page.locator(".refused button").count() == 0


def test_the_winning_line_branches_off(content, views, opened):
    seen = views("freecell", 8)
    fork, position = seen[3], seen[3].position.copy()
    better = next(move for move in referee.legal_moves(position) if move != seen[4].last)
    referee.make(position, better)
    page = opened(content("freecell", 8, verdicts=Verdicts(["Move 4 lost it."], 4, 3, [better])))
    assert page.inner_text("#findings p") == "Move 4 lost it."
    assert page.inner_text(".losing button") == f"4. {seen[4].last}"
    page.get_by_role("button", name="after move 3").click()
    assert_shows(page, fork)
    page.keyboard.press("ArrowRight")
    assert_shows(page, fork._replace(position=position, moves=4, last=better))
    assert page.inner_text("#move") == f"Winning line: 4. {better}"
    page.keyboard.press("Home")
    assert_shows(page, seen[0])
    page.click(".losing button")
    assert_shows(page, seen[4])


def test_hostile_text_stays_text_and_fits_a_phone(content, opened):
    told = content(
        "mill",
        2,
        tags=[(HOSTILE, HOSTILE)],
        comments={1: [HOSTILE]},
        refusal=RefusedMove(HOSTILE, HOSTILE),
        verdicts=Verdicts([HOSTILE], None, 0, []),
    )
    page = opened(told._replace(seed=HOSTILE), width=390)
    for part in ("title", "#deal", "dt", "dd", ".comment", "#refusal", ".refused", "#findings"):
        assert visible(HOSTILE) in page.text_content(part)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("width", [1280, 390])
def test_a_click_on_the_graph_goes_to_that_move(made_up_review, views, opened, width):
    page, seen = opened(review_page(*made_up_review, reveal=False), width), views("klondike", 40)
    assert_shows(page, seen[13])  # before the worst mistake
    box = page.locator("#graph").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 2)
    assert_shows(page, seen[20])
    assert page.inner_text("#reading") == "58% after move 20"
    mark = page.locator("#graph .mark").bounding_box()
    assert mark["x"] == pytest.approx(box["x"] + box["width"] / 2, abs=2)
    page.click('.mistake[data-move="25"]', position={"x": 3, "y": 13})
    assert_shows(page, seen[25])
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_graph_by_keyboard(made_up_review, views, opened):
    page, seen = opened(review_page(*made_up_review, reveal=False)), views("klondike", 40)
    page.press("#slider", "Tab")
    for key, step in [
        *(("ArrowRight", 14), ("ArrowDown", 25), ("ArrowLeft", 24), ("ArrowUp", 14)),
        *(("End", 40), ("ArrowDown", 40), ("Home", 0)),
    ]:
        page.keyboard.press(key)
        assert_shows(page, seen[step])
        assert page.get_attribute("#graph", "aria-valuenow") == str(step)


def test_each_mistake_has_its_better_line(made_up_review, views, opened):
    played, review = made_up_review
    review = replace(review, mistakes=[replace(m, reason=HOSTILE) for m in review.mistakes])
    page, better = opened(review_page(played, review, reveal=False)), review.mistakes[2].better
    assert page.locator("#mistakes article").count() == page.locator(".losing").count() == 4
    assert visible(HOSTILE) in page.text_content("#better-25 p")
    page.click('#better-25 button[value="25"]')
    assert page.inner_text("#move") == f"Better line: 25. {better}"
    assert page.inner_text("#reading") == "58% after move 24"
    page.press("#graph", "ArrowRight")
    assert_shows(page, views("klondike", 40)[25])


def test_unknown_cards_turn_up_as_they_are_named(opened):
    played = sheet_of("game: klondike\nt1: ?? AS\nstock: unknown\n\nAS-f +7C draw +2H +?? +9D draw")
    page = opened(record_page(played, reveal=True))

    def pile(name):
        return page.get_attribute(f'#piles > [aria-label^="{name}"]', "aria-label")

    assert pile("t1") == "t1: face down, A♠"
    page.keyboard.press("ArrowRight")
    assert pile("t1") == "t1: 7♣"
    page.keyboard.press("ArrowRight")
    assert pile("w ") == "w (3): 2♥, face down, 9♦"
    page.keyboard.press("ArrowRight")
    assert pile("w ") == "w (6): face down, face down, face down"
