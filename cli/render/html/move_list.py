"""The page's score sheet, as HTML: tags, findings, and the moves with their comments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape

from ....engine.translation import _, visible
from ..view import RefusedMove, Story, Verdicts


def as_text(text: str) -> str:
    """Users' words, which must never be read as markup."""
    return escape(visible(text))


def move_list(story: Story) -> str:
    sections = []
    if story.verdicts and story.verdicts.findings:
        findings = "".join(f"<p>{as_text(each)}</p>" for each in story.verdicts.findings)
        sections.append(_section("findings", _("Analysis"), findings))
    sections.append(_section("game", _("Moves"), _list(_game_items(story))))
    if story.verdicts and story.verdicts.winning_line:
        items = _winning_items(story.verdicts)
        sections.append(_section("winning", _("Winning line"), _list(items)))
    if story.tags:
        tags = "".join(f"<dt>{as_text(k)}</dt><dd>{as_text(v)}</dd>" for k, v in story.tags)
        sections.append(_section("tags", _("Record"), f"<dl>{tags}</dl>"))
    return "\n".join(sections)


def refusal_notice(story: Story) -> str:
    """Said above the board too, as the end of a long list is out of sight."""
    if story.refusal is None:
        return ""
    text, reason = story.refusal
    if text:
        words = _("Move {number} ({move}) is refused: {reason}")
        reason = words.format(number=len(story.moves) + 1, move=text, reason=reason)
    return f'<p id="refusal">{as_text(reason)}</p>'


def _section(name: str, heading: str, body: str) -> str:
    return f'<section id="{name}"><h2>{as_text(heading)}</h2>{body}</section>'


def _list(items: Iterable[str]) -> str:
    return '<ol class="moves">' + "\n".join(items) + "</ol>"


def _button(step: int, text: str, number: int | None = None) -> str:
    counted = "" if number is None else f"<i>{number}.</i> "
    return f'<button value="{step}">{counted}{as_text(text)}</button>'


def _comments(comments: Iterable[str]) -> Iterator[str]:
    return (f'<li class="comment">{as_text(comment)}</li>' for comment in comments)


def _game_items(story: Story) -> Iterator[str]:
    losing = story.verdicts.losing_move if story.verdicts else None
    start, blame = _("start"), _("the losing move")
    yield f"<li>{_button(0, start)}</li>"
    yield from _comments(story.comments.get(0, ()))
    for number, move in enumerate(story.moves, 1):
        button = _button(number, str(move), number)
        if number == losing:
            yield f'<li class="losing">{button} <b>?? {as_text(blame)}</b></li>'
        else:
            yield f"<li>{button}</li>"
        yield from _comments(story.comments.get(number, ()))
    if story.refusal:
        yield _refused(story.refusal, len(story.moves))
    for number in sorted(story.comments):
        if number > len(story.moves):
            yield from _comments(story.comments[number])


def _refused(refusal: RefusedMove, played: int) -> str:
    button = _button(played, refusal.text, played + 1) if refusal.text else ""
    return f'<li class="refused">{button} <b>✗ {as_text(refusal.reason)}</b></li>'


def _winning_items(verdicts: Verdicts) -> Iterator[str]:
    branch = verdicts.branch_at
    fork = _("after move {number}").format(number=branch) if branch else _("start")
    yield f"<li>{_button(branch, fork)}</li>"
    for number, move in enumerate(verdicts.winning_line, branch + 1):
        yield f"<li>{_button(number, str(move), number)}</li>"
