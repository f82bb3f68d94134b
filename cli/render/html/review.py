"""What a fair analysis adds to the page: the graph of the chance, and the mistakes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ....engine.moves import Move
from ....engine.referee.position import Position
from ....engine.translation import _
from ..findings import as_sentence
from ..review.wording import blame, cost_in_words, figures_of_move, percent

if TYPE_CHECKING:
    from ....engine import FairAnalysisResult, Mistake


class PageReview(NamedTuple):
    result: FairAnalysisResult
    views: Sequence[Position]  # These are what the player knew, from the start.

    @property
    def chances(self) -> Sequence[float | None]:
        return self.result.chances

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return self.result.mistakes


class ChanceGraph(NamedTuple):
    moves: int
    width: int  # It is the number of moves, but at least 1.
    svg: str
    has_luck: bool  # Some cards were hidden.


class ListedMistake(NamedTuple):
    name: str  # The page's script knows the better line by this.
    move: int
    heading: str
    reason: str
    line: Sequence[Move]
    ending: str  # This says why the line stops.
    chance: float  # This is the chance after the mistake.
    change: str  # This says how much of the change in the chance was play, and how much luck.


def readings(review: PageReview) -> list[str]:
    """Put each position's chance into the words that stand over the graph."""
    first, later = _("{chance} at the start"), _("{chance} after move {number}")
    chances = (_("not known") if each is None else percent(each) for each in review.chances)
    return [
        (later if at else first).format(chance=each, number=at) for at, each in enumerate(chances)
    ]


def parts(review: PageReview) -> list[list[str]]:
    """Return the play, the luck and the rest of the move that led to each position, in points."""
    found = (figures_of_move(review.result, number) for number in range(1, len(review.chances)))
    names = ("play", "luck", "rest")
    return [["0"] * 3, *([each[name] if each else "?" for name in names] for each in found)]


def _bars(result: FairAnalysisResult) -> Iterator[str]:
    """Draw each move's cost down from the chance before it, and its luck on from there."""
    for at, (chance, cost, luck) in enumerate(
        zip(result.chances, result.costs, result.lucks, strict=False)
    ):
        if chance is None:
            continue
        level = 100 - 100 * chance
        for name, across, change in (("play", 0.3, -cost), ("luck", 0.7, luck or 0)):
            start, level = level, min(max(level - 100 * change, 0), 100)
            if abs(level - start) >= 1:
                yield f'<path class="{name}" d="M{at + across:.1f} {start:.1f}V{level:.1f}"/>'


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
    has_luck = review.result.all_seen_at != 0
    bars = "".join(_bars(review.result)) if has_luck else ""
    svg = (
        f'<svg viewBox="0 0 {last} 100" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="M0 0H{last}M0 50H{last}M0 100H{last}"/>{_stretches(drawn)}'
        f"{bars}</svg>"
    )
    return ChanceGraph(len(chances) - 1, last, svg, has_luck)


def line_name(mistake: Mistake) -> str:
    return f"better-{mistake.move}"


def listed_mistakes(review: PageReview) -> list[ListedMistake]:
    return [
        ListedMistake(
            line_name(each),
            each.move,
            blame(each),
            as_sentence(each.reason),
            each.short_line,
            as_sentence(each.ending),
            review.chances[each.move] or 0,
            _change(review.result, each.move),
        )
        for each in review.mistakes
    ]


def _change(result: FairAnalysisResult, number: int) -> str:
    if not (figures := figures_of_move(result, number)):
        return ""
    sentence = _(
        "The chance went from {start} to {end}: {play} by this move, {luck} by the luck of the "
        "cards, and {rest} unexplained."
    )
    if figures["luck"] == "0":
        sentence = _(
            "The chance went from {start} to {end}: {play} by this move, and {rest} unexplained."
        )
    elif figures["rest"] == "0":
        sentence = _(
            "The chance went from {start} to {end}: {play} by this move, and {luck} by the luck "
            "of the cards."
        )
    return "" if figures["luck"] == figures["rest"] == "0" else sentence.format(**figures)


def costs(mistakes: Sequence[Mistake]) -> dict[int, str]:
    return {each.move: f"? {cost_in_words(each)}" for each in mistakes}
