"""A ranking as text, as CSV and as JSON."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

from ...engine.drawing.spans import columns, shortened
from ...engine.translation import _, pgettext, visible
from ...formats.json import json_line, rank_report
from ..render.screen import Screen
from ..render.spans import aligned
from .ranking import RankedPlayer

_WIDEST_NAME = 36
_CSV_HEADINGS = ("place", "player", "won", "cards_home", "moves", "hints")
# Where a cell begins, for a spreadsheet that splits at semicolons too, as a Russian one does.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
_NUMBER_OR_DATE = re.compile(r"(?i)[\W\d]*\d(?:[\W\d]|e[-+\d])*|true|false")
# With nothing else but digits and marks, these make a date or a time: `May 5`, `5 pm`.
_DATE_WORD = re.compile(
    r"(?i)jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|(?:nov|dec)(?:ember)?|(?<=[\d ])[ap]m$"
    r"|янв(?:ар[ья])?|фев(?:р(?:ал[ья])?)?|мар(?:та?)?|апр(?:ел[ья])?|ма[йя]|ию[нл][ья]?"
    r"|авг(?:уста?)?|сен(?:т(?:ябр[ья])?)?|окт(?:ябр[ья])?|ноя(?:бр[ья]|б)?|дек(?:абр[ья])?"
)


def headings() -> list[str]:
    # Translators: the columns of a contest's table.
    moves = pgettext("how many", "Moves")
    return [_("Place"), _("Player"), _("Won"), _("Cards home"), moves, _("Hints")]


def figures(row: RankedPlayer) -> list[str]:
    return ["?" if figure is None else str(figure) for figure in row.total]


def ranking_text(rows: Sequence[RankedPlayer], screen: Screen) -> str:
    table = [headings()]
    for row in rows:
        name = screen.verbatim(row.player)
        if columns(name) > _WIDEST_NAME:
            name = shortened(name, _WIDEST_NAME - 2, "...")
        table.append([str(row.place), name, *figures(row)])
    return aligned(table, numbers=(0, *range(2, len(table[0]))))


def ranking_json(rows: Sequence[RankedPlayer]) -> str:
    reports = (rank_report(row.place, row.player, **row.total._asdict()) for row in rows)
    return "".join(map(json_line, reports))


def ranking_csv(rows: Sequence[RankedPlayer]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_CSV_HEADINGS)
    writer.writerows((row.place, _text_cell(row.player), *row.total) for row in rows)
    text = file.getvalue()
    # Without the mark, Excel reads UTF-8 in the system's code page.
    return text if text.isascii() else "\ufeff" + text


def _text_cell(name: str) -> str:
    """An apostrophe keeps a spreadsheet from working it out, or making a number or date of it."""
    cell = _FORMULA.sub(r"\1'", visible(name))
    is_number = cell[:1] != "'" and _NUMBER_OR_DATE.fullmatch(_DATE_WORD.sub(" ", cell[:100], 1))
    return "'" + cell if is_number else cell
