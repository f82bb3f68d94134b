"""Records from the texts of FreeCell and its like: a solver's output, or players' solutions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...engine.dealing.start import from_piles, from_seed, read_seed
from ...engine.errors import DealError, PatienceError
from ...engine.moves import Move
from ...engine.referee import after, is_won
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant, variant_of
from ...engine.translation import _, ngettext
from ..errors import RecordError, RecordWarning
from ..records.heading import read_options
from ..records.scoresheet import Scoresheet
from .asked import Asked
from .fc_solve.games import USUAL_GAME, why_not_convertible
from .fc_solve.solution import Output, follow, read_output
from .published import Solution, solutions
from .saves.following import Converted
from .standard import follow_standard


class NoSolutionError(PatienceError):
    """The solver gave up. The message has a place for the `{source}`."""


def solvers_output(text: str, asked: Asked) -> Converted:
    output = read_output(text, len(_variant(asked).tableau))
    if output.ran_out:
        raise NoSolutionError(
            _(
                "{source}: fc-solve reached its limit of iterations before it had an answer. "
                "Raise that with -mi, or try patience solve."
            )
        )
    if output.gave_up:
        raise NoSolutionError(
            _(
                "{source}: fc-solve could not solve this game. It says the same on reaching its "
                "limit, so that is no proof that the game is lost; patience solve can tell."
            )
        )
    start = _start(output, asked)
    try:
        return _converted(start, follow(start, output), output, asked)
    except RecordError as error:
        if output.boards or not _wins_as_played(start, output):
            raise
        reason = _(
            "these moves win if the automatic ones are supplied, as in a player's solution; "
            "use --from standard"
        )
        raise RecordError(error.kind, reason, error.line, error.column) from None


def players_solutions(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    for solution in solutions(text):
        above, doubt = solution.lines_above, _other_deal(solution, asked)
        try:
            found = _players_solution(solution, asked)
        except RecordError as error:
            kind, reason, line, column, *rest = error.args
            reason += f"; {doubt}" if doubt and kind == "illegal" else ""
            if solution.number and not line:
                line = column = 1
            yield RecordError(kind, reason, line and line + above, column, *rest)
        else:
            warnings = [RecordWarning(1, 1, doubt)] * bool(doubt) + found.sheet.warnings
            found.sheet.warnings = [each._replace(line=each.line + above) for each in warnings]
            yield found


def _other_deal(solution: Solution, asked: Asked) -> str:
    """`--seed` decides, since a heading may only count the solutions of one deal."""
    if not solution.number or asked.seed in (None, f"ms:{solution.number}"):
        return ""
    reason = _("the heading names deal {number}, but --seed {seed} was used")
    return reason.format(number=solution.number, seed=asked.seed)


def _players_solution(solution: Solution, asked: Asked) -> Converted:
    variant = _variant(asked)
    output = read_output(solution.text, len(variant.tableau))
    if solution.number and not (asked.has_deal or output.boards):
        try:
            asked = asked._replace(seed=read_seed(variant, f"ms:{solution.number}"))
        except DealError as error:
            raise RecordError("syntax", str(error), 1, 1) from None
    start = _start(output, asked)
    moves, supplied = follow_standard(start, output)
    found = _converted(start, moves, output, asked)
    if not supplied:
        return found
    note = ngettext(
        "supplied {count} move to the foundations that Microsoft FreeCell makes by itself",
        "supplied {count} moves to the foundations that Microsoft FreeCell makes by itself",
        supplied,
    ).format(count=supplied)
    found.sheet.remark(note, 0)
    return found._replace(note=note)


def _wins_as_played(start: Position, output: Output) -> bool:
    with suppress(RecordError):
        moves, supplied = follow_standard(start, output)
        return supplied > 0 and is_won(after(start, *moves))
    return False


def _variant(asked: Asked, cells: int | None = None) -> Variant:
    """With so many cells, unless the rules that were asked for say how many."""
    game = asked.game or variant_of(USUAL_GAME).game
    given = read_options(game, asked.rules)
    variant = variant_of(game, given)
    if reason := why_not_convertible(variant):
        raise RecordError("syntax", reason)
    for option in game.options if cells is not None else ():
        if option.sets == "cells.piles" and cells in (*option.numbers, *option.words):
            found = variant_of(game, {option.name: cells or 0, **given})
            return variant if why_not_convertible(found) else found
    return variant


def _start(output: Output, asked: Asked) -> Position:
    if not (output.boards or output.steps):
        raise RecordError("syntax", _("there is no board and no move in it"))
    cells = output.cells(len(_variant(asked).cells))
    variant = _variant(asked, max(cells, len(asked.board.variant.cells) if asked.board else 0))
    if asked.seed is not None:
        return from_seed(variant, asked.seed)
    if asked.board:
        return from_piles(variant, asked.board.piles, {}, variant.redeals, False)
    if output.boards and output.boards[0][0] == 0:
        return output.boards[0][1].position(variant)
    raise RecordError("syntax", _("these moves come with no board; give --seed or --board"))


def _converted(start: Position, moves: list[Move], output: Output, asked: Asked) -> Converted:
    sheet = Scoresheet(start, asked.seed)
    sheet.result = "won" if is_won(after(start, *moves)) else None
    sheet.warnings = output.warnings
    return Converted(sheet, moves)
