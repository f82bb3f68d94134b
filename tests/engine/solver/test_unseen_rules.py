"""Made-up rules: which the kernel takes, and the faults that such rules once showed."""

import random
from collections import Counter, namedtuple

import pytest

from own_games import GOLF, PLAIN_ONLY, edited
from patience.engine import DealError, IllegalMoveError, RuleFileError, referee
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import GAMES, game_from_source
from patience.engine.moves import DRAW, Move
from patience.engine.referee.short_forms import resolve
from patience.engine.referee.variant import Variant, variant_of
from patience.engine.rules.goals import Goal
from patience.engine.rules.leaving import Leaving
from patience.engine.solver import plain
from patience.engine.solver.proofs.prunings import NO_PRUNING, Pruning, prunings_of
from patience.engine.solver.search import backend, solve
from patience.engine.solver.tables import tables_of
from patience.engine.solver.tables.coverage import KERNEL_WORDS, is_covered, words_of
from patience.engine.solver.weights import tactics_for
from solver_laws import check_moves, prunings_on, random_weights
from solving import exhaustive, made_up, needs_kernel, position_of, verdicts, wins, within
from support import random_play


def klondike(packs=1, piles=7, draw=3, **tableau):
    usual = {"piles": piles, "move": "runs", "spaces": "K", "face_down": "covered"}
    return made_up(
        packs=packs,
        tableau=usual | tableau,
        deal={"how": "staircase"},
        draw={"cards": draw},
        redeal={"times": "unlimited"},
    )


def check_play(variant, length=40):
    position = from_seed(variant, "1")
    check_moves(position)
    for _ in random_play(position, 1, length):
        check_moves(position)


@needs_kernel
@pytest.mark.parametrize("spaces", ["K", "any"])
@pytest.mark.parametrize("draw", [1, 2, 3])
def test_klondike_with_two_packs_solves_in_the_kernel(draw, spaces):
    variant = klondike(packs=2, piles=9, draw=draw, spaces=spaces)
    check_play(variant)
    outcomes = (solve(from_seed(variant, str(seed)), within(100_000)) for seed in range(5))
    assert next(each for each in outcomes if each.verdict == "winnable").backend == "compiled"


def test_a_run_from_the_upper_of_two_twins():
    variant = made_up(packs=2, ranks="289T", suits="CHS", tableau={"piles": 3, "move": "runs"})
    rest = "2C 2H 2H 2S 2S 8C 8C 8H 8H 8S 9C 9C 9S 9S TC TC TH TH TS"
    position = position_of(variant, t1="9H 2C 9H 8S", t2="TS", t3=rest)
    move = Move("9H", "t1", "t2")
    assert referee.objection(position, move) is None
    assert referee.after(position, move).piles["t2"] == ["TS", "9H", "8S"]
    if backend() == "compiled":
        check_moves(position)


def test_a_refusal_on_a_foundation_that_builds_up_or_down_in_any_suit():
    variant = variant_of(game_from_source(GOLF))
    position = referee.after(from_seed(variant, "1"), DRAW)
    moves = (Move(position.piles[name][-1], name, "f") for name in variant.tableau)
    misfit = next(move for move in moves if referee.objection(position, move))
    with pytest.raises(IllegalMoveError, match="it builds up or down in any suit"):
        resolve(position, misfit)


def test_a_redeal_that_leaves_cards_over_with_no_stock():
    with pytest.raises(RuleFileError, match="no stock for the rest"):
        made_up(tableau={"piles": 4}, redeal={"how": "packets", "cards": 4})


def test_no_search_meets_a_redeal_that_leaves_cards_over_with_no_stock():
    variant = made_up(
        ranks="A23",
        suits="HS",
        foundations={"capacity": 2},
        tableau={"piles": 2, "build": "none"},
        reserve={"piles": 1, "to": []},
        deal=[{"to": "reserve", "cards": 2}, {"to": "tableau"}],
        redeal={"how": "packets", "cards": 2},
    )
    with pytest.raises(DealError, match="may gather"):
        position_of(variant, t1="AH 2H 3H", t2="AS 2S 3S")


@needs_kernel
def test_three_copies_of_a_card_in_the_stock_share_no_key():
    variant = made_up(
        packs=3,
        ranks="A23",
        suits="S",
        tableau={"piles": 1},
        deal={"cards": 1},
        draw={"cards": 2},
        redeal={"times": 2},
    )
    lost = 0
    for seed in range(60):
        position = from_seed(variant, str(seed))
        expected = plain.search(position, within(20_000))
        assert verdicts(position) == {expected.verdict}
        if expected.verdict == "unwinnable":
            lost += 1
            assert exhaustive(variant, NO_PRUNING).search(position, within(None), False) == expected
    assert lost


@needs_kernel
@pytest.mark.parametrize("weights", [{"grain": 0}, {"grain": -1}, {"width": 0}, {"growth": -200}])
def test_a_weight_of_zero_or_less(weights):
    from patience.engine.solver.schedule.build import build_kernel

    start = from_seed(variant_of("freecell"), "1")
    kernel = build_kernel(start.variant, tactics_for(start.variant)._replace(**weights))
    assert wins(start, kernel.search(start, within(10**6), True).solution)


@needs_kernel
@pytest.mark.parametrize("game", ["freecell", "klondike", "picture-gallery"])
def test_no_weights_make_a_false_win(game):
    from patience.engine.solver.schedule.build import build_kernel

    variant, chance, won = variant_of(game), random.Random(game), 0
    for seed in range(20):
        weights = random_weights(tactics_for(variant), chance)._replace(haste=10**5, lazy=True)
        start = from_seed(variant, str(seed))
        line = build_kernel(variant, weights).search(start, within(20_000), False).solution
        assert not line or wins(start, line)
        won += bool(line)
    assert won


@needs_kernel
def test_a_move_between_like_piles_holds_back_a_redeal_that_waits_until_stuck():
    variant = made_up(
        ranks="A23",
        suits="S",
        tableau={"piles": 1, "build": "none", "to": "foundations"},
        cells={"piles": 2},
        deal=[{"to": "c1", "cards": 1}, {}],
        redeal={"how": "bottom-to-top", "when": "stuck"},
    )
    assert verdicts(position_of(variant, t1="AS 2S", c1="3S")) == {"unwinnable"}


@needs_kernel
def test_a_move_between_like_piles_may_bring_a_refill():
    variant = made_up(
        ranks="A2", suits="S", tableau={"piles": 2, "refill": "s"}, deal={"to": "t1", "cards": 1}
    )
    assert verdicts(position_of(variant, t1="2S", s="AS")) == {"winnable"}


@needs_kernel
def test_a_safe_card_stays_where_the_game_must_be_stuck():
    """A card sent home early may free moves that go to and fro, so that no redeal ever comes."""
    variant = made_up(
        tableau={"piles": 4},
        deal={"cards": 4},
        draw={"cards": 3},
        redeal={"when": "stuck"},
    )
    assert not prunings_of(tables_of(variant)).phases[0].safe_sources


@needs_kernel
def test_a_card_that_a_shift_frees_may_go_to_either_of_two_foundations():
    by_colour = {"piles": 2, "match": "colour"}
    variant = made_up(
        ranks="A234",
        foundations=by_colour,
        piles={"down": {"kind": "foundations", "build": "down", **by_colour}},
        tableau={"piles": 3, "move": "runs", "spaces": "4", "face_down": "covered"},
        deal={"cards": 14},
        draw={"cards": 1},
    )
    assert [verdicts(from_seed(variant, seed)) for seed in ("447", "570")] == [{"winnable"}] * 2


ONE_TAKEN_BACK = {"kind": "foundations", "piles": 1, "take_back": True}


@needs_kernel
@pytest.mark.parametrize(
    "way_back",
    [
        {"moves": [{"from": "f2", "to": "tableau"}]},
        {"foundations": {"piles": 1}, "piles": {"back": ONE_TAKEN_BACK}},
        {"foundations": {"take_back": True}, "restrictions": [{"from": "f1", "not_ranks": "2345"}]},
    ],
)
def test_twin_foundations_differ_if_cards_come_back_from_only_one(way_back):
    tableau = {"piles": 2, "match": "suit", "spaces": "none"}
    variant = made_up(packs=2, ranks="A2345", suits="S", tableau=tableau, **way_back)
    assert verdicts(from_seed(variant, "191")) == {"winnable"}


TOWERS = {"match": "suit", "spaces": "K", "move": "runs", "run_limit": "cells"}
HOUSE_RULES = {
    "eight-off": {
        "cells": {"piles": 8},
        "tableau": {"piles": 8, **TOWERS},
        "deal": [{"cards": 48}, {"to": "c1..c4"}],
    },
    "seahaven-towers": {
        "cells": {"piles": 4},
        "tableau": {"piles": 10, **TOWERS},
        "deal": [{"cards": 50}, {"to": "c1..c2"}],
    },
    "beleaguered-castle": {
        "tableau": {"piles": 8, "match": "any"},
        "deal": [{"to": "foundations", "how": "take-out", "take": "A"}, {}],
    },
    "easthaven": {
        "foundations": {"take_back": True},
        "tableau": {"piles": 7, "move": "runs", "face_down": "covered"},
        "deal": {"cards": 21},
        "draw": {"to": "tableau"},
    },
    "napoleons-square": {
        "packs": 2,
        "tableau": {"piles": 12, "match": "suit", "move": "runs"},
        "deal": {"cards": 48},
        "draw": {},
    },
    "yukon": {
        "tableau": {"piles": 7, "move": "groups", "spaces": "K", "face_down": list(range(7))},
        "deal": [{"how": "staircase"}, {"to": "t2..t7"}],
    },
    "suit-runs": {
        "tableau": {"piles": 10, "match": "any", "move": "suit-runs"},
        "deal": {"cards": 30},
        "draw": {"to": "tableau"},
    },
    "canfield": {
        "foundations": {"start": "base"},
        "reserve": {"face_down": "covered"},
        "tableau": {"piles": 4, "wrap": True, "move": "runs", "refill": "r"},
        "deal": [{"to": "r", "cards": 13}, {"how": "base-card"}, {"cards": 4}],
        "draw": {"cards": 3},
        "redeal": {"times": "unlimited"},
    },
    "black-hole": {
        "goal": "tableau",
        "foundations": {"piles": 1, "build": "up-or-down", "match": "any", "wrap": True},
        "tableau": {"piles": 17, "build": "none"},
        "deal": [{"to": "f", "how": "take-out", "take": "AS"}, {}],
    },
}


@needs_kernel
@pytest.mark.parametrize("game", HOUSE_RULES)
def test_well_known_games_solve_in_the_kernel(game):
    variant = made_up(**HOUSE_RULES[game])
    check_play(variant)
    deals = [from_seed(variant, str(seed)) for seed in range(10)]
    outcomes = [solve(deal, within(100_000)) for deal in deals]
    assert {each.backend for each in outcomes} == {"compiled"}
    assert "winnable" in {each.verdict for each in outcomes}


@needs_kernel
def test_losses_in_well_known_games_are_borne_out_by_the_unpruned_search():
    verdicts = Counter()
    for variant in (made_up(**keys) for keys in HOUSE_RULES.values()):
        unpruned = exhaustive(variant, NO_PRUNING)
        for deal in (from_seed(variant, str(seed)) for seed in range(10)):
            if solve(deal, within(100_000), with_line=False).verdict == "unwinnable":
                verdicts[unpruned.search(deal, within(100_000), False).verdict] += 1
    assert not verdicts["winnable"]
    assert verdicts["unwinnable"] >= 5


@needs_kernel
@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("backbone", "cards = 1\n\n[redeal]", "cards = 3\n\n[redeal]"),
        ("crescent", 'spaces = "none"', 'spaces = "any"\nmove = "one"'),
        ("egyptian-pyramid", 'start = "base"', 'start = "base"\ntake-back = true'),
        ("first-and-last", "[draw]", '[redeal]\nhow = "bottom-to-top"\n[draw]'),
        ("forty-thieves", 'spaces = "any"', 'spaces = "K"\nmove = "runs"'),
        ("freecell", '"cells-and-spaces"', '"cells"\nwrap = true'),
        ("klondike", 'match = "alternate"', 'match = "colour"'),
        ("macedonian-phalanx", 'start = "base"', 'start = "base"\nbuild = "down"'),
        ("mill", 'spaces = "none"', 'spaces = "any"\nmove = "runs"'),
        ("picture-gallery", 'spaces = "none"', 'spaces = "K"'),
    ],
)
def test_house_rules_stay_in_the_kernel(game, old, new):
    variant = variant_of(game_from_source(edited(game, (old, new))))
    assert backend(variant=variant) == "compiled"
    check_play(variant)


def test_what_the_kernel_lacks_goes_to_the_plain_search():
    for variant in (variant_of(game_from_source(PLAIN_ONLY)), klondike(packs=3)):
        assert solve(from_seed(variant, "1"), within(50)).backend == "plain"


def with_route(variant, change):
    """As if the vocabulary had grown."""
    twin = Variant(variant.game, variant.options)
    twin.rules = variant.rules._replace(routes=tuple(map(change, variant.rules.routes)))
    return twin


def test_a_new_value_or_field_is_left_out_until_it_is_admitted():
    variant = variant_of("klondike")
    route = variant.rules.routes[0]
    grown = namedtuple("Route", (*route._fields, "flips"), defaults=[False])
    assert is_covered(with_route(variant, lambda route: route))
    assert not is_covered(with_route(variant, lambda route: route._replace(room="halves")))
    flipping = with_route(variant, lambda route: grown(*route, flips=True))
    assert any(word.endswith(".flips") for word in words_of(flipping.rules) - KERNEL_WORDS)


def test_a_new_goal_or_way_of_leaving_is_left_out_until_it_is_admitted():
    variant = variant_of("klondike")
    new_goal, new_way = (with_route(variant, lambda route: route) for _ in range(2))
    new_goal.rules = variant.rules._replace(goal=type("Circle", (Goal,), {})("circle"))
    new_way.leaving = type("Discards", (Leaving,), {})(variant.rules)
    assert words_of(new_goal.rules) - KERNEL_WORDS == {"goal.kind=circle"}
    assert not is_covered(new_goal)
    assert not is_covered(new_way)


@pytest.mark.parametrize("pruning", Pruning)
def test_a_word_that_the_kernel_alone_admits_turns_each_pruning_off(pruning):
    games = map(variant_of, GAMES)
    tables = [tables_of(variant) for variant in games if pruning in prunings_on(variant)]
    assert tables
    for each in tables:
        found = prunings_of(each._replace(words=each.words | {"route.flips"}), pruning)
        phases = tuple(phase._replace(idle_sources=0) for phase in found.phases)
        assert found._replace(phases=phases) == prunings_of(each, NO_PRUNING)
