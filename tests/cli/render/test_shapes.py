"""Cards that overlap: in the shipped games, and in users' shapes however they are laid out."""

import re
from collections import Counter
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from patience.engine.cards import face
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.svg.board import svg_board
from patience.engine.drawing.svg.deck import HEIGHT, WIDTH
from patience.engine.drawing.terminal.plain import plain_board
from patience.engine.games.register import find_game, game_from_source
from patience.engine.referee import after, legal_moves
from patience.engine.referee.variant import variant_of

# t1 and t8 neither cover nor are covered, and t8 lies straight beneath t1.
DIAMOND = """
name = "diamond"
goal = "tableau"
foundations = { piles = 1, build = "up-or-down", match = "any", start = "any" }
tableau = { piles = 8, shape = ["x....x", "....x.x", "...x...x", "......x", "x"] }
reserve = { piles = 2 }
deal = [{ cards = 8 }, { to = "reserve", cards = 12 }]
draw.to = "foundations"
"""
PEAK = """
name = "peak"
goal = "tableau"
foundations.pairs = "rank"
tableau = { piles = 6, shape = ["..x", ".x.x", "x.x.x"] }
deal = [{ cards = 6 }]
draw.cards = 1
"""


def laid(source, *places):
    return source + "layout = [" + ", ".join("{ piles = " + each + " }" for each in places) + "]"


OTHERS = '"stock", x = 6', '"waste", x = 7.5', '"foundations", x = 9, spread = "few", room = 2'
SOURCES = {
    "pyramid": find_game("pyramid").source,
    "tripeaks": find_game("tripeaks").source,
    "diamond": DIAMOND,
    "peak": PEAK,
    "in a corner": laid(DIAMOND, '"t", x = 1', '"r", y = 0.5, spread = "down"', '"s f", x = 7'),
    "rows too close": laid(
        PEAK, '"t1", x = 1', '"t2..t3", x = 0.5, y = 0.1', '"t4..t6", y = 0.2', *OTHERS
    ),
    "upside down": laid(
        PEAK, '"t1", x = 1, y = 1', '"t2..t3", x = 0.5, y = 0.5', '"t4..t6"', *OTHERS
    ),
    "in a line": laid(PEAK, '"tableau", step-x = 1', *OTHERS),
}


def start_of(name):
    return from_seed(variant_of(game_from_source(SOURCES[name])), "42")


def as_it_is_cleared(position):
    """Free cards are taken one at a time, whatever the rules say of them."""
    tableau = position.variant.tableau
    while free := [n for n in tableau if position.piles[n] and not position.is_covered(n)]:
        yield position, free
        position.piles[free[len(free) // 2]].clear()
    yield position, []


@pytest.mark.parametrize("name", SOURCES)
def test_a_terminal_shows_each_index_and_names_the_free_cards(name):
    for position, free in as_it_is_cleared(start_of(name)):
        board = plain_board(Scene(position))
        seen = Counter(face(card) for pile in position.piles for card in position.showing(pile))
        assert Counter(re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", board)) == seen
        assert sorted(re.findall(r"t\d+", board)) == sorted(free)
        lines = board.split("\n")
        for above, line in pairwise(lines):
            for tag in re.finditer(r"╰─?(t\d+)╯", line):
                assert face(position.piles[tag[1]][0]) in above[tag.start() : tag.end()]


@pytest.mark.parametrize("name", SOURCES)
def test_a_picture_hides_no_index_and_no_free_card(name):
    for position, free in as_it_is_cleared(start_of(name)):
        root = ElementTree.fromstring(svg_board(Scene(position)).encode())
        cards = [
            (re.match(r"\w+", pile.get("aria-label"))[0], pile.find("{*}text"), use)
            for pile in root.iterfind(".//*[@role='img']")
            for use in pile.findall("{*}use")
        ]
        named = [pile for pile, label, _use in cards if pile[0] == "t" and label is not None]
        assert sorted(named) == sorted(free)
        spots = [(pile, *map(int, re.findall(r"\d+", u.get("transform")))) for pile, _, u in cards]
        for (pile, x, y), (later, its_x, its_y) in combinations(spots, 2):
            if pile != later and abs(x - its_x) < WIDTH and its_y > y - HEIGHT:
                assert its_y - y >= (HEIGHT + 16 if pile in free else HEIGHT // 2), (pile, later)


@pytest.mark.parametrize("name", ["pyramid", "tripeaks", "diamond", "peak", "rows too close"])
def test_each_card_lies_half_over_those_that_it_covers(name):
    position = start_of(name)
    spots = {
        pile: (int(x), int(y))
        for pile, x, y in re.findall(
            r'aria-label="(t\d+):.*?translate\((\d+) (\d+)', svg_board(Scene(position))
        )
    }
    for pile, (x, y) in spots.items():
        for cover in position.variant.kinds[pile].covered_by:
            assert 0 < abs(spots[cover][0] - x) < WIDTH
            assert spots[cover][1] - y == HEIGHT // 2


def test_users_shapes(snapshot):
    peak = start_of("peak")
    while not (pairs := [move for move in legal_moves(peak) if move.card]):
        peak = after(peak, *legal_moves(peak))
    views = Scene(start_of("diamond")), Scene(after(peak, pairs[0]), last=pairs[0])
    assert "\n\n".join(map(plain_board, views)) == snapshot
