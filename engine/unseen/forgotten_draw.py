"""Whether a refused move would be legal had one more `draw` been written down."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import UNKNOWN
from ..errors import PatienceError
from ..moves import DRAW, Move
from ..referee import after, make, objection
from ..referee.position import Position
from ..referee.short_forms import Shorthand, Written, resolve
from ..referee.unknown import names_of, unseen
from ..translation import _
from .naming import ask_for_names, with_names
from .showing import shown_by

_FARTHEST = 12  # moves back from the refused one


class LoggedMove(NamedTuple):
    """A move as it was written, with the names after it."""

    written: Written
    names: tuple[str, ...] = ()


def forgotten_draw_note(
    start: Position, moves: Sequence[Move], written: Sequence[Written], refused: LoggedMove
) -> str:
    """Words to end the refusal with, or none.

    `moves` are the legal ones before it. As `written`, they may have meant other cards.
    """
    if DRAW.action not in start.variant.actions:
        return ""
    first = max(len(moves) - _FARTHEST, 0)
    positions = [after(start, *moves[:first])]
    for move in moves[first:]:
        positions.append(after(positions[-1], move))
    if _draw_helps(positions[-1], [refused]):
        return _("; a forgotten draw just before it would explain this")
    if _is_missing_after(positions[-1], refused):
        return _("; a forgotten draw before this name would explain it")
    entries = [refused]
    for index in reversed(range(first, len(moves))):
        entries.insert(0, LoggedMove(written[index], names_of(moves[index])))
        if _draw_helps(positions[index - first], entries):
            note = _("; a forgotten draw before move {number} would explain this")
            return note.format(number=index + 1)
    return ""


def _is_missing_after(position: Position, refused: LoggedMove) -> bool:
    """Whether the last of its names are those of a draw whose word was left out."""
    written, names = refused
    for cut in range(min(len(names), len(position.variant.rules.pack))):
        if _replays(
            position, [LoggedMove(written, names[:cut]), LoggedMove(DRAW, names[cut:])], whole=True
        ):
            return True
    return False


def _draw_helps(position: Position, entries: list[LoggedMove]) -> bool:
    if objection(position.hopeful(), DRAW) is not None:
        return False
    return any(
        _replays(position, [LoggedMove(DRAW, names), *entries])
        for names in _guesses(position, entries)
    )


def _guesses(position: Position, entries: list[LoggedMove]) -> Iterator[tuple[str, ...]]:
    """Names for the draw: a card that the refused move could use, and any others beside it."""
    shown = [each for each in shown_by(position, DRAW) if each.card == UNKNOWN]
    left = unseen(position)
    for entry in entries:
        left.subtract(entry.names)
    spare = sorted(left.elements())
    written = entries[-1].written
    wanted = {written.card, written.onto if isinstance(written, Shorthand) else ""} - {""}
    covered = [UNKNOWN for each in shown if each.is_covered]
    tops = len(shown) - len(covered)
    if len(spare) < tops:
        return
    yield (*covered, *spare[:tops])
    # A move by piles alone could use any card, but that is too thin a guess to take further back.
    for card in sorted(set(spare) if len(entries) == 1 else wanted.intersection(spare)):
        others = spare.copy()
        others.remove(card)
        for at in range(tops):
            yield (*covered, *others[:at], card, *others[at : tops - 1])


def _replays(position: Position, entries: list[LoggedMove], *, whole: bool = False) -> bool:
    """With `whole`, no card may be left waiting for its name."""
    position = position.copy()
    try:
        for written, names in entries:
            ask_for_names(position)
            make(position, with_names(position, resolve(position.hopeful(), written), names))
        if whole:
            ask_for_names(position)
    except PatienceError:
        return False
    return True
