"""Files and standard input, read as records and played through."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...engine.dealing.shuffle import clean_seed
from ...engine.dealing.start import from_seed, read_seed
from ...engine.errors import RulesError
from ...engine.games.register import find_game, is_rule_file
from ...engine.referee import after
from ...engine.referee.variant import Variant
from ...engine.translation import _, ngettext, quote
from ...formats.errors import RecordError
from ...formats.records.checking import Played, play_through
from ...formats.records.heading import option_pairs
from ...formats.records.scoresheet import NOTHING_GIVEN, Given, Scoresheet
from ...formats.records.stream import read_sheets
from ...formats.records.text.decoding import CHUNK, known_encoding
from ..output.exits import UsageError
from ..output.progress import Progress
from ..output.streams import END_OF_INPUT, as_typed, input_is_keyboard, say
from .flags import chosen_seed, chosen_variant, offer_deal_number

STDIN = "-"


class Entry(NamedTuple):
    source: str
    played: Played


def source_name(path: str) -> str:
    return "<stdin>" if path == STDIN else as_typed(path)


def given_by_flags(
    game: str | None, seed: str | None, rules: list[str] | None, encoding: str | None = None
) -> Given:
    """Checked at once as far as can be, so that a bad flag is not blamed on every record."""
    variant = None if game is None else chosen_variant(game, rules)
    if seed is not None:
        seed = clean_seed(as_typed(seed))
        if variant:
            offer_deal_number(variant, seed)
    options = option_pairs(as_typed(" ".join(rules or ())))
    encoding = None if encoding is None else known_encoding(encoding)
    return Given(variant.game if variant else None, seed, options, encoding)


def beside(path: str, given: Given) -> Given:
    """A rule file that a record names is looked for in the record's own folder."""
    return given._replace(folder=os.path.dirname(path))


def _is_written_to(file: int | str, *outputs: int) -> bool:
    try:
        found = os.stat(file)
        return stat.S_ISREG(found.st_mode) and any(
            os.path.samestat(found, os.stat(output)) for output in outputs
        )
    except (OSError, ValueError):
        return False


def refuse_own_output(paths: list[str] | None) -> None:
    """For a command that writes records: it would go on to read those too."""
    for path in paths or [STDIN]:
        if _is_written_to(0 if path == STDIN else path, 1):
            reason = _("{file} is both the input and the output; write to another file")
            raise UsageError(reason.format(file=source_name(path)))


def chunks(path: str, progress: Progress | None = None) -> Iterator[bytes]:
    """A file's bytes as they come. Unbuffered, so that a thread waiting here holds no lock."""
    if path == STDIN and input_is_keyboard():
        message = _("patience: reading from the keyboard; end with {keys}, or name a file")
        say(message.format(keys=END_OF_INPUT))
    with open(0 if path == STDIN else path, "rb", buffering=0, closefd=path != STDIN) as file:
        descriptor = file.fileno()
        # As in `hint game.txt >> game.txt`: what this run adds is not read back.
        is_own = _is_written_to(descriptor, 1, 2)
        left = os.stat(descriptor).st_size - file.tell() if is_own else sys.maxsize
        while left > 0 and (chunk := _read(file, min(left, CHUNK))):
            left -= len(chunk)
            if progress:
                progress.done += len(chunk)
            yield chunk


def _read(file: io.RawIOBase, size: int) -> bytes:
    """Not os.read, which at a Windows console gives its code page and may miss Ctrl-Z."""
    while (chunk := file.read(size)) is None:  # whoever shares this input left it non-blocking
        import select

        select.select([file], [], [])
    return chunk


def unreadable(error: OSError) -> str:
    # Windows calls a name with a wildcard invalid, and denies access to a directory.
    path = error.filename if sys.platform == "win32" and isinstance(error.filename, str) else None
    if isinstance(error, FileNotFoundError) or (path and error.errno == errno.EINVAL):
        return _("there is no such file")
    if isinstance(error, IsADirectoryError) or (path and os.path.isdir(path)):
        return _("this is a directory, not a file")
    return _("cannot be read: {cause}").format(cause=error.strerror)


def sheets_in(data: Iterable[bytes], given: Given = NOTHING_GIVEN) -> Iterator[Scoresheet]:
    """A file that cannot be read, or holds no record, gives a sheet numbered 0 that says so."""
    sheet = None
    try:
        for sheet in read_sheets(data, given):
            yield sheet
        if sheet:
            return
        reason = _("there is no record in it")
    except OSError as error:
        reason = unreadable(error)
    sheet = Scoresheet()
    sheet.number, sheet.fault = 0, RecordError("syntax", reason)
    yield sheet


def total_size(paths: Iterable[str]) -> int | None:
    """In bytes, when all of them are plain files."""
    try:
        stats = [os.stat(0 if path == STDIN else path) for path in paths]
    except OSError:
        return None
    return (
        sum(each.st_size for each in stats)
        if all(stat.S_ISREG(each.st_mode) for each in stats)
        else None
    )


def file_entries(
    paths: list[str] | None,
    given: Given = NOTHING_GIVEN,
    progress: Progress | None = None,
    *,
    require_win: bool = False,
) -> Iterator[Entry]:
    paths = paths or [STDIN]
    if progress:
        progress.total = total_size(paths)
    for path in paths:
        source = source_name(path)
        for sheet in sheets_in(chunks(path, progress), beside(path, given)):
            for warning in sheet.warnings:
                say(f"{source}:{warning}")
            yield Entry(source, play_through(sheet, require_win=require_win))
            if progress:
                progress.count()


def dealt(variant: Variant, seed: str, number: int = 1) -> Played:
    seed = read_seed(variant, seed)
    start = from_seed(variant, seed)
    sheet = Scoresheet(start, seed)
    sheet.number = number
    return Played(sheet, start, [], None)


def _is_record(path: str) -> bool:
    """A record may have been saved under any name."""
    try:
        find_game(path)
    except RulesError:
        if os.path.isfile(path) and (sheet := next(sheets_in(chunks(path)))):
            return sheet.variant is not None
    return False


def names_a_game(word: str, seeded: bool) -> bool:
    """Beside a seed, a game's name is the game; otherwise a file of that name comes first."""
    if is_rule_file(word):
        return not _is_record(word)
    if word == STDIN or (os.path.exists(word) and not seeded):
        return False
    try:
        find_game(as_typed(word))
    except RulesError:
        if seeded and not os.path.exists(word) and not any(mark in word for mark in "./\\"):
            raise
        return False
    return True


def entries(
    arguments: list[str] | None,
    game: str | None,
    seed: str | None,
    rules: list[str] | None,
    *,
    encoding: str | None = None,
    writes_records: bool = False,
) -> Iterator[Entry]:
    """The records of the files named, or else the deals of the one game named."""
    seeded = seed is not None
    if game is None and arguments and len(arguments) == 1 and names_a_game(arguments[0], seeded):
        variant = chosen_variant(arguments[0], rules)
        if seed is not None:
            return iter([Entry(variant.game.name, dealt(variant, chosen_seed(variant, seed)))])
        reason = _("{name} is a game, not a file; say which deal with --seed")
        raise UsageError(reason.format(name=quote(as_typed(arguments[0]))))
    if writes_records:
        refuse_own_output(arguments)
    return file_entries(arguments, given_by_flags(game, seed, rules, encoding))


def only_one(found: Iterable[Entry], what: str) -> list[Entry]:
    first_two = list(islice(found, 2))
    if len(first_two) > 1:
        raise UsageError(_("{what} takes one record, and there are more").format(what=what))
    return first_two


def whether_several(
    found: Iterator[Entry], paths: list[str] | None
) -> tuple[Iterator[Entry], bool]:
    """The same entries, and whether there is more than one. It waits for no more than it must."""
    if paths and len(paths) > 1:
        return found, True
    first = list(islice(found, 1))
    if first and first[0].played.sheet.passage.is_followed:
        return chain(first, found), True
    first += islice(found, 1)
    return chain(first, found), len(first) > 1


def cut_at(played: Played, number: int | None) -> Played:
    """The record as far as a move; a fault after that move is no longer in it.

    A negative number leaves out so many moves, and needs them all to be legal.
    """
    count, start, fault = len(played.moves), played.sheet.start, played.fault
    if number is None or start is None:
        return played
    if fault and (number > count or (number < 0 and fault.kind != "result")):
        return played
    if abs(number) > count:
        reason = ngettext(
            "there is no move {number}: the record has {count} move",
            "there is no move {number}: the record has {count} moves",
            count,
        ).format(number=number, count=count)
        return played._replace(fault=played.sheet.fault_at("syntax", reason))
    moves = played.moves[:number]
    return Played(played.sheet, after(start, *moves), moves, None)
