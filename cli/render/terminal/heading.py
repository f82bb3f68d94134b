"""A board's captions in one line or two."""

from __future__ import annotations

from ....engine.drawing.captions import captions_of, stock_phrase
from ....engine.drawing.scene import Scene
from ....engine.drawing.spans import Line, Span, columns, shortened, width
from ....engine.drawing.terminal.glyphs import Pen
from ....engine.referee.unknown import waiting
from ....engine.rules.piles import STOCK

_LEAST_PHRASE = 8  # columns: less of a phrase tells nothing


def heading(scene: Scene, pen: Pen, limit: int, lines: int) -> list[Line]:
    """Always so many lines, so that the table beneath stays put."""
    words, position = captions_of(scene, pen.words), scene.position
    title, status = Span(words.title, "title"), Span(words.status_word, words.status)
    deal, counts = list(map(Span, words.deal)), list(map(Span, words.counts))
    notes = [Span(note, "name" if waiting(position) else "plain") for note in words.outcomes]
    # The stock's size is over the stock as well.
    twice = [Span(stock_phrase(position))] if STOCK in position.piles else []
    once = [count for count in counts if count not in twice]
    urgent = notes if waiting(position) else []
    if lines == 1:
        shown = [title, *deal, status, *counts, *notes]
        kept = [*urgent, status, title, *once[::-1], *notes[::-1], *deal, *twice]
        return [_line(shown, kept, counts, pen, limit)]
    if notes and not urgent:
        first = [title, *deal, status, *counts]
        kept = [title, status, *once[::-1], *deal, *twice]
        return [_line(first, kept, counts, pen, limit), _line(notes, notes[::-1], [], pen, limit)]
    kept = [*urgent, status, *once[::-1], *twice]
    return [
        _line([title, *deal], [title, *deal], [], pen, limit),
        _line([status, *counts, *notes], kept, counts, pen, limit),
    ]


def _line(shown: list[Span], by_worth: list[Span], whole: list[Span], pen: Pen, limit: int) -> Line:
    """The phrases in the order `shown`, as many as fit. The last may be cut, if not in `whole`."""
    dot = Span(pen.dot, "faint")
    kept: dict[Span, Span] = {}
    room = limit
    for phrase in dict.fromkeys(by_worth):
        needs = columns(phrase.text)
        if kept and room < (needs if phrase in whole else min(needs, _LEAST_PHRASE)):
            continue
        kept[phrase] = Span(shortened(phrase.text, room, pen.ellipsis), phrase.ink)
        room -= width([kept[phrase], dot])
    return [span for phrase in shown if phrase in kept for span in (dot, kept[phrase])][1:]
