"""A record, made into the story that a page tells."""

from __future__ import annotations

from ..formats.checking import Played
from .board.page import html_page
from .board.view import Refusal, Story, Verdicts


def record_page(
    played: Played, *, reveal: bool, opens_at: int = 0, verdicts: Verdicts | None = None
) -> str:
    sheet, fault = played.sheet, played.fault
    assert sheet.start
    comments: dict[int, list[str]] = {}
    for comment in sheet.comments:
        lines = (line[1:].removeprefix(" ") for line in comment.lines())
        comments.setdefault(min(comment.after, len(played.moves)), []).extend(lines)
    tags = [*sheet.tags.items(), *([("result", sheet.result)] if sheet.result else [])]
    refusal = Refusal((fault.move and fault.text) or "", fault.reason) if fault else None
    story = Story(
        sheet.start, sheet.seed, played.moves, tags, comments, refusal, verdicts, reveal, opens_at
    )
    return html_page(story)
