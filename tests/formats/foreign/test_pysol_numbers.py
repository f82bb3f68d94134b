"""`pysol:N` deals what PySolFC's own saves show, in every game that is mapped to one of its."""

import pytest

from patience.engine import Board, DealError
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import find_game, game_from_source
from patience.engine.referee.variant import variant_of
from patience.formats.foreign.pysolfc.games import GAMES
from patience.formats.foreign.pysolfc.save import read_pysolfc_save
from patience.formats.foreign.saves.following import follow_save
from patience.formats.foreign.saves.packing import unpacked
from support import FIXTURES, sheet_of

NUMBERS = {
    "accordion-3.2.0.pso.xz": 77777,
    "aces-up-3.2.0.pso.xz": 40903,
    "calculation-3.2.0.pso.xz": 40256,
    "gaps-3.2.0.pso.xz": 53,
    "la-belle-lucie-3.2.0.pso.xz": 901,
    "napoleons-tomb-3.2.0.pso.xz": 277,
    "alternation-2.6.4.pso.xz": 77777,
    "beleaguered-castle-3.2.0.pso.xz": 34,
    "black-hole-2.6.4.pso.xz": 77777,
    "canfield-3.2.0.pso.xz": 105,
    "../elsewhere/pysol-canfield.pso": 40000,
    "crescent-a-3.2.0.pso": 12345678901234567890,
    "easthaven-2.6.4.pso.xz": 77777,
    "eight-off-3.2.0.pso.xz": 258,
    "forty-thieves-takeback-3.2.0.pso": 12345678901234567990,
    "napoleons-square-3.2.0.pso.xz": 295,
    "pyramid-3.2.0.pso.xz": 38,
    "russian-3.2.0.pso.xz": 20,
    "scorpion-2.6.4.pso.xz": 77777,
    "seahaven-towers-2.6.4.pso.xz": 77777,
    "spider-b-3.2.0.pso": 24,
    "spider1-fullsuit-3.2.0.pso": 12345678901234567890,
    "spider2-3.2.0.pso.xz": 270,
    "tripeaks-3.2.0.pso.xz": 22231,
    "twenty-3.2.0.pso.xz": 77777,
    "yukon-a-3.2.0.pso": 12345678901234567890,
}


def start_of(name):
    saved = read_pysolfc_save(unpacked((FIXTURES / "saves" / name).read_bytes()))
    return follow_save(saved._replace(history=[]))[0]


@pytest.mark.parametrize(("name", "number"), NUMBERS.items())
def test_a_number_deals_what_its_save_holds(name, number):
    found = start_of(name)
    assert from_seed(found.start.variant, f"pysol:{number}").piles == found.start.piles
    assert found.sheet.seed == f"pysol:{number}"


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("golf-2.6.4.pso.xz", 40036),
        ("streets-and-alleys-2.6.4.pso.xz", 40146),
        ("pyramid-relaxed-2.6.4.pso.xz", 40193),
    ],
)
def test_a_save_of_a_high_microsoft_number_keeps_its_position(name, number, monkeypatch):
    found = start_of(name)
    assert found.sheet.seed is None
    # With Microsoft's shuffle in place of PySolFC's, the cards are laid as in that save.
    rows = Board("freecell", f"ms:{number}").piles
    pack = [rows[f"t{place % 8 + 1}"][place // 8] for place in range(52)]
    monkeypatch.setattr("patience.engine.dealing.start.pysol_pack", lambda *_given: pack)
    assert from_seed(found.start.variant, "pysol:1").piles == found.start.piles


@pytest.mark.parametrize("game", sorted({each.game for each in GAMES.values()}))
def test_every_mapped_game_has_numbers_and_refuses_the_odd_one(game, cli):
    assert sheet_of(cli(f"show {game} --seed pysol:7 --format record").out).fault is None
    assert "PySolFC itself" in sheet_of(f"game: {game}\nseed: pysol:32000").fault.reason


def test_a_users_file_is_dealt_by_its_own_steps_as_in_the_first_release():
    source = find_game("yukon").source
    with pytest.raises(DealError, match="has no pysol"):
        from_seed(variant_of(game_from_source(source)), "pysol:7")
    numbered = source.replace("packs = 1", 'packs = 1\ndeal-numbers = ["pysol"]')
    dealt = from_seed(variant_of(game_from_source(numbered)), "pysol:7")
    assert dealt.piles["t7"][:7] == list(Board("klondike", "pysol:7").piles["t7"])
