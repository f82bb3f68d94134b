"""A game with its options chosen, and the look-up tables that follow from its rules."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType

from ..cards import SUITS
from ..errors import RulesError
from ..games.register import find_game, game_from_source
from ..rules.file.reader import rules_of
from ..rules.game import Game
from ..rules.options import Option, Options, Value
from ..rules.piles import (
    STOCK,
    UP_OR_DOWN,
    Followers,
    Pile,
    Role,
    followers,
    partners,
)
from ..rules.routes import Condition, Route
from ..translation import _, did_you_mean, quote
from .ways import Lookups, Way


class Variant:
    """Get one from `variant_of`, which keeps them; treat it as frozen."""

    def __init__(self, game: Game, options: Options) -> None:
        self.game = game
        self.options = MappingProxyType(dict(options))
        self.rules = rules = rules_of(game, options)
        self.kinds: dict[str, Pile] = {pile.name: pile for pile in rules.piles}
        self.rows: dict[str, tuple[str, ...]] = {}  # by the letter that moves call them
        for name in self.kinds:
            self.rows[name[0]] = (*self.rows.get(name[0], ()), name)
        self.roles: dict[str, Role] = {pile.name: pile.role for pile in rules.piles}
        self.foundations = self._with_role("foundation")
        self.tableau = self._with_role("tableau")
        self.cells = self._with_role("cell")
        self.turned = tuple(pile.name for pile in rules.piles if pile.facing == "turned")
        self.hiding = tuple(pile.name for pile in rules.piles if pile.facing != "up")
        # What its foundations take, as they all do alike.
        self.collects = rules.piles[0].collects
        self.removes_suits = self.collects == "suits" and not rules.piles[0].by_hand
        self.actions = rules.actions
        self.redeals = rules.redeals
        self.cards_needed = sum(self.kinds[name].capacity for name in self.foundations)
        self.may_end_with_stock = rules.goal.kind != "foundations"
        # If not, a finished game has cards only on its foundations.
        self.ends_early = self.may_end_with_stock or self.cards_needed < len(rules.pack)

    def _with_role(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, its in self.roles.items() if its == role)

    def __reduce__(self) -> tuple[Callable[..., Variant], tuple[str, bool, Options]]:
        """By its file's text, so that a worker needs no file and knows no name."""
        return _restored, (self.game.source, self.game.is_shipped, dict(self.options))

    @cached_property
    def changed_options(self) -> Options:
        defaults = {option.name: option.default for option in self.game.options}
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @cached_property
    def ways(self) -> dict[str, dict[str, Way]]:
        """By source, then by target, in the order of the piles."""
        routes: dict[str, dict[str, Route]] = {name: {} for name in self.kinds}
        for route in self.rules.routes:
            for source in route.sources:
                routes[source].update(dict.fromkeys(route.targets, route))
        return {source: self._ways_from(source, each) for source, each in routes.items()}

    def _ways_from(self, source: str, routes: Mapping[str, Route]) -> dict[str, Way]:
        restrictions = [each for each in self.rules.restrictions if source in each.sources]
        may_be_over = self.ends_early or self.roles[source] == "foundation"
        ways = {}
        for place, (target, pile) in enumerate(self.kinds.items()):
            if (route := routes.get(target)) and target != source:
                conditions = _implied(self.kinds[source], pile)
                conditions += [each.condition for each in restrictions if target in each.targets]
                pairs = partners(self.kinds[route.pairs_to].total) if route.pairs_to else None
                ways[target] = Way(route, pile, place, tuple(conditions), may_be_over, pairs)
        return ways

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.rules, self.ways, self.run_builds, self.run_builds_by_base)

    @cached_property
    def targets(self) -> Mapping[str, Mapping[str, tuple[str, ...]]]:
        """For each pile that cards can leave, and each suit, where such a card might go."""
        return {
            source: {
                suit: tuple([target for target, way in ways.items() if suit in way.suits])
                for suit in SUITS
            }
            for source, ways in self.ways.items()
            if ways
        }

    @cached_property
    def run_builds(self) -> Mapping[str, Followers]:
        """For each pile that several cards can leave as one, what may follow what among them."""
        return self._run_builds("")

    @cached_property
    def run_builds_by_base(self) -> Mapping[str, Mapping[str, Followers]]:
        """The same for each base rank, if any build depends on that."""
        builds = (pile.build for pile in self.rules.piles if pile.build and pile.build.from_base)
        ranks = next((build.ranks for build in builds), "")
        return {base: self._run_builds(base) for base in ranks}

    def _run_builds(self, base: str) -> Mapping[str, Followers]:
        found = {}
        for source, ways in self.ways.items():
            build = self.kinds[source].build
            if base and build and build.from_base:
                build = build.starting_at(base)
            for load in {way.route.load for way in ways.values()} - {"one"}:
                if build and load == "suit-runs":
                    found[source] = _in_one_suit(followers(build))
                else:
                    found[source] = followers(None if load == "groups" else build)
        return found

    @cached_property
    def full_suits(self) -> Mapping[str, list[str]]:
        """Each suit of the pack from its highest card down, by its last card."""
        cards = list(dict.fromkeys(reversed(self.rules.pack)))
        suits = ([card for card in cards if card[1] == suit] for suit in SUITS)
        return {suit[-1]: suit for suit in suits if suit}

    @cached_property
    def heaps(self) -> tuple[str, ...]:
        """The foundations where any card may lie, and the order beneath the top never matters."""
        draw = self.actions.get("draw")
        return tuple(
            name
            for name in self.foundations
            if (kind := self.kinds[name]).start == "fixed" and not self.ways[name]
            if kind.collects == "pairs"
            or (draw and draw.pile == name)
            or (
                kind.build
                and (kind.build.steps, kind.build.match) == (UP_OR_DOWN, "any")
                and len(self.foundations) == 1
            )
        )

    @cached_property
    def shows_beyond_source(self) -> bool:
        """Whether a card's move can show a new card other than on its source or a reserve."""
        return self.collects != "cards" or any(
            pile.facing == "uncovered" or (pile.name == STOCK and pile.facing == "top")
            for pile in self.rules.piles
        )

    @cached_property
    def looks_at_hidden_cards(self) -> bool:
        """Whether a ruling can depend on a card of the tableau that does not show."""
        tests = {each.test for action in self.actions.values() for each in action.conditions}
        reads_ranks = not tests.isdisjoint(("only-ranks", "not-only-ranks"))
        return reads_ranks and not set(self.hiding).isdisjoint(self.tableau)

    @cached_property
    def substance(self) -> Hashable:
        """Equal for two variants that are played alike, whatever their words and layouts."""

        def plain(conditions: tuple[Condition, ...]) -> frozenset[Condition]:
            return frozenset(each._replace(why=None) for each in conditions)

        rules = self.rules
        ways = frozenset(
            (source, target, way.route._replace(sources=(), targets=()), plain(way.conditions))
            for source, each in self.ways.items()
            for target, way in each.items()
        )
        actions = frozenset(
            (name, action._replace(conditions=()), plain(action.conditions))
            for name, action in rules.actions.items()
        )
        piles = frozenset(pile._replace(title=None) for pile in rules.piles)
        return rules.pack, piles, rules.deal, ways, actions, rules.redeals, rules.goal


def _implied(source: Pile, target: Pile) -> list[Condition]:
    """The conditions that follow from the two piles' own rules."""
    found = [
        Condition("uncovered", each.covered_by) for each in (source, target) if each.covered_by
    ]
    if target.build and target.build.from_base:
        found.append(Condition("from-base"))
    return found


def _in_one_suit(follows: Followers) -> Followers:
    return {
        card: frozenset(upper for upper in uppers if upper[1] == card[1])
        for card, uppers in follows.items()
    }


def find_option(game: Game, name: str) -> Option:
    options = {option.name: option for option in game.options}
    key = name.strip().lower().replace("_", "-")
    if key not in options:
        reason = _("{game} has no option {name} (it has {options})")
        known = ", ".join(options) or _("none")
        raise RulesError(
            reason.format(game=game.name, name=quote(name), options=known)
            + did_you_mean(key, options)
        )
    return options[key]


def variant_of(game: str | Game, options: Options | None = None) -> Variant:
    """A game, by its name in any spelling or its file's path, with these options chosen."""
    found = find_game(game) if isinstance(game, str) else game
    return _read_variant(found, tuple(options.items()) if options else ())


@lru_cache(maxsize=256)
def _read_variant(game: Game, given: tuple[tuple[str, Value], ...]) -> Variant:
    options = {option.name: option.default for option in game.options}
    for key, value in given:
        option = find_option(game, key)
        options[option.name] = option.read(value)
    return _variant(game, tuple(options.items()))


@lru_cache(maxsize=256)
def _variant(game: Game, options: tuple[tuple[str, Value], ...]) -> Variant:
    return Variant(game, dict(options))


def _restored(source: str, is_shipped: bool, options: Options) -> Variant:
    return variant_of(game_from_source(source, is_shipped), options)
