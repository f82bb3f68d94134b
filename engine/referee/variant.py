"""A game with its options chosen, and the look-up tables that follow from its rules."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType

from ..cards import SUITS
from ..errors import RulesError
from ..games.pysolfc_deals import with_pysol_numbers
from ..games.register import find_game, game_from_source
from ..rules.file.reader import rules_of
from ..rules.game import Game
from ..rules.leaving import leaving_of
from ..rules.options import Option, Options, Value
from ..rules.piles import STOCK, Followers, Pile, Role, followers, partners, takes
from ..rules.routes import Condition, Route
from ..translation import _, did_you_mean, quote
from .ways import Lookups, Way


class Variant:
    """A game under one choice of options. Get it from `variant_of`, and never change it."""

    def __init__(self, game: Game, options: Options) -> None:
        self.game = game
        self.options = MappingProxyType(dict(options))
        self.rules = rules = with_pysol_numbers(game, rules_of(game, options))
        self.kinds: dict[str, Pile] = {pile.name: pile for pile in rules.piles}
        self.rows: dict[str, tuple[str, ...]] = {}  # by the letter that moves call them
        for name in self.kinds:
            self.rows[name[0]] = (*self.rows.get(name[0], ()), name)
        self.roles: dict[str, Role] = {pile.name: pile.role for pile in rules.piles}
        self.foundations = rules.names("foundation")
        self.tableau = rules.names("tableau")
        self.cells = rules.names("cell")
        self.turned = tuple(pile.name for pile in rules.piles if pile.facing == "turned")
        self.hiding = tuple(pile.name for pile in rules.piles if pile.facing != "up")
        self.leaving, self.goal = leaving_of(rules), rules.goal
        self.actions = rules.actions
        self.shuffles = any(action.shuffles for action in rules.actions.values())
        self.redeals = rules.redeals
        self.cards_needed = sum(self.kinds[name].capacity for name in self.foundations)
        # Unless the game can end early, a finished one has cards only on its foundations.
        self.ends_early = not self.goal.fills or self.cards_needed < len(rules.cards)

    @cached_property
    def ranks(self) -> str:
        """These are the ranks of the pack, from the lowest up."""
        held = {card[0] for card in self.rules.pack}
        return "".join(rank for rank in self.rules.ranks if rank in held)

    @cached_property
    def drawn_row(self) -> tuple[str, ...]:
        """A draw deals a card to each of these piles, if it deals to several."""
        draw = self.actions.get("draw")
        return (draw.piles or self.tableau) if draw and draw.effect == "row" else ()

    @cached_property
    def has_gaps(self) -> bool:
        """Whether the tableau is rows of single cards, whose gaps go by their left neighbours."""
        return any(pile.left for pile in self.rules.piles)

    @cached_property
    def places_matter(self) -> bool:
        """Whether two piles with the same rules and cards may differ just by where they lie."""
        tests = {each.condition.test for each in self.rules.restrictions}
        return any(
            pile.left or pile.closes_up for pile in self.rules.piles
        ) or not tests.isdisjoint(("touching", "to-left", "rank-in-previous"))

    def keeps_first(self, name: str) -> bool:
        """Whether the pile's bottom card never moves."""
        return all(way.keeps_first for way in self.ways[name].values())

    def __reduce__(self) -> tuple[Callable[..., Variant], tuple[str, bool, Options]]:
        """A variant is pickled as its file's text, so that a worker needs no file."""
        return _restored, (self.game.source, self.game.is_shipped, dict(self.options))

    @cached_property
    def changed_options(self) -> Options:
        defaults = {option.name: option.default for option in self.game.options}
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @property
    def label(self) -> str:
        """This is the game's name and its changed options, as in `klondike draw=1`."""
        options = (f"{name}={value}" for name, value in self.changed_options.items())
        return " ".join([self.game.name, *options])

    @cached_property
    def ways(self) -> dict[str, dict[str, Way]]:
        """The ways are keyed by source and then by target, in the order of the piles."""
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
                conditions = _implied(self.kinds[source], pile, self.leaving.home.with_cover)
                conditions += [each.condition for each in restrictions if target in each.targets]
                pairs = partners(self.kinds[route.pairs_to].total) if route.pairs_to else None
                ways[target] = Way(route, pile, place, tuple(conditions), may_be_over, pairs)
        return ways

    @cached_property
    def lookups(self) -> Lookups:
        builds = self.run_builds, self.run_builds_by_base
        return Lookups(self.rules, self.leaving, self.ways, *builds)

    @cached_property
    def targets(self) -> Mapping[str, Mapping[str, tuple[str, ...]]]:
        """This gives, for each pile that cards leave and each suit, where a card might go."""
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
        """This gives, for each pile that a run can leave, which card may follow which in it."""
        return self._run_builds("")

    @cached_property
    def run_builds_by_base(self) -> Mapping[str, Mapping[str, Followers]]:
        """This gives `run_builds` for each base rank, if any build depends on that rank."""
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
    def takes(self) -> Mapping[str, Followers]:
        """This gives, for each pile, the cards that may go on each top card."""
        return {name: takes(kind) for name, kind in self.kinds.items()}

    @cached_property
    def heaps(self) -> tuple[str, ...]:
        """A heap is a foundation whose order beneath the top card never matters."""
        heaps = self.leaving.heaps
        return tuple(n for n in heaps if self.kinds[n].start == "fixed" and not self.ways[n])

    @cached_property
    def shows_beyond_source(self) -> bool:
        """Whether a card's move can show a new card other than on its source or a reserve."""
        return not self.leaving.is_built or any(
            pile.facing == "uncovered"
            or pile.closes_up
            or (pile.name == STOCK and pile.facing == "top")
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
        """This is equal for variants that are played alike, whatever their words and layouts."""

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
        cards = rules.pack, rules.ace_high, rules.discards, rules.left_out
        return cards, piles, rules.deal, ways, actions, rules.redeals, rules.goal


def _implied(source: Pile, target: Pile, with_cover: bool) -> list[Condition]:
    """Return the conditions that follow from the two piles' own rules."""
    pair = (source.name, target.name) if with_cover else ()
    covers = (tuple(n for n in each.covered_by if n not in pair) for each in (source, target))
    found = [Condition("uncovered", piles) for piles in covers if piles]
    if target.left:
        found.append(Condition("follows-left"))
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
    """Return a game, named in any spelling or by its file's path, under these options."""
    if options and not hasattr(options, "items"):
        raise TypeError(f'rules are a dict, as {{"redeals": 5}}, not {type(options).__name__}')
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
