"""The sections of a rule file, put together as the `Rules` of one choice of options."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from ....cards import ONE_PACK
from ....translation import _
from ...actions import Action, DealStep
from ...game import Rules
from ...goals import OrderedRows
from ...layout import Place, usual_layout
from ...options import UNLIMITED
from ...piles import STOCK, Pile
from ...routes import Restriction
from ..keys import NUMBERING_PROGRAMS
from ..sections import Section
from .building import read_piles
from .dealing import read_deal, read_discards, read_draw, read_pair, read_redeal
from .groups import PileGroups, read_pack
from .moving import MoveReader
from .placing import read_layout
from .shapes import read_shape


def assemble(top: Section) -> tuple[Rules, PileGroups, Counter[str]]:
    """Return the rules, the groups of piles, and how many cards the deal leaves on each pile."""
    groups = PileGroups(top, read_pack(top))
    deal, dealt = read_deal(top, groups)
    discards = read_discards(top, groups, dealt)
    left_out = dealt.pop(STOCK) if top["undealt"] == "out" else 0
    if dealt[STOCK] or top.table("redeal").peek("how") == "restock" or "stock" in top:
        groups.add_single(top, "stock")
    elif "draw" in top:
        raise top.fault("draw", _("the deal leaves no card to draw"))
    if "waste" in top or ("draw" in top and top.table("draw")["to"] == "waste"):
        groups.add_single(top, "waste")
    actions = _actions(top, groups, deal)
    goal = groups.goal(top["goal"], top.table("pair")["couples"] if "pair" in top else 0)
    piles = {
        pile.name: pile
        for group in groups.all
        for pile in read_piles(group, groups, dealt, actions.get("draw"))
    }
    if isinstance(goal, OrderedRows):
        rows = (piles[name]._replace(title=None) for name in groups.names("tableau"))
        goal = goal._replace(piles=tuple(rows))
    moves = MoveReader(top, groups, piles)
    restrictions, conditions = moves.restrictions()
    for name, more in conditions.items():
        actions[name] = actions[name]._replace(conditions=(*actions[name].conditions, *more))
    times = top.table("redeal")["times"] if "redeal" in top else 0
    rules = Rules(
        pack=groups.pack.cards,
        piles=tuple(piles.values()),
        deal=deal,
        routes=moves.routes,
        restrictions=tuple(restrictions),
        refusals=tuple(moves.refusals()),
        actions=actions,
        redeals=None if times == UNLIMITED else times,
        goal=goal,
        layout=_layout(top, groups, list(piles.values()), restrictions),
        deal_numbers=_deal_numbers(top, groups),
        ace_high=groups.pack.ranks[-1] == "A",
        discards=discards,
        left_out=left_out,
    )
    return rules, groups, dealt


def _layout(
    top: Section, groups: PileGroups, piles: list[Pile], restrictions: Sequence[Restriction]
) -> tuple[Place, ...]:
    if "layout" in top:
        return read_layout(top, groups)
    shapes = [shape for group in groups.all if (shape := read_shape(group))]
    tableau = set(groups.names("tableau"))
    widths = (
        condition.most
        for sources, targets, condition in restrictions
        if condition.test in ("next-to", "touching") and tableau.intersection(sources, targets)
    )
    if any(pile.left for pile in piles):
        rows = sum(pile.name in tableau and not pile.left for pile in piles)
        return usual_layout(piles, shapes, len(tableau) // rows)
    return usual_layout(piles, shapes, next(widths, 0))


def _actions(top: Section, groups: PileGroups, deal: tuple[DealStep, ...]) -> dict[str, Action]:
    if ("pair" in top) != groups.goal.needs_ending:
        reason = _('[pair] and goal = "couples" go together')
        raise top.fault("pair" if "pair" in top else "goal", reason)
    readers: dict[str, Callable[[Section, PileGroups], Action]] = {
        "draw": read_draw,
        "redeal": partial(read_redeal, deal=deal),
        "pair": read_pair,
    }
    return {name: read(top.table(name), groups) for name, read in readers.items() if name in top}


def _deal_numbers(top: Section, groups: PileGroups) -> tuple[str, ...]:
    programs = tuple(top["deal-numbers"] or ())
    if not all(program in NUMBERING_PROGRAMS for program in programs):
        raise top.fault("deal-numbers", _('it takes a list of "ms" and "pysol"'))
    # They number shuffles of one whole pack, so with any other there is none to deal.
    return programs if groups.pack.cards == ONE_PACK else ()
