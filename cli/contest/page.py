"""A ranking as a web page, with each player's result in each deal, and the refused entries.

The page may go up while play goes on, so unless it is revealed it gives away no hidden card.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.drawing.captions import captions_of
from ...engine.drawing.scene import Scene
from ...engine.translation import _, visible
from ..render.html.templates import template
from ..render.paper.sheets import shown_seed
from .deals import Deal, start_of
from .results import RefusedEntry, Results
from .table import figures, headings

# A reason may quote only the beginning of a long seed. A very short seed is no secret, and a
# reason might hold it by chance.
_SHORTEST_SECRET, _LONGEST_QUOTED = 4, 20


class _Refusal(NamedTuple):
    player: str | None
    place: str
    reason: str
    is_cut_short: bool


def ranking_page(results: Results, deals: Sequence[Deal], *, reveal: bool) -> str:
    rows = results.rows
    entered = {label for row in rows for label in row.by_deal}
    scenes = {
        deal.label: Scene(start_of(deal.sheet), deal.sheet.seed, reveal=reveal) for deal in deals
    }
    return template("paper/ranking.html").render(
        headings=list(headings()),
        labels=[deal.label for deal in deals if deal.label in entered],
        rows=rows,
        figures=figures,
        refused=list(_refusals(results.refused, list(scenes.values()))),
        deals=[(label, _deal_words(scene)) for label, scene in scenes.items()],
    )


def _deal_words(scene: Scene) -> list[str]:
    words = captions_of(scene._replace(seed=shown_seed(scene)))
    return [words.title, *words.deal]


def _refusals(entries: Sequence[RefusedEntry], scenes: Sequence[Scene]) -> Iterator[_Refusal]:
    hiding = [scene for scene in scenes if scene.position.variant.hiding and not scene.reveal]
    beginnings = (visible((scene.seed or "")[:_LONGEST_QUOTED]) for scene in hiding)
    seeds = [seed for seed in beginnings if len(seed) >= _SHORTEST_SECRET]
    for entry in entries:
        line = entry.fault.line
        place = entry.source if line is None else f"{entry.source}:{line}"
        is_cut_short = bool(hiding) and _gives_away(entry, seeds)
        reason = _short_reason(entry) if is_cut_short else _reason(entry)
        yield _Refusal(entry.player, place, reason, is_cut_short)


def _gives_away(entry: RefusedEntry, seeds: Sequence[str]) -> bool:
    """Say whether the reason quotes a secret seed, or may name a card that was dealt face down."""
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
