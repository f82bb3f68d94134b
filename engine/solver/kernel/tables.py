"""A variant's rules as the numbers that the kernel reads.

Piles go by their place in the game's list, and cards by `CODES`. A set of either is an int's bits.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from ...cards import ONE_PACK, RANKS, SUITS
from ...referee.conditions import are_neighbours, pile_before
from ...referee.variant import Variant, Way
from ...rules.actions import Action
from ...rules.piles import NO_LIMIT, STOCK, WASTE, Build, followers
from .constants import NO_CARD, Effect, Runs, Start

CODES = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in ONE_PACK}
NO_PILE = -1

T = TypeVar("T")


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def members(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def cards_of(ranks: str = RANKS, suits: str = SUITS) -> int:
    return bits(CODES[rank + suit] for rank in ranks for suit in suits)


ALL_CARDS = cards_of()


class KernelRoute(NamedTuple):
    cards: int = ALL_CARDS  # that may go this way
    emptied: int = 0  # piles that must be empty
    occupied: int = 0  # and that must not
    started: int = 0  # and that must not, if the target is
    source_least: int = 0
    target_least: int = 0
    target_most: int = NO_LIMIT
    fits_both: bool = False
    runs: Runs = Runs.NO
    uncovering: bool = False
    refills: bool = False

    @property
    def guarded(self) -> bool:
        return self != KernelRoute(runs=self.runs, uncovering=self.uncovering, refills=self.refills)


class KernelPile(NamedTuple):
    takes: int  # its row of `Tables.takes`
    capacity: int
    start: Start
    mate: int  # the pile whose card sets its first rank
    is_home: bool
    suits: int  # the cards of the suits that may start it
    sources: int  # the piles with a way to it


class KernelAction(NamedTuple):
    effect: Effect = Effect.NONE
    number: int = 0  # the cards drawn, dealt in all, or dealt to a packet
    piles: int = 0  # dealt to
    top_first: bool = False
    when_stuck: bool = False
    emptied: int = 0
    occupied: int = 0
    only: int = 0  # the tableau must hold no cards but these
    not_only: int = 0  # it must hold some card beside these
    aside: int = 0  # drawn cards that go to `Tables.aside`
    starters: int = 0  # and those that take the first space, with the waste on them


class Tables(NamedTuple):
    names: tuple[str, ...]
    cards: int
    piles: tuple[KernelPile, ...]  # the foundations come first
    takes: tuple[tuple[int, ...], ...]  # by a pile's top card, those that fit on it
    loosely: tuple[int, ...]  # the same, for a move that uncovers a card
    ways: tuple[KernelRoute, ...]  # the first stands for no way at all
    way: tuple[tuple[int, ...], ...]  # by source and target, a place in `ways`
    targets: tuple[int, ...]  # in the order to try them
    actions: tuple[KernelAction, KernelAction, KernelAction]  # draw, redeal, pair
    homes: int
    tableau: range
    cells: int
    stock: int
    waste: int
    aside: int
    full: int  # the cards home in a won game
    couples: int  # that win, or -1

    @property
    def talon(self) -> bool:
        """Whether the stock and the waste are one row of cards that never changes its order."""
        return self.actions[0].effect == Effect.TO_WASTE

    @property
    def run_sources(self) -> int:
        return bits(source for source, _, way in self.each_way() if way.runs)

    @property
    def uncovering_sources(self) -> int:
        return bits(source for source, _, way in self.each_way() if way.uncovering)

    @property
    def most_moves(self) -> int:
        # Each card can go to each target, and one in a talon before or after a redeal.
        return (1 + self.talon) * self.cards * len(self.targets) + len(self.actions)

    def each_way(self) -> list[tuple[int, int, KernelRoute]]:
        return [
            (source, target, self.ways[way])
            for source, row in enumerate(self.way)
            for target, way in enumerate(row)
            if way
        ]


def tables_of(variant: Variant) -> Tables:
    names = tuple(variant.kinds)
    place = {name: number for number, name in enumerate(names)}
    ways = [KernelRoute(cards=0)]
    way = [[0] * len(names) for _ in names]
    loose_builds = set()
    for source, routes in variant.ways.items():
        for target, route in routes.items():
            if found := _way(route, place, source, target):
                way[place[source]][place[target]] = _place_in(ways, found)
            if route.route.uncovering:
                loose_builds.add(route.route.uncovering)
    takes: list[tuple[int, ...]] = []
    piles = tuple(
        _pile(variant, name, place, takes, bits(n for n, row in enumerate(way) if row[target]))
        for target, name in enumerate(names)
    )
    rules, tableau = variant.rules, variant.tableau
    draw, redeal, pair = map(rules.actions.get, ("draw", "redeal", "pair"))
    order = {"foundation": 0, "tableau": 1}
    tables = Tables(
        names=names,
        cards=len(rules.pack),
        piles=piles,
        takes=tuple(takes),
        loosely=_takes(next(iter(loose_builds), None), 0),
        ways=tuple(ways),
        way=tuple(map(tuple, way)),
        targets=tuple(
            place[name]
            for name in sorted(names, key=lambda name: order.get(variant.roles[name], len(order)))
            if piles[place[name]].sources
        ),
        actions=(
            _action(draw, place, tableau),
            _action(redeal, place, tableau),
            _action(pair, place, tableau),
        ),
        homes=len(variant.foundations),
        tableau=range(place[tableau[0]], place[tableau[-1]] + 1),
        cells=bits(place[name] for name in variant.cells),
        stock=place.get(STOCK, NO_PILE),
        waste=place.get(WASTE, NO_PILE),
        aside=place[draw.pile] if draw and draw.aside else NO_PILE,
        full=variant.cards_needed,
        couples=rules.goal.least if rules.goal.kind == "couples" else -1,
    )
    if len(loose_builds) > 1 or not _fits_kernel(variant, tables):
        raise NotImplementedError(f"the kernel cannot play {variant.game.name} by these rules")
    return tables


def _fits_kernel(variant: Variant, tables: Tables) -> bool:
    """What the kernel takes for granted. A new game that breaks this must extend it."""
    ways = tables.each_way()
    redeal = tables.actions[1].effect
    talon = (tables.stock, tables.waste) if tables.talon else ()
    one_pack = len(set(variant.rules.pack)) == tables.cards
    return (
        tables.names[: tables.homes] == variant.foundations
        and tuple(tables.names[pile] for pile in tables.tableau) == variant.tableau
        and variant.game.is_shipped
        and (redeal in (Effect.NONE, Effect.TURN_WASTE) if talon else redeal != Effect.TURN_WASTE)
        and not (variant.turned and redeal > Effect.TURN_WASTE)
        and not any(
            target in talon
            or (way.refills and talon)
            or tables.piles[source].start == Start.BASE_RANK
            or (way.runs and (way.guarded or way.uncovering or not one_pack))
            or (way.runs and not (source in tables.tableau and target in tables.tableau))
            for source, target, way in ways
        )
        and len({tables.piles[pile].takes for pile in tables.tableau}) == 1
    )


def _place_in(known: list[T], item: T) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)


def _takes(build: Build | None, when_empty: int) -> tuple[int, ...]:
    row = [0] * 64
    for card, uppers in followers(build).items():
        row[CODES[card]] = ALL_CARDS if build is None else bits(CODES[each] for each in uppers)
    row[NO_CARD] = when_empty
    return tuple(row)


def _pile(
    variant: Variant, name: str, place: dict[str, int], takes: list[tuple[int, ...]], sources: int
) -> KernelPile:
    kind = variant.kinds[name]
    suits = cards_of(suits=kind.suits)
    start = {"fixed": Start.FIXED, "base": Start.BASE_RANK, "above": Start.RANK_ABOVE}[kind.start]
    first = cards_of(kind.first) if start == Start.FIXED else 0
    # Where no card is ever played, nothing is out of order.
    row = _takes(kind.build, first) if sources else _takes(None, ALL_CARDS)
    # The referee sends no card to a pile of another suit, whatever its build would take.
    number = _place_in(takes, tuple(cards & suits for cards in row))
    mate = place.get(kind.closer, NO_PILE)
    return KernelPile(number, kind.capacity, start, mate, kind.role == "foundation", suits, sources)


def _way(route: Way, place: dict[str, int], source: str, target: str) -> KernelRoute | None:
    runs = {
        ("one", "none"): Runs.NO,
        ("runs", "none"): Runs.WHOLE,
        ("runs", "cells-and-spaces"): Runs.BY_SPACE,
    }.get((route.route.load, route.route.room))
    if runs is None:
        raise NotImplementedError("the kernel has no such runs")
    way = KernelRoute(
        runs=runs, uncovering=route.route.uncovering is not None, refills=bool(route.route.refill)
    )
    for condition in route.conditions:
        piles = bits(map(place.__getitem__, condition.piles))
        match condition.test:
            case "empty":
                way = way._replace(emptied=way.emptied | piles)
            case "occupied":
                way = way._replace(occupied=way.occupied | piles)
            case "target-holds":
                way = way._replace(
                    target_least=max(condition.least, way.target_least),
                    target_most=min(condition.most, way.target_most),
                )
            case "keep-first":
                way = way._replace(source_least=2)
            case "not-ranks":
                way = way._replace(cards=way.cards & ~cards_of(condition.ranks))
            case "in-order":
                if (before := pile_before(target)) in place:
                    way = way._replace(started=1 << place[before])
            case "fits-two":
                way = way._replace(fits_both=True)
            case "next-to":
                if not are_neighbours(source, target, condition.most):
                    return None
            case unknown:
                raise NotImplementedError(f"the kernel has no {unknown} on a way")
    return way


def _action(action: Action | None, place: dict[str, int], tableau: tuple[str, ...]) -> KernelAction:
    if action is None:
        return KernelAction()
    found = _effect(action, tableau)._replace(when_stuck=action.only_when_stuck)
    for condition in action.conditions:
        piles = bits(map(place.__getitem__, condition.piles))
        match condition.test:
            case "empty":
                found = found._replace(emptied=found.emptied | piles)
            case "occupied":
                found = found._replace(occupied=found.occupied | piles)
            case "only-ranks" if not found.only:
                found = found._replace(only=cards_of(condition.ranks))
            case "not-only-ranks" if not found.not_only:
                found = found._replace(not_only=cards_of(condition.ranks))
            case unknown:
                raise NotImplementedError(f"the kernel has no {unknown} to act on")
    return found


def _effect(action: Action, tableau: tuple[str, ...]) -> KernelAction:
    step = action.step
    if step and step.piles == tableau[: len(step.piles)]:
        effect = Effect.IN_ROUNDS if step.how == "rounds" else Effect.IN_PACKETS
        return KernelAction(effect, step.cards, len(step.piles), action.top_first)
    if action.effect == "to-pile" and action.pile == WASTE:
        return KernelAction(Effect.TO_WASTE, action.cards)
    if action.effect == "sort":
        aside, starters = cards_of(action.aside), cards_of(action.starters)
        return KernelAction(Effect.SORT, aside=aside, starters=starters)
    simple = {
        "row": Effect.TO_EACH_PILE,
        "turn-waste": Effect.TURN_WASTE,
        "bottom-to-top": Effect.BOTTOM_TO_TOP,
        "restock": Effect.RESTOCK,
    }
    if action.effect not in simple:
        raise NotImplementedError(f"the kernel has no such {action.effect}")
    return KernelAction(simple[action.effect])
