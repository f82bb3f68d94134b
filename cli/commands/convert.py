from __future__ import annotations

import os
from functools import cache
from typing import Annotated, Literal

import typer

from ...engine.errors import PatienceError
from ...engine.games.register import find_game
from ...engine.translation import _
from ...formats.errors import NotationError, RecordError
from ...formats.foreign.asked import Asked, Source
from ...formats.foreign.converted import Converted
from ...formats.foreign.fc_solve.board import write_board
from ...formats.foreign.fc_solve.games import USUAL_GAME, why_not_convertible
from ...formats.foreign.fc_solve.solution import standard_notation
from ...formats.records.heading import option_pairs
from ...formats.records.text.decoding import known_encoding
from ...formats.records.writer import write_record
from ..input.answers import Answers
from ..input.flags import (
    At,
    Encoding,
    FilesOrGame,
    GameFlag,
    Rules,
    Seed,
    chosen_variant,
    offer_deal_number,
    plain_seed,
)
from ..input.records import STDIN, Entry, chunks, entries, source_name, unreadable
from ..output.exits import BAD_INPUT, UNKNOWN, UsageError, forbid_together, of_fault
from ..output.streams import as_typed, say, write


def convert(
    files: FilesOrGame = None,
    source_format: Annotated[
        Source | None,
        typer.Option("--from", help="The format to read. By default, it is recognised."),
    ] = None,
    target_format: Annotated[
        Literal["fc-solve", "standard"] | None,
        typer.Option("--to", help="Write a board for fc-solve, or moves in standard notation."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The board that a solution's moves start from."),
    ] = None,
    at: At = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
) -> int:
    """Read games played in other programs, or write for Freecell Solver.

    It makes a record of a game saved by PySolFC or KPat, of a board, of a FreeCell solution in
    standard notation, or of what fc-solve, MinimalKlondike or a Spider solver writes. With --game
    it reads Solvitaire's JSON, and a picture or a line of cards in dealing order.
    Bare moves need --seed or --board for the deal.
    --to fc-solve writes the board after the last move. A rule file's game converts too, if it has
    FreeCell's piles: name it with --game.

    \b
    Examples:
      patience convert fixtures/saves/klondike1-b-autodrop.kpat | patience verify
      patience convert --game pyramid fixtures/elsewhere/pyramid-picture.deal
      echo 3a 32 7b | patience convert --from standard --seed ms:1
      patience convert freecell --seed ms:1 --to fc-solve > board.txt
      fc-solve -l lg -p -t -sam board.txt | patience convert --from fc-solve
      patience solve freecell --seed ms:1 | patience convert --to standard
    """
    forbid_together(**{"from": source_format, "to": target_format})
    answers = Answers("text")
    if target_format:
        forbid_together(to=target_format, board=board)
        for entry in answers.sound(entries(files, game, seed, rule, encoding=encoding), at):
            _export(entry, target_format, answers)
        return answers.status
    forbid_together(seed=seed, board=board)
    forbid_together(**{"from": source_format, "at": at})
    if at is not None or (files and _is_game(files[0])):
        raise UsageError(_which_way())
    asked = _asked(source_format, game, seed, rule, encoding)
    if board is not None:
        is_klondike = source_format == "minimal-klondike"
        given = _import(board, asked if is_klondike else asked._replace(source="fc-solve"), answers)
        if not given:
            return BAD_INPUT
        asked = asked._replace(board=given[0].start)
    for path in files or [STDIN]:
        said: set[str] = set()
        for found in _import(path, asked, answers):
            for note in found.notes:
                if note not in said:
                    say(f"{source_name(path)}: {note}")
            said.update(found.notes)
            write(answers.gap() + write_record(found.sheet, found.moves))
    return answers.status


def _which_way() -> str:
    return _("say which way: --to fc-solve or --to standard, or give another program's file")


def _is_game(word: str) -> bool:
    try:
        return not os.path.exists(word) and bool(find_game(as_typed(word)))
    except PatienceError:
        return False


def _asked(
    source: Source | None,
    game: str | None,
    seed: str | None,
    rule: list[str] | None,
    encoding: str | None,
) -> Asked:
    """Check the flags as far as can be, so that a bad one is not blamed on every file."""
    rules = as_typed(" ".join(rule or ()))
    option_pairs(rules)
    is_for_freecell = source in ("fc-solve", "standard")
    usual = "klondike" if source == "minimal-klondike" else USUAL_GAME
    variant = chosen_variant(game or usual, rule if game or is_for_freecell else None)
    if is_for_freecell and (reason := why_not_convertible(variant)):
        raise UsageError(reason)
    return Asked(
        source,
        variant.game if game else None,
        rules,
        None if seed is None else plain_seed(variant, seed),
        encoding=None if encoding is None else known_encoding(encoding),
        on_freecell_seed=cache(offer_deal_number),
    )


def _export(entry: Entry, target_format: str, answers: Answers) -> None:
    played = entry.played
    start = played.sheet.start
    assert start
    assert played.position
    try:
        if start.has_unknown():
            raise NotationError(_("fc-solve's formats need every card, and some here are unknown"))
        if reason := why_not_convertible(start.variant):
            raise NotationError(reason)
        if target_format == "standard":
            text = standard_notation(start, played.moves)
        else:
            text = write_board(played.position)
    except NotationError as error:
        fault = played.sheet.fault_at("syntax", str(error))
        answers.complain(Entry(entry.source, played._replace(fault=fault)))
    else:
        write(answers.gap() + text)


def _import(path: str, asked: Asked, answers: Answers) -> list[Converted]:
    """Return the records that a file gives, and report its faults."""
    from ...formats.foreign.importing import NoSolutionError, UnknownFormatError, imported

    source, records = source_name(path), []
    found: list[Converted | RecordError]
    try:
        found = list(imported(chunks(path), asked))
    except OSError as error:
        found = [RecordError("syntax", unreadable(error))]
    except UnknownFormatError as error:
        found = [RecordError("syntax", f"{error}; {_which_way()}")]
    except NoSolutionError as error:
        say(str(error).format(source=source))
        answers.note(UNKNOWN)
        return []
    for each in found:
        if isinstance(each, RecordError):
            answers.screen.fault(source, each)
            answers.note(of_fault(each))
        else:
            records.append(each)
    return records
