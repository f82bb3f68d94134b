"""What must hold of the reader for any bytes at all; the property tests and the fuzzer share it."""

from patience.engine.referee import status
from patience.formats.errors import RecordError
from patience.formats.foreign.importing import Asked, NoSolutionError, UnknownFormatError, imported
from patience.formats.records.writer import write_record
from support import sheets_of


def _substance(played):
    sheet = played.sheet
    comments = [line for comment in sheet.comments for line in comment.lines()]
    deal = sheet.seed, sheet.pack, sheet.start.variant.options, sheet.start.key()
    return deal, list(sheet.tags.items()), comments, played.moves, sheet.result


def check(data):
    """Each record has a placed error, or is written and read back the same, even if joined."""
    sound = []
    for played in sheets_of(data):
        if played.position:
            status(played.position)
        if played.fault:
            assert played.fault.line >= 1
            assert played.fault.column >= 1
            assert len(str(played.fault)) < 2000
            assert not any(letter < " " for letter in str(played.fault))
        else:
            sound.append(played)
    texts = [write_record(played.sheet, played.moves) for played in sound]
    for gap in ("", "\n"):
        again = sheets_of(gap.join(texts))
        assert [played.fault for played in again] == [None] * len(sound)
        assert list(map(_substance, again)) == list(map(_substance, sound))
        assert [write_record(played.sheet, played.moves) for played in again] == texts


def check_foreign(data):
    """Another program's file is refused in a few plain words, or gives records that verify."""
    try:
        found = list(imported([data], Asked()))
    except (NoSolutionError, UnknownFormatError):
        return
    for each in found:
        if isinstance(each, RecordError):
            assert len(str(each)) < 2000
            assert not any(letter < " " for letter in str(each))
        else:
            (played,) = sheets_of(write_record(each.sheet, each.moves))
            assert (played.fault, played.moves) == (None, each.moves)
