"""Accuracy and luck as the cells of a table, and their means."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .wording import points

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult

NO_CHANCE, NOT_KNOWN = "-", "?"


def mean(figures: Iterable[float | None]) -> float | None:
    """Return the mean of the figures that are known, or None if none is."""
    known = [figure for figure in figures if figure is not None]
    return sum(known) / len(known) if known else None


def accuracy_cell(*reviews: FairAnalysisResult | None) -> str:
    """Give the games' mean accuracy. None stands for a game that has not been reviewed."""
    if (accuracy := mean(review.accuracy for review in reviews if review)) is not None:
        return f"{points(accuracy)}%"
    return NO_CHANCE if all(review and review.chances[0] == 0 for review in reviews) else NOT_KNOWN


def luck_cell(luck: float | None) -> str:
    if luck is None:
        return NOT_KNOWN
    return f"{points(luck):+}" if points(luck) else "0"
