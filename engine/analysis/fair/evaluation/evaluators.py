"""Chooses the evaluator for a game's rules, and holds the two that need no network."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import ceil, sqrt
from random import Random
from statistics import fmean

from ....moves import REDEAL, Move
from ....referee import after, is_won
from ....referee.position import Position
from ....referee.variant import Variant
from ....solver.outcome import Limits
from ....unseen.views import sample
from ..before_shuffle import cards_left
from ..planners import KernelPlanner
from ..player import FairPlayer
from .base import ChanceNode, Evaluator
from .by_network import ByNetwork, ByNetworkAndPlayouts
from .shuffling import RedealChances, redeal_chances

# The simple player's games are slow: it gets so many positions for a chance, within these worlds.
_SIMPLE_WORK, _FEWEST_WORLDS, _MOST_WORLDS = 600, 8, 64
_SURE = 2  # A difference in its wins counts only beyond so many standard errors.
_FEW_GATHERED, _SHUFFLES = 16, 300  # A redeal of so few cards is played out so many times.
_USUAL_SECONDS, _USUAL_POSITIONS = 10, 350_000
_MOST_EFFORT = 100


def effort_of(limits: Limits) -> int:
    """Return how many times the usual work these limits ask for.

    It grows as the square root of the time, so that a longer time also leaves more to spare.
    """
    times = (limits.seconds or 0) / _USUAL_SECONDS, (limits.positions or 0) / _USUAL_POSITIONS
    return min(ceil(sqrt(max(1, *times))), _MOST_EFFORT)


class _ByPlayouts(Evaluator):
    """Under rules that no network covers, a chance is the share of worlds that the player wins."""

    samples = _MOST_WORLDS

    def _result(self, view: Position, world: Position, ending: int = 0) -> float:
        return float(is_won(world) or self._player.wins(view, world))

    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        random = Random(node.seed(0))
        for _ in self._worlds():
            yield self._result(*node.played_in(sample(node.view, random)))

    def _chance(self, view: Position) -> float:
        random = Random(ChanceNode(view, Move()).seed(1))
        return fmean(self._result(view, sample(view, random)) for _ in self._worlds())

    def _worlds(self) -> Iterator[None]:
        budget = self._player.budget
        until, worlds = budget.positions + _SIMPLE_WORK * self._effort, 0
        while worlds < _FEWEST_WORLDS or (worlds < _MOST_WORLDS and budget.positions < until):
            worlds += 1
            yield
        self.samples = min(self.samples, worlds)

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Count a gap only if it is too large to be sampling noise, by McNemar's test."""
        pairs = zip(self._outcomes_of(better), self._outcomes_of(worse), strict=False)
        gaps = [one - other for (_view, one), (_other_view, other) in pairs]
        return fmean(gaps) if sum(gaps) >= _SURE * sum(map(abs, gaps)) ** 0.5 else 0


class _ByCardsLeft(Evaluator):
    """Where only shuffles are unseen, a redeal's chance follows from the cards it gathers."""

    samples = 0

    def __init__(self, player: FairPlayer, effort: int, table: RedealChances) -> None:
        super().__init__(player, effort)
        self._table = table
        self._played: dict[Hashable, float] = {}

    def _before_redeal(self, view: Position) -> float:
        """Views that gather the same cards get the same shuffles, so they share their playouts."""
        if cards_left(view) > _FEW_GATHERED:
            return self._table.before_redeal(view)
        key = after(view, REDEAL).key()
        if key not in self._played:
            self._played[key] = fmean(
                self._table.played_out(view, self._player, Random(number))
                for number in range(_SHUFFLES * self._effort)
            )
        return self._played[key]

    def _result(self, view: Position, world: Position, ending: int) -> float:
        return self._chance(view)

    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        yield self._before_redeal(node.view)

    def _chance(self, view: Position) -> float:
        return self._table.after_redeal(view, self._player, self._before_redeal)

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """The fair player seeks to leave few cards, so no move is named for leaving fewer."""
        if cards_left(worse.view) < cards_left(better.view):
            return 0
        return self.worth(better) - self.worth(worse)


def evaluator_for(variant: Variant, player: FairPlayer, limits: Limits) -> Evaluator:
    if table := redeal_chances(variant):
        return _ByCardsLeft(player, effort_of(limits), table)
    if isinstance(player.planner, KernelPlanner):
        kind = ByNetworkAndPlayouts if player.planner.settings.playout_cards else ByNetwork
        return kind(player, effort_of(limits), player.planner)
    return _ByPlayouts(player, effort_of(limits))
