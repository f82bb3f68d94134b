from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

import typer

from ...engine.dealing.start import from_piles, from_seed
from ...engine.moves import Move
from ...engine.referee import after, is_won
from ...engine.referee.variant import Variant, variant_of
from ...engine.rules.options import Options
from ...engine.translation import _
from ...formats.errors import NotationError, RecordError
from ...formats.foreign.fc_solve.board import write_board
from ...formats.foreign.fc_solve.games import USUAL_GAME, why_not_convertible
from ...formats.foreign.fc_solve.solution import Output, follow, read_output, standard_notation
from ...formats.records.heading import read_options
from ...formats.records.scoresheet import Scoresheet
from ...formats.records.text.decoding import known_encoding, whole_text
from ...formats.records.writer import write_record
from ..input.answers import Answers
from ..input.flags import (
    At,
    Encoding,
    FilesOrGame,
    GameFlag,
    Rules,
    Seed,
    chosen_seed,
    chosen_variant,
)
from ..input.records import STDIN, Entry, chunks, entries, source_name, unreadable
from ..output.exits import BAD_INPUT, UNKNOWN, UsageError, forbid_together, of_fault
from ..output.streams import as_typed, say, write


def convert(
    files: FilesOrGame = None,
    source_format: Annotated[
        Literal["fc-solve"] | None,
        typer.Option("--from", help="Read this solver's output, or its board file."),
    ] = None,
    target_format: Annotated[
        Literal["fc-solve", "standard"] | None,
        typer.Option("--to", help="Write a board for fc-solve, or moves in standard notation."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="With --from: the board that the moves start from."),
    ] = None,
    at: At = None,
    game: GameFlag = None,
    seed: Seed = None,
    rule: Rules = None,
    encoding: Encoding = None,
) -> int:
    """Exchange FreeCell boards and solutions with Freecell Solver.

    --from reads the output of fc-solve -p -t -sam, or of -m, -m -sn or -m -snx with --seed or
    --board for the deal. --to fc-solve writes the board after the last move. A rule file's game
    converts too, if it has FreeCell's piles: name it with --game.

    \b
    Examples:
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
    elif source_format:
        forbid_together(seed=seed, board=board)
        forbid_together(**{"from": source_format, "at": at})
        variant = chosen_variant(game or USUAL_GAME, rule)
        if reason := why_not_convertible(variant):
            raise UsageError(reason)
        rules = _GameAsked(variant, read_options(variant.game, as_typed(" ".join(rule or ()))))
        encoding = None if encoding is None else known_encoding(encoding)
        deal = Scoresheet()
        if seed is not None:
            deal.seed = chosen_seed(variant, seed)
        elif board is not None:
            given = _import(board, deal, rules, encoding, answers)
            if given is None:
                return BAD_INPUT
            deal.start = given[0].start
        for path in files or [STDIN]:
            if found := _import(path, deal, rules, encoding, answers):
                write(answers.gap() + write_record(*found))
    else:
        raise UsageError(_("say which way: --from fc-solve, --to fc-solve or --to standard"))
    return answers.status


class _GameAsked(NamedTuple):
    """The game to read into. Its number of cells follows the text, unless --rule gave it."""

    variant: Variant
    given: Options

    def with_cells(self, cells: int) -> Variant:
        game = self.variant.game
        for option in game.options:
            if option.sets == "cells.piles" and (cells in option.numbers or cells in option.words):
                found = variant_of(game, {option.name: cells, **self.given})
                return self.variant if why_not_convertible(found) else found
        return self.variant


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


def _import(
    path: str, deal: Scoresheet, rules: _GameAsked, encoding: str | None, answers: Answers
) -> tuple[Scoresheet, list[Move]] | None:
    source = source_name(path)
    try:
        output = read_output(whole_text(chunks(path), encoding), len(rules.variant.tableau))
        for warning in output.warnings:
            say(f"{source}:{warning}")
        if not (output.gave_up or output.ran_out):
            return _record(output, deal, rules)
    except OSError as error:
        fault = RecordError("syntax", unreadable(error))
    except RecordError as error:
        fault = error
    else:
        message = _(
            "{source}: fc-solve could not solve this game. It says the same on reaching its limit, "
            "so that is no proof that the game is lost; patience solve can tell."
        )
        if output.ran_out:
            message = _(
                "{source}: fc-solve reached its limit of iterations before it had an answer. "
                "Raise that with -mi, or try patience solve."
            )
        say(message.format(source=source))
        answers.note(UNKNOWN)
        return None
    answers.screen.fault(source, fault)
    answers.note(of_fault(fault))
    return None


def _record(output: Output, deal: Scoresheet, rules: _GameAsked) -> tuple[Scoresheet, list[Move]]:
    if not (output.boards or output.steps):
        raise RecordError("syntax", _("there is no board and no move in it"))
    cells = output.cells(len(rules.variant.cells))
    if deal.start:
        cells = max(cells, len(deal.start.variant.cells))
    variant = rules.with_cells(cells)
    if deal.seed is not None:
        start = from_seed(variant, deal.seed)
    elif deal.start:
        start = from_piles(variant, deal.start.piles, {}, variant.redeals, False)
    elif output.boards and output.boards[0][0] == 0:
        start = output.boards[0][1].position(variant)
    else:
        raise RecordError("syntax", _("these moves come with no board; give --seed or --board"))
    moves = follow(start, output)
    sheet = Scoresheet(start, deal.seed)
    sheet.result = "won" if is_won(after(start, *moves)) else None
    return sheet, moves
