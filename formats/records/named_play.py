"""Plays a record that has unknown cards, or names the cards that its moves turn up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...engine.errors import IllegalMoveError, PatienceError, UnnamedCardError, WrongNameError
from ...engine.moves import Move
from ...engine.referee import after, make
from ...engine.referee.position import Position
from ...engine.referee.unknown import as_kept
from ...engine.translation import _
from ...engine.unseen.forgotten_draw import LoggedMove, forgotten_draw_note
from ...engine.unseen.hindsight import first_disproved
from ...engine.unseen.naming import ask_for_names, share_names, with_names
from ..errors import RecordError, UncheckedMoveError, kind_of
from ..notation.cards import alphabet_note, other_readings
from ..notation.moves import play_token
from ..notation.names import bare_name, marked_name
from .scoresheet import Name, Scoresheet


def play_named(sheet: Scoresheet) -> tuple[Position, list[Move], RecordError | None]:
    """The legal moves up to the first fault, the position after them, and that fault."""
    start = sheet.start
    assert start
    position, has_unknown = start.copy(), start.has_unknown()
    moves: list[Move] = []
    fault = None
    for index, names in enumerate(_names_by_move(sheet, position)):
        try:
            move = _checked(sheet, position, index, names)
        except PatienceError as error:
            fault = _fault(sheet, position, moves, names, error)
            break
        make(position, move)
        moves.append(as_kept(move, has_unknown))
    may_be_disproved = has_unknown and start.variant.looks_at_hidden_cards
    if may_be_disproved and (found := first_disproved(start, moves)):
        del moves[found[0] :]
        at, token = sheet.token(found[0])
        fault = sheet.passage.fault("illegal", found[1], at, token, found[0] + 1)
        position = after(start, *moves)
    return position, moves, fault


def _names_by_move(sheet: Scoresheet, position: Position) -> Iterator[list[Name]]:
    """`position` is before each move when its names are asked for, as `draw*5` needs."""
    index = 0
    while index < len(sheet.written):
        times, names = sheet.names.get(index, (1, []))
        written = sheet.written[index]
        if times > 1 and isinstance(written, Move) and written.action in position.variant.actions:
            owners = share_names(position, written, times, [name.card for name in names])
            shares: dict[int, list[Name]] = {}
            for name, owner in zip(names, owners, strict=True):
                shares.setdefault(owner, []).append(name)
            yield from (shares.get(time, []) for time in range(times))
            index += times
        else:
            yield names
            index += 1


def _checked(sheet: Scoresheet, position: Position, index: int, names: list[Name]) -> Move:
    ask_for_names(position)
    move = play_token(position.hopeful(), "", sheet.written[index])
    return with_names(position, move, [name.card for name in names])


def _fault(
    sheet: Scoresheet,
    position: Position,
    moves: list[Move],
    names: list[Name],
    error: PatienceError,
) -> RecordError:
    assert sheet.start
    index, reason = len(moves), str(error)
    at, token = sheet.token(index)
    if isinstance(error, UnnamedCardError):
        fault = sheet.passage.fault("syntax", reason, at, token, index + 1)
        return UncheckedMoveError(*fault.args)
    if isinstance(error, WrongNameError):
        _card, at, token = names[error.index]
        reason += _alphabet_hint(sheet, position, index, names, error.index)
    else:
        try:
            play_token(position.hopeful(), token, sheet.written[index])
        except PatienceError as again:  # now that its text is at hand, with a word on alphabets
            reason = str(again)
    if isinstance(error, IllegalMoveError) and sheet.start.has_unknown():
        refused = LoggedMove(sheet.written[index], tuple(name.card for name in names))
        reason += forgotten_draw_note(sheet.start, moves, sheet.written, refused)
    return sheet.passage.fault(kind_of(error), reason, at, token, index + 1)


def _alphabet_hint(
    sheet: Scoresheet, position: Position, index: int, names: list[Name], wrong: int
) -> str:
    for reading in other_readings(names[wrong].text):
        other = names.copy()
        with suppress(PatienceError):
            other[wrong] = Name(marked_name(reading) or bare_name(reading) or "", 0, reading)
            _checked(sheet, position, index, other)
            hint = _("; {note}, and read the other way this move would fit")
            return hint.format(note=alphabet_note())
    return ""
