"""How cards leave, and what wins."""

import pytest

from patience.engine import GAMES
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, Move
from patience.engine.referee import is_won
from patience.engine.referee.variant import Variant, variant_of
from patience.engine.rules.goals import Goal
from patience.engine.rules.leaving import Chains, FullSuits, Leaving, Pairs, Staying


def test_each_game_has_its_way_of_leaving():
    ways = {game: type(variant_of(game).leaving) for game in GAMES}
    assert {game: way for game, way in ways.items() if way is not Leaving} == {
        **dict.fromkeys(("betrothed", "gaps", "accordion"), Staying),
        "black-hole": Chains,
        "golf": Chains,
        "tripeaks": Chains,
        "pyramid": Pairs,
        "spider": FullSuits,
        "scorpion": FullSuits,
    }


@pytest.mark.parametrize(
    ("game", "move", "piles"),
    [
        ("pyramid", Move("6D", "t22", "w"), ("t22", "w")),
        ("pyramid", Move("KD", "t22", "f"), ("t22",)),
        ("pyramid", DRAW, ()),
        ("klondike", Move("AD", "t1", "f2"), ("t1",)),
        ("klondike", Move("6D", "t1", "t2"), ()),
        ("crescent", Move("6D", "f2", "f6"), ()),
    ],
)
def test_the_cards_that_a_move_takes_off(game, move, piles):
    assert variant_of(game).leaving.takes_off(move) == piles


def test_only_a_card_that_is_built_on_keeps_its_place_among_those_gone():
    cards = ["8C", "7D", "6H"]
    assert variant_of("golf").leaving.in_standard_order(cards) == ["7D", "8C", "6H"]
    assert variant_of("pyramid").leaving.in_standard_order(cards) == ["6H", "7D", "8C"]


def test_the_referee_asks_a_new_goal_whether_it_is_met():
    class OnePile(Goal):
        fills = None

        def is_met(self, tableau):
            return sum(map(bool, tableau)) == 1

    variant = Variant(variant_of("klondike").game, variant_of("klondike").options)
    variant.goal = OnePile("one-pile")
    variant.rules = variant.rules._replace(goal=variant.goal)
    position, wins = from_seed(variant, "1"), []
    for names in (variant.tableau[2:], ["t2"], ["s"]):
        for pile in position.row(names):
            pile.clear()
        wins.append(is_won(position))
    assert wins == [False, False, True]
