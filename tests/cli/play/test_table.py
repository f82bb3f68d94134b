"""The full-screen table, on a real pseudo-terminal."""

from support import DEAD_STOCK, sheet_of
from terminal import FullScreen

KLONDIKE = ("play", "klondike", "--seed", 1, "--save", "game.txt")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
# A real review might end before the test has seen it begin.
ENDLESS_REVIEW = """
import time
from patience import engine
from patience.cli.main import main
def analyze(*_, progress, **__):
    while True:
        progress(0.5)
        time.sleep(0.01)
engine.analyze = analyze
main()
"""


def saved(here):
    return " ".join(map(str, sheet_of((here / "game.txt").read_bytes()).moves))


def test_the_mouse_plays(here):
    with FullScreen(*KLONDIKE) as table:
        names = [line for line in table.shows("1>") if "t7" in line or "f4" in line]
        table.click("A♥")
        table.shows("2>")
        table.click("J♠", onto="Q♥")
        table.shows("3>")
        table.click("A♦", button=2)
        table.shows("marked piles")
        table.click("2♣")
        table.shows("4>")
        table.click("3♣")
        table.shows("3♣ has no legal move")
        table.click("7♠", onto="10♦")
        table.shows("7♠ cannot go on 10♦")
        table.click("(24)")
        table.shows("5>")
        assert saved(here) == "AH@t3-f3 JS@t1-t2 AD@t4-t5 draw"
        table.click("10♦", onto="new")
        table.click("new")
        table.shows("Click it again")
        table.click("undo")
        assert [line for line in table.shows("4>") if "t7" in line or "f4" in line] == names
        table.type("\x04")
        assert table.finish() == 0
    assert b"\x1b[?1049l" in table.raw
    assert table.text.endswith("To go on: patience play game.txt\n")


def test_the_keyboard_plays(here):
    with FullScreen(*KLONDIKE) as table:
        table.shows("1>")
        table.type(" \rd\r")
        table.shows("4>")
        table.type("undo 3\r")
        table.shows("0 moves")
        table.type("t4 t5\r")
        table.shows("2>")
        assert saved(here) == "AD@t4-t5"
        table.type(f"u\r{RIGHT * 4}\r")  # the ace can go home, or on the two
        table.shows("marked piles")
        table.type("\r")
        table.shows("1. AD@t4-f2")
        table.type("t1-t7 draw\r")
        table.shows("was not played")
        table.type("retry 99\r")
        assert "not played" not in "".join(table.shows("there is no move 99"))
        table.type("help\r")
        table.shows("Esc closes this")
        table.type("\x1b")
        table.shows("Klondike")
        table.type("oops\x03\x03")
        assert table.finish() == 130
    assert saved(here) == "AD@t4-f2"
    assert "To go on" in table.text


def test_it_follows_a_resize_and_a_signal_gives_the_terminal_back(here):
    with FullScreen("play", "backbone", "--seed", 1) as table:
        assert table.shows("1>")[0].startswith("Backbone")
        table.resize(60, 8)
        assert table.shows("· seed 1 ·")[7].startswith("1>")
        table.resize(120, 40)
        table.type(" ")
        lines = table.shows("2>")
        assert (lines[0][:8], lines[39][:2]) == ("Backbone", "2>")
        table.process.terminate()
        table.finish()
    assert table.raw.rindex(b"\x1b[?1049l") > table.raw.rindex(b"\x1b[?1049h")
    assert table.raw.rindex(b"\x1b[?1000l") > table.raw.rindex(b"\x1b[?1000h")


def test_a_lost_game_offers_the_way_back(here):
    (here / "game.txt").write_text(DEAD_STOCK)
    with FullScreen("-c", ENDLESS_REVIEW, "play", "game.txt", program="python") as table:
        table.shows("only turning the stock is left")
        table.click("review")
        table.shows("Esc stops it")
        table.type("\x1b")
        table.shows("stopped")
        table.click("restart")
        table.shows("is kept in")
    assert saved(here) == ""


def test_bare_play_offers_the_list_and_then_resumes_in_russian():
    with FullScreen("play") as table:
        assert "Backbone" in "".join(table.shows("Which game?"))
        table.type("klondike\r")
        table.shows("1>")
        table.type(" выход\r")
        assert table.finish() == 0
    with FullScreen("--lang", "ru", "play") as table:
        table.shows("2>")
        table.click("отмена")
        table.shows("1>")
