"""The evaluators of the games that a network covers."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import count
from operator import sub
from statistics import fmean
from typing import NamedTuple

from ....cards import RANKS
from ....referee import after, is_won
from ....referee.position import Position
from ....unseen.views import (
    any_world,
    ends_by_showing,
    hides_nothing,
    unseen_count,
)
from ..planners import KernelPlanner
from ..player import FairPlayer
from .base import ChanceNode, Evaluator, are_few
from .calibrating import calibration_for

# A closer look stops after so many positions or rounds of worlds, or once its standard error is so
# small.
_CLOSER_WORK, _CLOSER_ROUNDS, _SMALL_ERROR = 20_000, 30, 0.025
_LARGE_GAP, _LARGE_GAP_WORK = 0.12, 100_000  # A gap of this size gets so many positions instead.
_RESULT_VARIANCE = 0.2  # This is about the variance of one playout's result.
_LEAST_SPREAD = 0.4  # This keeps a few playouts that agree from passing for certainty.


class _Round(NamedTuple):
    """A node's playouts in one round of worlds: the chance after each, and the work of all."""

    chances: list[float]
    positions: int


class ByNetwork(Evaluator):
    """A view's chance is the calibrated value of the best plan that a short search finds."""

    _network_error = 0.1  # The network's figures are about so far out.

    def __init__(self, player: FairPlayer, effort: int, planner: KernelPlanner) -> None:
        super().__init__(player, effort)
        self._planner = planner
        self._rounds: dict[Hashable, _Round] = {}
        self._turns = planner.settings.closer_turns * effort
        self.samples = planner.settings.worlds * effort

    def _result(self, view: Position, world: Position, ending: int) -> float:
        return calibration_for(view.variant).chance(self._planner.play_out(view, world, ending))

    def _chance(self, view: Position) -> float:
        return calibration_for(view.variant).chance(self._planner.evaluate(view))

    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        calibration = calibration_for(node.view.variant)
        for number in range(self._effort):
            yield from map(
                calibration.chance, self._planner.evaluate_move(*node, node.seed(number))
            )

    def _playouts(self, node: ChanceNode) -> int:
        """Return how many playouts the node's worth rests on."""
        return 0

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Play both nodes on in round after round of worlds, until their gap is known well enough.

        The playouts' gap and the network's are averaged, each weighted by its precision.
        """
        seeming, fewest = self.worth(better) - self.worth(worse), self._playouts(better)
        valued = super()._mean(better) - super()._mean(worse)
        gaps: list[float] = []
        work = 0
        for number in count():
            one, other = self._played_on(better, number), self._played_on(worse, number)
            gaps += map(sub, one.chances, other.chances)
            work += one.positions + other.positions
            if len(gaps) < fewest:
                continue
            mean = fmean(gaps)
            variance = (sum((each - mean) ** 2 for each in gaps) + _LEAST_SPREAD) / len(gaps) ** 2
            gap = mean + (valued - mean) * variance / (variance + self._network_error**2)
            allowed = _LARGE_GAP_WORK if max(gap, seeming) >= _LARGE_GAP else _CLOSER_WORK
            is_spent = work >= allowed * self._effort or number + 1 >= _CLOSER_ROUNDS * self._effort
            if is_spent or variance * self._effort <= _SMALL_ERROR**2:
                break
        return gap

    def _played_on(self, node: ChanceNode, number: int) -> _Round:
        key = node.key(), number
        if key not in self._rounds:
            budget, calibration = self._player.budget, calibration_for(node.view.variant)
            before = budget.positions
            found = self._planner.play_on(*node, node.seed(-1 - number), self._turns)
            chances = list(map(calibration.chance, found))
            self._rounds[key] = _Round(chances, budget.positions - before)
        return self._rounds[key]


class ByNetworkAndPlayouts(ByNetwork):
    """This serves where the network is often far out, but games are quick to play to their end.

    Every chance is a mean of the network's and the playouts', each weighted by its precision. The
    playouts are the fair player's own games, so a profile that asks for them has no `in_play` and
    no `rivals`.
    """

    _network_error = 0.2

    def __init__(self, player: FairPlayer, effort: int, planner: KernelPlanner) -> None:
        super().__init__(player, effort, planner)
        self._turns = 0

    def _playouts(self, node: ChanceNode) -> int:
        playouts = self._planner.settings.played_cards * self._effort // unseen_count(node.view)
        return playouts if playouts >= len(RANKS) else 0

    def _mean(self, node: ChanceNode) -> float:
        valued = super()._mean(node)
        if not self._playouts(node):
            return valued
        return self._weighted(node, valued, self._played(node))

    def luck(self, node: ChanceNode, later: Position) -> float:
        if are_few(node.view) or not self._playouts(node):
            return super().luck(node, later)
        came = self._weighted(node, self._chance(later), self._played_from(later))
        return came - self._mean(node)

    def _played_from(self, view: Position) -> float:
        """These are the playouts of the view's own plan, which its chance needs anyway."""
        line = () if hides_nothing(view) else self._planner.line(view)
        if ends_by_showing(view, *line) and not is_won(after(view, *line)):
            return self._played(ChanceNode(after(view, *line[:-1]), line[-1]))
        return self._result(view, any_world(view), self._planner.settings.limits.ending)

    def _weighted(self, node: ChanceNode, valued: float, played: float) -> float:
        """The weights follow from the node alone, so the card that came cannot change them."""
        variance = _RESULT_VARIANCE / self._playouts(node)
        return played + (valued - played) * variance / (variance + self._network_error**2)

    def _played(self, node: ChanceNode) -> float:
        if are_few(node.view):
            return super()._mean(node)
        chances: list[float] = []
        rounds = (self._played_on(node, number) for number in count())
        while len(chances) < self._playouts(node):
            chances += next(rounds).chances
        return fmean(chances)
