"""Many deals, tried one by one, and what they say of a game's win rate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from time import monotonic
from typing import NamedTuple

from ..dealing.start import from_seed, sample_deal
from ..referee.variant import Variant
from ..solver.outcome import Limits, Outcome, Verdict
from ..solver.search import backend, solve
from ..unseen.views import first_view, hides_nothing
from .results import PlayedBy, StatsResult
from .simple_player import simple_player_wins

_Z_95 = 1.959963984540054

# With no clock, a seed is called winnable or not alike on every machine.
_WINNABLE_POSITIONS = {"compiled": 2_000_000, "plain": 20_000}


class Trial(NamedTuple):
    seed: str
    outcome: Outcome  # without its solution
    simple_player_won: bool = False
    fair_player_won: bool | None = None  # None if it did not play
    played_by: PlayedBy | None = None  # whose win or loss that is
    is_unsettled: bool = False  # No card was hidden, and the fair player's search could not tell.


def try_deal(variant: Variant, limits: Limits, seed: str) -> Trial:
    start = from_seed(variant, seed)
    outcome = solve(start, limits, shortening=False)._replace(solution=())
    won = simple_player_wins(start)
    if won and outcome.verdict == "unwinnable":
        raise RuntimeError(f"the search called seed {seed} unwinnable, yet it was won")
    if won:  # the referee ruled on each of its moves, so that is proof enough
        outcome = outcome._replace(verdict="winnable", ran_out_of=None)
    return Trial(seed, outcome, won)


def try_deal_fairly(variant: Variant, limits: Limits, seed: str) -> Trial:
    """Let the fair and the simple player try a deal.

    No search sees a hidden card, so the deal is known to be winnable only if one of them won it.
    """
    from .fair.advice import play_fairly

    start = from_seed(variant, seed)
    view = first_view(start)
    game = play_fairly(view, start, limits, shortening=False)
    simple_won = simple_player_wins(start)
    if (game.won or simple_won) and game.verdict == "unwinnable":
        raise RuntimeError(f"the fair player called seed {seed} unwinnable, yet it was won")
    verdict = "winnable" if game.won or simple_won else game.verdict
    outcome = Outcome(verdict, (), game.positions, game.seconds, game.backend)
    is_unsettled = hides_nothing(view) and game.verdict == "unknown"
    return Trial(seed, outcome, simple_won, game.won, game.played_by, is_unsettled)


def player_of_deals(variant: Variant, limits: Limits) -> PlayedBy:
    """Say who plays this game's deals in `try_deal_fairly`, or refuse as that would."""
    from .fair.availability import player_for

    return player_for(first_view(sample_deal(variant)), limits)


def try_each(ways: Sequence[Callable[[str], Trial]], seed: str) -> list[Trial]:
    """Try one deal under each of several rules.

    It is one task, so a stopped run has whole pairs.
    """
    return [way(seed) for way in ways]


def measure_deals(
    variant: Variant, limits: Limits, seeds: Iterable[str], *, fair: bool
) -> StatsResult:
    """Try these deals one after another in this process, and sum them up."""
    player = player_of_deals(variant, limits) if fair else None
    attempt = try_deal_fairly if fair else try_deal
    tally, verdicts, began = Tally(), {}, monotonic()
    for seed in seeds:
        trial = attempt(variant, limits, seed)
        tally.add(trial)
        verdicts[seed] = trial.outcome.verdict
    return StatsResult(
        deals=tally.deals,
        winnable=tally.verdicts["winnable"],
        unwinnable=tally.verdicts["unwinnable"],
        unknown=tally.verdicts["unknown"],
        interval=tally.interval(),
        simple_player_won=tally.simple_wins,
        simple_player_interval=tally.simple_interval(),
        fair_player_won=tally.fair_wins if fair else None,
        fair_player_interval=tally.fair_interval() if fair else None,
        played_by=player,
        verdicts=verdicts,
        positions=tally.positions,
        seconds=monotonic() - began,
    )


def screen_deal(variant: Variant, plain: bool, seed: str) -> Trial:
    """Search a deal for `--winnable`, with a limit on positions and none on time."""
    limits = Limits(seconds=None, plain=plain)
    limits = limits._replace(positions=_WINNABLE_POSITIONS[backend(limits, variant)])
    outcome = solve(from_seed(variant, seed), limits, shortening=False)
    return Trial(seed, outcome._replace(solution=()))


def wilson(wins: int, deals: int) -> tuple[float, float]:
    """Return Wilson's 95% score interval for the share of deals won."""
    if not deals:
        return 0.0, 1.0
    square = _Z_95**2
    centre = (wins + square / 2) / (deals + square)
    reach = _Z_95 * sqrt(wins * (deals - wins) / deals + square / 4) / (deals + square)
    return (centre - reach if wins else 0.0), (centre + reach if wins < deals else 1.0)


def tango_low(gained: int, lost: int, deals: int) -> float:
    """Return the low end of Tango's 95% score interval for the difference of two paired shares.

    `gained` deals were won only under the second rule, and `lost` only under the first.
    """
    if lost == deals:
        return -1.0
    low, high = -1.0, (gained - lost) / deals
    for _step in range(60):
        guess = (low + high) / 2
        # The likeliest share of lost deals, were this the true difference, solves a quadratic.
        linear = (2 * deals - gained + lost) * guess - gained - lost
        root = sqrt(max(linear**2 + 8 * deals * lost * guess * (1 - guess), 0))
        variance = (root - linear) / 2 + deals * guess * (1 - guess)
        if gained - lost - deals * guess > _Z_95 * sqrt(max(variance, 0)):
            low = guess
        else:
            high = guess
    return low


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self.simple_wins = 0
        self.fair_wins = 0
        self.unsettled = 0
        self.positions = 0
        self.backends: set[str] = set()

    def add(self, trial: Trial) -> None:
        self.verdicts[trial.outcome.verdict] += 1
        self.simple_wins += trial.simple_player_won
        self.fair_wins += bool(trial.fair_player_won)
        self.unsettled += trial.is_unsettled
        self.positions += trial.outcome.positions
        self.backends.add(trial.outcome.backend)

    @property
    def deals(self) -> int:
        return self.verdicts.total()

    def simple_interval(self) -> tuple[float, float]:
        return wilson(self.simple_wins, self.deals)

    def fair_interval(self) -> tuple[float, float]:
        """The interval's low end counts the unsettled deals as lost, and its high end as won."""
        won, deals = self.fair_wins, self.deals
        return wilson(won, deals)[0], wilson(won + self.unsettled, deals)[1]

    def interval(self) -> tuple[float, float]:
        """The interval's low end counts the unknown deals as lost, and its high end as won."""
        won, unknown = self.verdicts["winnable"], self.verdicts["unknown"]
        return wilson(won, self.deals)[0], wilson(won + unknown, self.deals)[1]


class PairedTally:
    """The same deals under two rules. A deal is won, lost, or None if the search could not tell."""

    def __init__(self) -> None:
        self._pairs: Counter[tuple[bool | None, bool | None]] = Counter()

    def add(self, first: Trial, second: Trial) -> None:
        self._pairs[_is_won(first), _is_won(second)] += 1

    @property
    def gained(self) -> int:
        return self._pairs[False, True]

    @property
    def lost(self) -> int:
        return self._pairs[True, False]

    @property
    def undecided(self) -> int:
        return sum(count for pair, count in self._pairs.items() if None in pair)

    def difference(self) -> float | None:
        """The second rule's share of wins less the first's; an undecided deal counts as alike."""
        deals = self._pairs.total()
        return (self.gained - self.lost) / deals if deals else None

    def interval(self) -> tuple[float, float]:
        """The low end counts unknown verdicts against the second rule, and the high end for it."""
        pairs, deals = self._pairs, self._pairs.total()
        may_gain = sum(pairs[a, b] for a in (False, None) for b in (True, None))
        may_lose = sum(pairs[a, b] for a in (True, None) for b in (False, None))
        return tango_low(self.gained, may_lose, deals), -tango_low(self.lost, may_gain, deals)


def _is_won(trial: Trial) -> bool | None:
    if trial.fair_player_won is not None:
        return None if trial.is_unsettled else trial.fair_player_won
    return None if trial.outcome.verdict == "unknown" else trial.outcome.verdict == "winnable"
