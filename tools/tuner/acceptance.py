"""Decides whether fitted weights may replace others, on deals that no fit has seen."""

from dataclasses import dataclass, field
from math import log, sqrt
from statistics import fmean, stdev

from patience.engine.dealing.start import from_seed
from patience.engine.solver.schedule.build import build_kernel

from .trials import cost_of, search, variant_named

POSITIONS = 500_000  # of one search: far more than in fitting, so that hard deals count
MOST_DEALS = 1500
LEAST_CONFIDENCE = 2  # standard errors
LENGTH_SLACK = 1.03


@dataclass
class Tally:
    decided: int = 0
    cost: int = 0
    moves: int = 0  # of the shortened solutions, in the deals that both sets won


@dataclass
class Match:
    """Two sets of weights on the same deals of one game."""

    game: str
    old: Tally = field(default_factory=Tally)
    new: Tally = field(default_factory=Tally)
    gains: list = field(default_factory=list)  # for each deal, the log of old cost over new

    def __str__(self):
        old, new = self.old, self.new
        return (
            f"{self.game}: of {len(self.gains)} deals, decided {old.decided} -> {new.decided}, "
            f"cost x{new.cost / old.cost:.2f}, moves x{(new.moves or 1) / (old.moves or 1):.3f}"
        )


def play_match(game, old, new, budget):
    """On as many deals as `budget` positions, for both sets together, will cover."""
    variant, match = variant_named(game), Match(game)
    kernels = [build_kernel(variant, tactics) for tactics in (old, new)]
    while budget > 0 and len(match.gains) < MOST_DEALS:
        position = from_seed(variant, f"accept-{len(match.gains) + 1}")
        findings = [search(kernel, position, POSITIONS, shorten=True) for kernel in kernels]
        both_won = all(finding.verdict == "winnable" for finding in findings)
        for tally, finding in zip((match.old, match.new), findings, strict=True):
            tally.decided += finding.verdict != "unknown"
            tally.cost += cost_of(finding)
            tally.moves += len(finding.solution) * both_won
            budget -= finding.positions
        match.gains.append(log(cost_of(findings[0]) / cost_of(findings[1])))
    return match


def fault_in(match, length_slack=LENGTH_SLACK):
    """How the new set is worse at this game, or None."""
    if match.new.decided < match.old.decided:
        return "decides fewer deals"
    if match.new.cost > match.old.cost:
        return "costs more"
    if match.new.moves > match.old.moves * length_slack:
        return "has longer solutions"
    return None


def is_clear_gain(matches):
    """Whether the typical deal got cheaper by more than chance would make it."""
    gains = [gain for match in matches for gain in match.gains]
    return len(gains) > 1 and fmean(gains) > LEAST_CONFIDENCE * stdev(gains) / sqrt(len(gains))
