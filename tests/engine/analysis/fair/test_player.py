"""The fair player: its kernel against the referee, its verdicts, and its networks."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from patience.engine import Board, Limit, analyze, hint, load_game, parse_game, solve
from patience.engine.analysis.budget import Budget
from patience.engine.analysis.fair.evaluation.calibrating import calibration_for
from patience.engine.analysis.fair.planners import KernelPlanner, fair_kernel
from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.analysis.simple_player import simple_player_wins
from patience.engine.dealing.start import from_seed
from patience.engine.fair.settings import read_network, settings_for, settings_of
from patience.engine.games.register import all_games, game_from_source
from patience.engine.moves import DRAW, PAIR, Move
from patience.engine.profiles import PROFILES
from patience.engine.referee import after, make, objection
from patience.engine.referee.variant import variant_of
from patience.engine.solver import search
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view, hides_nothing, make_seen, sample, unseen_count
from random_rules import random_rules
from solving import needs_kernel
from support import FIXTURES, random_play, sheet_of

GAMES = {game.name for game in all_games()}
LITTLE = Limit(None, positions=1)
SETTINGS = [settings_of(profile) for profile in PROFILES if "player" in profile.parts]
GOLF = parse_game("""
name = "short-golf"
ranks = "A2345"
goal = "tableau"
foundations = { piles = 1, build = "up-or-down", match = "any", start = "any", wrap = true }
tableau = { piles = 4, build = "none" }
deal = [{ cards = 8 }]
draw.to = "foundations"
""")
COUPLES = parse_game("""
name = "couples"
goal = "couples"
ranks = "AQK"
tableau = { piles = 4, build = "none" }
reserve = { piles = 1, face-down = "covered", to = [] }
deal = [{ to = "r", cards = 4 }, { cards = 8 }]
pair.couples = 1
""")


@cache
def hiding_games():
    """Small random games in which some card is unseen at the start."""
    variants = (variant_of(game_from_source(random_rules(seed))) for seed in range(100))
    small = [from_seed(each, "1") for each in variants if len(each.rules.pack) <= 24]
    return [start for start in small if not hides_nothing(first_view(start))]


def starts(game, count, **rules):
    return [Board(game, seed, rules)._start for seed in range(count)]


@needs_kernel
def test_a_playout_in_the_kernel_is_the_game_played_under_the_referee():
    results = []
    for start in [*starts(GOLF, 30), *hiding_games()]:
        settings = settings_for(start.variant)
        if settings.rivals or settings.in_play or search.backend(variant=start.variant) == "plain":
            continue  # its playouts are cheaper than its play
        limits = Limits(None, settings.limits.ending)
        player, view = FairPlayer(start.variant, limits), first_view(start)
        results.append(player.play(view, start)[1])
        assert player.wins(view, start) == results[-1], start.variant.game.source
    assert 5 < sum(results) < len(results) - 5


@pytest.mark.parametrize("plain", [False, True])
def test_a_verdict_holds_however_the_unseen_cards_lie(plain):
    verdicts = []
    for seed, start in enumerate(hiding_games()):
        view, world = first_view(start), start.copy()
        for move in list(random_play(world.copy(), seed, 40)):
            make_seen(view, world, move)
        verdict = FairPlayer(view.variant, Limits(None, 2000, plain=plain)).plan(view).verdict
        if verdict != "unknown" and not hides_nothing(view):
            verdicts.append(verdict)
            random = Random(seed)
            for _sample in range(3):
                seeing = search.solve(sample(view, random), Limits(None, 200_000), shortening=False)
                assert seeing.verdict == verdict, seed
    assert verdicts.count("unwinnable") >= 3


def test_a_game_won_with_cards_unseen_gets_no_move():
    couples = Board(COUPLES, 1)
    couples.push(PAIR)
    boards = [couples]
    for seed in range(10):
        boards.append(Board(GOLF, seed))
        for move in solve(boards[-1], fair=True).line:
            boards[-1].push(move)
    won = [each for each in boards if each.status == "won" and len(each.view().unseen) > 1]
    assert {each.game for each in won} == {"couples", "short-golf"}
    for board in won:
        advice = hint(board, LITTLE, fair=True)
        assert (advice.verdict, advice.move, advice.chance) == ("winnable", None, 1)


@needs_kernel
@pytest.mark.parametrize("seed", range(2))
def test_hints_do_not_loop_for_one_who_passes_over_every_covered_card(seed):
    world = from_seed(variant_of("klondike"), str(seed))
    piles = first_view(world).piles
    deal = "".join(f"t{n}: {' '.join(piles[f't{n}'])}\n" for n in range(1, 8))
    board = sheet_of(f"game: klondike\ncomposed: yes\n{deal}stock: unknown\n").board()
    player = FairPlayer(world.variant, Limits(None, 20_000))
    while plan := player.advise(board._views(), board.move_stack).moves:
        for move in plan:
            assert objection(world, move) is None
            drawn = len(world.piles["s"][-3:]) if move == DRAW else 1
            make(world, move)
            board.push(move)
            for pile in board.waiting:
                board.name_cards(*["??"] * (drawn - 1), world.piles[pile][-1])
        assert len(board.move_stack) < 600
    assert len(board.move_stack) > 8


@needs_kernel
@pytest.mark.parametrize("run", [1, 2, 10])
def test_it_fills_every_space_so_as_to_deal_a_row(run):
    """Twenty cards lie in two piles, in runs of this length, and only a row would show another."""
    world = from_seed(variant_of("spider", {"suits": 2}), "1")
    piles, suits = world.piles, [[rank + suit for rank in "KQJT98765432A"] for suit in "SH"]
    for name in piles:
        piles[name] = []
    world.unturned.update(dict.fromkeys(world.unturned, 0))
    for place in range(10):
        for number, name in enumerate(("t1", "t2")):
            piles[name].append(suits[(number + place // run) % 2][place])
    piles["s"] = [card for suit in suits for card in suit[10:] + suit]
    for number in range(4):
        piles[f"f{number + 1}"] = list(suits[number % 2])
    line = FairPlayer(world.variant, Limits()).plan(first_view(world)).moves
    assert line[-1] == DRAW
    assert objection(after(world, *line[:-1]), DRAW) is None


@needs_kernel
def test_a_dead_end_is_dated_from_its_first_position():
    board = sheet_of((FIXTURES / "lost/klondike-dead-end.txt").read_text()).board()
    first = analyze(board, LITTLE, fair=True).first_lost
    verdicts = []
    while len(board.move_stack) >= first:
        board.pop()
        verdicts.append(FairPlayer(board._start.variant, Limits()).plan(board._views()[-1]).verdict)
    assert verdicts == ["unwinnable"] * (len(verdicts) - 1) + ["unknown"]
    assert len(verdicts) > 20


def planners_with_and_without_rivals(variant):
    settings = settings_for(variant)
    return [
        KernelPlanner(Budget(Limits(None)), fair_kernel(variant), each)
        for each in (settings, settings._replace(rivals=None))
    ]


@needs_kernel
def test_it_takes_a_rival_line_only_if_that_fares_better_when_played_on():
    """The calibrated chances of a closer look are not the figures by which it chose."""
    variant, gains = variant_of("forty-thieves"), []
    planner, plain = planners_with_and_without_rivals(variant)

    def chance_after(view, line):
        found = planner.play_on(after(view, *line[:-1]), line[-1], seed=0, turns=12)
        return fmean(map(calibration_for(variant).chance, found))

    for world in starts("forty-thieves", 5):
        view = first_view(world)
        while unseen_count(view) > 30 and (chosen := planner.line(view)):
            if chosen != (first := plain.line(view)):
                gains.append(chance_after(view, chosen) - chance_after(view, first))
            for move in chosen:
                assert objection(world, move) is None
                make_seen(view, world, move)
    assert sum(gain > 0 for gain in gains) > sum(gain < 0 for gain in gains)
    assert sum(gains) > 0


@needs_kernel
def test_no_rival_line_is_sought_in_a_hopeless_game(monkeypatch):
    (world,) = starts("forty-thieves", 1)
    view, (planner, plain) = first_view(world), planners_with_and_without_rivals(world.variant)
    for _ in range(50):
        make_seen(view, world, DRAW)
    monkeypatch.setattr(planner, "_worth", None)
    assert planner.line(view) == plain.line(view) != ()


def test_a_plan_never_comes_back_to_a_position(monkeypatch):
    view = (
        sheet_of("game: klondike\ncomposed: yes\nt1: 9H 8S\nt2: 9D\nstock: unknown\n")
        .board()
        ._views()[0]
    )
    there, back = Move("8S", "t1", "t2"), Move("8S", "t2", "t1")
    player = FairPlayer(view.variant, Limits(None))
    monkeypatch.setattr(player.planner, "line", lambda _view: (there, back, DRAW))
    assert player.plan(view).moves == player.advise([view], []).moves == (DRAW,)


@needs_kernel
def test_an_ending_that_is_not_settled_is_not_called_lost():
    review = analyze(Board("freecell", 1), Limit(None, positions=5), fair=True)
    assert (review.verdict, review.chances) == ("unknown", (None,))


@pytest.mark.parametrize(
    ("game", "rules", "network"),
    [
        ("klondike", {"draw": 1}, "klondike-by-ones"),
        ("klondike", {"redeals": 2}, "klondike-few-passes"),
        ("klondike", {"redeals": 0, "draw": 1}, "klondike-one-pass"),
        ("egyptian-pyramid", {"build": "any"}, "default"),
        ("canfield", {"redeals": 2}, "canfield-few-passes"),
        ("spider", {"suits": 2}, "spider-two-suits"),
        ("spider", {"suits": 1}, "spider-two-suits"),
        ("yukon", {"build": "suit"}, "yukon"),
        (GOLF, {}, "golf"),
        *((each.network, {}, each.network) for each in SETTINGS if each.network in GAMES),
    ],
)
def test_a_game_gets_its_network_by_its_rules(game, rules, network):
    assert settings_for(Board(game, 1, rules)._start.variant).network == network


@needs_kernel
@pytest.mark.parametrize(
    ("game", "rules", "deals", "gain"),
    [
        ("klondike", {}, 60, 10),
        ("klondike", {"draw": 1}, 60, 8),
        ("klondike", {"redeals": 2}, 100, 5),
        ("first-and-last", {}, 12, 5),
        ("picture-gallery", {}, 20, 2),
        ("backbone", {}, 20, 2),
        ("spider", {"suits": 2}, 8, 2),
        ("pyramid", {}, 40, 5),
        ("golf", {}, 100, 4),
        ("yukon", {}, 20, 5),
        ("twenty", {}, 20, 6),
        (load_game(FIXTURES / "rules/demon.toml"), {}, 60, 1),
    ],
)
def test_it_wins_more_than_the_simple_player(game, rules, deals, gain):
    deals = starts(game, deals, **rules)
    player = FairPlayer(deals[0].variant, Limits())
    ends = (player.planner.play_out(first_view(start), start, 20_000) for start in deals)
    wins = sum(end.kind == "won" for end in ends)
    assert wins >= sum(map(simple_player_wins, deals)) + gain


@needs_kernel
def test_a_network_for_other_features_is_refused():
    from patience.engine.fair.build import build_fair_kernel

    for settings in SETTINGS:
        build_fair_kernel(variant_of("klondike"), read_network(settings.network), settings)
    with pytest.raises(ValueError, match="other features"):
        build_fair_kernel(variant_of("klondike"), read_network("default")[2:], SETTINGS[-1])
