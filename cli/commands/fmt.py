from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Annotated

import typer

from ...engine.translation import _
from ...formats.records.checking import play_through
from ...formats.records.scoresheet import Given, Scoresheet
from ...formats.records.writer import write_record
from ..input.answers import Answers
from ..input.flags import Ascii, Encoding, Files, GameFlag, Rules, Seed, Strict
from ..input.records import (
    STDIN,
    Entry,
    beside,
    chunks,
    given_by_flags,
    refuse_own_output,
    sheets_in,
    source_name,
    total_size,
)
from ..output.exits import BAD_INPUT, NO, UsageError, forbid_together
from ..output.progress import Progress
from ..output.saving import AbandonError, replacing, stamp
from ..output.streams import say, write_users_text


def fmt(
    files: Files = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; status 1 if a file would change.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Replace each file, if all of it replays.")
    ] = False,
    as_written: Annotated[
        bool,
        typer.Option(
            "--as-written", help="Keep the literal reading of a record that is refused as doubtful."
        ),
    ] = False,
    strict: Strict = False,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    ascii_only: Ascii = False,
) -> int:
    """Write records in canonical form, with every tag and comment.

    \b
    Examples:
      patience fmt game.txt
      patience fmt --write game.txt
      patience fmt --check game.txt
      patience fmt --as-written --write game.txt
    """
    forbid_together(check=check, write=write)
    paths = files or [STDIN]
    if write and STDIN in paths:
        raise UsageError(_("--write needs files, not standard input"))
    if not (write or check):
        refuse_own_output(paths)
    answers = Answers("record", ascii_only, strict=strict)
    given = given_by_flags(game, seed, rule, encoding)._replace(as_written=as_written)
    with Progress(_("formatting"), total_size(paths), waits=True) as progress:
        for path in paths:
            formatter = _FileFormatter(path, given, answers, progress)
            if write:
                formatter.replace()
            elif check:
                formatter.check()
            else:
                for record in formatter.records():
                    write_users_text(answers.gap() + record)
    return answers.status


class _FileFormatter:
    """This formats one file, and compares it with its canonical form by hash to save memory."""

    def __init__(self, path: str, given: Given, answers: Answers, progress: Progress) -> None:
        self.path, self.given, self.answers, self.progress = path, given, answers, progress
        self.source = source_name(path)
        self.sound = True
        self._why_kept = ""  # the message that says why the file must not be replaced, if any
        self._old, self._new = sha256(), sha256()

    def _noted(self, data: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in data:
            self._old.update(chunk)
            yield chunk

    def records(self) -> Iterator[str]:
        for sheet in sheets_in(
            self._noted(chunks(self.path, self.progress)), beside(self.path, self.given)
        ):
            played = play_through(sheet)
            for warning in sheet.warnings:
                say(f"{self.source}:{warning}")
            self.answers.heed_warnings(Entry(self.source, played))
            self._why_kept = self._why_kept or self._reason_to_keep(sheet)
            self.progress.count()
            if played.fault:
                self.sound = False
                self.answers.complain(Entry(self.source, played))
            else:
                yield write_record(sheet, played.moves)

    def _reason_to_keep(self, sheet: Scoresheet) -> str:
        if sheet.passage.is_json:  # a record would lose its other keys
            message = _("{source}: left as it was, for it is JSON; leave out --write")
        elif sheet.encoding_in_doubt:
            message = _(
                "{source}: left as it was, for it is not Unicode; name its encoding, as with "
                "--encoding {encoding}"
            )
        elif self.answers.strict and sheet.warnings:
            message = _("{source}: left as it was, because of the warning above")
        else:
            return ""
        return message.format(source=self.source, encoding=sheet.encoding)

    def _canonical(self) -> Iterator[bytes]:
        for place, record in enumerate(self.records()):
            data = ("\n" + record if place else record).encode()
            self._new.update(data)
            yield data

    def _would_change(self) -> bool:
        return self.sound and self._old.digest() != self._new.digest()

    def check(self) -> None:
        for _record in self._canonical():
            pass
        if self._would_change():
            say(_("{source}: not in canonical form").format(source=self.source))
            self.answers.note(NO)

    def replace(self) -> None:
        try:
            with replacing(self.path, stamp(self.path)) as file:
                file.writelines(self._canonical())
                if not self._would_change():
                    raise AbandonError
                if self._why_kept:
                    say(self._why_kept)
                    self.answers.note(BAD_INPUT)
                    raise AbandonError
        except OSError as error:
            message = _("{source}: left as it was, for it cannot be replaced: {cause}")
            say(message.format(source=self.source, cause=error.strerror))
            self.answers.note(BAD_INPUT)
