"""Tables of text, and the spans that `play` lays out beside a board."""

from __future__ import annotations

from collections.abc import Container, Sequence

from ...engine.drawing.spans import Line, Span, columns, width

__all__ = ["Line", "Span", "aligned", "width"]


def aligned(rows: Sequence[Sequence[str]], numbers: Container[int]) -> str:
    """Lay out a table. Columns whose indexes are in `numbers` are aligned on the right."""
    widths = [max(map(columns, cells)) for cells in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (
            gap + cell if at in numbers else cell + gap
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)
