"""A fair analysis on one screen."""

from __future__ import annotations

import sys

from ....engine import FairAnalysisResult
from ....engine.translation import _, ngettext
from ....formats.records.checking import Played
from ...output.streams import can_show_suits
from ..findings import as_sentence
from ..screen import Screen
from .graph import graph_lines
from .wording import blame, summary

_LINES = 23  # and the prompt
_LEAST_ROWS, _MOST_ROWS = 3, 8
_MOST_MISTAKES = 3


def review_screen(played: Played, review: FairAnalysisResult, screen: Screen) -> str:
    *facts, decider = summary(played, review)
    ending = screen.paragraph(" ".join(facts)) + screen.paragraph(decider)
    if not review.moves:
        return ending
    title = _("The chance of winning, by what the player could see:")
    heading = screen.paragraph(_("The chance of winning:") if review.all_seen_at == 0 else title)
    worst = sorted(review.mistakes, key=lambda each: -each.cost)[:_MOST_MISTAKES]
    mistakes = "".join(
        screen.paragraph(blame(each)) + screen.paragraph("  " + as_sentence(each.reason), "  ")
        for each in review.mistakes
        if each in worst
    )
    if more := len(review.mistakes) - len(worst):
        sentence = ngettext(
            "--format record and html give {count} smaller mistake too.",
            "--format record and html give {count} smaller mistakes too.",
            more,
        )
        mistakes += screen.paragraph(sentence.format(count=more))
    # The graph gives way to the words, and so do the blank lines if they must.
    words = [part for part in (mistakes, ending) if part]
    room = _LINES - "".join([heading, *words]).count("\n") - 2
    gap = "\n" if room - len(words) >= _LEAST_ROWS else ""
    rows = min(max(room - len(gap) * len(words), 2), _MOST_ROWS)
    ascii_only = screen.ascii_only or not can_show_suits(sys.stdout)
    graph = graph_lines(review.chances, [each.move for each in worst], rows, ascii_only=ascii_only)
    return gap.join([heading + "\n".join(graph) + "\n", *words])
