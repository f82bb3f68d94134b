from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

import typer

from ...engine.referee import is_won, status
from ...engine.referee.unknown import waiting
from ...engine.translation import _, ngettext
from ...formats.json import json_line, verdict_report
from ...formats.records.checking import Played
from ...formats.records.own_rules import game_phrase
from ..contest.deals import deals_to_play
from ..contest.files import folder_entries
from ..input.answers import Answers
from ..input.flags import (
    FORMAT,
    Ascii,
    Encoding,
    GameFlag,
    Json,
    Rules,
    Seed,
    Strict,
    chosen_format,
)
from ..input.records import Entry, given_by_flags
from ..output.exits import BAD_INPUT
from ..output.progress import Progress
from ..output.streams import say, write


def verify(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Records, or folders of them; - or nothing reads standard input.",
        ),
    ] = None,
    require_win: Annotated[
        bool, typer.Option("--require-win", help="Fail a game that is not won.")
    ] = False,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Accept only the deals and options of this file; may be repeated."
        ),
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Report only the faults.")] = False,
    strict: Strict = False,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
    output: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    json: Json = False,
    ascii_only: Ascii = False,
) -> int:
    """Check every move, and the claimed result, of every record.

    \b
    Examples:
      patience verify game.txt
      patience verify --against today.txt --require-win entries/*.txt
      echo "2H-f 5D-6D" | patience verify --game mill --seed 42
    """
    answers = Answers(chosen_format(output, json), ascii_only, strict=strict)
    given = given_by_flags(game, seed, rule, encoding)
    wanted = deals_to_play(against, given.encoding, answers) if against else None
    if against and not wanted:
        return BAD_INPUT
    records = legal = won = failed = 0
    with Progress(_("checking"), waits=True) as progress:
        if wanted:
            checked = wanted.entries(
                files, given, progress, require_win=require_win, keeps_named=True
            )
            found: Iterator[Entry] = (entry for entry, _deal in checked)
        else:
            found = folder_entries(files, given, progress, require_win=require_win)
        for source, played in found:
            answers.heed_warnings(Entry(source, played))
            records += 1
            if played.position and (not played.fault or played.fault.kind == "result"):
                legal += 1
                won += not (played.fault or quiet) and is_won(played.position)
            failed += played.fault is not None
            if answers.output == "json":
                if played.fault or not quiet or (strict and played.sheet.warnings):
                    write(json_line(verdict_report(source, played)))
            elif not (played.fault or quiet):
                write(answers.screen.verbatim(_approval(source, played)) + "\n")
            answers.complain(Entry(source, played), with_board=not quiet)
    if not quiet and (records > 1 or wanted):
        summary = ngettext(
            "{records} record: {legal} legal, {won} won, {failed} failed",
            "{records} records: {legal} legal, {won} won, {failed} failed",
            records,
        )
        say(summary.format(records=records, legal=legal, won=won, failed=failed))
    return answers.status


def _approval(source: str, played: Played) -> str:
    assert played.position
    sheet, count = played.sheet, len(played.moves)
    deal = game_phrase(played.position.variant)
    if sheet.seed is not None:
        deal = _("{game}, seed {seed}").format(game=deal, seed=sheet.seed)
    ending = {"won": _("won"), "stuck": _("stuck"), "playing": _("playing")}[
        status(played.position)
    ]
    if sheet.seed is None and (piles := waiting(played.position)):
        from ...engine.drawing.captions import waiting_phrase

        ending += ", " + waiting_phrase(piles)
    return ngettext(
        "{source}: record {number} ({deal}): ok, {count} legal move, {status}",
        "{source}: record {number} ({deal}): ok, {count} legal moves, {status}",
        count,
    ).format(source=source, number=sheet.number, deal=deal, count=count, status=ending)
