"""A page of players' FreeCell solutions: its headings, and its moves without the words around them.

Every move keeps its line and column, so that a fault can be shown where it is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..notation.cards import CARD_SHAPE
from .fc_solve.board import is_marked
from .fc_solve.lines import Line, card_of
from .fc_solve.solution import Step

_MOVE = r"[1-8a-d][1-8a-dh](?:v[0-9a-f]{1,2})?"
_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,20})\b"
_HEADINGS = (
    rf"[\s>*]*+(?:#++\s++)?[#№]{_NUMBER}",  # `#617`
    # `Game 617`, or `Solution to FreeCell deal no. 617`
    r"[\s>*#]*+(?:[^\W\d]++\s++){0,5}?(?:game|deal|freecell|игра|расклад)"
    rf"(?:[\s:#№]|no\b\.?|number)*+{_NUMBER}",
    rf"[\s>*]*+#++\s++{_NUMBER}(?=\s*+$)",
)
_BARE_HEADING = rf"\s*+(?![1-8]{{2}}\b){_NUMBER}(?=:?\s*+$)"  # `53` is a move
_MOVES_BESIDE = rf"(?i)^[\s:.,*-]*+(?={_MOVE}\W*+$)|\b(?={_MOVE}[\s,;]++{_MOVE}\b)"
_COUNT = r"(?i)\(?\b[0-9]{1,4} (?:moves|ход(?:а|ов)?)\b\)?"
_MOVE_NUMBER = r"(?<![\w.])[0-9]{1,4}[.)](?=\s*+\w)"
_ARROW = r"(?i)\b([1-8a-d])(?:->|[->–→])([1-8a-dh])\b"
_OTHER_GAMES = (
    r"(?i)\b(?:baker['’]?s|eight.?off|seahaven|forecell|beleaguered|streets and alleys|klondike"
    r"|spider|yukon|pyramid|tri.?peaks|(?:no|zero|one|two|three|[0-3])[ -](?:free ?)?cells?"
    r"|cells ?= ?[0-9])\b"
)
_OTHER_NUMBERS = r"(?i)\b(?:pysol(?:fc)?|green ?felt|aisleriot)\b"


class Solution(NamedTuple):
    text: str
    lines_above: int
    number: str | None  # of Microsoft's deal, where a heading gives it
    passed_over: list[Line]  # its titles and remarks, numbered from its own first line


def solutions(text: str) -> Iterator[Solution]:
    """Yield a solution for each heading, and one for any moves above the first heading."""
    if "-=-=-=-=" in text:  # the solver's own output has no headings
        yield Solution(text, 0, None, [])
        return
    lines: list[str] = []
    passed_over: list[Line] = []
    above, number = 0, None
    is_numbered = bool(re.search(r"(?m)^[ \t>]*+1[.)][ \t]*+[1-8a-dA-D]", text))
    is_begun = False  # A move, a board or anything else that the reader must see begins it.
    for at, line in enumerate(text.split("\n")):
        written = line
        if heading := _heading(line, may_be_bare=not (lines and lines[-1].strip() and is_begun)):
            found = heading[1].replace(",", "").lstrip("0") or "0"
            has_moves = any(re.match(rf"(?i)[\s>]*+{_MOVE}\b", each) for each in lines)
            if has_moves or (number and (is_begun or number != found)):
                yield Solution("\n".join(lines), above, number, passed_over)
                passed_over = []
            # A title above the heading still speaks of this solution.
            passed_over = [each._replace(number=1) for each in passed_over]
            lines, above, number, is_begun = [], at, found, False
            line = _moves_beside(line, heading.end())
        lines.append(line := _without_words(line, is_numbered))
        is_begun |= bool(line.strip("# \t"))
        if heading or line == "#":
            words = written if line == "#" else written[: len(line) - len(line.lstrip())]
            passed_over.append(Line(len(lines), words))
    yield Solution("\n".join(lines), above, number, passed_over)


def doubtful_words(
    solution: Solution, steps: Sequence[Step], *, game_is_known: bool
) -> Line | None:
    """Return a line that was passed over, but may tell of a move or name another deal or game."""
    for line in solution.passed_over:
        is_comment = re.match(r"[\s>]*+#(?![0-9])", line.text) and not _heading(line.text)
        is_among_moves = bool(steps) and steps[0].line < line.number < steps[-1].line
        words = re.sub(_COUNT, "", line.text)
        if heading := _heading(words):
            words = words[: heading.start(1)] + words[heading.end(1) :]
        if not is_comment and (
            (is_among_moves and re.search(r"\w", words))
            or re.search(rf"(?i)\b(?:[1-8][a-dh]|[a-d][1-8]|{CARD_SHAPE})\b", _less_words(words))
            or re.search(_OTHER_NUMBERS, words)
            or (not game_is_known and re.search(_OTHER_GAMES, words))
        ):
            return line
    return None


def _less_words(text: str) -> str:
    """Drop the words that are only letters, since `as` and `ah` are spelt as cards are."""
    return re.sub(r"\b[^\W\d]+\b", "", text)


def _heading(line: str, *, may_be_bare: bool = False) -> re.Match[str] | None:
    if _is_the_solvers(line):  # as `Move a card from freecell 0`
        return None
    patterns = (*_HEADINGS, _BARE_HEADING) if may_be_bare else _HEADINGS
    return next(filter(None, (re.match(each, line, re.IGNORECASE) for each in patterns)), None)


def _moves_beside(line: str, start: int) -> str:
    """Return the moves that follow the deal's number in a heading, or `#` if there are none."""
    moves = re.search(_MOVES_BESIDE, re.sub(_ARROW, _joined, line[start:]))
    return line[start + moves.end() :].rjust(len(line)) if moves else "#"


def _without_words(line: str, is_numbered: bool) -> str:
    """Strip a line of moves to the moves, and turn a title, a remark or a ruler into a comment.

    It cannot become a blank line, which could be an empty column.
    """
    plain = re.sub(_ARROW, _joined, re.sub(_COUNT, _blank, line))
    plain = re.sub(_MOVE_NUMBER, _blank, plain) if is_numbered else plain
    words = re.findall(r"\w+", plain)
    moves = [word for word in words if re.fullmatch(_MOVE, word.lower())]
    if _is_the_solvers(line) or re.match(r"[\s>]*+(?:```|~~~)", line):
        return line
    if len(moves) == len(words) and (moves or plain != line):
        return plain
    is_remark = (
        not moves
        and any(len(word) > 2 and word.isalpha() for word in words)
        and 2 * sum(bool(card_of(word)) for word in words) < len(words)
    )
    return "#" if is_remark or re.fullmatch(r"\s*+[-=_*]{4,}+\s*+", line) else line


def _is_the_solvers(line: str) -> bool:
    line = line.lstrip("> \t")
    return is_marked(Line(0, line)) or bool(re.match(r"(?i)move\b", line))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _joined(match: re.Match[str]) -> str:
    return (match[1] + match[2]).ljust(len(match[0]))
