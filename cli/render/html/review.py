"""What a fair analysis adds to the page: the graph of the chance, and the mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ....engine.moves import Move
from ....engine.referee.position import Position
from ....engine.translation import _
from ..findings import as_sentence
from ..review.wording import blame, cost_in_words, percent

if TYPE_CHECKING:
    from ....engine import Mistake


class PageReview(NamedTuple):
    chances: Sequence[float | None]
    mistakes: Sequence[Mistake]
    views: Sequence[Position]  # These are what the player knew, from the start.


class ChanceGraph(NamedTuple):
    moves: int
    width: int  # It is the number of moves, but at least 1.
    svg: str


class ListedMistake(NamedTuple):
    name: str  # The page's script knows the better line by this.
    move: int
    heading: str
    reason: str
    line: Sequence[Move]
    chance: float  # This is the chance after the mistake.


def readings(review: PageReview) -> list[str]:
    """Put each position's chance into the words that stand over the graph."""
    first, later = _("{chance} at the start"), _("{chance} after move {number}")
    chances = (_("not known") if each is None else percent(each) for each in review.chances)
    return [
        (later if at else first).format(chance=each, number=at) for at, each in enumerate(chances)
    ]


def _stretches(chances: Sequence[float | None]) -> str:
    """Draw a line over each stretch of known chances, and a grey band over each of the others."""
    shapes, last = [], len(chances) - 1
    for is_unknown, stretch in groupby(range(len(chances)), lambda at: chances[at] is None):
        places = list(stretch)
        left, right = max(places[0] - 0.5, 0), min(places[-1] + 0.5, last)
        if is_unknown:
            shapes.append(f'<rect x="{left}" width="{right - left}" height="100"/>')
            continue
        heights = [100 - 100 * (chances[at] or 0) for at in places]
        corners = [(left, heights[0]), *zip(places, heights, strict=True), (right, heights[-1])]
        points = " ".join(f"{at},{height:.1f}" for at, height in dict.fromkeys(corners))
        shapes.append(
            f'<polygon points="{left},100 {points} {right},100"/><polyline points="{points}"/>'
        )
    return "".join(shapes)


def chance_graph(review: PageReview) -> ChanceGraph:
    chances = review.chances
    drawn = chances if len(chances) > 1 else [*chances, *chances]
    last = len(drawn) - 1
    svg = (
        f'<svg viewBox="0 0 {last} 100" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="M0 0H{last}M0 50H{last}M0 100H{last}"/>{_stretches(drawn)}</svg>'
    )
    return ChanceGraph(len(chances) - 1, last, svg)


def line_name(mistake: Mistake) -> str:
    return f"better-{mistake.move}"


def listed_mistakes(review: PageReview) -> list[ListedMistake]:
    return [
        ListedMistake(
            line_name(each),
            each.move,
            blame(each),
            as_sentence(each.reason),
            each.line,
            review.chances[each.move] or 0,
        )
        for each in review.mistakes
    ]


def costs(mistakes: Sequence[Mistake]) -> dict[int, str]:
    return {each.move: f"? {cost_in_words(each)}" for each in mistakes}
