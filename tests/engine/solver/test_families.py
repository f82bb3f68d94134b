"""The families' own searches agree with the general ones, and their lines win."""

import random
from collections import Counter
from functools import cache

import pytest

from patience.engine import GAMES, referee
from patience.engine.dealing.start import from_piles, from_seed
from patience.engine.games.register import game_from_source
from patience.engine.profiles import profile_for
from patience.engine.referee.variant import variant_of
from patience.engine.solver.outcome import Limits
from patience.engine.solver.proofs.prunings import NO_PRUNING
from patience.engine.solver.search import solve
from patience.engine.solver.searches.families import family_of
from patience.engine.solver.weights import tactics_for
from patience.formats import parse_records
from solving import cramped, endgame, exhaustive, made_up, needs_kernel, one_pass, wins, within

pytestmark = needs_kernel

FAMILY_GAMES = ("klondike", "freecell", "egyptian-pyramid", "forty-thieves", "crescent")
KLONDIKE = {"piles": 7, "match": "alternate", "spaces": "K", "move": "runs", "face_down": "covered"}
THIEVES = {"piles": 10, "match": "suit", "spaces": "any"}
BASE_DEAL = [{"how": "base-card"}, {"cards": 20}]


def like_klondike(cards=3, tableau=(), **keys):
    usual = {"deal": [{"how": "staircase"}], "redeal": {"times": "unlimited"}}
    return made_up(tableau=KLONDIKE | dict(tableau), draw={"cards": cards}, **usual | keys)


def like_thieves(cards=1, tableau=(), **keys):
    usual = {"packs": 2, "deal": [{"cards": 20}]}
    return made_up(tableau=THIEVES | dict(tableau), draw={"cards": cards}, **usual | keys)


def like_crescent(old, new):
    source = variant_of("crescent").game.source.replace('name = "crescent"', 'name = "ours"')
    assert source.count(old) == 1
    return variant_of(game_from_source(source.replace(old, new)))


def label_of(variant):
    """Return the name of the profile that gives the family's search its weights, if any."""
    family = family_of(variant)
    return family and profile_for(variant, family.module).name


@cache
def general(variant):
    from patience.engine.solver.schedule.build import build_kernel

    return build_kernel(variant, tactics_for(variant))


def test_which_shipped_games_have_one():
    labels = {game: label for game in GAMES if (label := label_of(variant_of(game)))}
    assert labels == {label: label for label in FAMILY_GAMES}


@pytest.mark.parametrize(
    ("variant", "label"),
    [
        (lambda: like_klondike(2), "klondike"),
        (lambda: like_klondike(foundations={"take_back": False}), "klondike"),
        (lambda: like_klondike(4), None),
        (lambda: like_klondike(packs=2), None),
        (lambda: like_klondike(tableau={"spaces": "any"}), None),
        (lambda: like_klondike(tableau={"piles": 9}), None),
        (lambda: like_klondike(tableau={"move": "one"}), None),
        (lambda: like_thieves(tableau={"piles": 12}), "forty-thieves"),
        (lambda: like_thieves(tableau={"piles": 13}), None),
        (lambda: like_thieves(tableau={"spaces": "K"}), None),
        (lambda: like_thieves(tableau={"match": "alternate"}), None),
        (lambda: like_thieves(2), None),
        (lambda: variant_of("egyptian-pyramid", {"spaces": "waste"}), "egyptian-pyramid"),
        (lambda: variant_of("egyptian-pyramid", {"build": "any"}), None),
        (lambda: variant_of("freecell", {"cells": 2}), "freecell"),
        (lambda: variant_of("freecell", {"build": "suit"}), None),
        (lambda: variant_of("crescent", {"transfer": "yes", "wrap": "no"}), "crescent"),
        (lambda: like_crescent('build = "up-or-down"', 'build = "down"'), None),
        (lambda: like_crescent('spaces = "none"', 'spaces = "any"'), None),
        (lambda: like_crescent("fits-two = true", 'not-ranks = "K"'), None),
        (lambda: cramped(variant_of("crescent"), 12), "crescent"),
        (lambda: cramped(variant_of("crescent"), 11), None),
        (lambda: like_crescent('match = "suit"', 'match = "colour"'), None),
        (lambda: like_crescent('how = "bottom-to-top"', 'how = "rounds"'), None),
        (lambda: like_crescent("times = 3", 'times = 3\nwhen = "stuck"'), None),
    ],
)
def test_the_rules_decide_and_not_the_name(variant, label):
    assert label_of(variant()) == label


def around_a_loss(variant, seed, last):
    """Where random play leaves the last moves of a win, and either side of its first loss."""
    chance, start = random.Random(seed), from_seed(variant, str(seed))
    line = solve(start, within(3000), shortening=False).solution
    position = referee.after(start, *line[: max(len(line) - chance.randrange(last), 0)])
    for _move in range(60):
        before = position.copy()
        if not (moves := referee.legal_moves(position)):
            return []
        referee.make(position, chance.choice(moves))
        if solve(position, within(3000), with_line=False).verdict == "unwinnable":
            return [before, position]
    return []


@pytest.mark.parametrize(
    "variant",
    [
        lambda: variant_of("klondike"),
        lambda: variant_of("klondike", {"take-back": "no"}),
        lambda: variant_of("klondike", {"draw": 1}),
        lambda: like_klondike(2, {"piles": 8}),
    ],
    ids=["usual", "no take-back", "by ones", "by twos"],
)
def test_klondikes_verdicts_are_those_of_the_general_search(variant):
    variant, compared = variant(), Counter()
    positions = [from_seed(variant, str(seed)) for seed in range(150)]
    positions += [each for seed in range(100) for each in around_a_loss(variant, seed, 200)]
    for position in positions:
        own = solve(position, within(3000), shortening=False).verdict
        compared[own, general(variant).search(position, within(3000), False).verdict] += 1
    assert not compared["winnable", "unwinnable"] + compared["unwinnable", "winnable"]
    assert min(compared["winnable", "winnable"], compared["unwinnable", "unwinnable"]) >= 15


def test_klondikes_verdicts_are_those_of_the_unpruned_search():
    compared = Counter()
    for seed in range(900):
        options = {"draw": (3, 3, 1)[seed % 3], "take-back": ("yes", "no")[seed // 3 % 2]}
        position = endgame(variant_of("klondike", options), seed, 10 + seed % 17, 2 + seed % 4)
        position.unturned = {n: max(len(position.piles[n]) - 1, 0) for n in position.unturned}
        whole = exhaustive(position.variant, NO_PRUNING).search(position, within(3000), False)
        compared[solve(position, within(3000)).verdict, whole.verdict] += 1
    assert not compared["winnable", "unwinnable"] + compared["unwinnable", "winnable"]
    assert min(compared["winnable", "winnable"], compared["unwinnable", "unwinnable"]) >= 100


def test_few_redeals_are_not_taken_for_many():
    lost = 0
    for seed in range(40):
        many, few = (
            from_seed(variant_of("klondike", {"redeals": redeals}), str(seed))
            for redeals in (99, 0)
        )
        verdicts = [solve(each, within(3000)).verdict for each in (many, few)]
        lost += verdicts == ["winnable", "unwinnable"]
    assert lost >= 3


def test_the_last_redeals_are_counted_when_the_stock_is_small():
    variant, decisive = variant_of("klondike", {"redeals": 9}), 0
    for seed in range(300):
        position, found = one_pass(variant, seed, 4 + seed % 9, 1), set()
        whole = exhaustive(position.variant, NO_PRUNING)
        for redeals in range(5):
            position.redeals_left = redeals
            verdict = whole.search(position, within(20_000), False).verdict
            assert solve(position, within(20_000), shortening=False).verdict == verdict
            found.add(verdict)
        decisive += found == {"winnable", "unwinnable"}
    assert decisive >= 30


@pytest.mark.parametrize(
    ("variant", "positions", "least"),
    [
        (lambda: variant_of("freecell"), 150, 12),
        (lambda: variant_of("freecell", {"cells": 2}), 400, 5),
        (lambda: variant_of("egyptian-pyramid"), 12_000, 3),
        (lambda: variant_of("egyptian-pyramid", {"build": "suit"}), 12_000, 1),
        (lambda: variant_of("egyptian-pyramid", {"spaces": "waste"}), 40_000, 1),
        (lambda: variant_of("forty-thieves"), 12_000, 3),
        (lambda: like_thieves(tableau={"piles": 12, "face_down": "covered"}), 20_000, 12),
        (lambda: like_thieves(foundations={"start": "base"}, deal=BASE_DEAL), 20_000, 4),
        (lambda: variant_of("crescent"), 10_000, 12),
        (lambda: variant_of("crescent", {"wrap": "no", "redeals": "unlimited"}), 10_000, 12),
    ],
)
def test_it_wins_deals_by_itself(variant, positions, least):
    from patience.engine.solver.schedule.build import build_kernel

    variant = variant()
    alone = tactics_for(variant)._replace(head_start=10**9)
    kernels = build_kernel(variant, alone, family=family_of(variant)), general(variant)
    won = 0
    for seed in range(20):
        start = from_seed(variant, str(seed))
        own, other = (kernel.search(start, within(positions), False) for kernel in kernels)
        won += wins(start, own.solution) and own.solution != other.solution
    assert won >= least


@pytest.mark.parametrize("game", ["freecell", "egyptian-pyramid", "forty-thieves", "crescent"])
def test_what_it_cannot_win_is_left_to_the_general_search(game):
    variant, compared = variant_of(game), Counter()
    variant = variant_of(game, {"cells": 1}) if game == "freecell" else variant
    for seed in range(200):
        lay_out = one_pass if seed % 2 and "s" in variant.kinds else endgame
        position = lay_out(variant, seed, 8 + seed % 17, 2 + seed % 3)
        if game == "crescent":  # the same few piles, among its many
            piles = {name: position.piles.get(name, []) for name in variant.kinds}
            position = from_piles(variant, piles, {}, position.redeals_left, False)
        assert label_of(position.variant)
        whole = exhaustive(position.variant).search(position, within(2000), False).verdict
        if whole != "unknown":
            assert solve(position, within(200_000)).verdict == whole
            compared[whole] += 1
    assert min(compared["winnable"], compared["unwinnable"]) >= 20


@pytest.mark.parametrize("game", FAMILY_GAMES)
def test_any_weights_and_any_memory_leave_the_verdict_right(game):
    from patience.engine.solver.schedule.build import build_kernel

    chance, verdicts = random.Random(game), Counter()
    shipped = variant_of(game, {"cells": 1} if game == "freecell" else {})
    for seed in range(60):
        position = endgame(shipped, seed, 24, 6 if seed % 2 else 2)  # with two piles, many are lost
        if game == "crescent":  # the same few piles, among its many
            spread = {name: position.piles.get(name, []) for name in shipped.kinds}
            position = from_piles(shipped, spread, {}, position.redeals_left, False)
        variant, family = position.variant, family_of(position.variant)
        weights = {
            name: chance.choice((0, -1, 900, 2**31 - 1, -(2**31))) for name in family.weights
        }
        kernel = build_kernel(
            variant, tactics_for(variant), family=family._replace(weights=weights)
        )
        position.unturned = {n: max(len(position.piles[n]) - 1, 0) for n in position.unturned}
        limits = Limits(None, 3000, memory=chance.choice((1 << 30, chance.randrange(600_000))))
        found = kernel.search(position, limits, False)
        verdicts[found.verdict] += 1
        assert found.positions <= 3000
        assert wins(position, found.solution) == (found.verdict == "winnable")
        if found.verdict == "unwinnable":
            verdicts["lost", general(variant).search(position, within(3000), False).verdict] += 1
    assert not verdicts["lost", "winnable"]
    assert verdicts["winnable"] >= 10
    assert verdicts["lost", "unwinnable"] >= 5


@pytest.mark.parametrize(("height", "held"), [(10, 0), (11, 0), (12, 0), (10, 1)])
def test_a_crescent_with_a_tall_pile_or_a_card_held_is_still_won(height, held):
    start = from_seed(variant_of("crescent"), "1")
    position = referee.after(start, *solve(start, within(100_000)).solution)
    piles = position.piles
    piles["h1"] += [piles["f1"].pop() for _card in range(held)]
    piles["t16"] += [piles["f2"].pop() for _card in range(height)]
    assert len(solve(position, within(1000)).solution) == height + held


LAST_PASS = """\
game: crescent
seed: 1263
2H@t2-f3 3H@t11-f3 QS@t13-f8 QD@t14-f6 5D@t1-t7 3S@t5-t1 9S@t9-t8 6D@t15-t9 4D@t2-t7 3D@t13-t7
redeal JS@t1-f8 2C@t7-f1 JD@t10-f6 QH@t12-f7 JH@t12-f7 2D@t12-f2 3D@t7-f2 4D@t7-f2 5D@t6-f2
4C@t9-t11 6D@t9-f2 7D@t3-f2 8D@t3-f2 9C@t16-t6 6C@t8-t5 8C@t3-t4 TC@t13-t6 3C@t13-f1 4C@t11-f1
5C@t11-f1 6C@t5-f1 7C@t5-f1 8C@t4-f1 TD@t11-f6 JC@t3-t6 4H@t3-f3 5H@t13-f3 AD@t12-t3 9S@t2-t12
redeal TH@t6-f7 QC@t7-f5 5D@t7-t4 7H@t15-t2 5D@t4-t7 9H@t14-f7 4D@t4-t1 JS@t15-t11 redeal
"""
NEEDS_TRANSFER = """\
game: crescent
seed: 1132
rules: transfer=yes
QS@t5-f8 KS@t2-t7 9D@t9-t4 6C@t3-t8 JD@t3-t2 3D@t6-t3 6C@t8-t6 redeal 2S@t10-f4 QD@t12-f6
2H@t13-f3 3H@t9-f3 4H@t6-f3 5H@t5-f3 6H@t10-f3 7H@t2-f3 JD@t2-f6 TD@t2-f6 TC@t7-t13 TH@t3-t9
9H@t12-t9 9D@t12-f6 2C@t12-f1 3C@t8-f1 4C@t4-f1 QS@t11-t7 6C@t6-t8 5C@t6-f1 3S@t6-f4 6C@t8-f1
7C@t8-f1 8S@t8-t10 TC@t14-t8 redeal 8C@t1-f1 2D@t7-f2 JS@t12-f8 TS@t10-f8 9S@t3-f8 3D@t3-f2
4D@t3-f2 5D@t1-f2 8S@t10-f8 6D@t11-f2 QH@t14-f7 JH@t12-f7 3C@t13-t2 TC@t13-t9
"""


@pytest.mark.parametrize("text", [LAST_PASS, NEEDS_TRANSFER], ids=["last pass", "transfer"])
def test_a_win_that_the_general_search_sees_at_once_is_not_kept_waiting(text):
    (record,) = parse_records(text)
    assert solve(record.board()._position, within(50_000)).verdict == "winnable"
