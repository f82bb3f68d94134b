"""The chance through a game, drawn in characters."""

from __future__ import annotations

from collections.abc import Collection, Sequence

_MOST_COLUMNS = 72
_WIDEST_MOVE = 6  # columns
_MARGIN = len("100% ")

# The parts of a row's height, from empty to full; then the axes, and the mark of a mistake.
_BLOCKS = " ▁▂▃▄▅▆▇█", "┤│└─▲"
_ASCII = " .:#", "+|+-^"


def graph_lines(
    chances: Sequence[float | None],
    marked: Collection[int],
    rows: int,
    *,
    ascii_only: bool,
    scale: tuple[str, str] = ("0%", "100%"),
) -> list[str]:
    """Draw so many rows, then the axis, on which the `marked` moves are pointed out.

    A chance that is not known has no bar, but a question mark half way up.
    """
    parts, frame = _ASCII if ascii_only else _BLOCKS
    tick, upright, corner, level, mark = tuple(frame)
    count, steps = len(chances), len(parts) - 1
    width = min(count * _WIDEST_MOVE, _MOST_COLUMNS)

    def column_of(at: int) -> int:
        return -(-at * width // count) if count <= width else at * width // count

    # Where several positions share a column it has the last, or else that of a marked move.
    shown = {column_of(at): chances[at] for at in [*range(count), *marked]}
    heights: list[int | None] = []
    for column in range(width):
        heights.append(_height(shown[column], rows * steps) if column in shown else heights[-1])
    lines = []
    for row in reversed(range(rows)):
        label = scale[1] if row == rows - 1 else "" if row else scale[0]
        unknown = "?" if row == rows // 2 else " "
        bars = "".join(
            unknown if height is None else parts[min(max(height - row * steps, 0), steps)]
            for height in heights
        )
        lines.append(f"{label:>4} {tick if label else upright}{bars}".rstrip())
    marks = set(map(column_of, marked))
    axis = "".join(mark if column in marks else level for column in range(width))
    numbers = [*marked, 0, count - 1, *_round_numbers(count - 1)]
    return [
        *lines,
        " " * _MARGIN + corner + axis,
        " " * (_MARGIN + 1) + _labels([(column_of(at), str(at)) for at in numbers]),
    ]


def _height(chance: float | None, most: int) -> int | None:
    """Return the height of a chance's bar, which is 0 only for a chance of exactly 0."""
    return None if chance is None else max(round(chance * most), chance > 0)


def _round_numbers(moves: int) -> range:
    scale = 10 ** (len(str(moves)) - 1)
    step = next(each for each in (scale // 5, scale // 2, scale, scale * 2) if moves <= 6 * each)
    return range(0, moves, max(step, 1))


def _labels(wanted: Sequence[tuple[int, str]]) -> str:
    """Write each label at its column, unless it would touch one that came before it."""
    line = " " * (_MOST_COLUMNS + 2)
    for column, text in wanted:
        column = min(column, len(line) - len(text))
        if not line[max(column - 1, 0) : column + len(text) + 1].strip():
            line = line[:column] + text + line[column + len(text) :]
    return line.rstrip()
