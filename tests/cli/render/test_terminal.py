import re
import subprocess
import sys
from collections import Counter

import pytest
from rich.cells import cell_len

from patience.cli.render.terminal.colour import coloured_board
from patience.engine import referee
from patience.engine.cards import RANKS, face
from patience.engine.dealing.contents import contents_of
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.terminal.plain import plain_board
from patience.engine.games.register import GAMES
from patience.engine.moves import DRAW, Move
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from support import every_variant, variant_id

CODES = re.compile(r"\x1b\[[\d;]*m")
FACES = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
MARKED = re.compile(rf"[║╔] *({FACES.pattern})")

each_game = pytest.mark.parametrize("game", GAMES)
each_variant = pytest.mark.parametrize("variant", every_variant(), ids=variant_id)


def assert_fits(board):
    for line in board.split("\n"):
        assert cell_len(line) <= 78, board
        assert line == line.rstrip()
    assert not board.endswith("\n")


def assert_shows_just_what_a_player_sees(board, position):
    seen, named = Counter(), set()
    for name, *_, shape in position.variant.rules.layout:
        pile = position.piles[name]
        showing = {"f": 1, "w": 3}.get(name[0], len(pile))
        if position.variant.kinds[name].closes_up:
            showing = 1
        if pile and position.variant.kinds[name].collects == "pairs":
            showing = 1 if pile[-1][0] == "K" else 2
        seen.update(map(face, position.showing(name)[-showing:]))
        is_gone = not pile and (shape or position.variant.kinds[name].closes_up)
        if not (is_gone or position.is_covered(name)):
            named.add(name)
    assert Counter(FACES.findall(board)) == seen
    assert position.piles.keys() & re.findall(r"\w+", board) == named


@each_game
def test_deal_and_mid_game(game, views, snapshot):
    deal, *_, later = views(game, 25)
    assert f"{plain_board(deal)}\n\n{plain_board(later)}" == snapshot


@each_game
def test_deal_and_mid_game_in_colour(game, views, snapshot):
    deal, *_, later = views(game, 25)
    boards = f"{coloured_board(deal)}\n\n{coloured_board(later)}"
    assert re.sub(r"\x1b\[([\d;]+)m", r"‹\1›", boards.replace("\x1b[0m", "‹›")) == snapshot


@pytest.mark.parametrize("game", ["backbone", "crescent", "klondike", "pyramid", "spider"])
def test_ascii(game, views, snapshot):
    assert plain_board(views(game, 9)[-1], ascii_only=True) == snapshot


@pytest.mark.parametrize("game", ["betrothed", "klondike", "tripeaks", "canfield", "alternation"])
def test_revealed(game, views, snapshot):
    assert plain_board(views(game, 9)[-1]._replace(reveal=True)) == snapshot


@each_variant
def test_every_pile_has_one_place(variant):
    assert sorted(place.pile for place in variant.rules.layout) == sorted(variant.kinds)


@each_game
def test_a_usual_deal_fits_24_lines(game, views):
    assert len(plain_board(views(game, 0)[0]).split("\n")) <= 24


@each_variant
def test_under_random_play(variant, views, shuffled_unseen):
    for view in views(variant, 150)[::-11]:
        board = plain_board(view)
        assert_fits(board)
        assert_shows_just_what_a_player_sees(board, view.position)
        assert plain_board(view._replace(position=shuffled_unseen(view.position))) == board
        assert CODES.sub("", coloured_board(view)) == board
        in_ascii = plain_board(view._replace(reveal=True), ascii_only=True)
        assert_fits(in_ascii)
        assert in_ascii.isascii()


@each_game
def test_every_card_heaped_on_one_pile(game):
    variant = variant_of(game)
    for name, kind in variant.kinds.items():
        position = Position(variant)
        if variant.rules.piles[0].start == "base":  # no position lacks its base card
            position.piles["f1"] = ["AC"]
        ranks = contents_of(variant)[name].above or RANKS
        cards = [card for card in variant.rules.pack if card[0] in ranks]
        position.piles[name] = cards[: kind.capacity]
        if kind.role == "reserve" and kind.facing == "turned":
            position.unturned[name] = kind.capacity - 1
        board = plain_board(Scene(position))
        assert_fits(board)
        assert_shows_just_what_a_player_sees(board, position)


@pytest.mark.parametrize("cells", range(9))
def test_freecell_fits_with_any_cells(cells, views):
    view = views(variant_of("freecell", {"cells": cells}), 10)[-1]
    assert_fits(plain_board(view))
    assert_shows_just_what_a_player_sees(plain_board(view), view.position)


def test_a_long_fan_reads_like_text_from_bottom_card_to_top():
    position = Position(variant_of("mill"))
    position.piles["t1"] = [rank + "S" for rank in "KQJT98765432"]
    assert FACES.findall(plain_board(Scene(position))) == list(map(face, position.piles["t1"]))


@each_game
def test_reveal_shows_every_card_off_the_foundations(game, views):
    view = views(game, 20)[-1]._replace(reveal=True)
    cards = [card for name, pile in view.position.piles.items() if name[0] != "f" for card in pile]
    assert Counter(FACES.findall(plain_board(view))) >= Counter(map(face, cards))


def test_reveal_lists_the_stock_in_drawing_order(views):
    view = views("backbone", 0)[0]._replace(reveal=True)
    listed = FACES.findall(plain_board(view).split("next card first")[1])
    assert listed == [face(card) for card in reversed(view.position.piles["s"])]


@pytest.mark.parametrize(
    "seed", ["W" * 256, "牌" * 256, "x" + "🂡😀" * 99, "[/x] [bold]:smile:", "a b " * 63 + "c"]
)
def test_any_seed_fits_and_stays_text(seed, views):
    view = views("mill", 0)[0]._replace(seed=seed)
    board = plain_board(view)
    assert_fits(board)
    assert "".join(seed.split()) in "".join(board.split())
    assert CODES.sub("", coloured_board(view)) == board


def test_a_seed_cannot_command_the_terminal(views):
    board = plain_board(views("mill", 0)[0]._replace(seed="\x1b[2J\n"))
    assert board.startswith("Mill · seed \\x1b[2J\\n\n")


def test_the_heading_gives_only_changed_options_and_no_seed_for_a_position():
    position = from_seed(variant_of("mill", {"redeals": 3, "reach": "adjacent"}), "1")
    assert plain_board(Scene(position)).startswith("Mill · reach=adjacent\n")


@each_game
def test_a_wordy_language_fits(game, views, wordy):
    board = plain_board(views(game, 20)[-1]._replace(reveal=True))
    assert_fits(board)
    assert "ю" in board


def test_face_down_cards_share_a_line_only_where_the_board_would_scroll():
    position = from_seed(variant_of("spider"), "42")
    position.piles["t1"] += [rank + "H" for rank in "KQJT9876"]
    assert plain_board(Scene(position)).count("╭░░░╮") == 44
    position.piles["t1"] += ["5H", "4H"]
    board = plain_board(Scene(position))
    assert re.findall("╭░(.)░╮", board) == list("5555444444")
    assert len(board.split("\n")) <= 24
    assert_shows_just_what_a_player_sees(board, position)


def test_a_run_is_marked_whole():
    position = Position(variant_of("freecell"))
    position.piles["t2"] = ["TS", "9H", "8C", "7D"]
    board = plain_board(Scene(position, last=Move("9H", "t1", "t2")))
    assert MARKED.findall(board) == ["9♥", "8♣", "7♦"]


def test_of_twin_cards_only_the_one_that_moved_is_marked():
    position = Position(variant_of("crescent"))
    position.piles["t1"] = ["9H", "8H", "9H"]
    assert MARKED.findall(plain_board(Scene(position, last=Move("9H", "t2", "t1")))) == ["9♥"]


@pytest.mark.parametrize(
    "game",
    ["backbone", "klondike", "first-and-last", "picture-gallery", "pyramid", "golf", "spider"],
)
def test_a_draw_marks_the_cards_drawn(game):
    position = from_seed(variant_of(game), "42")
    while position.piles["s"]:
        before = position.copy()
        referee.make(position, DRAW)
        drawn = before.piles["s"][len(position.piles["s"]) :]
        if not position.piles.get("w"):  # a king of the gallery takes the waste along
            drawn += before.piles.get("w", [])
        view = Scene(position, last=DRAW, before=before)
        assert sorted(MARKED.findall(plain_board(view))) == sorted(map(face, drawn))
        guessed = plain_board(view._replace(before=None))
        assert set(MARKED.findall(guessed)) <= set(map(face, drawn))
        assert "╔" in guessed or not position.piles["s"]


@pytest.mark.parametrize(
    ("options", "length", "outcomes"),
    [
        ({}, 0, "the first part is not out yet · no couples made, 4 needed"),
        ({"redeals": 0}, 99, "the first part did not come out · no couples made, 4 needed"),
        ({}, 27, "the first part came out · no couples made, 4 needed"),
        ({"couples": 2}, 99, "the first part came out · 2 couples, 2 needed"),
    ],
)
def test_betrothed_tells_both_outcomes(options, length, outcomes, views):
    assert plain_board(views(variant_of("betrothed", options), length)[-1]).endswith(outcomes)


def test_colour_ignores_the_environment(views, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    assert "\x1b[31;107m" in coloured_board(views("mill", 0)[0])


def test_a_plain_board_does_not_load_rich():
    script = "import sys, patience.engine.drawing.terminal.plain; sys.exit('rich' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
