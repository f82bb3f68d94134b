"""A game as one web page. It holds positions, which the referee made, and no rules."""

from __future__ import annotations

import json
from functools import reduce
from importlib.resources import files
from string import Template

from ....engine.cards import face
from ....engine.translation import _
from ..captions import captions_of
from ..svg.deck import definitions
from ..view import PageContent, Scene
from .fault import fault_marks
from .frames import Drawn, Frames, after, drawn_marks
from .move_list import as_text, move_list, refusal_notice
from .review import PageReview, chance_graph, costs, line_name, mistake_list, readings


def html_page(content: PageContent, review: PageReview | None = None) -> str:
    start = Scene(content.start, content.seed, reveal=content.reveal)
    frames = Frames()
    lines = {"game": {"from": 0, "frames": frames.add_line(start, content.moves)}}
    if content.verdicts and content.verdicts.winning_line:
        branch = content.verdicts.branch_at
        fork = reduce(after, content.moves[:branch], start)
        lines["winning"] = {
            "from": branch,
            "title": _("Winning line"),
            "frames": frames.add_line(fork, content.verdicts.winning_line),
        }
    mistakes = review.mistakes if review else ()
    for mistake in mistakes:
        assert review
        # From what the player knew, so that it shows no card that the game did not.
        branch = mistake.move - 1
        last = content.moves[branch - 1] if branch else None
        before = review.views[branch - 1] if branch else None
        fork = Scene(review.views[branch], content.seed, branch, last, before=before)
        lines[line_name(mistake)] = {
            "from": branch,
            "title": _("Better line"),
            "frames": frames.add_line(fork, mistake.line),
        }
    fault = _fault(content, start)
    data = {
        "lines": lines,
        "chances": readings(review) if review else [],
        "opensAt": content.opens_at,
        "fault": fault,
        "travels": list(frames.travels),
        "statuses": frames.statuses,
        "shapes": list(frames.shapes),
        "phrases": list(frames.phrases),
        "faces": {card: face(card) for card in sorted(frames.cards)},
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "empty": _("empty"),
            "faceDown": _("face down"),
            "refused": _("refused"),
        },
    }
    words = captions_of(start)
    left, top, width, height = frames.box()
    texts = {
        "title": " · ".join([words.title, *words.deal]),
        "game": words.title,
        "deal": " · ".join(words.deal),
        **_labels(),
    }
    return Template(_resource("page.html")).substitute(
        {name: as_text(text) for name, text in texts.items()},
        style=_resource("page.css"),
        script=_resource("board.js") + _resource("page.js"),
        # With no "<" in it, nothing can close the script element early.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        deck=definitions(frames.cards, frames.hints),
        box=f"{left} {top} {width} {height}",
        shape=f"{width}/{height}",
        refusal=refusal_notice(content, [kind for kind, marks in (fault or {}).items() if marks]),
        branches=_branch_buttons(list(lines)),
        graph=chance_graph(review) if review else "",
        score=move_list(content, mistake_list(mistakes), costs(mistakes)),
    )


def _fault(content: PageContent, start: Scene) -> dict[str, list[Drawn]] | None:
    """The marks of a refused move, which is a step of its own after the last legal one."""
    if content.refusal is None or not content.refusal.text:
        return None
    if content.refusal.written is None:
        return {}
    view = reduce(after, content.moves, start)
    return drawn_marks(view, fault_marks(view.position, content.refusal.written))


def _branch_buttons(lines: list[str]) -> str:
    if lines == ["game"]:
        return ""
    watch = _("Watch the win") if "winning" in lines else _("Watch the better line")
    back = _("Back to my game")
    return (
        f'<div id="branches"><button id="watch">{as_text(watch)}</button>'
        f'<button id="return">{as_text(back)}</button></div>'
    )


def _labels() -> dict[str, str]:
    return {
        # Translators: the code of your language, for a web page's "lang" attribute.
        "language": _("en"),
        "board": _("Board"),
        "first": _("First position"),
        "previous": _("Previous move"),
        "play": _("Play"),
        "next": _("Next move"),
        "last": _("Last position"),
        "slider": _("Moves played"),
        "speed": _("Speed"),
        "keys": _("Keys: ← and → step, Home and End jump, Space plays."),
        "no_script": _("The board needs JavaScript."),
    }


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
