"""The evaluators of the games that a network covers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import count, islice
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....referee import after, is_won
from ....referee.position import Position
from ....unseen.views import any_world, ends_by_showing, hides_nothing, sample, unseen_count
from ..planners import KernelPlanner
from ..player import FairPlayer
from .base import ChanceNode, Evaluator, are_few, every_world
from .calibrating import calibration_for

# A closer look stops after so many positions or rounds of worlds, or once its standard error is so
# small.
_CLOSER_WORK, _CLOSER_ROUNDS, _SMALL_ERROR = 20_000, 30, 0.025
_LARGE_GAP = 0.12  # A gap of this size gets the profile's `blunder_work` instead.
_LEAST_SPREAD = 0.4  # This keeps a few playouts that agree from passing for certainty.
_LONG_ENDINGS, _WORLDS_TRIED = 3, 8  # So many undecided endings are sought among so many worlds.
_STILL_UNDECIDED = 2 / 3  # An ending that a long search fails to settle keeps this of its chance.

_RESULT_VARIANCE = 0.2  # This is about the variance of one playout's result.
_FEWEST_PLAYOUTS = 26  # Fewer would add more noise than they take away.
_SHORTEST_PLAYOUT = 16  # With its ending, no playout is much quicker than one of so many cards.
_PLAYOUTS_WORK = 150_000  # Where endings are hard, playouts stop early after so many positions.
_NEARLY_SURE = 0.02  # from 0 or 1
_TRIAL = -1  # The round of this number is part of no mean, which it would bias.
_TO_THE_END = 0  # turns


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
        self._long: dict[Hashable, list[str]] = {}
        self._turns = planner.settings.closer_turns * effort
        self.small_gaps = planner.settings.small_gaps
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

    def _correction(self, node: ChanceNode) -> float:
        if not (self._planner.settings.long_ending and _leads_to_endings(node)):
            return 0
        chances = [chance for _view, chance in self._outcomes_of(node)]
        undecided = [chance for chance in chances if 0 < chance < 1]
        return self._undecided_error(node, undecided, len(chances)) * len(undecided) / len(chances)

    def _undecided_error(self, node: ChanceNode, chances: list[float], worlds: int) -> float:
        """Return by how much these chances of a node's undecided endings are too low.

        If they are most of its worlds, a few long searches stand for them all, and the calibrated
        chance counts as a quarter of one more.
        """
        if not self._planner.settings.long_ending or 2 * len(chances) <= worlds:
            return 0
        if (key := node.key()) not in self._long:
            self._long[key] = list(islice(self._long_endings(node), _LONG_ENDINGS * self._effort))
        kinds, chance = self._long[key], fmean(chances)
        wins = kinds.count("won") + kinds.count("undecided") * _STILL_UNDECIDED * chance
        return (wins + chance / 4) / (len(kinds) + 1 / 4) - chance

    def _long_endings(self, node: ChanceNode) -> Iterator[str]:
        """Yield what a long search makes of each world that a short one leaves undecided."""
        planner = self._planner
        for view, world in map(node.played_in, islice(_worlds(node), _WORLDS_TRIED * self._effort)):
            if planner.play_out(view, world, planner.settings.short_ending).kind == "undecided":
                yield planner.play_out(view, world, planner.settings.long_ending).kind

    def _is_enough(self, node: ChanceNode, playouts: int, work: int) -> bool:
        """Whether a worth may rest on so many playouts. A closer look rests on no fewer."""
        return True

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Play both nodes on in round after round of worlds, until their gap is known well enough.

        The playouts' gap and the network's are averaged, each weighted by its precision.
        """
        seeming = self.worth(better) - self.worth(worse)
        valued = self._first_mean(better) - self._first_mean(worse)
        gaps: list[float] = []
        work = 0
        for number in count():
            one, other = self._played_on(better, number), self._played_on(worse, number)
            gaps += map(sub, one.chances, other.chances)
            work += one.positions + other.positions
            each_node = work // 2
            if not self._is_enough(better, len(gaps), each_node):
                continue
            mean = fmean(gaps)
            variance = (sum((each - mean) ** 2 for each in gaps) + _LEAST_SPREAD) / len(gaps) ** 2
            gap = mean + (valued - mean) * variance / (variance + self._network_error**2)
            is_large = max(gap, seeming) >= _LARGE_GAP
            allowed = self._planner.settings.blunder_work if is_large else _CLOSER_WORK
            # The playouts that made the move look bad must not be all that judge it.
            is_doubled = self._is_enough(better, len(gaps) // 2, each_node // 2)
            is_spent = is_doubled and work >= allowed * self._effort
            is_precise = variance * self._effort <= _SMALL_ERROR**2
            if is_spent or is_precise or number + 1 >= _CLOSER_ROUNDS * self._effort:
                break
        return gap

    def _played_on(self, node: ChanceNode, number: int) -> _Round:
        key = node.key(), number
        if key not in self._rounds:
            budget, calibration = self._player.budget, calibration_for(node.view.variant)
            before = budget.positions
            found = self._planner.play_on(*node, node.seed(-1 - number), self._turns)
            undecided = [calibration.chance(each) for each in found if each.kind == "undecided"]
            error = self._undecided_error(node, undecided, len(found))
            chances = [calibration.chance(e) + error * (e.kind == "undecided") for e in found]
            self._rounds[key] = _Round(chances, budget.positions - before)
        return self._rounds[key]


def _worlds(node: ChanceNode) -> Iterable[Position]:
    """Return the node's worlds in a random order. Where they are few, none comes twice."""
    random = Random(node.seed(0))
    if are_few(node.view):
        return sorted(every_world(node.view), key=lambda _world: random.random())
    return (sample(node.view, random) for _ in count())


def _leads_to_endings(node: ChanceNode) -> bool:
    return are_few(node.view) or hides_nothing(node.played_in(any_world(node.view))[0])


class ByNetworkAndPlayouts(ByNetwork):
    """This serves where the network is often far out, but games are quick to play to their end.

    Every chance is a mean of the network's and the playouts', each weighted by its precision. The
    playouts are the fair player's own games, so a profile that asks for them has no `in_play` and
    no `rivals`.
    """

    _network_error = 0.2

    def __init__(self, player: FairPlayer, effort: int, planner: KernelPlanner) -> None:
        super().__init__(player, effort, planner)
        self._turns = _TO_THE_END

    def _playouts(self, node: ChanceNode) -> int:
        cards = max(unseen_count(node.view), _SHORTEST_PLAYOUT)
        return self._planner.settings.playout_cards * self._effort // cards

    def _is_enough(self, node: ChanceNode, playouts: int, work: int) -> bool:
        is_spent = work >= _PLAYOUTS_WORK * self._effort and playouts >= _FEWEST_PLAYOUTS
        return is_spent or playouts >= self._playouts(node)

    def _is_played(self, node: ChanceNode) -> bool:
        """Where the network is nearly sure, one round that bears it out spares the rest."""
        if are_few(node.view) or self._playouts(node) < _FEWEST_PLAYOUTS:
            return False
        valued = self._first_mean(node)
        if _NEARLY_SURE < valued < 1 - _NEARLY_SURE:
            return True
        return any(abs(each - valued) > 1 / 2 for each in self._played_on(node, _TRIAL).chances)

    def _mean(self, node: ChanceNode) -> float:
        valued = self._first_mean(node)
        return self._weighted(node, valued, self._played(node)) if self._is_played(node) else valued

    def luck(self, node: ChanceNode, later: Position) -> float:
        if not self._is_played(node):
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
            return self._first_mean(node)
        chances: list[float] = []
        work = 0
        for number in count():
            played = self._played_on(node, number)
            chances += played.chances
            work += played.positions
            if self._is_enough(node, len(chances), work):
                break
        return fmean(chances)
