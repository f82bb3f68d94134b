"""What a fair analysis adds to the page: the graph of the chance, and the mistakes."""

from __future__ import annotations

from collections.abc import Sequence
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
    chances: Sequence[float]
    mistakes: Sequence[Mistake]
    views: Sequence[Position]  # what the player knew, from the start


def readings(review: PageReview) -> list[str]:
    """What the graph says of each position."""
    later = _("{chance} after move {number}")
    return [
        (later if at else _("{chance} at the start")).format(chance=percent(chance), number=at)
        for at, chance in enumerate(review.chances)
    ]


def chance_graph(review: PageReview) -> str:
    chances = review.chances
    drawn = chances if len(chances) > 1 else [*chances, *chances]
    last = len(drawn) - 1
    points = " ".join(f"{at},{100 - chance * 100:.1f}" for at, chance in enumerate(drawn))
    marks = "".join(
        f'<span class="mistake" data-move="{each.move}" '
        f'title="{as_text(shown_text(blame(each)))}" '
        f'style="--at:{each.move};bottom:{chances[each.move]:.1%}"></span>'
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
        f'<polygon points="0,100 {points} {last},100"/><polyline points="{points}"/></svg>'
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
