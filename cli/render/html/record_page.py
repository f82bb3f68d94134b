"""A record, with its tags, comments and any fault, as a web page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.drawing.scene import Scene
from ....engine.drawing.terminal.plain import plain_board
from ....engine.translation import N_, _, speaking
from ....formats.records.checking import Played
from ....formats.records.scoresheet import HINTS
from ....formats.records.text.russian import shown_result
from ..page_content import PageContent, RefusedMove, Verdicts
from ..review.wording import summary
from .page import html_page
from .review import PageReview
from .unplayed import unplayed_part

if TYPE_CHECKING:  # `replay` does not wait for the solver to load.
    from ....engine import FairAnalysisResult

# Translators: the names of a record's tags.
_TAGS = {HINTS: N_("hints"), "player": N_("player"), "date": N_("date")}


def record_page(
    played: Played, *, reveal: bool, opens_at: int | None = None, verdicts: Verdicts | None = None
) -> str:
    """Make a record's page. Unless told otherwise, it opens at the fault, or else at the deal."""
    if opens_at is None:
        opens_at = len(played.moves) + bool(played.fault.move) if played.fault else 0
    return html_page(_content(played, reveal, opens_at, verdicts))


def review_page(played: Played, review: FairAnalysisResult, *, reveal: bool) -> str:
    """Make a review's page, which opens where the worst mistake was about to be made."""
    worst = max(review.mistakes, key=lambda each: each.cost, default=None)
    verdicts = Verdicts(summary(played, review), None, 0, ())
    content = _content(played, reveal, worst.move - 1 if worst else 0, verdicts)
    return html_page(content, PageReview(review, played.board()._views()))


def _content(played: Played, reveal: bool, opens_at: int, verdicts: Verdicts | None) -> PageContent:
    sheet, fault = played.sheet, played.fault
    assert sheet.start
    comments: dict[int, list[str]] = {}
    for comment in sheet.comments:
        lines = (line[1:].removeprefix(" ") for line in comment.lines())
        comments.setdefault(comment.after, []).extend(lines)
    comments[0] = _less_the_deal(comments.get(0, []), Scene(sheet.start, sheet.seed))
    tags = [(_(_TAGS[name]) if name in _TAGS else name, text) for name, text in sheet.tags.items()]
    if sheet.result:
        tags.append((_("result"), shown_result(sheet.result)))
    refusal = None
    if fault:
        written = sheet.written[len(played.moves) :][:1]
        refusal = RefusedMove((fault.move and fault.text) or "", fault.reason, *written)
    return PageContent(
        sheet.start,
        sheet.seed,
        played.moves,
        tags,
        comments,
        refusal,
        verdicts,
        reveal,
        opens_at,
        unplayed_part(played),
        sheet.marks,
    )


def _less_the_deal(lines: list[str], deal: Scene) -> list[str]:
    """Leave out the board that `deal` wrote in comments, since the page draws a better one."""
    text = "\n".join([*lines, ""])
    with speaking(None):
        for ascii_only in (False, True):
            text = text.replace(plain_board(deal, ascii_only=ascii_only) + "\n", "")
    return text.split("\n")[:-1]
