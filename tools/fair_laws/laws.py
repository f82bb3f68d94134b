"""The laws that a true review keeps. Each gives its figures, and whether it holds or is None."""

from collections import defaultdict
from math import sqrt
from statistics import fmean, pvariance, stdev

NAMED = 0.1  # The review names a move that costs so much.


def is_broken(figures):
    """Whether a law was missed, and then missed again on fresh seeds."""
    return figures.get("again", {}).get("holds") is False


def luck_averages_to_nothing(lucks):
    mean, error = fmean(lucks), stdev(lucks) / sqrt(len(lucks))
    return {"mean": mean, "error": error, "holds": abs(mean) <= max(3 * error, 1e-4)}


def play_is_blamed(games):
    """Less than two points is too little to share out."""
    fall, cost = (
        fmean(each.first + each.luck - each.last for each in games),
        fmean(-each.play for each in games),
    )
    holds = 2 / 3 * fall <= cost <= 2 * fall if max(fall, cost) >= 0.02 else None
    return {"fall": fall, "cost": cost, "holds": holds}


def good_play_is_not_blamed(games):
    accuracy = fmean(each.accuracy for each in games if each.accuracy is not None)
    return {"accuracy": accuracy, "holds": accuracy >= 0.95}


def luck_explains_the_result(games):
    won = fmean(each.won for each in games)
    surprise = pvariance([each.won - each.first for each in games]) or 1
    share = 1 - pvariance([each.won - each.first - each.luck for each in games]) / surprise
    return {"won": won, "share": share, "holds": share >= 0.5 if 0.1 <= won <= 0.9 else None}


def chances_are_true(positions):
    """Each position is a chance, whether it was won, and a name for its game.

    Positions of one game share a result, so the standard error counts games. It is never less than
    that of so many independent results at these chances.
    """
    ordered, fifths = sorted(positions, key=lambda each: each[0]), []
    for fifth in range(5):
        its = ordered[fifth * len(ordered) // 5 : (fifth + 1) * len(ordered) // 5]
        chance, won = fmean(each[0] for each in its), fmean(each[1] for each in its)
        by_game = defaultdict(float)
        for its_chance, its_win, game in its:
            by_game[game] += its_win - its_chance - (won - chance)
        variance = max(sum(e * e for e in by_game.values()), sum(c * (1 - c) for c, *_ in its))
        fifths.append({"chance": chance, "won": won, "error": sqrt(variance) / len(its)})
    holds = all(abs(f["won"] - f["chance"]) <= max(0.05, 3 * f["error"]) for f in fifths)
    return {"positions": len(ordered), "fifths": fifths, "holds": holds}


def blunders_are_found(blunders):
    """Each blunder is its true cost and the review's."""
    named = sum(cost >= NAMED for _true, cost in blunders)
    close = sum(cost >= NAMED and abs(cost - true) <= 0.08 for true, cost in blunders)
    holds = close >= 0.9 * len(blunders) if blunders else None
    return {"planted": len(blunders), "named": named, "close": close, "holds": holds}
