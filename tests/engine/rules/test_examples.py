"""The example rule files play as PySolFC plays those games."""

import random

import pytest

import rule_file_laws
from game_laws import check_rulings
from patience.engine import referee
from patience.engine.dealing.start import from_piles, from_seed
from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from patience.engine.unseen.naming import with_names
from support import FIXTURES, vectors

PLAYED = {each["file"]: each for each in vectors("examples")}


def source_of(name):
    return (FIXTURES / "rules" / name).read_text("utf-8")


def rules_of(name):
    return variant_of(game_from_source(source_of(name)))


@pytest.mark.parametrize("name", PLAYED)
def test_a_game_played_in_pysolfc_has_as_many_moves_at_each_turn_and_ends_alike(name):
    played, variant = PLAYED[name], rules_of(name)
    piles = {pile: cards.split() for pile, cards in played["piles"].items()}
    position = from_piles(variant, piles, played["face_down"], variant.redeals, False)
    for written, count in zip(played["moves"], played["counts"], strict=True):
        legal = {str(move): move for move in referee.legal_moves(position)}
        assert len(legal) == count, written
        move, *names = written.split(" +")
        referee.make(position, with_names(position, legal[move], names))
    showing = {pile: " ".join(position.showing(pile)) for pile in played["showing"]}
    assert showing == played["showing"]
    check_rulings(position, random.Random(name))


@pytest.mark.parametrize("name", [*PLAYED, "klondike-36.toml"])
def test_it_can_be_described_drawn_and_recorded(name):
    rule_file_laws.check(source_of(name))
    assert rules_of(name).game.name  # The laws also let a file be refused.


@pytest.mark.parametrize("name", sorted(PLAYED.keys() - {"citadel.toml"}))
def test_the_deal_has_the_shape_of_pysolfcs(name):
    dealt = from_seed(rules_of(name), "1")
    ours = {pile: len(cards) for pile, cards in dealt.piles.items() if cards and pile[0] != "f"}
    theirs = {pile: len(cards.split()) for pile, cards in PLAYED[name]["piles"].items()}
    assert ours == {pile: size for pile, size in theirs.items() if pile[0] != "f"}
    assert {pile: n for pile, n in dealt.unturned.items() if n} == PLAYED[name]["face_down"]


def test_with_36_cards_a_king_goes_on_an_ace_and_only_an_ace_fills_a_space():
    position = from_seed(rules_of("klondike-36.toml"), "1")
    for pile in position.piles.values():
        pile.clear()
    position.unturned = dict.fromkeys(position.unturned, 0)
    position.piles.update(t1=["9C", "AS"], t2=["KH"], t3=["6D"], t4=["7S"], t5=["7H"], t6=["TH"])
    moves = sorted(map(str, referee.legal_moves(position)))
    assert moves == ["6D@t3-f2", "6D@t3-t4", "AS@t1-t7", "KH@t2-t1"]
