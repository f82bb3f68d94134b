"""A ranking as a web page, with each player's result in each deal."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.translation import _
from ...formats.records.scoresheet import Scoresheet
from ..render.captions import captions_of
from ..render.paper.document import CLOSING, opening, tagged
from ..render.view import Scene
from .deals import start_of
from .ranking import RankedPlayer, Score
from .table import figures, headings


def ranking_page(rows: Sequence[RankedPlayer], deals: Sequence[Scoresheet]) -> str:
    title = _("Contest results")
    entered = {number for row in rows for number in row.by_deal}
    numbers = [deal.number for deal in deals if deal.number in entered]
    names = [*headings(), *map(str, numbers)]
    order = _("The order is most deals won, then most cards home, then fewest moves.")
    key = _("Under each deal's number: ✓ for a win, or else the cards home; then the moves.")
    return "\n".join(
        [
            opening(title, "ranking.css"),
            tagged("h1", title),
            tagged("p", f"{order} {key}"),
            '<div class="wide" tabindex="0"><table><thead><tr>',
            "".join(tagged("th", name, 'scope="col"') for name in names),
            "</tr></thead><tbody>",
            *(_row(row, numbers) for row in rows),
            "</tbody></table></div>",
            tagged("h2", _("The deals")),
            "<ol>",
            *map(_deal, deals),
            "</ol>",
            CLOSING,
        ]
    )


def _row(row: RankedPlayer, numbers: Sequence[int]) -> str:
    cells = [
        tagged("td", str(row.place)),
        f'<th scope="row">{tagged("bdi", row.player)}</th>',
        *(tagged("td", figure) for figure in figures(row)),
        *(_result(row.by_deal.get(number)) for number in numbers),
    ]
    return f"<tr>{''.join(cells)}</tr>"


def _result(score: Score | None) -> str:
    if score is None:
        return '<td class="deal">–</td>'
    kind, mark = ("deal won", "✓") if score.won else ("deal", score.cards_home)
    return f'<td class="{kind}">{mark} <small>/ {score.moves}</small></td>'


def _deal(deal: Scoresheet) -> str:
    words = captions_of(Scene(start_of(deal), deal.seed))
    return tagged("li", " · ".join([words.title, *words.deal]), f'value="{deal.number}"')
