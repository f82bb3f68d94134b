"""Plays another solver's moves, from a deal that may be given by a record's tags."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from ....engine.errors import IllegalMoveError
from ....engine.games.register import find_game
from ....engine.moves import Move
from ....engine.referee import make
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Written, resolve
from ....engine.translation import _
from ...errors import NotationError, RecordError, kind_of
from ...records.heading import option_pairs
from ...records.scoresheet import Given, Scoresheet
from ...records.stream import read_sheets
from ..asked import Asked
from ..converted import Converted
from ..fc_solve.lines import Line

_COMMENT = "#.*"

Meaning = Callable[[Position, str], Iterator[Written]]


def played(start: Position, words: Iterable[Line], meaning: Meaning) -> list[Move]:
    """Return our moves for these words. Each is a `Line` of its own, with its column's margin."""
    position, moves = start.copy(), []
    for number, word in enumerate(words, 1):
        try:
            for written in meaning(position, word.text):
                moves.append(move := resolve(position, written))
                make(position, move)
        except (IllegalMoveError, NotationError) as error:
            place = word.number, word.margin + 1, number, word.text
            raise RecordError(kind_of(error), str(error), *place) from None
    return moves


def moves_apart(text: str, line_of_moves: str, move: str) -> tuple[list[Line], str]:
    """Return the moves of the lines that match, and the text with those lines left blank."""
    words, rest = [], []
    for number, line in enumerate(text.split("\n"), 1):
        if moves := re.fullmatch(line_of_moves, re.sub(_COMMENT, "", line)):
            words += [Line(number, each[0], each.start()) for each in re.finditer(move, moves[0])]
        rest.append("" if moves else line)
    return words, "\n".join(rest)


def below_tags(
    tags: str, words: Iterable[Line], meaning: Meaning, usual_game: str, asked: Asked
) -> Converted:
    """Play the moves from the deal that a record's tags and the flags give."""
    sheet = _heading(tags, usual_game, asked)
    assert sheet.start
    found = Converted(sheet.start, played(sheet.start, words, meaning))
    if sheet.result and bool(found.sheet.result) != (sheet.result == "won"):
        raise sheet.fault_at("result", _("these moves do not end as result: says"), "result")
    sheet.result = sheet.result or found.sheet.result
    found.sheet = sheet
    if not sheet.tag_at.keys() & {"game", "rules"}:
        found.note_assumed_rules(asked)
    return found


def _heading(text: str, usual_game: str, asked: Asked) -> Scoresheet:
    """Read what is left of the text without its moves, as a record that gives only the deal."""
    has_game = re.search(r"(?im)^\s*(?:game|игра|пасьянс) *:", text)
    game = asked.game or (None if has_game else find_game(usual_game))
    if asked.board:
        raise RecordError("syntax", _("write the deal above these moves, or give --seed"))
    if not re.sub(_COMMENT, "", text).strip():  # Comments alone are no record.
        if asked.seed is None:
            raise RecordError("syntax", _("write the deal above these moves, or give --seed"))
        text += f"\nseed: {asked.seed}"
    sheets = list(read_sheets([text.encode()], Given(game, asked.seed, option_pairs(asked.rules))))
    for sheet in sheets:
        if sheet.fault:
            raise sheet.fault
    if len(sheets) != 1 or sheets[0].written:
        reason = _("a solver's moves need a file to themselves, with one deal and no other moves")
        raise RecordError("syntax", reason)
    if sheets[0].start and sheets[0].start.has_unknown():
        raise RecordError(
            "syntax", _("a solver's moves need every card, and some here are unknown")
        )
    return sheets[0]
