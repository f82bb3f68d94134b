"""The reader: bytes in, a scoresheet for each record out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ...engine.translation import _
from .doubts.refusing import refuse_doubts, refuse_harmful_guess
from .reader import read_passage
from .scoresheet import NOTHING_GIVEN, Given, Scoresheet
from .text.decoding import NOT_TEXT, Decoder
from .text.other_programs import other_board, other_bytes, other_file
from .text.russian import with_game_tags
from .text.splitting import Passage, passages

# JSON is sought past so many blank blocks. More are left to the limits on a record.
_MOST_BLANK_BLOCKS = 16


def read_sheets(chunks: Iterable[bytes], given: Given = NOTHING_GIVEN) -> Iterator[Scoresheet]:
    decoder = Decoder(given.encoding)
    if given.as_written:
        from .doubts.migration import MixedDecoder, say_outright

        decoder = MixedDecoder(given.encoding)
    for number, sheet in enumerate(_literal_sheets(iter(chunks), given, decoder), 1):
        sheet.number = number
        if sheet.passage.encoding and given.encoding is None:
            sheet.encoding_in_doubt = True
            refuse_harmful_guess(sheet)
        if given.as_written:
            yield say_outright(sheet)
        else:
            refuse_doubts(sheet)
            yield sheet


def _literal_sheets(
    chunks: Iterator[bytes], given: Given, decoder: Decoder
) -> Iterator[Scoresheet]:
    """Yield each record as it is written, with its doubts noted."""
    opening = next(chunks, b"")
    if reason := other_bytes(opening):
        yield _refused(Passage("", 1, None), reason)
        return
    found = _passages(decoder.blocks(chain([opening], chunks)), given.game is not None)
    for place, passage in enumerate(found):
        if decoder.code_page and NOT_TEXT not in passage.text:
            passage = passage.read_in(decoder.code_page)
        if passage.is_json:
            from .from_json.reader import read_objects

            yield from read_objects(passage, given)
            continue
        sheet = read_passage(passage, given)
        if sheet.fault and not place and (reason := other_file(passage.text)):
            yield _refused(passage, reason)
            return
        sheets: Iterable[Scoresheet] = _second_reading(sheet, given) if sheet.fault else (sheet,)
        if not place and passage.text.lstrip().startswith(("{", "[")):
            sheets = map(_with_a_word_on_json, sheets)
        yield from sheets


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
        sheet.doubt(json_title_doubt(text[: sheet.passage.game_at]), at)
    elif sheet.fault.line == sheet.passage.place(at)[0] and (reason := why_not_read(text)):
        return _refused(sheet.passage, reason)
    return sheet


def _refused(passage: Passage, reason: str) -> Scoresheet:
    sheet = Scoresheet()
    sheet.passage, sheet.fault = passage, passage.fault("syntax", reason, 0)
    return sheet


def _second_reading(refused: Scoresheet, given: Given) -> Iterator[Scoresheet]:
    """Read a refused record again. `пасьянс:` names the game only if it cannot open otherwise."""
    passage = refused.passage
    text = passage.text if passage.refusal else with_game_tags(passage.text)
    if text == passage.text or not any(each.fault for each in _reading_as_paste(refused, given)):
        yield from _reading_as_paste(refused, given)
        return
    for part in passages([text], given.game is not None, passage.first_line):
        sheet = read_passage(part._replace(encoding=passage.encoding), given)
        yield from _reading_as_paste(sheet, given) if sheet.fault else (sheet,)


def _reading_as_paste(refused: Scoresheet, given: Given) -> Iterator[Scoresheet]:
    """Read a refused record again, as another program's board or with a paste's marks removed."""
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
            sheet = read_passage(part._replace(encoding=passage.encoding), given)
            lines = part.lines
            if line := next((n for at in unplayed if (n := passage.first_line + at) in lines), 0):
                reason = _(
                    "this line is in a signature or outside the code block, so it would not "
                    "count; move it into the record if it belongs there, or else begin it with #"
                )
                sheet.doubt(reason, part.offset_of_line(line))
            found = True
            yield sheet
    if not found:
        yield refused
