"""A variant's rules as the numbers that the kernel reads.

Piles go by their place in the game's list, and cards by `CODES`. A set of either is an int's bits.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypeVar, assert_never

from ...cards import ONE_PACK, RANKS, SUITS
from ...referee.position import Position
from ...referee.variant import Variant
from ...referee.variant import Way as RefereesWay
from ...rules import actions, conditions
from ...rules.building import BaseRank, Build, OfRank, RankAbove, followers
from ...rules.deal_steps import InRounds
from ...rules.goals import Couples
from ...rules.piles import CELLS, FOUNDATION, NO_LIMIT, STOCK, TABLEAU, WASTE

CODES = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in ONE_PACK}
NO_CARD = 15  # the top of an empty pile
NO_PILE = -1

T = TypeVar("T")


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def members(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def cards_of(ranks: str = RANKS, suits: str = SUITS) -> int:
    return bits(CODES[rank + suit] for rank in ranks for suit in suits)


ALL_CARDS = cards_of()

# The kernel numbers these in the same order.
Start = IntEnum("Start", "FIXED BASE_RANK RANK_ABOVE", start=0)
Runs = IntEnum("Runs", "NO WHOLE BY_SPACE", start=0)
Effect = IntEnum(
    "Effect",
    "NONE TO_WASTE TO_EACH_PILE SORTING_COURTS TURN_WASTE"
    " IN_ROUNDS IN_PACKETS BOTTOM_TO_TOP RESTOCK",
    start=0,
)


class Way(NamedTuple):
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
        return self != Way(runs=self.runs, uncovering=self.uncovering, refills=self.refills)


class Pile(NamedTuple):
    takes: int  # its row of `Tables.takes`
    capacity: int
    start: Start
    mate: int  # the pile whose card sets its first rank
    is_home: bool
    suits: int  # the cards of the suits that may start it
    sources: int  # the piles with a way to it


class Action(NamedTuple):
    effect: Effect = Effect.NONE
    number: int = 0  # the cards drawn, dealt in all, or dealt to a packet
    piles: int = 0  # dealt to
    top_first: bool = False
    when_stuck: bool = False
    emptied: int = 0
    occupied: int = 0
    only: int = 0  # the tableau must hold no cards but these
    not_only: int = 0  # it must hold some card beside these


class Tables(NamedTuple):
    names: tuple[str, ...]
    cards: int
    piles: tuple[Pile, ...]  # the foundations come first
    takes: tuple[tuple[int, ...], ...]  # by a pile's top card, those that fit on it
    loosely: tuple[int, ...]  # the same, for a move that uncovers a card
    ways: tuple[Way, ...]  # the first stands for no way at all
    way: tuple[tuple[int, ...], ...]  # by source and target, a place in `ways`
    targets: tuple[int, ...]  # in the order to try them
    actions: tuple[Action, Action, Action]  # draw, redeal, pair
    homes: int
    tableau: range
    cells: int
    stock: int
    waste: int
    queens: int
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

    def each_way(self) -> list[tuple[int, int, Way]]:
        return [
            (source, target, self.ways[way])
            for source, row in enumerate(self.way)
            for target, way in enumerate(row)
            if way
        ]


def tables_of(variant: Variant) -> Tables:
    names = tuple(variant.kinds)
    place = {name: number for number, name in enumerate(names)}
    ways = [Way(cards=0)]
    way = [[0] * len(names) for _ in names]
    loose_builds = set()
    for source, routes in variant.ways.items():
        for target, route in routes.items():
            if found := _way(variant, route, place, source, target):
                way[place[source]][place[target]] = _place_in(ways, found)
            if route.route.exception:
                loose_builds.add(route.route.exception.build)
    takes: list[tuple[int, ...]] = []
    piles = tuple(
        _pile(variant, name, place, takes, bits(n for n, row in enumerate(way) if row[target]))
        for target, name in enumerate(names)
    )
    rules, tableau = variant.rules, variant.rows[TABLEAU]
    draw = rules.draw and rules.draw.effect
    order = {FOUNDATION: 0, TABLEAU: 1}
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
            for name in sorted(names, key=lambda name: order.get(name[0], len(order)))
            if piles[place[name]].sources
        ),
        actions=(
            _action(rules.draw, place, len(tableau)),
            _action(rules.redeal, place, len(tableau)),
            _action(rules.pair, place, len(tableau)),
        ),
        homes=len(variant.foundations),
        tableau=range(place[tableau[0]], place[tableau[-1]] + 1),
        cells=bits(place[name] for name in variant.rows.get(CELLS, ())),
        stock=place.get(STOCK, NO_PILE),
        waste=place.get(WASTE, NO_PILE),
        queens=place[draw.queens] if isinstance(draw, actions.SortingCourts) else NO_PILE,
        full=sum(variant.kinds[name].capacity for name in variant.foundations),
        couples=rules.goal.least if isinstance(rules.goal, Couples) else -1,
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
        and tuple(tables.names[pile] for pile in tables.tableau) == variant.rows[TABLEAU]
        and all(route.build is None for route in variant.rules.routes)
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
) -> Pile:
    kind = variant.kinds[name]
    suits = cards_of(suits=kind.suits_of(name))
    start, mate, first = Start.FIXED, NO_PILE, 0
    match kind.start:
        case OfRank(allowed):
            first = cards_of(allowed) & suits
        case BaseRank():
            start = Start.BASE_RANK
        case RankAbove(letter):
            start, mate = Start.RANK_ABOVE, place[letter + name[1:]]
        case unknown:
            assert_never(unknown)
    # The referee sends no card to a pile of another suit, whatever its build would take.
    row = _place_in(takes, tuple(cards & suits for cards in _takes(kind.build, first)))
    return Pile(row, kind.capacity, start, mate, name[0] == FOUNDATION, suits, sources)


def _way(
    variant: Variant, route: RefereesWay, place: dict[str, int], source: str, target: str
) -> Way | None:
    way = Way(
        runs={"no": Runs.NO, "whole": Runs.WHOLE, "by-space": Runs.BY_SPACE}[route.route.runs],
        uncovering=route.route.exception is not None,
        refills=route.route.refills,
    )
    for condition in route.conditions:
        match condition:
            case conditions.Emptied(pile):
                way = way._replace(emptied=way.emptied | 1 << place[pile])
            case conditions.Occupied(pile):
                way = way._replace(occupied=way.occupied | 1 << place[pile])
            case conditions.TargetHolds(least, most):
                way = way._replace(
                    target_least=max(least, way.target_least),
                    target_most=min(most, way.target_most),
                )
            case conditions.LeavesFirstCard():
                way = way._replace(source_least=2)
            case conditions.NotOfRank(ranks):
                way = way._replace(cards=way.cards & ~cards_of(ranks))
            case conditions.StartedInOrder():
                if (before := f"{target[0]}{int(target[1:]) - 1}") in place:
                    way = way._replace(started=1 << place[before])
            case conditions.FitsBothFoundations():
                way = way._replace(fits_both=True)
            case conditions.Neighbours() | conditions.Never():
                if not condition.holds(Position(variant), source, target):
                    return None
            case _:
                raise NotImplementedError(f"the kernel has no {type(condition).__name__} on a way")
    return way


def _action(action: actions.Action | None, place: dict[str, int], tableau: int) -> Action:
    if action is None:
        return Action()
    found = _effect(action.effect, tableau)._replace(when_stuck=action.only_when_stuck)
    for condition in action.conditions:
        match condition:
            case conditions.Emptied(pile):
                found = found._replace(emptied=found.emptied | 1 << place[pile])
            case conditions.Occupied(pile):
                found = found._replace(occupied=found.occupied | 1 << place[pile])
            case conditions.TableauOnlyHolds(ranks, True):
                found = found._replace(only=cards_of(ranks))
            case conditions.TableauOnlyHolds(ranks, False):
                found = found._replace(not_only=cards_of(ranks))
            case _:
                raise NotImplementedError(f"the kernel has no {type(condition).__name__} to act on")
    return found


def _effect(effect: actions.Effect, tableau: int) -> Action:
    match effect:
        case actions.ToWaste(cards):
            return Action(Effect.TO_WASTE, cards)
        case actions.ToEachPile():
            return Action(Effect.TO_EACH_PILE)
        case actions.SortingCourts():
            return Action(Effect.SORTING_COURTS)
        case actions.TurnWaste():
            return Action(Effect.TURN_WASTE)
        case actions.BottomToTop():
            return Action(Effect.BOTTOM_TO_TOP)
        case actions.Restock():
            return Action(Effect.RESTOCK)
        case actions.DealAgain(step, top_first):
            if step.letter != TABLEAU:
                raise NotImplementedError("the kernel deals again only to the tableau")
            if isinstance(step, InRounds):
                piles = step.piles or tableau
                return Action(Effect.IN_ROUNDS, step.cards or NO_LIMIT, piles, top_first)
            return Action(Effect.IN_PACKETS, step.size, tableau, top_first)
        case unknown:
            assert_never(unknown)
