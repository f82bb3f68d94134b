"""Spider solvers' moves, `move FROM TO COUNT` and `deal`, below a record's tags or with flags."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ....engine.errors import IllegalMoveError
from ....engine.moves import DRAW, Move
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Written
from ....engine.translation import _
from ...errors import NotationError
from ..asked import Asked
from ..converted import Converted
from .playing import below_tags, moves_apart

_USUAL_GAME = "spider"

_COUNTED = r"move(?:[ \t,]++[0-9]{1,3}+){3}"
_MOVE = rf"(?i){_COUNTED}|deal|draw"
_LINE = rf"(?i)[ \t]*+(?:(?:[0-9]++[.):][ \t]*+)?(?:{_COUNTED}|deal|draw)(?:[ \t,;.]++|$))++"


def holds_counted_moves(text: str) -> bool:
    return any(_numbers(word.text) for word in moves_apart(text, _LINE, _MOVE)[0])


def read_counted_moves(text: str, asked: Asked) -> Converted:
    words, rest = moves_apart(text, _LINE, _MOVE)
    is_from_zero = any(0 in _numbers(word.text)[:2] for word in words)
    found = below_tags(rest, words, partial(_meaning, is_from_zero), _USUAL_GAME, asked)
    if is_from_zero:
        found.note(_("a move names pile 0, so the piles are counted from 0"))
    return found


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
