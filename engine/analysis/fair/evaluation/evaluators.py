"""The one evaluation behind hints and reviews: what a move that shows a card is worth, and how
lucky the card that it showed was.

The worlds follow from the view alone and the work is counted in positions, so equal views get equal
figures on any machine.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator
from hashlib import sha256
from itertools import permutations
from math import ceil, factorial, prod, sqrt
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....moves import Move
from ....referee import after, is_won, objection
from ....referee.position import Position
from ....referee.variant import Variant
from ....solver.move_facts import other_spelling
from ....solver.outcome import Limits
from ....unseen.views import any_world, filled, make_seen, sample, unseen_cards
from ..planners import KernelPlanner
from ..player import FairPlayer
from .calibrating import calibration_for
from .calibration import LEAST_CHANCE, Calibration
from .shuffling import evaluation_of, last_deal_verdict, shuffle_calibration

# So many arrangements of so many unseen cards are few enough to go through.
_FEW_ARRANGEMENTS, _FEW_CARDS = 24, 6
_ENDINGS_WORK = 100_000  # Their endings share so many positions.
# A closer look plays each world so many turns on. It stops after so many positions or rounds of
# worlds, or once its standard error is so small.
_CLOSER_TURNS, _CLOSER_WORK, _CLOSER_ROUNDS, _SMALL_ERROR = 15, 20_000, 30, 0.025
_LARGE_GAP, _LARGE_GAP_WORK = 0.12, 100_000  # A gap of this size gets so many positions instead.
_EVALUATION_ERROR = 0.1  # The gap between two nodes' worths is about so far out.
_LEAST_SPREAD = 0.4  # This keeps a few playouts that agree from passing for certainty.
# The simple player's games are slow: it gets so many positions for a chance, within these worlds.
_SIMPLE_WORK, _FEWEST_WORLDS, _MOST_WORLDS = 600, 8, 64
_SURE = 2  # A difference in its wins counts only beyond so many standard errors.
_USUAL_SECONDS, _USUAL_POSITIONS = 10, 350_000
_MOST_EFFORT = 100


def effort_of(limits: Limits) -> int:
    """Return how many times the usual work these limits ask for.

    It grows as the square root of the time, so that a longer time also leaves more to spare.
    """
    times = (limits.seconds or 0) / _USUAL_SECONDS, (limits.positions or 0) / _USUAL_POSITIONS
    return min(ceil(sqrt(max(1, *times))), _MOST_EFFORT)


class ChanceNode(NamedTuple):
    """A view, and a move that shows a card there."""

    view: Position
    move: Move

    def key(self) -> Hashable:
        """The order in which pairs left, and the spelling of this one, do not count."""
        view, move = self.view.copy(), self.move
        if not view.variant.leaving.keeps_order:
            view.piles[view.variant.foundations[0]].sort()
        return view.key(), min(move, other_spelling(self.view, move) or move)

    def seed(self, number: int) -> int:
        """Nodes with the same cards unseen get the same worlds, so that they compare well."""
        digest = sha256(repr((unseen_cards(self.view), number)).encode()).digest()
        return int.from_bytes(digest[:8])

    def played_in(self, world: Position) -> tuple[Position, Position]:
        """Return the view and the world after the move."""
        view = self.view.copy()
        if objection(world, self.move) is None:  # A rare rule looks at a face-down card.
            make_seen(view, world, self.move)
        return view, world


class Evaluator(ABC):
    """Where few arrangements are left it goes through them all, and otherwise it samples them."""

    samples: int  # A chance is the mean of so many worlds, or of all where there are fewer.

    def __init__(self, player: FairPlayer, effort: int) -> None:
        self._player, self._effort = player, effort
        self._outcomes: dict[Hashable, list[tuple[Position | None, float]]] = {}

    def worth(self, node: ChanceNode) -> float:
        """Return the mean chance over the cards that the move can show.

        It is 0 or 1 only if every arrangement was played out.
        """
        mean = self._mean(node)
        return mean if _are_few(node.view) else min(max(mean, LEAST_CHANCE), 1 - LEAST_CHANCE)

    def _mean(self, node: ChanceNode) -> float:
        return fmean(chance for _view, chance in self._outcomes_of(node))

    def luck(self, node: ChanceNode, later: Position) -> float:
        """Return the chance after the cards that came, less the mean over those that could have.

        Both have the very same evaluation, so luck averages to nothing however poor that is.
        """
        if not _are_few(node.view):
            return self._chance(later) - self._mean(node)
        outcomes = self._outcomes_of(node)
        came = [chance for view, chance in outcomes if view and view.piles == later.piles]
        return fmean(came or [self._chance(later)]) - self._mean(node)

    def gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Return how much more one node is worth than another, from a closer look at both."""
        if _are_few(better.view):
            return self.worth(better) - self.worth(worse)
        return self._closer_gap(better, worse)

    def _outcomes_of(self, node: ChanceNode) -> list[tuple[Position | None, float]]:
        key = node.key()
        if key not in self._outcomes:
            if _are_few(node.view):
                orders = sorted(set(permutations(unseen_cards(node.view))))
                ending = _ENDINGS_WORK * self._effort // len(orders)
                played = (node.played_in(filled(node.view, cards)) for cards in orders)
                self._outcomes[key] = [(v, self._result(v, w, ending)) for v, w in played]
            else:
                self._outcomes[key] = [(None, chance) for chance in self._sampled(node)]
        return self._outcomes[key]

    @abstractmethod
    def _result(self, view: Position, world: Position, ending: int) -> float:
        """Play the world out, with so many positions for its ending: 1 for a win, 0 for a loss."""

    @abstractmethod
    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        """Yield the chance after the move, in each of the node's worlds."""

    @abstractmethod
    def _chance(self, view: Position) -> float:
        """Return what `_sampled` gives, on average, in the worlds that lead to this view."""

    @abstractmethod
    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float: ...


def _are_few(view: Position) -> bool:
    if view.may_shuffle():
        return False
    cards = unseen_cards(view)
    orders = factorial(len(cards)) // prod(map(factorial, Counter(cards).values()))
    return len(cards) <= _FEW_CARDS and orders <= _FEW_ARRANGEMENTS


class _Round(NamedTuple):
    """A node's playouts in one round of worlds: the chance after each, and the work of all."""

    chances: list[float]
    positions: int


class _ByNetwork(Evaluator):
    """A view's chance is the calibrated value of the best plan that a short search finds."""

    def __init__(self, player: FairPlayer, effort: int, planner: KernelPlanner) -> None:
        super().__init__(player, effort)
        self._planner = planner
        self._rounds: dict[Hashable, _Round] = {}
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

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        """Play both nodes on in round after round of worlds, until their gap is known well enough.

        The playouts' gap and the evaluation's are averaged, each weighted by its precision.
        """
        gap = evaluated = self.worth(better) - self.worth(worse)
        gaps: list[float] = []
        work = 0
        for number in range(_CLOSER_ROUNDS * self._effort):
            one, other = self._played_on(better, number), self._played_on(worse, number)
            gaps += map(sub, one.chances, other.chances)
            work += one.positions + other.positions
            mean = fmean(gaps)
            variance = (sum((each - mean) ** 2 for each in gaps) + _LEAST_SPREAD) / len(gaps) ** 2
            gap = mean + (evaluated - mean) * variance / (variance + _EVALUATION_ERROR**2)
            allowed = _LARGE_GAP_WORK if gap >= _LARGE_GAP else _CLOSER_WORK
            if work >= allowed * self._effort or variance * self._effort <= _SMALL_ERROR**2:
                break
        return gap

    def _played_on(self, node: ChanceNode, number: int) -> _Round:
        key = node.key(), number
        if key not in self._rounds:
            budget, calibration = self._player.budget, calibration_for(node.view.variant)
            before, turns = budget.positions, _CLOSER_TURNS * self._effort
            found = self._planner.play_on(*node, node.seed(-1 - number), turns)
            chances = list(map(calibration.chance, found))
            self._rounds[key] = _Round(chances, budget.positions - before)
        return self._rounds[key]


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
    """Where only shuffles are unseen, a redeal's chance is a calibration of the cards gathered."""

    samples = 0

    def __init__(self, player: FairPlayer, effort: int, calibration: Calibration) -> None:
        super().__init__(player, effort)
        self._calibration = calibration

    def _result(self, view: Position, world: Position, ending: int) -> float:
        return self._chance(view)

    def _sampled(self, node: ChanceNode) -> Iterator[float]:
        yield self._calibration.chance(evaluation_of(node.view))

    def _chance(self, view: Position) -> float:
        if view.may_shuffle():
            plan = self._player.plan(view)
            verdict, view = plan.verdict, after(view, *plan.moves[:-1])
        else:
            verdict = last_deal_verdict(any_world(view), self._player.budget)
        if verdict == "unknown":
            return self._calibration.chance(evaluation_of(view))
        return float(verdict == "winnable")

    def _closer_gap(self, better: ChanceNode, worse: ChanceNode) -> float:
        return self.worth(better) - self.worth(worse)


def evaluator_for(variant: Variant, player: FairPlayer, limits: Limits) -> Evaluator:
    if calibration := shuffle_calibration(variant):
        return _ByCardsLeft(player, effort_of(limits), calibration)
    if isinstance(player.planner, KernelPlanner):
        return _ByNetwork(player, effort_of(limits), player.planner)
    return _ByPlayouts(player, effort_of(limits))
