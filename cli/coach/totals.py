"""What the reviews of several games come to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...engine import FairAnalysisResult
from ..render.review.figures import mean


class Totals(NamedTuple):
    games: int
    accuracy: float | None  # Each mean is over the games that have the figure.
    luck: float | None
    kinds: dict[str, int]  # The commonest comes first.


def totals(reviews: Sequence[FairAnalysisResult]) -> Totals:
    kinds = Counter(mistake.kind for review in reviews for mistake in review.mistakes)
    return Totals(
        len(reviews),
        mean(review.accuracy for review in reviews),
        mean(review.luck for review in reviews),
        dict(kinds.most_common()),
    )
