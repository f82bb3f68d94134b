import random

import pytest

from own_games import DISCARDS, EVERY_GAME, PLACING, THREE_PACKS
from patience.engine import referee
from patience.engine.analysis.simple_player import choose, simple_player_wins
from patience.engine.analysis.win_rates import PairedTally, Tally, Trial, tango_low, wilson
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import find_game, game_from_source
from patience.engine.moves import Move
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Outcome
from support import every_variant, variant_id


def test_wilson():
    assert wilson(150, 1000) == pytest.approx((0.1292, 0.1735), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def paired(**counts):
    """By two letters a pair: won, lost or unknown."""
    verdicts = {"w": "winnable", "l": "unwinnable", "u": "unknown"}
    tally = PairedTally()
    for pair, count in counts.items():
        for _deal in range(count):
            tally.add(*(Trial("1", Outcome(verdicts[each], (), 0, 0, "plain")) for each in pair))
    return tally


def test_the_paired_interval():
    # Where the score test turns into McNemar's, the end is 0: (b - c)² / (b + c) is 1.96².
    assert tango_low(3, 0, 50) < 0 < tango_low(4, 0, 50)
    assert tango_low(60, 41, 500) < 0 < tango_low(60, 40, 500)
    # With no deal that differs, each end is Wilson's for a share of none.
    assert paired(ww=4, ll=6).interval() == pytest.approx((-wilson(0, 10)[1], wilson(0, 10)[1]))
    assert paired(lw=10).interval()[1] == 1
    assert (paired().difference(), paired().interval()) == (None, (-1, 1))


def test_unknown_deals_count_against_each_end_of_the_paired_interval():
    tally = paired(lw=9, wl=2, ww=20, uw=3, wu=4, uu=1)
    assert (tally.gained, tally.lost, tally.undecided, tally.difference()) == (9, 2, 8, 7 / 39)
    worst, best = paired(lw=9, wl=7, ww=23), paired(lw=13, wl=2, ww=24)
    assert tally.interval() == (worst.interval()[0], best.interval()[1])


def test_unknown_deals_widen_the_interval_both_ways():
    tally = Tally()
    for verdict in ["winnable"] * 3 + ["unknown"] * 2 + ["unwinnable"] * 5:
        tally.add(Trial("1", Outcome(verdict, (), 0, 0, "plain")))
    assert tally.interval() == (wilson(3, 10)[0], wilson(5, 10)[1])


def own(text):
    return variant_of(game_from_source(text))


def with_hidden_cards_shuffled(position, chance):
    twin = position.copy()
    places = [(name, at) for name in position.piles for at in position.hidden_depths(name)]
    cards = [position.piles[name][at] for name, at in places]
    chance.shuffle(cards)
    for (name, at), card in zip(places, cards, strict=True):
        twin.piles[name][at] = card
    return twin


@pytest.mark.parametrize(
    "variant", [*every_variant(), *map(own, EVERY_GAME.values())], ids=variant_id
)
def test_the_simple_player_is_legal_and_blind_to_hidden_cards(variant):
    position, chance = from_seed(variant, "1"), random.Random(1)
    for _move in range(60):
        move = choose(position, set())
        assert move == choose(with_hidden_cards_shuffled(position, chance), set())
        if move is None:
            break
        assert referee.objection(position, move) is None
        referee.make(position, move)


def test_the_simple_player_wins_the_phalanx_about_as_often_as_is_known():
    def share(options):
        variant = variant_of("macedonian-phalanx", options)
        return sum(simple_player_wins(from_seed(variant, str(n))) for n in range(100))

    assert 20 <= share({"redeals": 0}) <= 45
    assert 87 <= share({}) < 100


@pytest.mark.parametrize(
    ("game", "options", "least"),
    [("pyramid", {}, 3), ("tripeaks", {}, 5), ("spider", {"suits": 1}, 5), ("twenty", {}, 5)],
)
def test_the_simple_player_wins_a_fair_share_of_the_easier_games(game, options, least):
    variant = variant_of(game, options)
    assert sum(simple_player_wins(from_seed(variant, str(n))) for n in range(20)) >= least


@pytest.mark.parametrize(
    ("game", "piles", "liked"),
    [
        ("golf", {"f": "5C", "t1": "KD 4D", "t2": "6H", "t3": "7S"}, "6H@t2-f"),
        ("pyramid", {"t1": "6C", "t28": "7C", "w": "7D", "s": "6D"}, "6C@t1-t28"),
        ("spider", {"t1": "2C 8S", "t2": "9H", "t3": "9S"}, "8S@t1-t3"),
        ("scorpion", {"t1": "2C 8S KD", "t2": "4H 9S", "s": "AC"}, "8S@t1-t2"),
    ],
)
def test_what_the_simple_player_likes(game, piles, liked):
    assert str(choose(position_of(find_game(game).source, **piles), set())) == liked


def test_the_simple_player_splits_a_run_to_fill_the_spaces_and_then_draws():
    tops = {f"t{n}": "KD" for n in range(2, 9)}
    position, seen = position_of(find_game("spider").source, t1="9S 8S 7S", s="AC", **tops), set()
    for _space in range(2):
        referee.make(position, choose(position, seen))
    assert choose(position, seen) == Move(action="draw")


def position_of(text, **piles):
    position = Position(own(text))
    position.piles.update({name: cards.split() for name, cards in piles.items()})
    return position


def test_the_simple_player_discards_nothing_that_it_would_take_back():
    position = position_of(DISCARDS, t1="2S 5C", t2="5D", t3="5H", t4="3C", s="AS")
    assert choose(position, set()) == Move(action="draw")


def test_the_simple_player_places_a_card_when_the_draw_waits_for_that():
    position = position_of(PLACING, t1="2S", t2="3S", t3="3D", t4="3C", w="4H", s="AS")
    assert choose(position, set()).source == "w"


def test_the_simple_player_does_not_take_a_top_card_for_its_twin_at_the_bottom():
    position = position_of(THREE_PACKS, t1="3S AH 3S", c1="3H", c2="3H")
    assert choose(position, set()) == Move("3S", "t1", "t2")
