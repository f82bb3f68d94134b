"""What a fair analysis adds to the page: the graph of the chance, and the mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ....engine.referee.position import Position
from ....engine.translation import _
from ....formats.notation.shown import shown_text
from ..findings import as_sentence
from ..review.wording import blame, cost_in_words, percent
from .move_list import as_text, branch_list, section, sentence

if TYPE_CHECKING:
    from ....engine import Mistake


class PageReview(NamedTuple):
    chances: Sequence[float | None]
    mistakes: Sequence[Mistake]
    views: Sequence[Position]  # what the player knew, from the start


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


def chance_graph(review: PageReview) -> str:
    chances = review.chances
    drawn = chances if len(chances) > 1 else [*chances, *chances]
    last = len(drawn) - 1
    marks = "".join(
        f'<span class="mistake" data-move="{each.move}" '
        f'title="{as_text(shown_text(blame(each)))}" '
        f'style="--at:{each.move};bottom:{chances[each.move] or 0:.1%}"></span>'
        for each in review.mistakes
    )
    title = as_text(_("Chance of winning"))
    keys = as_text(_("↑ and ↓ jump to a mistake.")) if review.mistakes else ""
    return (
        f'<section id="chance"><div><h2>{title}</h2><p id="graph-keys">{keys}</p>'
        '<p id="reading"></p></div>\n'
        f'<div id="graph" role="slider" tabindex="0" aria-label="{title}" aria-valuemin="0" '
        f'aria-valuemax="{len(chances) - 1}" aria-describedby="graph-keys" style="--last:{last}">'
        f'<svg viewBox="0 0 {last} 100" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="M0 0H{last}M0 50H{last}M0 100H{last}"/>'
        f"{_stretches(drawn)}</svg>"
        f'<span class="mark"></span>{marks}</div></section>'
    )


def line_name(mistake: Mistake) -> str:
    return f"better-{mistake.move}"


def mistake_list(mistakes: Sequence[Mistake]) -> str:
    """Each with its better line, which can be played through."""
    articles = "\n".join(
        f'<article id="{line_name(each)}"><h3>{sentence(blame(each))}</h3>'
        f"<p>{sentence(as_sentence(each.reason))}</p>"
        f"{branch_list(line_name(each), each.move - 1, each.line)}</article>"
        for each in mistakes
    )
    return section("mistakes", _("Mistakes"), articles) if articles else ""


def costs(mistakes: Sequence[Mistake]) -> dict[int, str]:
    return {each.move: f"? {cost_in_words(each)}" for each in mistakes}
