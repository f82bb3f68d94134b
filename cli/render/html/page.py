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
from .frames import Frames, after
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
        lines[line_name(mistake)] = {"from": branch, "frames": frames.add_line(fork, mistake.line)}
    data = {
        "lines": lines,
        "chances": readings(review) if review else [],
        "opensAt": content.opens_at,
        "shapes": list(frames.shapes),
        "phrases": list(frames.phrases),
        "faces": {card: face(card) for card in sorted(frames.cards)},
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "empty": _("empty"),
            "faceDown": _("face down"),
        },
    }
    words = captions_of(start)
    texts = {
        "title": " · ".join([words.title, *words.deal]),
        "game": words.title,
        "deal": " · ".join(words.deal),
        **_labels(),
    }
    return Template(_resource("page.html")).substitute(
        {name: as_text(text) for name, text in texts.items()},
        style=_resource("page.css"),
        script=_resource("page.js"),
        # With no "<" in it, nothing can close the script element early.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        deck=definitions(frames.cards, frames.hints, bold=True),
        width=frames.width,
        height=frames.height,
        refusal=refusal_notice(content),
        graph=chance_graph(review) if review else "",
        score=move_list(content, mistake_list(mistakes), costs(mistakes)),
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
