"""A variant's rules as the numbers that the kernel reads.

Piles go by their place in `Tables.names`, and cards by `CODES`. A set of either is an int's bits.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from ...cards import ONE_PACK, RANKS, SUITS, UNKNOWN
from ...dealing.contents import contents_of
from ...referee.conditions import BY_PLACE, lie_as_asked, pile_before
from ...referee.variant import Variant
from ...referee.ways import Way
from ...rules.actions import Action, turns_of
from ...rules.piles import (
    NO_LIMIT,
    STOCK,
    WASTE,
    Pile,
    Role,
    followers,
    partners,
)
from ...rules.piles import takes as takes_of
from .constants import (
    MORE_REFILLS,
    MOST_CARDS,
    MOST_ROUTES,
    MOST_TAKES,
    NO_CARD,
    UNKNOWN_CARD,
    Collect,
    Effect,
    Runs,
    Start,
    Win,
)
from .coverage import Words, is_covered, words_of

CODES = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in ONE_PACK}
NO_PILE = -1

T = TypeVar("T")


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def members(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


@cache
def cards_of(ranks: str = RANKS, suits: str = SUITS) -> int:
    return bits(CODES[rank + suit] for rank in ranks for suit in suits)


ALL_CARDS = cards_of()


@cache
def codes_from(base: str, ranks: str) -> dict[str, int]:
    """Return each card's code, with the ranks moved round so that `base` is the lowest."""
    at = ranks.index(base)
    moved = dict(zip(ranks[at:] + ranks[:at], ranks, strict=True))
    codes = {card: CODES[moved[card[0]] + card[1]] for card in ONE_PACK if card[0] in ranks}
    return {**codes, UNKNOWN: UNKNOWN_CARD}


class KernelRoute(NamedTuple):
    cards: int = ALL_CARDS  # Only these cards may take the route.
    emptied: int = 0  # These piles must be empty.
    occupied: int = 0  # These piles must not be empty.
    started: int = 0  # These piles must not be empty if the target is empty.
    keeps_first: bool = False  # the bottom card of the source stays
    target_least: int = 0  # The target must hold from this many cards to `target_most`.
    target_most: int = NO_LIMIT
    fits_both: bool = False  # The card must fit two foundations.
    full_suit: bool = False  # The cards that move must be a full suit.
    runs: Runs = Runs.NO
    # `Tables.loosely` applies too, if the move uncovers a card that can go home.
    uncovering: bool = False
    refill: int = NO_PILE  # the pile that fills the source, once that is empty
    pairs: bool = False  # the card and the target's top leave for the foundation
    whole_pile: bool = False
    more_refills: tuple[int, ...] = (NO_PILE,) * MORE_REFILLS  # in turn, if `refill` has no card
    not_on: int = 0  # The target may have none of these cards on top.
    one_or_all: bool = False  # A run moves only if it is the whole pile.
    outranked: int = 0  # Another of these piles must have a higher card of the suit on top.
    previous: int = NO_PILE  # This pile must hold a card of the rank.

    @property
    def looks_further(self) -> bool:
        return bool(self.not_on or self.one_or_all or self.outranked or self.previous != NO_PILE)

    @property
    def guarded(self) -> bool:
        """Whether the route has a condition beyond the fit of the cards."""
        return self != KernelRoute(
            runs=self.runs,
            uncovering=self.uncovering,
            refill=self.refill,
            pairs=self.pairs,
            whole_pile=self.whole_pile,
            more_refills=self.more_refills,
        )


class KernelPile(NamedTuple):
    takes: int  # its row of `Tables.takes`
    run_takes: int  # the row that says what follows what in a run that leaves it
    capacity: int
    start: Start
    mate: int  # The first card of this other pile decides what this one starts with.
    is_home: bool
    suits: int  # the cards of the suits that may start it
    sources: int  # the piles with a route to put a card on it
    covers: int  # the piles that must be empty before a card leaves it
    face_up: int  # the places, from 1, that are face up even beneath a face-down card


class KernelAction(NamedTuple):
    effect: Effect = Effect.NONE
    number: int = 0  # the cards drawn, dealt in all, or dealt to a packet
    pile: int = NO_PILE  # drawn to, or where cards are set aside
    piles: int = 0  # how many are dealt to
    top_first: bool = False
    when_stuck: bool = False
    emptied: int = 0
    occupied: int = 0
    only: int = 0  # the tableau must hold no cards but these
    not_only: int = 0  # it must hold some card beside these
    aside: int = 0  # drawn cards that go to `pile`
    starters: int = 0  # These drawn cards take the first space, and the waste goes on top of them.
    shuffles: bool = False


class Tables(NamedTuple):
    words: Words
    names: tuple[str, ...]  # the foundations first, and the tableau in one piece
    roles: tuple[Role, ...]
    ranks: str  # those of the pack, in order
    copies: Mapping[int, int]  # of each card of the pack
    piles: tuple[KernelPile, ...]
    bottoms: tuple[int, ...]  # for each pile, the cards that could be its first
    takes: tuple[tuple[int, ...], ...]  # by a pile's top card, those that fit on it
    # By a pile's top card, these cards fit on it in a move that uncovers a card.
    loosely: tuple[int, ...]
    routes: tuple[KernelRoute, ...]  # the first stands for no route at all
    route: tuple[tuple[int, ...], ...]  # by source and target, a place in `routes`
    targets: tuple[int, ...]  # in the order to try them
    actions: tuple[KernelAction, KernelAction, KernelAction]  # draw, redeal, pair
    homes: int  # The piles below this number are the foundations.
    tableau: range
    cells: int
    stock: int
    waste: int
    ordered_stock: bool  # see `_has_ordered_stock`
    known_by_height: bool  # the foundations' heights alone say which cards they need
    win: Win
    full: int  # the cards in full foundations
    couples: int  # A win needs this many couples.
    collect: Collect
    removes_suits: bool  # A full suit leaves by itself, with no move.
    partners: tuple[int, ...]  # for each card, those that make a pair with it
    from_base: bool  # the tables are for a base rank that is the lowest: see `codes_from`
    with_cover: bool
    closes_up: bool
    row: tuple[int, ...]  # A draw deals a card to each of these piles.
    turns: tuple[int, ...]  # for each card of a redeal that repeats the deal, its pile
    dealt_down: tuple[int, ...]  # for each pile, the most cards that such a redeal lays face down
    columns: tuple[int, ...]  # for each rank, its place in a row with gaps that is in sequence
    higher: tuple[int, ...]  # for each card, the higher ones of its suit

    @property
    def cards(self) -> int:
        return sum(self.copies.values())

    @property
    def next_ranks(self) -> list[int]:
        """The next rank that the pack has after each, going round from the highest."""
        ranks = list(map(RANKS.index, self.ranks))
        return [next((r for r in ranks if r > rank), ranks[0]) for rank in range(len(RANKS))]

    @property
    def run_sources(self) -> int:
        return bits(source for source, _, route in self.each_route() if route.runs)

    @property
    def uncovering_sources(self) -> int:
        return bits(source for source, _, route in self.each_route() if route.uncovering)

    def each_route(self) -> list[tuple[int, int, KernelRoute]]:
        return [
            (source, target, self.routes[route])
            for source, row in enumerate(self.route)
            for target, route in enumerate(row)
            if route
        ]


@lru_cache(maxsize=8)
def tables_of(variant: Variant) -> Tables:
    """Return the tables, or raise `NotImplementedError` for rules that the kernel does not play."""
    tables = _tables(variant) if is_covered(variant) else None
    if not (tables and len(tables.routes) <= MOST_ROUTES and len(tables.takes) <= MOST_TAKES):
        raise NotImplementedError(f"the kernel cannot play {variant.game.name} by these rules")
    return tables


def _tables(variant: Variant) -> Tables:
    rules, tableau = variant.rules, variant.tableau
    listed = tuple(variant.kinds)
    first = listed.index(tableau[0]) if tableau else len(variant.foundations)
    names = tuple(dict.fromkeys((*listed[:first], *tableau, *listed)))
    place = {name: number for number, name in enumerate(names)}
    routes = [KernelRoute(cards=0)]
    route = [[0] * len(names) for _ in names]
    for source, targets in variant.ways.items():
        for target, ruled in targets.items():
            if found := _route(ruled, place, source, target):
                route[place[source]][place[target]] = _place_in(routes, found)
    takes: list[tuple[int, ...]] = []
    lays = [False, *(not each.pairs for each in routes[1:])]
    piles = tuple(
        _pile(
            variant, name, place, takes, bits(n for n, row in enumerate(route) if lays[row[target]])
        )
        for target, name in enumerate(names)
    )
    loose = next((each.uncovering for each in rules.routes if each.uncovering), None)
    draw, redeal, pair = (
        _action(rules.actions.get(name), place) for name in ("draw", "redeal", "pair")
    )
    contents = contents_of(variant)
    deal = (step for action in rules.actions.values() for step in action.deal)
    order = {"foundation": 0, "tableau": 1}
    return Tables(
        words=words_of(rules),
        names=names,
        roles=tuple(variant.roles[name] for name in names),
        ranks="".join(rank for rank in RANKS if any(card[0] == rank for card in rules.pack)),
        copies=Counter(CODES[card] for card in rules.cards),
        piles=piles,
        bottoms=tuple(cards_of("".join(sorted(contents[name].bottom))) for name in names),
        takes=tuple(takes),
        loosely=_takes(followers(loose), 0),
        routes=tuple(routes),
        route=tuple(map(tuple, route)),
        targets=tuple(
            place[name]
            for name in sorted(names, key=lambda name: order.get(variant.roles[name], len(order)))
            if piles[place[name]].sources
        ),
        actions=(draw, redeal, pair),
        homes=len(variant.foundations),
        tableau=range(first, first + len(tableau)),
        cells=bits(place[name] for name in variant.cells),
        stock=place.get(STOCK, NO_PILE),
        waste=place.get(WASTE, NO_PILE),
        ordered_stock=_has_ordered_stock(variant),
        known_by_height=all(_height_tells(variant.kinds[name]) for name in variant.foundations),
        win=Win[rules.goal.kind.upper().replace("-", "_")],
        full=variant.cards_needed,
        couples=rules.goal.least,
        collect=Collect[variant.leaving.collects.upper()],
        removes_suits=variant.leaving.is_automatic,
        partners=_takes(partners(rules.piles[0].total), 0),
        from_base=bool(variant.run_builds_by_base),
        with_cover=variant.leaving.home.with_cover,
        closes_up=any(pile.closes_up for pile in rules.piles),
        row=tuple(map(place.__getitem__, variant.drawn_row)),
        turns=tuple(map(place.__getitem__, turns_of(deal, MOST_CARDS))),
        dealt_down=tuple(min(variant.kinds[name].face_down, MOST_CARDS) for name in names),
        columns=_columns(rules.goal.piles),
        higher=_higher(rules.ranks),
    )


@cache
def _higher(ranks: str) -> tuple[int, ...]:
    row = [0] * 64
    for card, code in CODES.items():
        row[code] = cards_of(ranks.partition(card[0])[2], card[1])
    return tuple(row)


def _columns(rows: tuple[Pile, ...]) -> tuple[int, ...]:
    """Count each rank's steps from a row's first. Only the evaluation reads this."""
    if not (rows and (build := rows[0].build)):
        return ()
    order = build.ranks[:: build.steps[0]]
    start = max(order.find(rows[0].first[0]), 0)
    return tuple((order.find(rank) - start) % len(order) for rank in RANKS)


def _has_ordered_stock(variant: Variant) -> bool:
    """Whether the stock and the waste are one row that keeps its order, and only loses cards.

    The two together are then an *ordered stock*. The kernel keys it by which cards are left, with
    one bit to tell twins apart. Otherwise they are piles like any other.
    """
    rules = variant.rules
    effects = {name: (action.effect, action.pile) for name, action in rules.actions.items()}
    draw = {"draw": ("to-pile", WASTE)}
    return (
        effects in (draw, {**draw, "redeal": ("turn-waste", "")})
        and max(Counter(rules.pack).values()) <= 2
        and not any(WASTE in route.targets and not route.pairs_to for route in rules.routes)
        and not any(STOCK in route.refill or WASTE in route.refill for route in rules.routes)
    )


def _height_tells(home: Pile) -> bool:
    return (
        home.build is not None
        and home.collects == "cards"
        and len(home.build.steps) == 1
        and (len(home.suits) == 1 or home.build.match == "any")
        and (len(home.first) == 1 or home.start != "fixed")
        and home.capacity <= len(RANKS)
    )


def _place_in(known: list[T], item: T) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)


@cache
def _bits_of(cards: frozenset[str]) -> int:
    return bits(CODES[card] for card in cards)


def _takes(follows: Mapping[str, frozenset[str]], when_empty: int) -> tuple[int, ...]:
    row = [0] * 64
    for card, uppers in follows.items():
        row[CODES[card]] = _bits_of(uppers)
    row[NO_CARD] = when_empty
    return tuple(row)


_STARTS = {
    "fixed": Start.FIXED,
    "base": Start.BASE_RANK,
    "above": Start.RANK_ABOVE,
    "below-base": Start.BELOW_BASE,
}


def _pile(
    variant: Variant, name: str, place: dict[str, int], takes: list[tuple[int, ...]], sources: int
) -> KernelPile:
    kind = variant.kinds[name]
    suits, is_home = cards_of(suits=kind.suits), kind.role == "foundation"
    start = Start.AFTER_LEFT if kind.left else _STARTS[kind.start]
    run_builds = next(iter(variant.run_builds_by_base.values()), variant.run_builds)
    if kind.build and kind.build.from_base:
        kind = kind._replace(build=kind.build.starting_at(kind.build.ranks[0]))
    if sources or is_home or variant.places_matter:
        row = _takes(takes_of(kind), cards_of(kind.first) if start == Start.FIXED else 0)
    else:  # no card is ever played there, so the evaluation finds nothing out of order
        row = _takes(followers(None), ALL_CARDS)
    # The referee sends no card to a pile of another suit, whatever its build would take.
    number = runs = _place_in(takes, tuple(cards & suits for cards in row))
    if name in run_builds:
        runs = _place_in(takes, _takes(run_builds[name], row[NO_CARD]))
    mate = place.get(kind.closer or kind.left, NO_PILE)
    covers, face_up = bits(map(place.__getitem__, kind.covered_by)), bits(kind.face_up_rows)
    return KernelPile(
        number, runs, kind.capacity, start, mate, is_home, suits, sources, covers, face_up
    )


def _route(ruled: Way, place: dict[str, int], source: str, target: str) -> KernelRoute | None:
    limits = {"none": Runs.WHOLE, "cells": Runs.BY_CELLS, "cells-and-spaces": Runs.BY_SPACE}
    refill, *more = (*map(place.__getitem__, ruled.refill), *[NO_PILE] * (1 + MORE_REFILLS))
    route = KernelRoute(
        runs=Runs.NO if ruled.route.load == "one" else limits[ruled.route.room],
        uncovering=ruled.route.uncovering is not None,
        refill=refill,
        more_refills=tuple(more[:MORE_REFILLS]),
        whole_pile=ruled.whole_pile,
        pairs=bool(ruled.route.pairs_to),
    )
    for condition in ruled.conditions:
        piles = bits(map(place.__getitem__, condition.piles))
        match condition.test:
            case "empty":
                route = route._replace(emptied=route.emptied | piles)
            case "occupied":
                route = route._replace(occupied=route.occupied | piles)
            case "target-holds":
                route = route._replace(
                    target_least=max(condition.least, route.target_least),
                    target_most=min(condition.most, route.target_most),
                )
            case "keep-first":
                route = route._replace(keeps_first=True)
            case "not-ranks":
                route = route._replace(cards=route.cards & ~cards_of(condition.ranks))
            case "in-order":
                if (before := pile_before(target)) in place:
                    route = route._replace(started=1 << place[before])
            case "uncovered" | "from-base" | "follows-left":
                pass  # the piles' own tables hold these
            case "fits-two":
                route = route._replace(fits_both=True)
            case "full-suit":
                route = route._replace(full_suit=True)
            case "not-on":
                route = route._replace(not_on=route.not_on | cards_of(condition.ranks))
            case "one-or-all":
                route = route._replace(one_or_all=True)
            case "outranked" if route.outranked in (0, piles):
                route = route._replace(outranked=piles)
            case "rank-in-previous":
                route = route._replace(previous=place.get(pile_before(target), NO_PILE))
            case test if test in BY_PLACE:
                if not lie_as_asked(condition, source, target):
                    return None
            case unknown:
                raise NotImplementedError(f"the kernel has no {unknown} on a route")
    return route


def _action(action: Action | None, place: dict[str, int]) -> KernelAction:
    if action is None:
        return KernelAction()
    found = _effect(action)._replace(
        pile=place.get(action.pile, NO_PILE),
        when_stuck=action.only_when_stuck,
        shuffles=action.shuffles,
    )
    for condition in action.conditions:
        piles = bits(map(place.__getitem__, condition.piles))
        match condition.test:
            case "empty":
                found = found._replace(emptied=found.emptied | piles)
            case "occupied":
                found = found._replace(occupied=found.occupied | piles)
            case "only-ranks":
                found = found._replace(only=cards_of(condition.ranks))
            case "not-only-ranks":
                found = found._replace(not_only=cards_of(condition.ranks))
            case "can-close":
                pass  # It comes with the action's effect.
            case unknown:
                raise NotImplementedError(f"the kernel has no {unknown} to act on")
    return found


def _effect(action: Action) -> KernelAction:
    if step := action.step:
        effect = {"rounds": Effect.IN_ROUNDS, "packets": Effect.IN_PACKETS}[step.how]
        return KernelAction(effect, step.cards, piles=len(step.piles), top_first=action.top_first)
    if action.deal:
        cards = len(turns_of(action.deal, MOST_CARDS))
        return KernelAction(Effect.IN_TURNS, cards, top_first=action.top_first)
    if action.effect == "to-pile":
        return KernelAction(Effect.TO_PILE, action.cards)
    if action.effect == "sort":
        aside, starters = cards_of(action.aside), cards_of(action.starters)
        return KernelAction(Effect.SORT, aside=aside, starters=starters)
    simple = {
        "row": Effect.TO_EACH_PILE,
        "turn-waste": Effect.TURN_WASTE,
        "bottom-to-top": Effect.BOTTOM_TO_TOP,
        "restock": Effect.RESTOCK,
        "gaps": Effect.WITH_GAPS,
        "close-up": Effect.CLOSE_UP,
    }
    return KernelAction(simple[action.effect])
