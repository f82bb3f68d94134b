"""The controls, the address, and the marks of a move."""

import pytest

from patience.cli.render.html.record_page import record_page
from patience.engine.moves import REDEAL
from support import ROOT, sheet_of

# Where cards start and end, once the named button is pressed.
FLIGHTS = """document.getElementById(arguments[0]).click(),
    [...document.querySelectorAll("#flights > g")]
    .flatMap((card) => card.getAnimations())
    .map((flight) => flight.effect.getKeyframes().map((end) => end.transform))
    .filter(([start, end]) => start !== end)"""
SOURCES = "[...document.querySelectorAll('#sources > g')].map((each) => each.dataset.pile)"


def fixture(name):
    return sheet_of((ROOT / f"fixtures/{name}.txt").read_text("utf-8"))


def test_keys_buttons_the_slider_and_the_list(content, views, opened):
    page, seen = opened(content("klondike", 20)), views("klondike", 20)
    for key, step in [
        *(("LEFT", 0), ("RIGHT", 1), ("CONTROL+RIGHT", 1)),
        *(("END", 20), ("RIGHT", 20), ("LEFT", 19), ("HOME", 0)),
    ]:
        page.press(key)
        page.assert_shows(seen[step])
    for control, step in [
        *(("#next", 1), ("#last", 20), ("#previous", 19), ("#first", 0)),
        *(("#slider", 10), ('#game [value="7"]', 7)),
    ]:
        page.click(control)
        page.assert_shows(seen[step])
    assert page.text("[aria-current]") == f"7. {seen[7].last}"
    assert "playing 7 moves" in page.text("#status")
    page.focus("#slider")
    page.press("RIGHT")
    page.assert_shows(seen[8])


def test_autoplay_runs_pauses_and_stops_at_the_end(content, opened):
    page = opened(content("mill", 6))
    page.click("#play")
    page.wait(1700)
    page.click("#play")
    page.wait(5000)
    assert page.step == 2
    page.press("SPACE")
    page.wait(9000)
    assert page.step == 6
    page.click("#play")
    assert page.step == 0


def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(content, opened):
    page = opened(content("mill", 20))
    for control, step in [("#next", 1), ('#game [value="9"]', 9)]:
        page.click(control)
        page.press("SPACE")
        page.wait(1700)
        page.press("SPACE")
        page.wait(5000)
        assert page.step == step + 2
    page.focus("#next")
    page.press("TAB", "SPACE")
    assert page.step == 20


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_double_click_stays_on_its_move_and_the_board_in_view(content, opened, screen):
    page = opened(content("klondike", 100), screen)
    board = page.box("#board")
    page.click('#game [value="42"]', times=2)
    assert page.step == 42
    assert page.box("#board") == board


def test_the_address_keeps_the_move(content, views, opened, tmp_path):
    page, seen = opened(content("klondike", 60), address="#39"), views("klondike", 60)
    page.press("RIGHT")
    assert page.driver.current_url.endswith("#40")
    page.driver.refresh()
    page.assert_shows(seen[40])
    (tmp_path / "other.html").write_text("elsewhere")
    page.driver.get((tmp_path / "other.html").as_uri())
    page.driver.back()
    page.assert_shows(seen[40])
    for address, step in [("#999", 60), ("#constructor/3", 0), ("#5", 5), ("#-1", 0)]:
        page.value("location.hash = arguments[0]", address)
        page.next_paint()
        page.assert_shows(seen[step])
        assert page.driver.current_url.endswith(f"#{step}")


def test_a_fault_labels_the_covered_pile_that_it_names(opened):
    page = opened(record_page(fixture("illegal/pyramid"), reveal=False))
    assert {"t16", "t17", "t23"} & {*page.texts("#piles > g > text")} == {"t17", "t23"}


def test_a_card_travels_there_and_back_and_its_source_is_marked(opened):
    played = sheet_of("game: mill\nseed: 42\n\n2H-f 5D-6D")
    page, move = opened(record_page(played, reveal=False), address="#1"), played.moves[1]
    ((start, end),) = page.value(FLIGHTS, "next")
    assert page.ringed("moved") == [f"{move.target} 5D"]
    assert move.source in page.value(SOURCES)
    assert page.value(FLIGHTS, "previous") == [[end, start]]


def test_a_full_suit_is_ringed_and_not_the_card_that_it_uncovered(opened):
    played = fixture("won/spider")
    page = opened(record_page(played, reveal=False), address="#56")
    assert str(played.moves[55]) == "8S@t7-t1"
    assert (page.ringed("moved"), page.value(SOURCES)) == (["f2 AS"], ["t7"])


def test_a_redeal_travels_too(opened):
    played = fixture("won/crescent")
    page = opened(record_page(played, reveal=False, opens_at=played.moves.index(REDEAL)))
    there = page.value(FLIGHTS, "next")
    assert len(there) > 80
    assert page.ringed("moved")
    assert page.value(FLIGHTS, "previous") == [each[::-1] for each in there]


def test_a_win_does_not_look_like_play(opened):
    page = opened(record_page(fixture("won/golf"), reveal=False))
    looks = "getComputedStyle(document.getElementById('standing')).backgroundColor"
    playing = page.value(looks)
    page.press("END")
    assert page.text("#standing") == "won"
    assert page.value(looks) != playing


def test_an_illegal_record_opens_at_its_fault(opened):
    page = opened(record_page(fixture("illegal/spider"), reveal=False))
    for _again in range(2):
        assert (page.text("#move"), page.text("#standing")) == ("6. 5C@t3-t8", "refused")
        rings = [page.ringed(kind) for kind in ("card", "target", "blocker", "moved")]
        assert rings == [["t3 5C"], ["t8 6S"], ["t3 4H"], []]
        page.press("LEFT")
        assert (page.ringed("card"), page.ringed("moved")) == ([], ["t3 4H"])
        page.click(".refused button")


def test_a_fault_that_is_no_move_is_only_told(opened):
    page = opened(record_page(sheet_of("game: mill\nseed: 42\nresult: won\n\n2H-f"), reveal=False))
    assert "won" in page.text("#refusal")
    assert (page.step, page.texts(".refused button")) == (1, [])


def test_unknown_cards_turn_up_as_they_are_named(opened):
    deal = "game: klondike\ncomposed: yes\nt1: ?? AS\nstock: unknown\n"
    played = sheet_of(f"{deal}\nAS-f +7C draw +2H +?? +9D draw")
    page = opened(record_page(played, reveal=True))
    assert page.pile("t1") == "t1: face down, A♠"
    page.press("RIGHT")
    assert page.pile("t1") == "t1: 7♣"
    page.press("RIGHT")
    assert page.pile("w ") == "w (3): 2♥, face down, 9♦"
    page.press("RIGHT")
    assert page.pile("w ") == "w (6): face down, face down, face down"
