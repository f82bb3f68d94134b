"""Files and standard input, read as records and played through."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..engine.deals import from_seed, read_seed
from ..engine.errors import RulesError
from ..engine.games import find_game
from ..engine.language import _, ngettext, quote
from ..engine.referee import after
from ..engine.seeds import clean_seed
from ..engine.variant import Variant
from ..formats.checking import Played, play_through
from ..formats.decoding import CHUNK
from ..formats.faults import RecordError
from ..formats.heading import option_pairs
from ..formats.reading import read_sheets
from ..formats.scoresheet import NOTHING_GIVEN, Given, Scoresheet
from ..formats.shapes import holds_card_move
from .exits import UsageError, forbid_together
from .options import chosen_variant, seed_range
from .progress import Progress
from .streams import as_typed, say

STDIN = "-"


class Entry(NamedTuple):
    source: str
    played: Played


def source_name(path: str) -> str:
    return "<stdin>" if path == STDIN else as_typed(path)


def given_by_flags(game: str | None, seed: str | None, rules: list[str] | None) -> Given:
    """Checked at once as far as can be, so that a bad flag is not blamed on every record."""
    if game is not None:
        game = chosen_variant(game, rules).game.name
    if seed is not None:
        seed = clean_seed(as_typed(seed))
    return Given(game, seed, option_pairs(as_typed(" ".join(rules or ()))))


def chunks(path: str, progress: Progress | None = None) -> Iterator[bytes]:
    """As they come. Unbuffered, so that a thread left waiting here holds no lock."""
    if path == STDIN and os.isatty(0):
        say(_("patience: reading from the keyboard; end with Ctrl-D, or name a file"))
    with open(0 if path == STDIN else path, "rb", buffering=0, closefd=path != STDIN) as file:
        while chunk := _read(file.fileno()):
            if progress:
                progress.done += len(chunk)
            yield chunk


def _read(descriptor: int) -> bytes:
    while True:
        try:
            return os.read(descriptor, CHUNK)
        except BlockingIOError:  # whoever shares this input left it non-blocking
            import select

            select.select([descriptor], [], [])


def unreadable(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("there is no such file")
    if isinstance(error, IsADirectoryError):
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
        for sheet in sheets_in(chunks(path, progress), given):
            if sheet.seed and " " in sheet.seed and holds_card_move(sheet.seed):
                # Any text is a seed, so this cannot be refused; but it is nearly always a slip.
                warning = _("warning: the seed {seed} holds a move; should it be on the next line?")
                warning = warning.format(seed=quote(sheet.seed))
                say(f"{source}:{sheet.fault_at('syntax', warning, 'seed')}")
            yield Entry(source, play_through(sheet, require_win=require_win))
            if progress:
                progress.counted += 1


def dealt(variant: Variant, seed: str) -> Played:
    seed = read_seed(variant, seed)
    start = from_seed(variant, seed)
    return Played(Scoresheet(start, seed), start, [], None)


def names_a_game(word: str, seeded: bool) -> bool:
    """Beside a seed, a game's name is the game; otherwise a file of that name comes first."""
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
    seeds: str | None = None,
) -> Iterator[Entry]:
    """The records of the files named, or else the deals of the one game named."""
    forbid_together(seed=seed, seeds=seeds)
    seeded = seed is not None or seeds is not None
    if game is None and arguments and len(arguments) == 1 and names_a_game(arguments[0], seeded):
        variant = chosen_variant(arguments[0], rules)
        if seeds is not None:
            asked = seed_range(variant, seeds).seeds()
            return (Entry(variant.game.name, dealt(variant, each)) for each in asked)
        if seed is not None:
            return iter([Entry(variant.game.name, dealt(variant, as_typed(seed)))])
        reason = _("{name} is a game, not a file; say which deal with --seed")
        raise UsageError(reason.format(name=quote(as_typed(arguments[0]))))
    if seeds is not None:
        raise UsageError(
            _("{flag} goes with a game's name, not with a record").format(flag="--seeds")
        )
    return file_entries(arguments, given_by_flags(game, seed, rules))


def only_one(found: Iterable[Entry], what: str) -> list[Entry]:
    first_two = list(islice(found, 2))
    if len(first_two) > 1:
        raise UsageError(_("{what} takes one record, and there are more").format(what=what))
    return first_two


def cut_at(played: Played, number: int | None) -> Played:
    """The record as far as a move; a fault after that move is no longer in it."""
    count, start = len(played.moves), played.sheet.start
    if number is None or start is None or (number > count and played.fault):
        return played
    if number > count:
        reason = ngettext(
            "there is no move {number}: the record has {count} move",
            "there is no move {number}: the record has {count} moves",
            count,
        ).format(number=number, count=count)
        return played._replace(fault=played.sheet.fault_at("syntax", reason))
    moves = played.moves[:number]
    return Played(played.sheet, after(start, *moves), moves, None)
