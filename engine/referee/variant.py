"""A game with its options chosen, and the look-up tables that follow from its rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from types import MappingProxyType

from ..cards import SUITS
from ..errors import RulesError
from ..games.register import find_game
from ..rules.actions import Action
from ..rules.building import Build, followers
from ..rules.conditions import Never
from ..rules.game import Game
from ..rules.options import Option, Options, Value
from ..rules.piles import FOUNDATION, Piles
from ..rules.routes import Route
from ..translation import _, did_you_mean, quote


class Way:
    """A route into one pile, laid out for the referee to read quickly."""

    __slots__ = ("build", "capacity", "conditions", "followers", "route", "start", "suits")

    def __init__(self, route: Route, kind: Piles, target: str) -> None:
        self.route = route
        self.conditions = route.conditions
        self.build: Build | None = route.build or kind.build
        self.followers = followers(self.build)
        self.start = kind.start
        self.capacity = kind.capacity
        self.suits = kind.suits_of(target)


class Variant:
    """Get one from `variant_of`, which keeps them; treat it as frozen."""

    def __init__(self, game: Game, options: Options) -> None:
        self.game = game
        self.options = MappingProxyType(dict(options))
        self.rules = rules = game.describe(options)
        self.kinds: dict[str, Piles] = {name: kind for kind in rules.piles for name in kind.names}
        self.rows: dict[str, tuple[str, ...]] = {
            kind.letter: tuple(name for name in self.kinds if name[0] == kind.letter)
            for kind in rules.piles
            if kind.names
        }
        self.foundations = self.rows.get(FOUNDATION, ())
        self.turned = tuple(name for name, kind in self.kinds.items() if kind.facing == "turned")
        self.hiding = tuple(name for name, kind in self.kinds.items() if kind.facing != "up")
        actions = {"draw": rules.draw, "redeal": rules.redeal, "pair": rules.pair}
        self.actions: dict[str, Action] = {name: each for name, each in actions.items() if each}
        redeals = options.get("redeals", 0)
        self.redeals: int | None = redeals if isinstance(redeals, int) else None

    def __reduce__(self) -> tuple[Callable[..., Variant], tuple[str, Options]]:
        return variant_of, (self.game.name, dict(self.options))

    @cached_property
    def changed_options(self) -> Options:
        defaults = {option.name: option.default for option in self.game.options}
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @cached_property
    def ways(self) -> Mapping[str, Mapping[str, Way]]:
        """By source, then by target, in the order of the piles; barred routes are not here."""
        way = cache(lambda route, target: Way(route, self.kinds[target], target))
        return {
            source: {
                target: way(route, target)
                for target in self.kinds
                if (route := routes.get(target))
                and not any(isinstance(each, Never) for each in route.conditions)
            }
            for source, routes in self.routes.items()
        }

    @cached_property
    def targets(self) -> Mapping[str, Mapping[str, tuple[str, ...]]]:
        """For each pile that cards can leave, and each suit, where such a card might go."""
        return {
            source: {
                suit: tuple(target for target, way in ways.items() if suit in way.suits)
                for suit in SUITS
            }
            for source, ways in self.ways.items()
            if ways
        }

    @cached_property
    def run_builds(self) -> Mapping[str, Mapping[str, frozenset[str]]]:
        """For each pile that runs can leave, what follows what in a run."""
        return {
            source: way.followers
            for source, ways in self.ways.items()
            for way in ways.values()
            if way.route.runs != "no"
        }

    @cached_property
    def routes(self) -> Mapping[str, Mapping[str, Route]]:
        """By source, then by target; barred routes too."""
        routes: dict[str, dict[str, Route]] = {name: {} for name in self.kinds}
        for route in self.rules.routes:
            targets = dict.fromkeys(self._named(route.targets), route)
            for source in self._named(route.sources):
                routes[source].update(targets)
                routes[source].pop(source, None)
        return routes

    def _named(self, words: str) -> list[str]:
        return [name for word in words.split() for name in self.kinds if word in (name, name[0])]


def find_option(game: Game, name: str) -> Option:
    options = {option.name: option for option in game.options}
    key = name.strip().lower().replace("_", "-")
    if key not in options:
        reason = _("{game} has no option {name} (it has {options})")
        raise RulesError(
            reason.format(game=game.name, name=quote(name), options=", ".join(options))
            + did_you_mean(key, options)
        )
    return options[key]


def variant_of(game: str, options: Options | None = None) -> Variant:
    """The game of this name, in any spelling, with these options in place of its defaults."""
    return _read_variant(game, tuple(options.items()) if options else ())


@lru_cache(maxsize=256)
def _read_variant(name: str, given: tuple[tuple[str, Value], ...]) -> Variant:
    game = find_game(name)
    options = {option.name: option.default for option in game.options}
    for key, value in given:
        option = find_option(game, key)
        options[option.name] = option.read(value)
    return _variant(game.name, tuple(options.items()))


@lru_cache(maxsize=256)
def _variant(name: str, options: tuple[tuple[str, Value], ...]) -> Variant:
    return Variant(find_game(name), dict(options))
