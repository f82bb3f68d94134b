"""A ranking as a web page, with each player's result in each deal, and the refused entries.

The page may go up while play goes on, so unless it is revealed it gives away no hidden card.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...engine.translation import _, visible
from ..render.captions import captions_of
from ..render.paper.document import CLOSING, opening, tagged
from ..render.paper.sheets import shown_seed
from ..render.view import Scene
from .deals import Deal, start_of
from .ranking import RankedPlayer, Score
from .results import RefusedEntry, Results
from .table import figures, headings

# A reason may quote only the beginning of a long seed. A very short seed is no secret, and a
# reason might hold it by chance.
_SHORTEST_SECRET, _LONGEST_QUOTED = 4, 20


def ranking_page(results: Results, deals: Sequence[Deal], *, reveal: bool) -> str:
    title, rows = _("Contest results"), results.rows
    entered = {label for row in rows for label in row.by_deal}
    labels = [deal.label for deal in deals if deal.label in entered]
    names = [*headings(), *labels]
    views = {
        deal.label: Scene(start_of(deal.sheet), deal.sheet.seed, reveal=reveal) for deal in deals
    }
    order = _("The order is most deals won, then most cards home, then fewest moves.")
    best = _(
        "An entry counts as far as its best point, and cards that were dealt home do not count."
    )
    key = _("Under each deal's number: ✓ for a win, or else the cards home; then the moves.")
    return "\n".join(
        [
            opening(title, "ranking.css"),
            tagged("h1", title),
            tagged("p", f"{order} {best} {key}"),
            '<div class="wide" tabindex="0"><table><thead><tr>',
            "".join(tagged("th", name, 'scope="col"') for name in names),
            "</tr></thead><tbody>",
            *(_row(row, labels) for row in rows),
            "</tbody></table></div>",
            *_refused(results.refused, list(views.values())),
            tagged("h2", _("The deals")),
            '<ul class="deals">',
            *(_deal(label, view) for label, view in views.items()),
            "</ul>",
            CLOSING,
        ]
    )


def _row(row: RankedPlayer, labels: Sequence[str]) -> str:
    cells = [
        tagged("td", str(row.place)),
        f'<th scope="row">{tagged("bdi", row.player)}</th>',
        *(tagged("td", figure) for figure in figures(row)),
        *(_result(row.by_deal.get(label)) for label in labels),
    ]
    return f"<tr>{''.join(cells)}</tr>"


def _result(score: Score | None) -> str:
    if score is None:
        return '<td class="deal">–</td>'
    kind, mark = ("deal won", "✓") if score.won else ("deal", score.cards_home)
    return f'<td class="{kind}">{mark} <small>/ {score.moves}</small></td>'


def _deal(label: str, view: Scene) -> str:
    words = captions_of(view._replace(seed=shown_seed(view)))
    return f"<li>{tagged('b', label)} {tagged('span', ' · '.join([words.title, *words.deal]))}</li>"


def _refused(entries: Sequence[RefusedEntry], views: Sequence[Scene]) -> Iterator[str]:
    if not entries:
        return
    hiding = [view for view in views if view.position.variant.hiding and not view.reveal]
    beginnings = (visible((view.seed or "")[:_LONGEST_QUOTED]) for view in hiding)
    seeds = [seed for seed in beginnings if len(seed) >= _SHORTEST_SECRET]
    withheld = [bool(hiding) and _gives_away(entry, seeds) for entry in entries]
    yield tagged("h2", _("Refused entries"))
    if any(withheld):
        yield tagged("p", _("A reason is cut short where it could give away a hidden card."))
    yield '<ul class="refused">'
    for entry, is_withheld in zip(entries, withheld, strict=True):
        line = entry.fault.line
        place = entry.source if line is None else f"{entry.source}:{line}"
        whose = f"<b>{tagged('bdi', entry.player)}</b>, " if entry.player else ""
        reason = _short_reason(entry) if is_withheld else _reason(entry)
        yield f"<li>{whose}{tagged('bdi', place)}: {tagged('span', reason)}</li>"
    yield "</ul>"


def _gives_away(entry: RefusedEntry, seeds: Sequence[str]) -> bool:
    """Whether the reason quotes a secret seed, or may name a card that was dealt face down."""
    fault = entry.fault
    if entry.may_hide_cards and (fault.move or re.search("[♣♦♥♠]", fault.reason)):
        return True
    quoted = f"{fault.reason} {fault.text if fault.move else ''}"
    return fault.kind == "syntax" and any(seed in quoted for seed in seeds)


def _reason(entry: RefusedEntry) -> str:
    fault = entry.fault
    return str(fault).removeprefix(f"{fault.line}:{fault.column}: ")


def _short_reason(entry: RefusedEntry) -> str:
    fault = entry.fault
    if not fault.move:
        return _("this line cannot be read")
    sentences = {
        "illegal": _("move {number} is illegal"),
        "ambiguous": _("move {number} is ambiguous"),
    }
    return sentences.get(fault.kind, _("move {number} cannot be read")).format(number=fault.move)
