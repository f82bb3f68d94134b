"""A `Variant` keeps its rules in these classes too, which the referee can read quickly."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from ..cards import ONE_PACK, RANKS, SUITS
from ..moves import DRAW, REDEAL, Move
from ..rules.actions import Action
from ..rules.game import Rules
from ..rules.leaving import Leaving
from ..rules.piles import NO_LIMIT, Followers, Pile, followers, takes
from ..rules.routes import Condition, Route

NO_CARDS: frozenset[str] = frozenset()
CARD_BITS = {card: 1 << place for place, card in enumerate(ONE_PACK)}


@cache
def cards_of(ranks: str, suits: str) -> frozenset[str]:
    return frozenset([card for card in ONE_PACK if card[0] in ranks and card[1] in suits])


class Check:
    """A copy of a condition that is quick to read, as the fields of a `NamedTuple` are not."""

    def __init__(self, condition: Condition) -> None:
        self.condition = condition
        self.test = condition.test
        self.piles = condition.piles
        self.wants_empty = condition.test in ("empty", "uncovered")
        self.wants_cards = condition.test == "occupied"


class ReadyAction:
    """A copy of an action that is quick to read."""

    def __init__(self, name: str, action: Action) -> None:
        self.is_draw, self.is_redeal = name == DRAW.action, name == REDEAL.action
        self.checks = [Check(condition) for condition in action.conditions]
        self.effect = action.effect
        self.only_when_stuck = action.only_when_stuck
        self.ends_game = action.ends_game
        self.cards = action.cards
        self.pile = action.pile
        self.aside = action.aside
        self.starters = action.starters
        self.steps = action.steps
        self.piles = action.piles
        self.shuffles = action.shuffles
        self.top_first = action.top_first


class ReadyPile:
    """A copy of a pile's rules that is quick to read."""

    def __init__(self, kind: Pile) -> None:
        self.name = kind.name
        self.is_tableau, self.is_foundation = kind.role == "tableau", kind.role == "foundation"
        self.shows_all = kind.facing == "up"
        self.facing = kind.facing
        self.capacity = kind.capacity
        self.takes = takes(kind)
        self.build = kind.build
        self.from_base = bool(kind.build and kind.build.from_base)
        self.left = kind.left
        self.suits = kind.suits
        self.covered_by = kind.covered_by


class Way:
    """A route from one pile into another, with its conditions."""

    def __init__(
        self,
        route: Route,
        target: Pile,
        place: int,
        conditions: tuple[Condition, ...],
        may_be_over: bool,
        pairs: Followers | None,
    ) -> None:
        self.route = route
        self.target = target.name
        self.place = place  # of the target, among the piles
        self.conditions = conditions
        self.checks = [Check(condition) for condition in conditions]
        self.followers = takes(target)
        self.first = target.first if target.start == "fixed" else None
        self.capacity = target.capacity
        self.suits = target.suits
        self.may_be_over = may_be_over  # a game can end with a card still able to go this way
        if pairs:  # the target gives a card, so its own build and room do not count
            self.followers, self.first, self.capacity, self.suits = pairs, "", NO_LIMIT, SUITS
        # What the empty target takes; if `first` is None, the position narrows that to a rank.
        self.starters = cards_of(RANKS if self.first is None else self.first, self.suits)
        self.takes_runs = route.load != "one"
        self.needs_room = route.room != "none"
        self.spaces_double = route.room == "cells-and-spaces"
        self.refill = route.refill
        self.whole_pile = route.whole_pile
        self.keeps_first = any(condition.test == "keep-first" for condition in conditions)
        self.moves: dict[str, Move] = {}  # by card, those that have been listed


@cache
def _bits(cards: frozenset[str]) -> int:
    return sum([CARD_BITS[card] for card in cards])


class Intake:
    """The cards that a pile might take, as `CARD_BITS`. No other card needs a ruling."""

    def __init__(self, kind: Pile, ways: Sequence[Way]) -> None:
        self.left = kind.left
        self.capacity = max([way.capacity for way in ways], default=0)
        self.starters = _bits(NO_CARDS.union(*{way.starters for way in ways}))
        builds = [way.followers for way in ways]
        builds += [followers(way.route.uncovering) for way in ways if way.route.uncovering]
        self.followers = dict.fromkeys(ONE_PACK, 0)  # by its top card
        for build in {id(each): each for each in builds}.values():
            for top, cards in build.items():
                self.followers[top] |= _bits(cards)


class Outlet:
    """A pile that cards can leave."""

    def __init__(
        self, kind: Pile, place: int, ways: Mapping[str, Way], gives_runs: bool, with_cover: bool
    ) -> None:
        self.name = kind.name
        self.place = place  # among the piles
        self.covered_by = () if with_cover else kind.covered_by
        self.gives_runs = gives_runs
        self.by_suit = {suit: [way for way in ways.values() if suit in way.suits] for suit in SUITS}


class Lookups:
    """The tables that every ruling reads."""

    def __init__(
        self,
        rules: Rules,
        leaving: Leaving,
        ways: dict[str, dict[str, Way]],
        run_builds: Mapping[str, Followers],
        run_builds_by_base: Mapping[str, Mapping[str, Followers]],
    ) -> None:
        piles, goal = rules.piles, rules.goal
        self.kinds = {pile.name: pile for pile in piles}
        self.piles = {pile.name: ReadyPile(pile) for pile in piles}
        self.ways = ways
        self.foundations = [pile.name for pile in piles if pile.role == "foundation"]
        self.run_builds = run_builds
        self.run_builds_by_base = run_builds_by_base
        self.actions = {name: ReadyAction(name, each) for name, each in rules.actions.items()}
        self.tableau = [pile.name for pile in piles if pile.role == "tableau"]
        self.cells = [pile.name for pile in piles if pile.role == "cell"]
        self.closes_up = any(pile.closes_up for pile in piles)
        self.has_refills = self.closes_up or any(route.refill for route in rules.routes)
        self.moves_piles = any(route.whole_pile for route in rules.routes)
        self.with_cover = leaving.home.with_cover  # a card that is covered may still pair
        self.is_built, self.is_automatic = leaving.is_built, leaving.is_automatic
        self.to_fill = {pile.name: pile.capacity for pile in piles if pile.role == goal.fills}
        self.to_empty = [pile.name for pile in piles if pile.role == goal.empties]
        self.needs_ending, self.empties_stock = goal.needs_ending, goal.empties == "stock"
        # These two are needed only to list moves: see `index`.
        self.intakes: list[Intake] = []
        self.outlets: dict[str, Outlet] = {}

    def index(self) -> None:
        """Make the tables for listing moves. `intakes` is set last, as other threads test it."""
        self.outlets = {
            name: Outlet(self.kinds[name], place, ways, name in self.run_builds, self.with_cover)
            for place, (name, ways) in enumerate(self.ways.items())
            if ways
        }
        self.intakes = [
            Intake(kind, [ways[name] for ways in self.ways.values() if name in ways])
            for name, kind in self.kinds.items()
        ]
