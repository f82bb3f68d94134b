"""The games that the laws are measured on: four players' reviews, chances, and planted blunders."""

from itertools import islice
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from fitting.calibration import ENDING, SHORTER_ENDINGS
from fitting.trials import variant_named
from patience.engine.analysis.fair.careless import careless_moves, start_carelessly
from patience.engine.analysis.fair.costs import Judge, can_be_undone
from patience.engine.analysis.fair.evaluation.base import ChanceNode
from patience.engine.analysis.fair.evaluation.calibrating import calibration_for
from patience.engine.analysis.fair.evaluation.shuffling import redeal_chances
from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.analysis.fair.review import review_game
from patience.engine.analysis.simple_player import play_simply
from patience.engine.dealing.start import from_seed
from patience.engine.moves import DRAW, REDEAL
from patience.engine.referee import is_won, legal_moves, make, objection
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import (
    first_view,
    hides_nothing,
    make_seen,
    sample,
    unseen_count,
    views_along,
)

PLAYERS = ("draws", "careless", "simple", "own")
CARELESS = 0.15, 0.5  # The careless player's slips and idleness: see `careless_moves`.
MOST_MOVES = 300  # The first three players stop after so many.
BLUNDER = 0.2
# A move is a blunder only if it costs that much in each of these numbers of fresh worlds. The last
# number gives its true cost.
SCREENS = (10, 50, 150, 800)
POSITIONS_TRIED, MOVES_TRIED = 5, 4


class Reviewed(NamedTuple):
    first: float
    last: float  # This is the last chance that is known.
    play: float
    luck: float
    accuracy: float | None
    won: bool
    chances: list[float]  # These end where the game is proved lost, or every card is known.
    seconds: float


def _player(variant):
    return FairPlayer(variant, Limits(None, SHORTER_ENDINGS.get(variant.label, ENDING)))


def _only_draws(start):
    position, moves = start.copy(), []
    while moves.count(REDEAL) < 2:
        legal = (each for each in (DRAW, REDEAL) if each.action in position.variant.actions)
        if not (move := next((each for each in legal if not objection(position, each)), None)):
            break
        make(position, move)
        moves.append(move)
    return moves


def moves_of(name, start, seed):
    player, view = _player(start.variant), first_view(start)
    if name == "own":
        return player.play(view, start)[0]
    if name == "careless":
        plan = player.planner.quick_line
        moves = careless_moves(plan, view, start.copy(), Random(seed), *CARELESS)
    else:
        moves = _only_draws(start) if name == "draws" else play_simply(start.copy())
    return list(islice(moves, MOST_MOVES))


def reviewed(label, player, seed):
    start = from_seed(variant_named(label), str(seed))
    moves = moves_of(player, start, seed)
    views, began = list(views_along(start, moves)), process_time()
    review = review_game(views, moves, Limits(None))
    known = [each for each in review.chances if each is not None]
    ends = review.all_seen_at, review.first_lost, len(views)
    estimates = list(review.chances[: min(each for each in ends if each is not None)])
    figures = review.play, review.luck, review.accuracy, review.status == "won"
    return Reviewed(known[0], known[-1], *figures, estimates, process_time() - began)


def luck_of(label, player, seed):
    """Return the luck that `reviewed` would, in a quarter of the time, as no move is judged."""
    start = from_seed(variant_named(label), str(seed))
    moves = moves_of(player, start, seed)
    views = list(views_along(start, moves))
    evaluator = Judge(views[0], Limits(None)).evaluator
    return sum(
        evaluator.luck(ChanceNode(view, move), later)
        for view, move, later in zip(views, moves, views[1:], strict=False)
        if unseen_count(later) < unseen_count(view) and not hides_nothing(view)
    )


def careless_position(label, seed):
    """Return a careless position's chance and whether the fair player won, unless it is proved."""
    world = from_seed(variant_named(label), str(seed))
    view = first_view(world)
    judge = Judge(view, Limits(None))
    start_carelessly(judge.player.planner.quick_line, view, world, Random(seed))
    if hides_nothing(view) or (plan := judge.plan(view)).verdict != "unknown":
        return None
    return judge.chance(view, plan), _player(view.variant).play(view, world)[1]


def _chance_of_last_deal(player, view, world, table):
    """Play on through the shuffles. A last deal that a short search leaves open gets its mean."""
    while view.may_shuffle() and not is_won(world):
        for move in player.plan(view).moves:
            make_seen(view, world, move)
    return is_won(world) or table.after_redeal(view, player)


def _wins(player, view, world, line):
    view, world = view.copy(), world.copy()
    for move in line:
        make_seen(view, world, move)
    if table := redeal_chances(view.variant):
        return _chance_of_last_deal(player, view, world, table)
    # The fair player wins many of the endings that a playout's shorter search leaves undecided.
    end = player.planner.play_out(view, world, player.planner.settings.limits.ending)
    return calibration_for(view.variant).chance(end)


def _blunder_in(judge, view, random):
    """Return any move that long playouts show to be a blunder, with its cost in them."""
    player, plan = judge.player, judge.plan(view)
    moves = [move for move in legal_moves(view) if move not in plan.moves[:1]]
    moves = [move for move in moves if not can_be_undone(view, move)]
    moves = random.sample(moves, min(len(moves), MOVES_TRIED))
    for count in SCREENS:
        if not moves:
            return None
        worlds = [sample(view, random) for _ in range(count)]
        lines = [plan.moves, *(judge.plan_after(view, move).moves for move in moves)]
        best, *others = (fmean(_wins(player, view, w, line) for w in worlds) for line in lines)
        costs = {move: best - other for move, other in zip(moves, others, strict=True)}
        moves = [move for move in moves if costs[move] >= BLUNDER][:1]
    return (moves[0], costs[moves[0]]) if moves else None


def planted_blunder(label, seed):
    """Seek a blunder in a game of the fair player's.

    Return its true cost and the review's, or None; and the positions that the search took.
    """
    world, random = from_seed(variant_named(label), str(seed)), Random(seed)
    view = first_view(world)
    judge, views = Judge(view, Limits(None)), []
    for _move in careless_moves(judge.player.planner.quick_line, view, world, random, 0, 0):
        if hides_nothing(view):
            break
        views.append(view.copy())
    for view in random.sample(views, min(len(views), POSITIONS_TRIED)):
        plan = judge.plan(view)
        if judge.chance(view, plan) >= BLUNDER and (found := _blunder_in(judge, view, random)):
            move, cost = found
            return (cost, judge.cost(view, plan, move)), judge.player.budget.positions
    return None, judge.player.budget.positions
