"""The board of the full-screen table."""

import random
import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import pytest
from prompt_toolkit.styles import Style
from rich.cells import cell_len

from patience.cli.output.catalogues import catalogue
from patience.cli.render.terminal.fitted import Marks, fitted_board
from patience.cli.render.terminal.inks import PLAIN_STYLES, TOOLKIT_STYLES
from patience.engine import referee
from patience.engine.cards import RANKS, face
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.terminal.plain import plain_board
from patience.engine.drawing.visible import visible_piles
from patience.engine.games.register import GAMES, game_from_source
from patience.engine.referee.legality import free_cards
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.translation import speaking
from random_rules import random_rules
from support import every_variant, sheet_of

SCREEN = 80, 21  # what an 80×24 terminal leaves for the board
FIXTURES = Path(__file__).parents[3] / "fixtures"
FACE = r"(?:10|[2-9AJQK])[♣♦♥♠]"
VARIANTS = every_variant()

each_game = pytest.mark.parametrize("game", GAMES)


def texts(board):
    return ["".join(span.text for span in line) for line in board.lines]


def picture(board):
    return "\n".join(line.rstrip() for line in texts(board))


def won_game(game):
    played = sheet_of((FIXTURES / "won" / f"{game}.txt").read_text(encoding="utf-8"))
    position = played.sheet.start
    yield Scene(position)
    for number, move in enumerate(played.moves, 1):
        position = referee.after(position, move)
        yield Scene(position, None, number, move)


def heaping_play(variant, seed, length):
    """The positions of a player who keeps cards from home, and heaps them on the longest pile."""
    chance, position = random.Random(seed), from_seed(variant, str(seed))

    def gain(move):
        if move.action or variant.roles[move.target] == "foundation":
            return (0 if move.action else -9) + 3 * chance.random()
        below = position.depth_of(move.card, move.source)
        below *= variant.roles[move.source] == "tableau"
        return len(position.piles[move.target]) - below + 3 * chance.random() - 1

    while length and (moves := referee.legal_moves(position)):
        position, length = referee.after(position, max(moves, key=gain)), length - 1
        yield position


def as_read(text):
    """The cards that a player reads in a pile's text, with each folded run spelt out."""
    faces = {face(rank + suit): rank + suit for rank in RANKS for suit in "CDHS"}
    cards = []
    for fold, index in re.findall(f"(…?)({FACE})", text):
        rank, suit = faces[index]
        if fold:
            assert cards[-1][1] == suit
            start, end = RANKS.index(cards[-1][0]), RANKS.index(rank)
            cards += [RANKS[at] + suit for at in range(start, end, 1 if end > start else -1)][1:]
        cards.append(rank + suit)
    return cards


def assert_tells_the_position(board, position):
    """Every pile is named, and reads as its face-up cards, each at a spot that knows its depth."""
    lines, piles = texts(board), defaultdict(str)
    for one, other in pairwise(board.spots):
        assert (one.line, one.right) <= (other.line, other.left), picture(board)
    for line, left, right, pile, depth in board.spots:
        text = lines[line][left:right]
        piles[pile] += text + " " * (text[-1] != "…")
        for index in re.findall(FACE, text):
            assert index == face(position.piles[pile][depth])
    for pile in visible_piles(Scene(position)):
        name, text = pile.place.pile, piles[pile.place.pile]
        if not (pile.is_gone or pile.is_covered):
            assert re.search(rf"\b{name}\b", text), (name, picture(board))
        left_out = int(count[1]) if (count := re.search(r"\+(\d+)", text)) else 0
        shown = pile.cards[max(left_out - pile.beneath, 0) :]
        assert as_read(text) == [card.name for card in shown if card.name], picture(board)
        assert left_out <= len(position.piles[name]) - len(free_cards(position, name))


def assert_fits(position, columns=SCREEN[0], lines=SCREEN[1]):
    board = fitted_board(Scene(position), columns, lines)
    assert board.fits, picture(board)
    assert len(board.lines) <= lines
    assert max(map(cell_len, texts(board))) <= columns
    assert_tells_the_position(board, position)
    return board


def assert_every_move_can_be_clicked(board, position):
    cards = {(spot.pile, spot.depth) for spot in board.spots}
    piles = {pile for pile, _depth in cards}
    for move in referee.card_moves(position):
        assert (move.source, position.depth_of(move.card, move.source)) in cards, picture(board)
        assert move.target in piles


def anchors(board, position):
    """Where each pile is: its name, or in a shape its card's index."""
    lines, found = texts(board), {}
    shaped = {place.pile for place in position.variant.rules.layout if place.shape}
    for line, left, right, pile, _depth in board.spots:
        mark = f"{FACE}|░" if pile in shaped else rf"\b{pile}\b"
        if match := re.search(mark, lines[line][left:right]):
            # A name with a count after it is not centred as a bare one is.
            found.setdefault(pile, (line, left + (0 if pile in shaped else match.start())))
            if " (" in lines[line][left:right]:
                found[pile] = line, left + 2
    return found


def assert_stays_put(board, position, places):
    for pile, place in anchors(board, position).items():
        assert places.setdefault(pile, place) == place, (pile, picture(board))


def inked(board, *inks):
    return "".join(span.text for line in board.lines for span in line if span.ink in inks)


def heaped(variant, name, cards):
    position = Position(variant)
    if variant.rules.piles[0].start == "base":  # no position lacks its base card
        position.piles["f1"] = ["AC"]
    position.piles[name] = cards[: variant.kinds[name].capacity]
    return position


@each_game
def test_a_won_game_fits_and_stays_put(game):
    places = {}
    scenes = list(won_game(game))
    for scene in scenes[:: -(len(scenes) // 8)]:
        board = assert_fits(scene.position)
        assert_every_move_can_be_clicked(board, scene.position)
        assert_stays_put(board, scene.position, places)


@each_game
def test_heaped_piles_fit_and_stay_put(game, snapshot):
    positions = list(heaping_play(variant_of(game), 1, 60))
    for screen in (SCREEN, (120, 40)):
        places = {}
        for position in positions[::-20]:
            assert_stays_put(assert_fits(position, *screen), position, places)
    assert picture(fitted_board(Scene(positions[-1], "1", len(positions)), *SCREEN)) == snapshot


@each_game
def test_every_option_fits(game):
    for variant in VARIANTS:
        if variant.game.name == game:
            assert_fits(from_seed(variant, "1"))


@each_game
def test_russian_and_ascii_have_the_same_spots(game, views):
    scene = views(game, 10)[-1]
    with speaking(catalogue("ru")):
        russian = fitted_board(scene, *SCREEN)
    in_ascii = fitted_board(scene, *SCREEN, ascii_only=True)
    assert re.search("[а-я]", texts(russian)[0])
    assert picture(in_ascii).isascii()
    for board in (russian, in_ascii):
        assert board.fits
        assert max(map(cell_len, texts(board))) <= SCREEN[0]
    english = fitted_board(scene, *SCREEN)
    assert in_ascii.spots == english.spots
    assert not re.search("[A-Za-z]", picture(russian))
    # Only the names of the stock, the waste and the queens are longer in Russian.
    for spot in set(russian.spots) ^ set(english.spots):
        assert (spot.pile in "swq", spot.depth) == (True, None)


@each_game
@pytest.mark.parametrize("columns", [40, 60, 80])
def test_russian_names_never_run_into_another_pile(game, columns, views):
    scene = views(game, 10)[-1]
    with speaking(catalogue("ru")):
        board = fitted_board(scene, columns, 21)
    assert board.fits == fitted_board(scene, columns, 21).fits
    assert all(a.line != b.line or a.right <= b.left for a, b in pairwise(board.spots))
    assert not re.search("кол(ода)?(?!ода|оде)[а-я]", picture(board))


@each_game
def test_no_unseen_card_changes_it(game, views, shuffled_unseen):
    scene = views(game, 10)[-1]
    twin = scene._replace(position=shuffled_unseen(scene.position))
    assert fitted_board(twin, *SCREEN) == fitted_board(scene, *SCREEN)


@pytest.mark.parametrize("game", ["yukon", "scorpion"])
def test_a_column_of_25_cards_that_all_move_can_be_clicked_on_each(game):
    variant = variant_of(game)
    cards = random.Random(1).sample(list(variant.rules.pack), 25)
    board = assert_fits(heaped(variant, "t4", cards))
    assert {spot.depth for spot in board.spots if spot.pile == "t4"} >= set(range(25))


def test_a_run_that_moves_shares_lines_before_it_is_folded():
    cards = ["2D", "QC", "8H", *(rank + "S" for rank in "KQJT98765")]
    board = assert_fits(heaped(variant_of("napoleons-square"), "t6", cards))
    assert {spot.depth for spot in board.spots if spot.pile == "t6"} >= set(range(12))


def test_a_buried_run_in_one_suit_is_folded_to_its_ends():
    cards = [rank + suit for suit in "SH" for rank in "KQJT98765432"] + ["9C"]
    assert "K♠…2♠" in picture(assert_fits(heaped(variant_of("spider"), "t1", cards)))


def test_the_deepest_cards_of_a_huge_pile_are_only_counted_unless_the_screen_is_tall():
    variant = variant_of("crescent")
    position = heaped(variant, "t2", random.Random(1).sample(list(variant.rules.pack), 40))
    assert re.search(r"\+\d\d ", picture(assert_fits(position)))
    assert "+" not in picture(assert_fits(position, 80, 50))


def test_a_larger_screen_has_whole_cards(views):
    position = views("backbone", 0)[0].position
    assert "[░░░]" in picture(assert_fits(position))
    assert "[" not in picture(assert_fits(position, 100, 30))


@pytest.mark.parametrize("game", ["backbone", "crescent", "pyramid", "spider", "mill"])
def test_a_screen_that_is_too_small_is_never_overrun_sideways(game, views):
    scene = views(game, 10)[-1]
    for columns, lines in [(0, 0), (1, 1), (7, 40), (30, 8), (200, 3)]:
        board = fitted_board(scene, columns, lines, marks=Marks(cursor=("t1", None)))
        assert not board.fits
        assert max(map(cell_len, texts(board))) <= max(columns, 1)
        assert all(0 <= spot.left < spot.right <= max(columns, 1) for spot in board.spots)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_of_ones_own_is_drawn_truly(seed):
    position = from_seed(variant_of(game_from_source(random_rules(seed))), "1")
    assert_fits(position, 160, 60)


@pytest.mark.parametrize("seed", ["W" * 256, "牌" * 256, "\x1b[2J\n"])
def test_a_long_heading_is_cut_and_moves_nothing(seed, views, wordy):
    scene = views("betrothed", 0)[0]
    board = fitted_board(scene._replace(seed=seed), *SCREEN)
    assert board.spots == fitted_board(scene, *SCREEN).spots
    assert all(line.isprintable() and cell_len(line) <= SCREEN[0] for line in texts(board))


def test_a_count_in_the_heading_is_whole_or_left_out(views):
    scene = views("canfield", 0)[0]._replace(moves=50)
    with speaking(catalogue("ru")):
        whole = set(texts(fitted_board(scene, 200, 21))[1].split(" · "))
        for columns in range(60, 81, 4):
            assert set(texts(fitted_board(scene, columns, 21))[1].split(" · ")) < whole


def test_marks_colour_the_run_its_targets_and_the_cursor():
    position = heaped(variant_of("freecell"), "t2", ["TS", "9H", "8C"])
    position.piles["t3"] = ["TC"]
    marks = Marks(("t2", 1), frozenset({"t3", "t4"}), ("t3", 0))
    board = fitted_board(Scene(position), *SCREEN, marks=marks)
    assert re.findall(FACE, inked(board, "chosen", "chosen-red")) == ["9♥", "8♣"]
    assert inked(board, "target") == "t3t4"
    assert "»10♣" in inked(board, "cursor")
    assert board.spots == fitted_board(Scene(position), *SCREEN).spots


@pytest.mark.parametrize("styles", [TOOLKIT_STYLES, PLAIN_STYLES])
def test_marks_show_with_colour_and_without(styles):
    style = Style.from_dict(styles)
    looks = {style.get_attrs_for_style_str(f"class:{ink}") for ink in ("black", "chosen", "cursor")}
    assert len(looks) == 3


def test_a_wrapped_fan_in_show_has_the_top_edges_of_its_cards():
    position = heaped(variant_of("mill"), "t2", ["9H", "6S", "4C", "JH", "TH", "8H"])
    board = plain_board(Scene(position))
    assert "╭ 9♥╮" in board
    assert "│6♠│4♣│J♥│10♥│ 8♥│" in board
