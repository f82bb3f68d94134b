"""The page's score sheet, as HTML: tags, findings, and the moves with their comments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from html import escape

from ....engine.cards import face
from ....engine.moves import Move
from ....engine.rules.phrases import title_of
from ....engine.rules.piles import span
from ....engine.translation import _, ngettext, visible
from ....formats.notation.russian import speaks_russian
from ....formats.notation.shown import shown_move, shown_pile, shown_text
from ..view import PageContent


def as_text(text: str) -> str:
    """Users' words, which must never be read as markup."""
    return escape(visible(text))


def sentence(words: str) -> str:
    """One of our own. A browser would end a line at the hyphen of a move."""
    move = r"\b\w\w?[\w♣♦♥♠]@\w{1,3}-\w{1,3}\b"
    return re.sub(move, r'<span class="move">\g<0></span>', as_text(shown_text(words)))


def move_list(
    content: PageContent, mistakes: str = "", blame: Mapping[int, str] | None = None
) -> str:
    """`mistakes` is a section of its own, and `blame` has words for some moves, by number."""
    sections = []
    blame = dict(blame or {})
    if content.verdicts and content.verdicts.losing_move:
        blame[content.verdicts.losing_move] = "?? " + _("the losing move")
    if content.verdicts and content.verdicts.likely_move:
        blame[content.verdicts.likely_move] = "? " + _("most likely the losing move; not proved")
    if content.verdicts and content.verdicts.findings:
        findings = "".join(f"<p>{sentence(each)}</p>" for each in content.verdicts.findings)
        sections.append(section("findings", _("Analysis"), findings, is_text=True))
    sections += [mistakes] if mistakes else []
    moves = _notation(content) + _list("game", _game_items(content, blame))
    sections.append(section("game", _("Moves"), moves))
    if content.verdicts and content.verdicts.winning_line:
        items = branch_list("winning", content.verdicts.branch_at, content.verdicts.winning_line)
        sections.append(section("winning", _("Winning line"), items))
    if content.tags:
        tags = "".join(f"<dt>{as_text(k)}</dt><dd>{as_text(v)}</dd>" for k, v in content.tags)
        sections.append(section("tags", _("Record"), f"<dl>{tags}</dl>", is_text=True))
    return "\n".join(sections)


def _notation(content: PageContent) -> str:
    """By the game's own first move or first pair, and its own piles."""
    variant = content.start.variant
    moves = [*content.moves, *(content.verdicts.winning_line if content.verdicts else ())]
    words = []

    def pairs(move: Move) -> bool:
        return bool(variant.ways[move.source][move.target].route.pairs_to)

    if move := max((each for each in moves if not each.action), key=pairs, default=None):
        if pairs(move):
            example = _("{move} means: {card} from {source} pairs with the card on {target}.")
        else:
            example = _("{move} means: {card} goes from {source} to {target}.")
        source, target = shown_pile(variant, move.source), shown_pile(variant, move.target)
        words.append(example.format(move=move, card=face(move.card), source=source, target=target))
        if not speaks_russian():
            words.append(_("T is a ten."))
    rows = (
        f"{span(row)}\N{NO-BREAK SPACE}{title_of(variant.kinds[row[0]])}"
        for row in variant.rows.values()
    )
    words.append(_("Piles: {piles}.").format(piles=", ".join(rows)))
    return f'<p id="notation">{sentence(" ".join(words))}</p>'


def refusal_notice(content: PageContent, marked: Collection[str]) -> str:
    """Said beside the board too, with a key to the kinds of mark that are on it."""
    if content.refusal is None:
        return ""
    text, reason, _written = content.refusal
    if text:
        words = _("Move {number} ({move}) is refused: {reason}")
        reason = words.format(number=len(content.moves) + 1, move=shown_text(text), reason=reason)
    meanings = {"card": _("the card"), "target": _("its target"), "blocker": _("what blocks it")}
    key = "".join(f' <span class="key {kind}">{as_text(meanings[kind])}</span>' for kind in marked)
    return f'<div id="refusal" tabindex="0"><p>{sentence(reason)}</p>{key}</div>'


def section(name: str, heading: str, body: str, *, is_text: bool = False) -> str:
    """One with no button takes the focus itself, so that the keyboard can scroll it."""
    focus = ' tabindex="0"' * is_text
    return f'<section id="{name}"{focus}><h2>{as_text(heading)}</h2>{body}</section>'


def _list(line: str, items: Iterable[str]) -> str:
    return f'<ol class="moves" data-line="{line}">' + "\n".join(items) + "</ol>"


def _numbered(number: int, text: str) -> str:
    return f"<i>{number}.</i> {as_text(text)}"


def _button(step: int, label: str) -> str:
    return f'<button value="{step}">{label}</button>'


def _comments(content: PageContent, number: int) -> Iterator[str]:
    return (
        f'<li class="comment">{as_text(each)}</li>' for each in content.comments.get(number, ())
    )


def _game_items(content: PageContent, blame: Mapping[int, str]) -> Iterator[str]:
    yield f"<li>{_button(0, as_text(_('start')))}</li>"
    yield from _comments(content, 0)
    for number, move in enumerate(content.moves, 1):
        button = _button(number, _numbered(number, shown_move(move)))
        if number in blame:
            yield f'<li class="losing">{button} <b>{as_text(blame[number])}</b></li>'
        else:
            yield f"<li>{button}</li>"
        yield from _comments(content, number)
    if refusal := content.refusal:
        number = len(content.moves) + 1
        button = _button(number, _numbered(number, shown_text(refusal.text))) * bool(refusal.text)
        yield f'<li class="refused">{button} <b>✗ {sentence(refusal.reason)}</b></li>'
        yield from _comments(content, number)
    yield from _unplayed(content)


def _unplayed(content: PageContent) -> Iterator[str]:
    total, moves, unread = content.unplayed
    if total and content.refusal:
        words = ngettext(
            "{count} more move was not played:", "{count} more moves were not played:", total
        )
        yield _note(words.format(count=total))
    elif total:
        words = ngettext(
            "The record has {count} more move.", "The record has {count} more moves.", total
        )
        yield _note(words.format(count=total))
    for number, text in moves:
        yield f'<li class="unplayed">{_numbered(number, shown_text(text))}</li>'
        yield from _comments(content, number)
    if 0 < len(moves) < total:
        yield _note("…")
    if unread:
        yield _note(_("The rest of the record was not read:"))
        lines = "\n".join(map(as_text, unread.split("\n")))
        yield f'<li class="unread">{lines}</li>'


def _note(words: str) -> str:
    return f'<li class="note">{as_text(words)}</li>'


def branch_list(name: str, branch: int, line: Iterable[Move]) -> str:
    """Moves that leave the game after so many of its own."""
    fork = _("after move {number}").format(number=branch) if branch else _("start")
    buttons = [
        _button(number, _numbered(number, shown_move(move)))
        for number, move in enumerate(line, branch + 1)
    ]
    return _list(name, (f"<li>{each}</li>" for each in [_button(branch, as_text(fork)), *buttons]))
