"""The part of a record that a page does not play, but must not drop without a word."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ....formats.notation.moves import read_token, split_mark, tokens
from ....formats.records.checking import Played
from ....formats.records.scoresheet import Scoresheet
from ..page_content import Unplayed

_MOST_MOVES = 1000
_MOST_LETTERS = 10_000


def unplayed_part(played: Played) -> Unplayed:
    sheet, fault = played.sheet, played.fault
    if fault is None:
        return Unplayed(len(sheet.written) - len(played.moves))
    shown = len(played.moves) + bool(fault.move)
    later = (each for each in _written(sheet) if each[0] > shown)
    return Unplayed(
        max(len(sheet.written) - shown, 0),
        list(islice(later, _MOST_MOVES)),
        _unread(sheet, is_shown=fault is sheet.fault and bool(fault.move)),
    )


def _written(sheet: Scoresheet) -> Iterator[tuple[int, str]]:
    """Each move that was read, by number. An action is spelt out, as `draw*5` may be cut in two."""
    assert sheet.variant
    named = {name.at for _times, names in sheet.names.values() for name in names}
    for passed, start, end in sheet.stretches:
        for offset, token in tokens(sheet.passage.text, start, end):
            if passed == len(sheet.written):
                return
            if offset not in named:
                move, times = read_token(sheet.variant, split_mark(token)[0])
                for number in range(passed + 1, passed + times + 1):
                    yield number, str(move) if times > 1 else token
                passed += times


def _unread(sheet: Scoresheet, *, is_shown: bool) -> str:
    """From the word that stopped the reader, or after it if it `is_shown` as the refused move."""
    fault = sheet.fault
    if fault is None or fault.line is None or fault.column is None:
        return ""
    rest = sheet.passage.text.split("\n", fault.line - sheet.passage.first_line)[-1]
    rest = rest[fault.column - 1 :].removeprefix((fault.text or "") if is_shown else "").strip()
    return rest[:_MOST_LETTERS] + "…" * (len(rest) > _MOST_LETTERS)
