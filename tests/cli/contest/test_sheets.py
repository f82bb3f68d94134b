"""`deal --format html`. How it prints is tested with the other pages, in a browser."""

import re
import shutil
from html import unescape

import pytest

from patience.cli.render.paper.sheets import deal_sheets
from patience.engine.cards import face
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.games.register import GAMES
from patience.engine.referee.variant import variant_of
from support import FIXTURES, position_text

CARD = r"\[?(?:10|[2-9AJQK])[♣♦♥♠]\]?"


def page_of(position, reveal=False):
    return "".join(deal_sheets([Scene(position, "1", reveal=reveal)]))


def listed(page):
    rows = re.findall(r'<div class="pile"><b>(\w+)</b>(.*?)</div>', page)
    return {name: re.findall(CARD, cards) for name, cards in rows}


@pytest.mark.parametrize("game", GAMES)
def test_the_dealer_is_told_every_card_and_the_player_none_that_is_hidden(game):
    start = from_seed(variant_of(game), "1")
    dealers, players = page_of(start, reveal=True), page_of(start)
    assert listed(dealers) == {
        name: [
            f"[{face(card)}]" if start.is_hidden(name, depth) else face(card)
            for depth, card in enumerate(pile)
        ]
        for name, pile in start.piles.items()
        if pile and name != "s"
    }
    stock = re.findall(CARD, dealers.partition('<div class="stock">')[2])
    assert stock == [face(card) for card in reversed(start.piles.get("s", []))]
    for page in (dealers, players):
        assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
    showing = [card for name in start.piles for card in start.showing(name)]
    assert sorted(re.findall('href="#card-(..)"', players)) == sorted(showing)
    for name in start.piles:
        for depth in start.hidden_depths(name):
            start.piles[name][depth] = "??"
    assert page_of(start) == players


def test_face_up_cards_that_the_picture_squares_are_listed(cli):
    text = position_text("freecell", "t1", f1="AC 2C 3C")
    assert listed(cli("deal - --format html", stdin=text).out) == {"f1": ["A♣", "2♣", "3♣"]}


def test_a_file_of_deals_prints_as_its_seeds_do(cli, here):
    (here / "deals").write_text(cli("deal golf --seeds 1..70").out, "utf-8")
    (here / "golf").write_text("not a deal")
    page = cli("deal golf --seeds 1..70 --format html").out
    assert re.findall(r"<b>Deal (\d+)</b>", page) == [str(n) for n in range(1, 71)]
    assert (page.count("<html"), page.endswith("</html>\n")) == (1, True)
    assert cli("deal deals --format html") == (0, page, "")


@pytest.mark.parametrize(
    ("game", "move", "cites"),
    [
        ("klondike --rule draw=1", "draw", "deal: 2"),
        ("freecell --rule cells=2", "t1-c", "seed: <i>&"),
        ("towers.toml", "t1-c", "deal: 2"),
    ],
)
def test_a_sheets_own_lines_begin_an_accepted_entry(cli, here, game, move, cites):
    shutil.copy(FIXTURES / "rules/towers.toml", here)
    deals = (cli(f"deal {game} --seed", seed).out for seed in ("1", "<i>&"))
    (here / "deals.txt").write_text("\n".join(deals), "utf-8")
    page = cli("deal deals.txt --format html").out
    lines = re.findall("<span>(.*?)</span>", page.rpartition('class="entry"')[2])
    entry = unescape("\n".join(lines)) + f" Anna\n{move}\n"
    assert ("<i>&" in page, cites in entry) == (False, True)
    assert cli("rank --json --against deals.txt", stdin=entry).json["player"] == "Anna"


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_told_the_seed_only_if_no_card_is_hidden(cli, game):
    words = f"deal {game} --seed swordfish --format html"
    is_open = not from_seed(variant_of(game), "swordfish").face_down()
    assert ("swordfish" in cli(words).out) == is_open
    assert "seed swordfish" in cli(f"{words} --reveal").out


def test_a_picked_seed_that_the_sheet_leaves_out_is_not_lost(cli):
    ran = cli("deal golf --count 2 --format html")
    seeds = re.findall(r"deal \d has seed (\d+)", ran.err)
    assert cli("deal golf --format html --seeds -", stdin="\n".join(seeds)) == (0, ran.out, "")
    assert cli("deal mill --format html").err == ""


def test_unknown_cards_stay_unknown(cli):
    page = cli("deal --format html --reveal", FIXTURES / "unknown/klondike.txt").out
    assert page.count("[??]") == 21


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("missing.txt", "missing.txt: there is no such file"),
        ("- --seed 1", "--seed goes with a game's name"),
        ("- --json", "--json cannot be used with --format html"),
        ("-", "<stdin>:3:"),
        ("klondyke", "klondike"),
    ],
)
def test_what_cannot_be_printed_gives_no_page(cli, here, words, reason):
    ran = cli(f"deal --format html {words}", stdin="game: mill\nseed: 1\ngame: mill\n")
    assert (ran.status, ran.out, reason in ran.err) == (2, "", True)


def test_no_winnable_deal_gives_no_page(cli):
    ran = cli("deal betrothed --winnable --seeds 1..2 --format html")
    assert (ran.status, ran.out) == (1, "")


def test_where_piles_go_unnamed_moves_are_asked_for_by_cards(cli):
    assert "write moves by cards" in cli("deal pyramid --seed 1 --format html").out
    assert "write moves by cards" not in cli("deal mill --seed 1 --format html").out
    assert cli("verify --game pyramid --seed 1", stdin="5S-8H KS-f").status == 0
