"""A stream that opens with JSON, cut into its objects, whether each has one line or many."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby, tee

from ....engine.translation import _
from ..text.decoding import LINE_LIMIT, MIB, why_unreadable
from ..text.lines import TAG
from ..text.splitting import Passage, passages

_MOST_BYTES = LINE_LIMIT  # Our commands write each object on one line.
_MOST_DEPTH = 100
_MOST_IN_A_LINE = 1000  # Finding a fault's column costs as much as its line is long.

_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_BRACKET = re.compile(r"[\[\]{}]")
_NEXT_RECORD = re.compile(r"(?i)^(?:\{|(?:game|игра) *+:)", re.MULTILINE)
_OPENING = re.compile(r'\s*+\{\s*+(?:["}]|$)')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_NAMES_A_DEAL = re.compile(r'"(?:game|seed|piles)"\s*:')


def json_passages(blocks: Iterable[str], bare_logs: bool) -> Iterator[Passage]:
    """Yield a passage for each object, and for each record of any text between them."""
    blocks, ahead = tee(blocks)
    is_json = _is_json(_pieces(ahead))
    del ahead  # Otherwise it would keep every block.
    if not is_json:
        yield from passages(blocks, bare_logs)
        return
    for are_objects, run in groupby(_pieces(blocks), lambda piece: piece.is_json):
        if are_objects:
            yield from run
        else:
            yield from _records(run, bare_logs)


def _is_json(pieces: Iterator[Passage]) -> bool:
    """Whether the stream is JSON. One object above ordinary text is only a record's title."""
    filled = (piece for piece in pieces if piece.text.strip())
    first = next(filled, None)
    if first and first.refusal:
        return True
    if not (first and first.is_json and _NAMES_A_DEAL.search(first.text)):
        return False
    return next(filled, first).is_json


def _records(lines: Iterator[Passage], bare_logs: bool) -> Iterator[Passage]:
    top = next(lines)
    return passages((each.text for each in chain([top], lines)), bare_logs, top.first_line)


def _pieces(blocks: Iterable[str]) -> Iterator[Passage]:
    """Yield each object as soon as it closes or grows too large, and the text between them."""
    parts: list[str] = []
    number = first_line = depth = size = 0
    is_skipping = False  # The rest of an object that is too large is passed over.
    for block in blocks:
        if not (_NEXT_RECORD.search(block) if is_skipping else parts or "{" in block):
            if not is_skipping:
                yield Passage(block, number + 1, None)
            number += block.count("\n")
            continue
        for text in block.split("\n")[:-1]:
            line, number = text + "\n", number + 1
            if is_skipping := is_skipping and not _NEXT_RECORD.match(line):
                continue
            if parts and (line[0] == "{" or TAG.match(line)):  # The one before was cut short.
                yield _object(parts, first_line, size)
                parts = []
            if not parts:
                if not _OPENING.match(line):
                    yield Passage(line, number, None)
                    continue
                first_line, depth, size = number, 0, 0
            parts.append(line)
            size += len(text.encode(errors="replace")) + (number > first_line)
            bare = _STRING.sub("", line)
            depth += bare.count("{") - bare.count("}")
            if depth <= 0 or size > _MOST_BYTES:
                yield _object(parts, first_line, size)
                parts, is_skipping = [], depth > 0
    if parts:
        yield _object(parts, first_line, size)


def _object(parts: list[str], first_line: int, size: int) -> Passage:
    passage = Passage("".join(parts), first_line, None, is_json=True)
    reason = why_unreadable(passage.text, 0) or _limit_broken(passage.text, size)
    return passage._replace(refusal=passage.fault("syntax", reason, 0)) if reason else passage


def _limit_broken(text: str, size: int) -> str | None:
    if size > _MOST_BYTES:
        return _("a JSON object may be at most {size} MiB").format(size=_MOST_BYTES // MIB)
    if text.count("[") + text.count("{") <= _MOST_DEPTH:
        return None
    brackets = _BRACKET.findall(_STRING.sub("", text))
    depths = list(accumulate(map(_STEPS.__getitem__, brackets)))
    if max(depths) > _MOST_DEPTH:
        return _("brackets and braces may be nested at most {most} deep").format(most=_MOST_DEPTH)
    if depths.count(0) > _MOST_IN_A_LINE:
        reason = _("at most {most} JSON objects may share a line; give each a line of its own")
        return reason.format(most=_MOST_IN_A_LINE)
    return None


def why_not_read(text: str) -> str | None:
    """Say why text that opens as JSON does was refused. For other text, return None."""
    if re.match(r'\s*+\[\s*+\{\s*+"', text):
        return _("this is a JSON array; give its objects one by one, as jq '.[]' does")
    if not _OPENING.match(text):
        return None
    if not _NAMES_A_DEAL.search(text):
        return _("this JSON names no deal; keep its keys game, rules and seed")
    return _(
        "text cannot follow a line of JSON; make a record of that with patience fmt, then add to it"
    )


def json_title_doubt(title: str) -> str | None:
    if not (_OPENING.match(title) and _NAMES_A_DEAL.search(title)):
        return None
    return _(
        "this JSON would be taken for the title of the record beneath it; if it is a deal, give it "
        "in a file of its own, or else begin the line with #"
    )
