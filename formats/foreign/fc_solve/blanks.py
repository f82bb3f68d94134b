"""Which blank lines of a FreeCell board are empty columns, and which only space it out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.translation import _
from .lines import Line
from .rows import COLUMNS


class Numbering(NamedTuple):
    places: list[int]  # of each line of cards, from 0
    doubtful: bool


def blank_line_doubt() -> str:
    return _(
        "a blank line here may or may not be an empty column; take out the blank lines, and write "
        "an empty column as a colon alone"
    )


def number_columns(lines: Sequence[Line], columns: Sequence[Line]) -> Numbering:
    """Work out which column each line of cards is. `lines` is the whole board, blank lines too."""
    wanted = {line.number for line in columns}
    spacing: list[int] = []  # the blank lines before each other line
    empties: list[int] = []  # These count the blank lines before each column.
    trailing = 0
    for line in lines:
        if line.words():
            blanks = trailing if spacing else 0
            if line.number in wanted:
                empties.append(blanks)
            spacing.append(trailing)
            trailing = 0
        else:
            trailing += 1
    leading, *spacing = spacing
    room = COLUMNS - len(columns)
    if room <= 0 or not columns:
        return Numbering(list(range(len(columns))), False)

    labels = len(spacing) + 1 - len(columns)
    if len(spacing) > 1 and all(spacing) and (labels > 1 or sum(empties) != room):
        # Double-spaced, so that an empty column is three blank lines.
        doubtful = any(count % 2 == 0 for count in spacing) or (labels < 2 and sum(empties) < room)
        empties, trailing = [count // 2 for count in empties], trailing // 2
    else:
        doubtful = len(spacing) > 1 and all(spacing)

    if sum(empties) > room:
        # A blank line may just set the labels apart.
        fits = sum(empties[1:]) <= room
        doubtful |= sum(empties[1:]) not in (0, room) or (empties[0] > 1 and not any(empties[1:]))
        empties = [0, *empties[1:]] if fits else [0] * len(columns)
    elif sum(empties) < room:
        doubtful |= bool(empties[0]) and sum(empties) + trailing < room
        opens_with_column = next(line for line in lines if line.words()) == columns[0]
        doubtful |= opens_with_column and leading + sum(empties) == room
    # With a line too many, the first blank one may only set the labels apart.
    doubtful |= bool(empties[0]) and sum(empties) + trailing > room and trailing > 0
    return _numbering(empties, doubtful)


def _numbering(empties: list[int], doubtful: bool) -> Numbering:
    return Numbering([at + sum(empties[: at + 1]) for at in range(len(empties))], doubtful)
