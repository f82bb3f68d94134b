"""Decides whether new weights are as good as the old, on deals that no fit has seen."""

from math import hypot, sqrt
from statistics import fmean, pstdev
from time import process_time
from typing import NamedTuple

from patience.engine.dealing.start import from_seed

from .trials import cost_of, kernel_with, search, variant_named

POSITIONS = 500_000  # One search may take far more than in fitting, so that hard deals count.
MOST_DEALS = 1000
# Each measure has the words for its fault, and the largest rise allowed over all games.
FAULTS = {
    "undecided": ("decides fewer deals", 0),
    "cost": ("costs more", 0.05),
    "moves": ("has longer solutions", 0.01),
}


class Trial(NamedTuple):
    """What one set of weights did with one deal."""

    undecided: bool
    cost: int
    moves: int  # This is 0 unless both sets won the deal.
    seconds: float = 0  # The time is only reported, since no decision may rest on a clock.


class Match(NamedTuple):
    """The trials of two sets of weights on the same deals of one game."""

    game: str
    old: list
    new: list

    def totals(self, measure):
        return [sum(getattr(each, measure) for each in side) for side in (self.old, self.new)]

    def rise(self, measure):
        """Return the share by which the new total exceeds the old, and its standard error."""
        pairs = zip(self.old, self.new, strict=True)
        rises = [getattr(new, measure) - getattr(old, measure) for old, new in pairs]
        whole = self.totals(measure)[0] or 1
        return sum(rises) / whole, pstdev(rises) * sqrt(len(rises)) / whole

    def __str__(self):
        old, new = (len(self.old) - each for each in self.totals("undecided"))
        cost, moves, seconds = map(self.rise, ("cost", "moves", "seconds"))
        return (
            f"{self.game}: of {len(self.old)} deals, decided {old} -> {new}, "
            f"cost {cost[0]:+.0%} ± {cost[1]:.0%}, moves {moves[0]:+.1%} ± {moves[1]:.1%}, "
            f"CPU time {seconds[0]:+.0%}"
        )


def _timed(kernel, position):
    began = process_time()
    return search(kernel, position, POSITIONS, shorten=True), process_time() - began


def play_match(game, part, old, new, budget):
    """Play as many deals as `budget` positions will cover, for both sets together."""
    variant, match = variant_named(game), Match(game, [], [])
    kernels = [kernel_with(variant, part, weights) for weights in (old, new)]
    while budget > 0 and len(match.old) < MOST_DEALS:
        position = from_seed(variant, f"accept-{len(match.old) + 1}")
        results = [_timed(kernel, position) for kernel in kernels]
        both_won = all(finding.verdict == "winnable" for finding, _ in results)
        for side, (finding, seconds) in zip((match.old, match.new), results, strict=True):
            moves = len(finding.solution) * both_won
            side.append(Trial(finding.verdict == "unknown", cost_of(finding), moves, seconds))
            budget -= finding.positions
    return match


def fault_in(matches):
    """Return how the new weights are worse, or None if they are as good as the old.

    No measure may rise by over two standard errors in any game, or by over one in all together.
    """
    for measure, (fault, most) in FAULTS.items():
        rises, errors = zip(*(match.rise(measure) for match in matches), strict=True)
        for match, rise, error in zip(matches, rises, errors, strict=True):
            if rise > 2 * error:
                return f"{fault} in {match.game}"
        if measure == "undecided":  # Deals are counted, so that no game's few outweigh the rest.
            rises = [new - old for old, new in (match.totals(measure) for match in matches)]
        if fmean(rises) > min(hypot(*errors) / len(errors), most):
            return f"{fault} in all"
    return None
