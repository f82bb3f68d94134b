"""Turns the network's value of a position into the chance that the fair player wins from there.

A network learns from quick games, earns some credit for a loss, and serves several sets of rules.
So its value ranks positions well, but is no chance until it is held to whole games of these rules.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from ....fair.limits import Evaluation

_KNOTS = 4  # The line is fitted at so many evenly spaced counts of cards to come.
_LARGEST_VALUE = 8  # in log-odds
LEAST_CHANCE = 0.001  # An estimate never passes for a proof.
_LEAST_SLOPE = 0.1  # A better position never gets a lower chance.
# The fit is drawn towards its prior, and each knot towards the next, as if by so many games.
_PRIOR, _SMOOTHING = 0.1, 1.5
_BARRIER = 10_000  # A slope below the least is drawn back to it as if by so many.
_MOST_STEPS = 25


class Observation(NamedTuple):
    evaluation: Evaluation
    won: bool
    weight: float


class Calibration(NamedTuple):
    """The log-odds of a win are a straight line in the value, which changes as cards are seen.

    `lines` holds an intercept and a slope for each knot, from no card to come to `cards` of them,
    and last a pair for endings that a short search leaves undecided.
    """

    cards: int
    lines: tuple[float, ...] = (0, 1) * (_KNOTS + 1)
    by_stock: bool = False  # The cards to come are the stock's, and otherwise all that are unseen.

    def chance(self, evaluation: Evaluation) -> float:
        if evaluation.kind in ("won", "lost"):
            return float(evaluation.kind == "won")
        chance = _logistic(self._terms(evaluation), self.lines)
        return min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)

    def _terms(self, evaluation: Evaluation) -> list[tuple[int, float]]:
        """Return the places in `lines` that the log-odds depend on, each with its factor."""
        value = min(max(evaluation.value / 1024, -_LARGEST_VALUE), _LARGEST_VALUE)
        if evaluation.kind == "undecided":
            return [(2 * _KNOTS, 1), (2 * _KNOTS + 1, value)]
        cards = evaluation.stock if self.by_stock else evaluation.unseen
        place = min(cards / self.cards, 1) * (_KNOTS - 1)
        knot = min(int(place), _KNOTS - 2)
        near, far = knot + 1 - place, place - knot
        return list(enumerate((near, near * value, far, far * value), 2 * knot))

    def fitted(self, observations: Iterable[Observation]) -> Calibration:
        """Return the calibration that explains these results best, with this one as its prior.

        It is a logistic regression by Newton's method. The result is rounded, so that no machine's
        last digit shows in it.
        """
        rows = [
            (self._terms(each.evaluation), each.won, each.weight)
            for each in observations
            if each.evaluation.kind not in ("won", "lost")
        ]
        lines = list(self.lines)
        for _ in range(_MOST_STEPS):
            gradient, curvature = self._penalty(lines)
            for terms, won, weight in rows:
                chance = _logistic(terms, lines)
                error, spread = weight * (won - chance), weight * chance * (1 - chance)
                for place, factor in terms:
                    gradient[place] += error * factor
                    row, scale = curvature[place], spread * factor
                    for other, its_factor in terms:
                        row[other] += scale * its_factor
            step = _solved(curvature, gradient)
            size = max(map(abs, step))
            lines = [each + more / max(size, 1) for each, more in zip(lines, step, strict=True)]
            if size < 0.002:
                break
        lines[1::2] = [max(slope, _LEAST_SLOPE) for slope in lines[1::2]]
        return self._replace(lines=tuple(round(each, 2) for each in lines))

    def _penalty(self, lines: Sequence[float]) -> tuple[list[float], list[list[float]]]:
        """Return the gradient and the curvature that the prior, smoothing and barrier add."""
        moved = [each - prior for each, prior in zip(lines, self.lines, strict=True)]
        gradient = [-_PRIOR * each for each in moved]
        curvature = [[_PRIOR * (a == b) for a in range(len(lines))] for b in range(len(lines))]
        for first in range(2 * _KNOTS - 2):
            for one, other in ((first, first + 2), (first + 2, first)):
                gradient[one] -= _SMOOTHING * (moved[one] - moved[other])
                curvature[one][one] += _SMOOTHING
                curvature[one][other] -= _SMOOTHING
        for place in range(1, len(lines), 2):
            if lines[place] < _LEAST_SLOPE:
                gradient[place] += _BARRIER * (_LEAST_SLOPE - lines[place])
                curvature[place][place] += _BARRIER
        return gradient, curvature


def _logistic(terms: Iterable[tuple[int, float]], lines: Sequence[float]) -> float:
    odds = sum([lines[place] * factor for place, factor in terms])
    return 1 / (1 + exp(min(-odds, 50)))


def _solved(matrix: Sequence[Sequence[float]], vector: Sequence[float]) -> list[float]:
    """Solve a small positive definite system. NumPy would take longer to load than a hint does."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for at, pivot in enumerate(rows):
        pivot[:] = [each / pivot[at] for each in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [each - row[at] * other for each, other in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]
