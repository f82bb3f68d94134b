"""Makes records from the texts of FreeCell and its like: solvers' output, or players' solutions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...engine.dealing.start import from_piles, from_seed, read_seed
from ...engine.errors import DealError, PatienceError
from ...engine.referee import after, is_won
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant, variant_of
from ...engine.translation import _, ngettext
from ..errors import RecordError
from ..records.heading import read_options
from ..records.text.other_programs import holds_board, pack_advice
from .asked import Asked
from .converted import Converted, assumed_game
from .fc_solve.checks import check_board
from .fc_solve.games import USUAL_GAME, why_not_convertible
from .fc_solve.solution import Output, follow, read_output
from .published import Solution, doubtful_words, solutions
from .standard import follow_standard


class NoSolutionError(PatienceError):
    """The solver gave up. The message has a place for the `{source}`."""


def solvers_output(text: str, asked: Asked) -> Converted:
    if asked.game and holds_board(text) and (reason := why_not_convertible(variant_of(asked.game))):
        raise RecordError("syntax", f"{reason}; {pack_advice()}")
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
        found = Converted(start, follow(start, output), asked.seed)
    except RecordError as error:
        if output.boards or not _wins_as_played(start, output):
            raise _with_assumed_game(error, start.variant, output, asked) from None
        reason = _(
            "these moves win if the automatic ones are supplied, as in a player's solution; "
            "use --from standard"
        )
        raise RecordError(error.kind, reason, error.line, error.column) from None
    found.note_assumed_rules(asked)
    return found


def _with_assumed_game(
    error: RecordError, variant: Variant, output: Output, asked: Asked
) -> RecordError:
    """Return the error, which for an illegal move also names the rules that it was judged by.

    A solver that prints its boards made no illegal move, so it was then playing another game.
    """
    kind, reason, line, column, *rest = error.args
    if kind != "illegal" or asked.game:
        return error
    reason = f"{reason}; {assumed_game(variant)}"
    return RecordError("syntax" if len(output.boards) > 1 else kind, reason, line, column, *rest)


def players_solutions(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    for solution in solutions(text):
        try:
            yield _players_solution(solution, asked)
        except RecordError as error:
            kind, reason, line, column, *rest = error.args
            if solution.number and not line:
                line = column = 1
            yield RecordError(kind, reason, line and line + solution.lines_above, column, *rest)


def _players_solution(solution: Solution, asked: Asked) -> Converted:
    """Convert a player's solution. Unless it wins, it is refused if words round it leave doubt."""
    variant = _variant(asked)
    output = read_output(solution.text, len(variant.tableau))
    if solution.number and not (asked.has_deal or output.boards):
        try:
            asked = asked._replace(seed=read_seed(variant, f"ms:{solution.number}"))
        except DealError as error:
            raise RecordError("syntax", str(error), 1, 1) from None
    start = _start(output, asked)
    doubt = _other_deal(solution, start, asked) or _unread_words(solution, output, asked)
    try:
        moves, supplied = follow_standard(start, output)
    except RecordError as error:
        raise (doubt if doubt and error.kind == "illegal" else error) from None
    found = Converted(start, moves, asked.seed)
    if doubt and not found.sheet.result:
        raise doubt
    # The notation and the deal's number are Microsoft FreeCell's, and so they tell the rules.
    if asked.game or not (asked.seed or "").startswith("ms:") or start.variant != variant:
        found.note_assumed_rules(asked)
    if supplied:
        found.note(
            ngettext(
                "supplied {count} move to the foundations that Microsoft FreeCell makes by itself",
                "supplied {count} moves to the foundations that Microsoft FreeCell makes by itself",
                supplied,
            ).format(count=supplied)
        )
    return found


def _other_deal(solution: Solution, start: Position, asked: Asked) -> RecordError | None:
    """Return the refusal for a heading that names another deal than --seed or --board gives."""
    if not (solution.number and asked.has_deal):
        return None
    with suppress(DealError):
        if from_seed(start.variant, f"ms:{solution.number}").is_same(start):
            return None
    reason = _(
        "the heading names deal {number}, and {flag} gives another; leave out one or the other"
    )
    flag = "--board" if asked.board else "--seed"
    return RecordError("syntax", reason.format(number=solution.number, flag=flag), 1, 1)


def _unread_words(solution: Solution, output: Output, asked: Asked) -> RecordError | None:
    line = doubtful_words(solution, output.steps, game_is_known=bool(asked.game or asked.rules))
    reason = _(
        "these words cannot be read, and may tell of a move, a game or a deal; give those in the "
        "notation or by flags, and put the words on a line that begins with # and a space"
    )
    return line.fault(reason) if line else None


def _wins_as_played(start: Position, output: Output) -> bool:
    with suppress(RecordError):
        moves, supplied = follow_standard(start, output)
        return supplied > 0 and is_won(after(start, *moves))
    return False


def _variant(asked: Asked, cells: int | None = None) -> Variant:
    """Return the variant asked for, with so many cells unless its rules say how many."""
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
    usual = asked.board.variant if asked.board else _variant(asked)
    variant = _variant(asked, output.cells(len(usual.cells)))
    if asked.seed is not None:
        if asked.on_freecell_seed:
            asked.on_freecell_seed(variant_of(variant.game), asked.seed)
        return from_seed(variant, asked.seed)
    if asked.board:
        return from_piles(variant, asked.board.piles, {}, variant.redeals, False)
    if output.boards and output.boards[0][0] == 0:
        layout = output.boards[0][1]
        start = layout.position(variant)
        check_board(layout, start, asked)
        return start
    raise RecordError("syntax", _("these moves come with no board; give --seed or --board"))
