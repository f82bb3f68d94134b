"""Games that were played in PySolFC and KPat end here as they ended there."""

import bz2
import gzip
import json
import re

import pytest

from patience.engine.referee.variant import variant_of
from patience.formats.foreign.pysolfc.games import GAMES, name_of
from support import FIXTURES, sheet_of

SAVES = FIXTURES / "saves"
ENDINGS = {
    ending["file"]: ending
    for ending in map(json.loads, (SAVES / "endings.jsonl").read_text().splitlines())
}
OTHER_GAMES = {"backbone-a-3.2.0.pso": "Backbone"}
KLONDIKE = (SAVES / "klondike1-b-autodrop.kpat").read_text()


@pytest.fixture
def convert(cli):
    def played(name, flags=""):
        ran = cli(f"convert {flags}", SAVES / name)
        assert ran.status == 0, ran.err
        found = sheet_of(ran.out)
        assert (found.fault, found.sheet.warnings) == (None, [])
        return found

    return played


@pytest.mark.parametrize("name", sorted(ENDINGS.keys() - OTHER_GAMES))
def test_a_save_ends_as_it_did_there(name, convert):
    position, ending = convert(name).position, ENDINGS[name]
    tableau = ending["tableau"]
    if position.variant.options.get("suits", 4) != 4:
        tableau = [[card.replace("C", "S") for card in pile] for pile in tableau]
    ours = position.row(position.variant.tableau or position.variant.cells)
    if position.variant.game.name == "accordion":  # PySolFC takes the covered cards away.
        dealt = list(filter(None, tableau))
        assert [pile[-1:] for pile in ours[: len(dealt)]] == dealt
        assert sum(map(len, ours[: len(dealt)])) == len(dealt) + ending["foundation_cards"]
        return
    assert ours == tableau
    assert position.cards_home() == ending["foundation_cards"]
    # In Golf and TriPeaks, PySolFC calls the foundation its waste.
    waste = "f" if position.variant.game.name in ("golf", "tripeaks") else "w"
    assert position.piles.get(waste, []) == ending["waste"]


@pytest.mark.parametrize(
    ("name", "seed", "rules", "moves"),
    [
        ("klondike1-a-3.2.0.pso", "pysol:12345678901234567902", {"draw": 1}, 60),
        ("klondike3-b-3.2.0.pso", "pysol:24", {}, 80),
        ("freecell-b-2.6.4.pso", "ms:24", {"take-back": "yes"}, 119),
        ("spider1-fullsuit-3.2.0.pso", "pysol:12345678901234567890", {"suits": 1}, 69),
        ("spider1-suit-stays-3.2.0.pso.xz", "pysol:277", {"suits": 1, "by-hand": "yes"}, 126),
        ("freecell-a.kpat", "ms:1799787384", {}, 39),
        ("spider1-b-byhand.kpat", None, {"suits": 1, "deal-to-space": "yes"}, 67),
        ("spider2.kpat.xz", None, {"suits": 2, "deal-to-space": "yes"}, 54),
        ("klondike3.kpat.xz", None, {"take-back": "no"}, 53),
        ("streets-and-alleys.kpat.xz", None, {"aces": "in", "take-back": "yes"}, 38),
        ("yukon.kpat.xz", None, {}, 20),
        ("bakers-game.kpat.xz", "ms:1424329477", {"build": "suit"}, 23),
        ("eight-off.kpat.xz", None, {}, 21),
        ("seahaven-towers.kpat.xz", None, {}, 26),
        ("golf.kpat", None, {}, 29),
        ("aces-up.kpat.xz", None, {}, 12),
        ("montana-a-3.2.0.pso", "pysol:12345678901234567890", {"redeal-when": "any"}, 57),
        ("accordion-by-ones-3.2.0.pso.xz", "pysol:5", {}, 41),
        ("la-belle-lucie-3.2.0.pso.xz", "pysol:901", {"take-back": "yes"}, 40),
    ],
)
def test_the_seed_and_the_rules(name, seed, rules, moves, convert):
    played = convert(name)
    assert (played.sheet.seed, played.sheet.variant.changed_options) == (seed, rules)
    assert len(played.moves) == moves


def test_a_shuffle_of_pysolfcs_names_its_cards_and_one_to_come_is_noted(cli):
    ran = cli("convert", SAVES / "la-belle-lucie-3.2.0.pso.xz")
    assert ("8. redeal +KS +9H +KD +JD" in ran.out, ran.err) == (True, "")
    assert cli("fmt", stdin=ran.out).out == ran.out
    assert "will shuffle the cards otherwise" in cli("convert", SAVES / "gaps-3.2.0.pso.xz").err


def test_pysolfcs_canfield_moves_no_part_of_a_run(cli):
    ran = cli("convert", FIXTURES / "elsewhere/pysol-canfield.pso")
    assert ran.err == ""
    assert "3C@t4-t1" not in cli("moves", stdin=ran.out).out
    assert "3C@t4-t1" in cli("moves", stdin=ran.out.replace("part-runs=no", "")).out


def test_every_game_in_the_table_has_a_name_and_all_our_piles():
    for game_id, game in GAMES.items():
        assert not name_of(game_id).startswith("#")
        variant = variant_of(*game.counterparts()[0][:2])
        playing = [name for name, role in variant.roles.items() if role != "foundation"]
        assert {name for name in playing if name[0] != "h"} <= set(game.pile_names())


@pytest.mark.parametrize(("name", "title"), OTHER_GAMES.items())
def test_another_game_is_refused_by_name(name, title, cli):
    ran = cli("convert", SAVES / name)
    assert (ran.status, ran.out) == (2, "")
    assert f"PySolFC's {title}, and no game of ours" in ran.err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"klondike"', '"gypsy"', "KPat's Gypsy, and no game"),
        ('"klondike" game-type-options="1"', '"spider" game-type-options="3"', "a variant of"),
    ],
)
def test_so_is_one_of_kpats(old, new, words, cli):
    assert words in cli("convert", stdin=KLONDIKE.replace(old, new)).err


def test_a_variant_that_only_its_moves_give_away(cli):
    ran = cli("convert", SAVES / "forecell.kpat.xz")
    assert (ran.status, ran.out) == (2, "")
    assert "this is KPat's Forecell, and no game of ours" in ran.err


def test_the_users_rules_decide(cli, convert):
    assert convert("freecell-b-2.6.4.pso", "--rule take-back=no").sheet.result == "won"
    ran = cli("convert --rule take-back=no", SAVES / "freecell-two-cells-2.6.4.pso.xz")
    assert (ran.status, ran.out) == (1, "")
    assert "with take-back=no, a card never leaves a foundation" in ran.err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--game spider", "this is KPat's Klondike, not spider"),
        ("--seed 1", "has its own deal"),
        ("--from pysolfc", "is for --from kpat"),
        ("--rule cells=2", "klondike has no option"),
    ],
)
def test_flags_that_do_not_suit_the_file(flags, words, cli):
    ran = cli(f"convert {flags}", stdin=KLONDIKE)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_several_moves_in_one_step(cli):
    deal, later = KLONDIKE.split("</state>", 1)
    borders = iter(range(1000))
    joined = re.sub(r"</state>\s*<state>", lambda m: "" if next(borders) % 3 else m[0], later)
    assert joined.count("<state") < later.count("<state") / 2
    whole, quick = (
        sheet_of(cli("convert", stdin=f"{deal}</state>{each}").out) for each in (later, joined)
    )
    assert quick.position.is_same(whole.position)
    assert len(quick.moves) == len(whole.moves)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_a_compressed_save(pack, cli):
    data = (SAVES / "yukon-a-3.2.0.pso").read_bytes()
    assert (
        cli("convert", stdin=pack(data)).out == cli("convert --from pysolfc", stdin=data).out != ""
    )


@pytest.mark.parametrize(
    "name", ["klondike", "eight-off", "seahaven-towers", "beleaguered-castle", "golf", "black-hole"]
)
def test_a_boards_game_is_told_from_its_shape(name, convert):
    flags = "--from pysolfc" if name == "beleaguered-castle" else ""  # it could be FreeCell's too
    position = convert(f"{name}.board", flags).position
    lines = (SAVES / f"{name}.board").read_text().splitlines()
    columns = [re.findall(r"\w\w", line) for line in lines if ":" not in line]
    assert (position.variant.game.name, position.row(position.variant.tableau)) == (name, columns)


def test_a_boards_talon_is_in_drawing_order(convert):
    dealt = sheet_of("game: klondike\nseed: pysol:24").position
    assert convert("klondike.board").position.is_same(dealt)


@pytest.mark.parametrize(
    "name", ["yukon-a-3.2.0.pso", "golf-2.6.4.pso.xz", "freecell-a.kpat", "klondike.board"]
)
def test_other_commands_name_convert(name, cli, here):
    data = (SAVES / name).read_bytes()
    (here / name).write_bytes(data)
    for command in ("verify", "fmt --write", "show", "solve", "analyze", "grade", "play"):
        ran = cli(command, name)
        assert (ran.status, "patience convert" in ran.out + ran.err) == (2, True), command
    assert (here / name).read_bytes() == data
