"""Rule files that nobody has seen are played, worded, recorded and drawn like any game."""

import random
from collections import Counter
from itertools import chain

import pytest

from game_laws import check_rulings
from patience.cli.render.rules_page import rules_page
from patience.cli.render.screen import Screen
from patience.engine import Move, referee
from patience.engine.dealing.reachable import why_unreachable
from patience.engine.dealing.start import from_pack, from_piles, from_seed
from patience.engine.dealing.validate import check_position
from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from random_rules import random_rules
from rule_file_laws import check
from support import random_play


def check_game(seed):
    text, chance = random_rules(seed), random.Random(seed)
    check(text)
    variant = variant_of(game_from_source(text))
    assert "Piles:" in rules_page(variant, Screen())
    position = from_seed(variant, str(seed))
    cards = Counter(chain(*position.piles.values()))
    for made, _ in enumerate(chain([None], random_play(position, seed, 60))):
        assert Counter(chain(*position.piles.values())) == cards
        check_position(position)
        assert why_unreachable(position) is None
        if made % 15 == 0:
            check_rulings(position, chance)
    check_rulings(position, chance)


@pytest.mark.parametrize("seed", range(-40, 100))
def test_random_play(seed):
    check_game(seed)


def test_a_closed_foundation_whose_last_card_is_taken_back():
    text = """
        name = "closed"
        ranks = "A23"
        suits = "SS"
        foundations = {match = "any", closed-by = "reserve", take-back = true}
        reserve = {piles = 2}
        tableau = {piles = 2}
        deal = [{to = "reserve", cards = 2}, {}]
    """
    position = from_pack(variant_of(game_from_source(text)), ["3S", "3S", "2S", "2S", "AS", "AS"])
    for move in (("AS", "t1", "f1"), ("2S", "t1", "f1"), ("3S", "r1", "f1"), ("3S", "f1", "t1")):
        assert Move(*move) in referee.legal_moves(position)
        referee.make(position, Move(*move))
    assert from_piles(position.variant, position.piles, {}, 0, False).is_same(position)
