"""The page's score sheet, as HTML: tags, findings, and the moves with their comments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from ....engine.moves import Move
from ....engine.translation import _, visible
from ..view import PageContent, RefusedMove


def as_text(text: str) -> str:
    """Users' words, which must never be read as markup."""
    return escape(visible(text))


def move_list(
    content: PageContent, mistakes: str = "", blame: Mapping[int, str] | None = None
) -> str:
    """`mistakes` is a section of its own, and `blame` has words for some moves, by number."""
    sections = []
    blame = dict(blame or {})
    if content.verdicts and content.verdicts.losing_move:
        blame[content.verdicts.losing_move] = "?? " + _("the losing move")
    if content.verdicts and content.verdicts.findings:
        findings = "".join(f"<p>{as_text(each)}</p>" for each in content.verdicts.findings)
        sections.append(section("findings", _("Analysis"), findings))
    sections += [mistakes] if mistakes else []
    sections.append(section("game", _("Moves"), _list(_game_items(content, blame))))
    if content.verdicts and content.verdicts.winning_line:
        items = branch_list(content.verdicts.branch_at, content.verdicts.winning_line)
        sections.append(section("winning", _("Winning line"), items))
    if content.tags:
        tags = "".join(f"<dt>{as_text(k)}</dt><dd>{as_text(v)}</dd>" for k, v in content.tags)
        sections.append(section("tags", _("Record"), f"<dl>{tags}</dl>"))
    return "\n".join(sections)


def refusal_notice(content: PageContent) -> str:
    """Said above the board too, as the end of a long list is out of sight."""
    if content.refusal is None:
        return ""
    text, reason = content.refusal
    if text:
        words = _("Move {number} ({move}) is refused: {reason}")
        reason = words.format(number=len(content.moves) + 1, move=text, reason=reason)
    return f'<p id="refusal">{as_text(reason)}</p>'


def section(name: str, heading: str, body: str) -> str:
    return f'<section id="{name}"><h2>{as_text(heading)}</h2>{body}</section>'


def _list(items: Iterable[str]) -> str:
    return '<ol class="moves">' + "\n".join(items) + "</ol>"


def _button(step: int, text: str, number: int | None = None) -> str:
    counted = "" if number is None else f"<i>{number}.</i> "
    return f'<button value="{step}">{counted}{as_text(text)}</button>'


def _comments(comments: Iterable[str]) -> Iterator[str]:
    return (f'<li class="comment">{as_text(comment)}</li>' for comment in comments)


def _game_items(content: PageContent, blame: Mapping[int, str]) -> Iterator[str]:
    start = _("start")
    yield f"<li>{_button(0, start)}</li>"
    yield from _comments(content.comments.get(0, ()))
    for number, move in enumerate(content.moves, 1):
        button = _button(number, str(move), number)
        if number in blame:
            yield f'<li class="losing">{button} <b>{as_text(blame[number])}</b></li>'
        else:
            yield f"<li>{button}</li>"
        yield from _comments(content.comments.get(number, ()))
    if content.refusal:
        yield _refused(content.refusal, len(content.moves))
    for number in sorted(content.comments):
        if number > len(content.moves):
            yield from _comments(content.comments[number])


def _refused(refusal: RefusedMove, played: int) -> str:
    button = _button(played, refusal.text, played + 1) if refusal.text else ""
    return f'<li class="refused">{button} <b>✗ {as_text(refusal.reason)}</b></li>'


def branch_list(branch: int, line: Iterable[Move]) -> str:
    """Moves that leave the game after so many of its own."""
    fork = _("after move {number}").format(number=branch) if branch else _("start")
    buttons = [_button(number, str(move), number) for number, move in enumerate(line, branch + 1)]
    return _list(f"<li>{button}</li>" for button in [_button(branch, fork), *buttons])
