"""The files and the piped lines that `play` and `history` read, as records and plain text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ...engine.translation import _
from ...formats import Record, RecordError
from ...formats.records.checking import other_deal, play_through
from ...formats.records.scoresheet import NOTHING_GIVEN
from ...formats.records.text.decoding import blocks, why_unreadable
from ..output.exits import UsageError
from .records import STDIN, beside, chunks, file_entries, given_by_flags, sheets_in, unreadable


def stored_records(path: str) -> list[Record]:
    """Return the file's first record, and its second if it has more. No warning is given."""
    sheets = sheets_in(chunks(path), beside(path, NOTHING_GIVEN))
    return [Record._of(play_through(sheet)) for sheet in islice(sheets, 2)]


def game_of_deal(path: str, wanted: Record, encoding: str | None) -> Record | None:
    """Return the file's record, if it is the only one, is sound, and has the wanted deal."""
    entries = file_entries([path], given_by_flags(None, None, None, encoding))
    played, *more = (entry.played for entry in islice(entries, 2))
    is_other = more or played.fault or other_deal(played.sheet, wanted.start()._start)
    return None if is_other else Record._of(played)


def refuse_to_spoil(record: Record, *, overwrites: bool) -> None:
    """Raise `UsageError` if saving the record would replace JSON, or might spoil its letters."""
    sheet = record._played.sheet
    if overwrites and sheet.passage.is_json:
        raise UsageError(_("saving the game would overwrite the JSON; give --save with a new file"))
    if sheet.encoding_in_doubt:
        reason = _(
            "the file is not Unicode, and saving it might spoil its letters; name its encoding, "
            "as with --encoding {encoding}"
        )
        raise UsageError(reason.format(encoding=sheet.encoding))


def piped_lines() -> Iterator[list[str] | RecordError]:
    """Give the lines of standard input in batches as they come, and last any fault in reading."""
    try:
        for block in blocks(chunks(STDIN)):
            if reason := why_unreadable(block, 0):
                yield RecordError("syntax", reason)
                return
            yield block.split("\n")[:-1]
    except OSError as error:
        yield RecordError("syntax", unreadable(error))
