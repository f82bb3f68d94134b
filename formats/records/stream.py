"""The reader: bytes in, a scoresheet for each record out."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ...engine.translation import _, quote
from ..errors import RecordWarning
from .reader import read_passage
from .scoresheet import NOTHING_GIVEN, Given, Scoresheet
from .text.decoding import blocks
from .text.other_programs import other_board, other_bytes, other_file
from .text.splitting import Passage, passages

_MOST_BLANK_BLOCKS = 16  # before JSON; more are left to the limits on a record


def read_sheets(chunks: Iterable[bytes], given: Given = NOTHING_GIVEN) -> Iterator[Scoresheet]:
    guessed: deque[int] = deque()
    number = 0
    chunks = iter(chunks)
    opening = next(chunks, b"")
    if reason := other_bytes(opening):
        yield _refused(Passage("", 1, None), reason)
        return
    chunks = chain([opening], chunks)
    for passage in _passages(blocks(chunks, given.encoding, guessed), given.game is not None):
        passage, doubt = _in_code_page(passage, guessed) if guessed else (passage, None)
        sheets: Iterable[Scoresheet]
        if passage.is_json:
            from .from_json.reader import read_objects

            sheets = read_objects(passage, given)
        else:
            sheet = read_passage(passage, given)
            if sheet.fault and not number and (reason := other_file(passage.text)):
                yield _refused(passage, reason)
                return
            sheets = _second_reading(sheet, given) if sheet.fault else (sheet,)
            if not number and passage.text.lstrip().startswith(("{", "[")):
                sheets = map(_with_a_word_on_json, sheets)
        for each in sheets:
            each.number = number = number + 1
            if doubt:
                each.encoding_in_doubt = True
                each.warnings.append(doubt)
            each.warnings.sort()
            yield each


def _passages(text: Iterator[str], bare_logs: bool) -> Iterator[Passage]:
    opening: list[str] = []
    for block in islice(text, _MOST_BLANK_BLOCKS):
        opening.append(block)
        if block.strip():
            break
    if not (opening and opening[-1].lstrip().startswith("{")):
        return passages(chain(opening, text), bare_logs)
    from .from_json.splitting import json_passages

    return json_passages(chain(opening, text), bare_logs)


def _with_a_word_on_json(sheet: Scoresheet) -> Scoresheet:
    from .from_json.splitting import json_title_doubt, why_not_read

    text = sheet.passage.text
    at = len(text) - len(text.lstrip())
    if not sheet.fault:
        sheet.warn(json_title_doubt(text[: sheet.passage.game_at]), at)
    elif sheet.fault.line == sheet.passage.place(at)[0] and (reason := why_not_read(text)):
        return _refused(sheet.passage, reason)
    return sheet


def _in_code_page(passage: Passage, guessed: deque[int]) -> tuple[Passage, RecordWarning | None]:
    from .text.code_pages import choose_code_page

    own, lines = passage.lines, []
    while guessed and guessed[0] < own.stop:
        if (line := guessed.popleft()) in own:
            lines.append(line - own.start)
    if not lines or passage.refusal:
        return passage, None
    text, doubt = choose_code_page(passage.text, lines)
    passage = passage._replace(text=text)
    if not doubt:
        return passage, None
    reason = _(
        "this line is not UTF-8, and {word} is a guess; name the encoding, as with --encoding "
        "windows-1252"
    )
    return passage, RecordWarning(*passage.place(doubt[0]), reason.format(word=quote(doubt[1])))


def _refused(passage: Passage, reason: str) -> Scoresheet:
    sheet = Scoresheet()
    sheet.passage, sheet.fault = passage, passage.fault("syntax", reason, 0)
    return sheet


def _second_reading(refused: Scoresheet, given: Given) -> Iterator[Scoresheet]:
    """Perhaps it is another program's board, or one or more records with the marks of a paste."""
    from .text.pastes import clean_paste

    passage = refused.passage
    if passage.refusal:
        yield refused
        return
    if refused.start is None and (reason := other_board(passage.text)):
        yield _refused(passage, reason)
        return
    text, unplayed = clean_paste(passage.text)
    found = False
    if text != passage.text:
        for part in passages([text], given.game is not None, passage.first_line):
            sheet = read_passage(part, given)
            lines = part.lines
            if line := next((n for at in unplayed if (n := passage.first_line + at) in lines), 0):
                reason = _(
                    "this line is in a signature or outside the code block, so it is kept as a "
                    "comment and not played; move it into the record if it belongs there"
                )
                sheet.warnings.append(RecordWarning(line, 1, reason))
            found = True
            yield sheet
    if not found:
        yield refused
