"""A game as one web page. It holds positions, which the referee made, and no rules."""

from __future__ import annotations

import json
from functools import reduce

from ....engine.cards import face
from ....engine.drawing.captions import captions_of
from ....engine.drawing.scene import Scene
from ....engine.drawing.svg.deck import definitions
from ....engine.spelling.shown import shown_move, shown_ranks
from ....engine.translation import _
from ....engine.unseen.views import any_world, hides_nothing
from ..page_content import PageContent
from .fault import fault_marks
from .frames import Drawn, Frames, after, drawn_marks
from .review import PageReview, chance_graph, costs, line_name, listed_mistakes, parts, readings
from .score import blame_of, notation
from .templates import template


def html_page(content: PageContent, review: PageReview | None = None) -> str:
    start = Scene(content.start, content.seed, reveal=content.reveal)
    frames = Frames()
    lines = {"game": {"from": 0, "frames": frames.add_line(start, content.moves)}}
    if content.verdicts and content.verdicts.line:
        name, branch = content.verdicts.line_name, content.verdicts.branch_at
        fork = reduce(after, content.moves[:branch], start)
        lines[name] = {
            "from": branch,
            "title": _("Winning line") if name == "winning" else _("Best line found"),
            "frames": frames.add_line(fork, content.verdicts.line),
        }
    mistakes = review.mistakes if review else ()
    for mistake in mistakes:
        assert review
        # The line starts from what the player knew, so that it shows no card that the game did not.
        branch = mistake.move - 1
        last = content.moves[branch - 1] if branch else None
        before = review.views[branch - 1] if branch else None
        view = review.views[branch]
        # A line that was proved may play a last card that the player knew only by counting.
        known = any_world(view) if hides_nothing(view) else view
        fork = Scene(known, content.seed, branch, last, before=before)
        lines[line_name(mistake)] = {
            "from": branch,
            "title": _("Better line"),
            "frames": frames.add_line(fork, mistake.short_line, mistake.ending),
        }
    fault = _fault(content, start)
    data = {
        "lines": lines,
        "chances": readings(review) if review else [],
        "parts": parts(review) if review else [],
        "opensAt": content.opens_at,
        "fault": fault,
        "travels": list(frames.travels),
        "statuses": frames.statuses,
        "shapes": list(frames.shapes),
        "phrases": list(frames.phrases),
        "faces": {card: shown_ranks(face(card)) for card in sorted(frames.cards)},
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "empty": _("empty"),
            "faceDown": _("face down"),
            "refused": _("refused"),
        },
    }
    spelt = {move: shown_move(move) for move in set(content.moves)}
    return template("html/page.html").render(
        content=content,
        captions=captions_of(start),
        box=frames.box(),
        deck=definitions(frames.cards, frames.hints),
        # With no "<" in it, nothing can close the script element early.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        lines=lines,
        marked=[kind for kind, marks in (fault or {}).items() if marks],
        notation=notation(content),
        moves=((n, spelt[m] + content.marks.get(n, "")) for n, m in enumerate(content.moves, 1)),
        blame=costs(mistakes) | blame_of(content.verdicts),
        graph=review and chance_graph(review),
        mistakes=listed_mistakes(review) if review else [],
    )


def _fault(content: PageContent, start: Scene) -> dict[str, list[Drawn]] | None:
    """Return the marks of a refused move, which is a step of its own after the last legal one."""
    if content.refusal is None or not content.refusal.text:
        return None
    if content.refusal.written is None:
        return {}
    scene = reduce(after, content.moves, start)
    return drawn_marks(scene, fault_marks(scene.position, content.refusal.written))
