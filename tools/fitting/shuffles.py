"""Measures the chance of a redeal in each shipped game that hides only its shuffles."""

from collections import defaultdict
from itertools import islice
from random import Random
from statistics import fmean, linear_regression

from patience.engine.analysis.fair.before_shuffle import cards_left
from patience.engine.analysis.fair.careless import careless_moves
from patience.engine.analysis.fair.evaluation.shuffling import RedealChances, last_deal_verdict
from patience.engine.analysis.fair.player import FairPlayer
from patience.engine.dealing.start import from_seed
from patience.engine.moves import REDEAL
from patience.engine.solver.outcome import Limits
from patience.engine.unseen.views import first_view, make_seen, sample

SLIPS = 0, 0.1  # Games take turns to have these shares of random moves.
SHUFFLES = 0.25  # For each game played, so many shuffles are tried at each count of cards.
UNDECIDED = 40  # So many last deals that a short search does not settle get a long one.


def _before_redeals(variant, player, games):
    """Return the views in which these games redealt, by their counts of cards left."""
    found = defaultdict(list)
    for number in range(games):
        world = from_seed(variant, f"calibrate-{number}")
        view, style = first_view(world), (Random(number), SLIPS[number % len(SLIPS)], 0)
        before = view.copy()
        for move in careless_moves(player.planner.line, view, world, *style):
            if move == REDEAL:
                found[cards_left(before)].append(before)
            if not view.may_shuffle():
                break
            before = view.copy()
    return found


def _shuffled(views, redeals, count, random):
    """Yield so many views after a redeal, each from one of these with so many redeals left."""
    for _ in range(count):
        view = random.choice(views).copy()
        view.redeals_left = redeals
        make_seen(view, sample(view, random), REDEAL)
        yield view


def _smoothed(means, cards):
    """Fit a line to the nearest counts. It takes few where cards are few, as the curve is steep."""
    near = sorted(means, key=lambda each: abs(each - cards))[: 3 + 2 * (cards // 4)]
    slope, intercept = linear_regression(near, [means[each] for each in near])
    return round(min(max(intercept + slope * cards, 0), 1), 3)


def measure_redeals(variant, games, ending):
    """Return the table under which a redeal is worth the mean of the deals that it can bring."""
    player, random = FairPlayer(variant, Limits(None)), Random(0)
    found = _before_redeals(variant, player, games)

    def row(table, redeals):
        means = {}
        for cards, views in found.items():
            deals = _shuffled(views, redeals, 1 + int(SHUFFLES * games), random)
            means[cards] = fmean(table.after_redeal(view, player) for view in deals)
        return [_smoothed(means, cards) for cards in range(1, max(found) + 1)]

    deals = _shuffled([view for each in found.values() for view in each], 1, 10 * games, random)
    hard = (view for view in deals if last_deal_verdict(view, player.budget) == "unknown")
    verdicts = [last_deal_verdict(view, player.budget, ending) for view in islice(hard, UNDECIDED)]
    table = RedealChances((), (), round((verdicts.count("winnable") + 1) / (len(verdicts) + 2), 2))
    table = table._replace(last=row(table, 1))
    table = table._replace(last_but_one=table.last)  # Only the last redeal's row is read next.
    return table._replace(last_but_one=row(table, 2))
