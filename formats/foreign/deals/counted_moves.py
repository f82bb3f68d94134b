"""Spider solvers' moves, `move FROM TO COUNT` and `deal`, below a record's tags or with flags."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ....engine.errors import IllegalMoveError
from ....engine.games.register import find_game
from ....engine.moves import DRAW, Move
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Written
from ....engine.translation import _
from ...errors import NotationError, RecordError
from ...records.heading import option_pairs
from ...records.scoresheet import Given, Scoresheet
from ...records.stream import read_sheets
from ..asked import Asked
from ..converted import Converted
from ..fc_solve.lines import Line
from .playing import played

_USUAL_GAME = "spider"

_COUNTED = r"move(?:[ \t,]++[0-9]{1,3}+){3}"
_MOVE = rf"(?i){_COUNTED}|deal|draw"
_LINE = rf"(?i)[ \t]*+(?:(?:[0-9]++[.):][ \t]*+)?(?:{_COUNTED}|deal|draw)(?:[ \t,;.]++|$))++"
_COMMENT = "#.*"


def holds_counted_moves(text: str) -> bool:
    return any(re.search(f"(?i){_COUNTED}", line) for line in text.split("\n") if _is_moves(line))


def _is_moves(line: str) -> bool:
    return bool(re.fullmatch(_LINE, re.sub(_COMMENT, "", line)))


def read_counted_moves(text: str, asked: Asked) -> Converted:
    lines = text.split("\n")
    words = [
        Line(number, word[0], word.start())
        for number, line in enumerate(lines, 1)
        if _is_moves(line)
        for word in re.finditer(_MOVE, re.sub(_COMMENT, "", line))
    ]
    sheet = _heading("\n".join("" if _is_moves(line) else line for line in lines), asked)
    assert sheet.start
    is_from_zero = any(0 in _numbers(word.text)[:2] for word in words)
    found = Converted(sheet.start, played(sheet.start, words, partial(_meaning, is_from_zero)))
    is_won, is_said_won = bool(found.sheet.result), sheet.result == "won"
    if sheet.result and is_won != is_said_won:
        raise sheet.fault_at("result", _("these moves do not end as result: says"), "result")
    sheet.result = sheet.result or found.sheet.result
    found.sheet = sheet
    if not sheet.tag_at.keys() & {"game", "rules"}:
        found.note_assumed_rules(asked)
    if is_from_zero:
        found.note(_("a move names pile 0, so the piles are counted from 0"))
    return found


def _heading(text: str, asked: Asked) -> Scoresheet:
    """Read what is left of the text without its moves, as a record that gives only the deal."""
    has_game = re.search(r"(?im)^\s*(?:game|игра|пасьянс) *:", text)
    game = asked.game or (None if has_game else find_game(_USUAL_GAME))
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


def _numbers(word: str) -> list[int]:
    return list(map(int, re.findall("[0-9]+", word)))


def _meaning(is_from_zero: bool, position: Position, word: str) -> Iterator[Written]:
    if not (numbers := _numbers(word)):
        yield DRAW
        return
    *places, count = numbers
    names = dict(enumerate(position.variant.tableau, 0 if is_from_zero else 1))
    if not names.keys() >= set(places):
        reason = _("the piles are numbered from {first} to {last}")
        raise NotationError(reason.format(first=min(names), last=max(names)))
    source, target = (names[place] for place in places)
    pile = position.piles[source]
    # A move names the upper of two twins, so it cannot stand for cards that hold both.
    if not 0 < count <= len(pile) - position.hidden(source) or pile[-count] in pile[-count:][1:]:
        raise IllegalMoveError(_("{pile} has no run of that length").format(pile=source))
    yield Move(pile[-count], source, target)
