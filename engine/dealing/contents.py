"""What each pile could ever hold, worked out from the rules."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from ..referee.variant import Variant
from ..rules.actions import Action
from ..rules.piles import STOCK, WASTE


class Contents(NamedTuple):
    """The ranks that may lie in a pile. It may list more than play can bring, but never fewer."""

    bottom: set[str]
    above: set[str]

    def all(self) -> set[str]:
        return self.bottom | self.above

    def add(self, ranks: set[str]) -> None:
        self.bottom.update(ranks)
        self.above.update(ranks)


def fixed_first_card(variant: Variant, name: str) -> str | None:
    """Return the card that the deal takes out to this foundation, if it stays there for good."""
    if variant.roles[name] == "foundation" and variant.keeps_first(name):
        for step in variant.rules.deal:
            if step.taken and name in step.piles:
                return step.taken[step.piles.index(name)]
    return None


@lru_cache(maxsize=64)
def contents_of(variant: Variant) -> dict[str, Contents]:
    piles = {name: Contents(set(), set()) for name in (*variant.kinds, STOCK, WASTE)}
    untaken = Counter(variant.rules.pack)
    untaken.subtract(card for step in variant.rules.deal for card in step.taken)
    shuffled = {card[0] for card in +untaken}
    for name in variant.foundations if any(step.sends_home for step in variant.rules.deal) else ():
        piles[name].add(shuffled)
    piles[STOCK].add(shuffled)
    for step in variant.rules.deal:
        for place, name in enumerate(step.piles):
            if step.taken and variant.roles[name] == "foundation":
                piles[name].bottom.add(step.taken[place][0])
            else:
                piles[name].add({step.taken[place][0]} if step.taken else shuffled)
    for name, suit in product(variant.foundations, variant.leaving.full_suits.values()):
        piles[name].bottom.add(suit[0][0])
        piles[name].above.update(card[0] for card in suit[1:])
    size = -1
    while size < (size := sum(len(each.bottom) + len(each.above) for each in piles.values())):
        _follow_moves(variant, piles)
        for action in variant.actions.values():
            _follow_action(variant, piles, action)
    return piles


def _follow_moves(variant: Variant, piles: dict[str, Contents]) -> None:
    for source, ways in variant.ways.items():
        for target, way in ways.items():
            ranks = piles[source].above if way.keeps_first else piles[source].all()
            if way.route.load != "one":
                piles[target].above.update(piles[source].above)
            if way.whole_pile:
                piles[target].add(piles[source].all())
            for condition in way.conditions:
                if condition.test == "not-ranks":
                    ranks = ranks - set(condition.ranks)
            if way.route.pairs_to:
                piles[way.route.pairs_to].add(ranks | piles[target].all())
            else:
                piles[target].above.update(ranks)
                piles[target].bottom.update(ranks if way.first is None else ranks & set(way.first))
            for name in way.route.refill:
                piles[source].bottom.update(piles[name].all())
    for name, later in pairwise(variant.tableau):
        if variant.kinds[name].closes_up:
            piles[name].add(piles[later].all())
            piles[later].add(piles[name].all())


def _follow_action(variant: Variant, piles: dict[str, Contents], action: Action) -> None:
    stock, waste = piles[STOCK].all(), piles[WASTE].all()
    tableau = [piles[name] for name in variant.tableau]
    gathered = set().union(*(pile.all() for pile in tableau))
    if action.effect == "to-pile":
        piles[action.pile].add(stock)
    elif action.piles:
        for name in action.piles:
            piles[name].add(stock)
    elif action.effect == "sort":
        starters = set(action.starters)
        has_spaces = all(pile.bottom <= starters for pile in tableau) and (
            sum(card[0] in starters for card in variant.rules.pack) <= len(tableau)
        )
        piles[WASTE].add(stock - set(action.aside) - (starters if has_spaces else set()))
        if action.aside:
            piles[action.pile].add(stock & set(action.aside))
        for pile in tableau if starters else ():
            pile.bottom.update(stock & starters)
            pile.above.update(waste)
    elif action.effect in ("turn-waste", "restock"):
        piles[STOCK].add(waste | gathered if action.effect == "restock" else waste)
    else:
        for pile in (*tableau, piles[STOCK]):
            pile.add(stock | gathered)
