"""What a rule file says of moves: the routes, their restrictions, and the words for refusals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ....translation import Text, _, did_you_mean, quote
from ...leaving import FullSuits, Pairs
from ...piles import NO_LIMIT, STOCK, UP_OR_DOWN, Pile
from ...routes import WHY_FIELDS, Condition, Refusal, Restriction, Route, Test, targets_by_source
from ..keys import MOST_PILES
from ..sections import Section
from .building import ranks_in_pack
from .groups import PileGroup, PileGroups


def takes_cards(pile: Pile) -> bool:
    """Whether a player could ever put a card there."""
    if pile.role == "tableau":
        return bool(pile.first or pile.build is None or pile.build.steps)
    return pile.role in ("foundation", "cell", "waste") and bool(pile.first)


class MoveReader:
    def __init__(self, top: Section, groups: PileGroups, piles: Mapping[str, Pile]) -> None:
        self.top, self.groups, self.piles = top, groups, piles
        routes = list(self._pair_routes() if groups.leaving is Pairs else self._group_routes())
        for entry in top.entries("moves"):
            if groups.leaving.no_building:
                raise entry.fault(None, _(groups.leaving.no_building))
            routes += self._extra_routes(entry, routes)
        self.routes = (*routes, *self._closing_routes())

    @cached_property
    def _reach(self) -> dict[str, set[str]]:
        return targets_by_source(self.routes, self.piles)

    def _targets(self, section: Section) -> tuple[str, ...]:
        targets = self.groups.named_by(section, "to")
        if closed := next((name for name in targets if not takes_cards(self.piles[name])), None):
            raise section.fault("to", _("no card can ever be put on {pile}").format(pile=closed))
        return targets

    def _refill(self, section: Section, sources: Sequence[str]) -> tuple[str, ...]:
        if "refill" not in section:
            return ()
        piles = self.groups.named_by(section, "refill", "stock", "waste", "reserve")
        if not piles:
            raise section.fault("refill", _("it names no pile"))
        if set(piles) & set(sources) or any(
            self.piles[n].role not in ("tableau", "reserve") for n in sources
        ):
            raise section.fault("refill", _("only the tableau, or another reserve, is refilled"))
        if any(self.piles[name].covered_by for name in sources):
            raise section.fault("refill", _("no card is ever put on a shape"))
        if self.groups.leaving.no_refill and set(sources) & set(self.groups.names("tableau")):
            raise section.fault("refill", _(self.groups.leaving.no_refill))
        if any(each.closer in piles for each in self.piles.values()):
            raise section.fault("refill", _("that card must stay to close its foundation"))
        return piles

    def _gives_cards(self, group: PileGroup) -> bool:
        """Whether cards are played from a group, which must not be one of foundations."""
        return group.role != "stock" or self.piles[STOCK].facing == "top"

    def _pair_routes(self) -> Iterator[Route]:
        (home,) = self.groups.names("foundation")
        givers = [group for group in self.groups.all[1:] if self._gives_cards(group)]
        free = tuple(name for group in givers for name in group.names)
        for group in givers:
            refill = self._refill(group.section, group.names) if group.role == "tableau" else ()
            yield Route(group.names, free, refill=refill, pairs_to=home)
            if self.piles[home].first:
                yield Route(group.names, (home,), refill=refill)

    def _group_routes(self) -> Iterator[Route]:
        names = self.groups.names
        usual = tuple(
            n for n in names("foundation", "tableau", "cell") if takes_cards(self.piles[n])
        )
        closers = {pile.closer for pile in self.piles.values()}
        for group in self.groups.all:
            section = group.section
            if group.role == "foundation":
                if not self.groups.leaving.is_built:
                    continue
                tableau = tuple(name for name in usual if name in names("tableau"))
                if tableau and section["take-back"]:
                    yield Route(group.names, tableau)
                if len(names("foundation")) > 1 and section["transfer"]:
                    yield Route(group.names, names("foundation"))
            elif group.role == "tableau":
                yield from self._tableau_routes(group, usual)
            elif self._gives_cards(group) and "to" in section:
                targets = self._targets(section)
                if targets and closers.intersection(group.names):
                    raise section.fault("to", _("that card must stay to close its foundation"))
                yield Route(group.names, targets)
            elif self._gives_cards(group):
                yield Route(tuple(name for name in group.names if name not in closers), usual)

    def _tableau_routes(self, group: PileGroup, usual: tuple[str, ...]) -> Iterator[Route]:
        section, pile = group.section, self.piles[group.names[0]]
        targets = self._targets(section) if "to" in section else usual
        route = Route(group.names, targets, refill=self._refill(section, group.names))
        yield route
        if homes := tuple(name for name in targets if self.piles[name].by_hand):
            if section["move"] == "one":
                raise section.fault("move", _("with by-hand, a full suit must move as one"))
            yield route._replace(targets=homes, load=section["move"])
        across = tuple(name for name in targets if self.piles[name].role == "tableau")
        if not across or "shape" in section:
            return
        if section["move"] == "pile":
            self._check_whole_piles(section, (*group.names, *across))
            yield route._replace(targets=across, whole_pile=True)
            return
        route = route._replace(targets=across, load=section["move"])
        if route.load != "one":
            self._check_load(section, pile)
            route = route._replace(room=section["run-limit"])
        if pile.build and pile.build.match == "suit" and section["match"] == "suit-or-uncover":
            if "gaps" in section:
                raise section.fault("match", _("with gaps, each pile is a single card"))
            if pile.facing != "up":
                raise section.fault("match", _("this would tell what a hidden card is"))
            route = route._replace(uncovering=pile.build._replace(match="any"))
        yield route

    def _check_whole_piles(self, section: Section, names: Sequence[str]) -> None:
        piles = [self.piles[name] for name in names]
        if (
            any(pile.facing == "turned" or pile.capacity != NO_LIMIT for pile in piles)
            or self.groups.leaving is FullSuits
            or section.peek("match") == "suit-or-uncover"
        ):
            reason = _(
                "a whole pile cannot move in a tableau with a capacity, cards dealt face down, "
                "full suits or suit-or-uncover"
            )
            raise section.fault("move", reason)

    def _check_load(self, section: Section, pile: Pile) -> None:
        build, is_group = pile.build, section["move"] == "groups"
        if pile.facing == "top":
            raise section.fault("move", _("with only-top-shows, only the top card can move"))
        if not (is_group or (build and build.steps)):
            raise section.fault("move", _("there are no runs where nothing builds in rank"))
        if section["move"] == "suit-runs" and build and build.match == "alternate":
            raise section.fault("move", _("a run in alternating colours is never of one suit"))
        if section["move"] == "suit-runs" and build and build.match == "other-suit":
            raise section.fault("move", _("a run that changes suit is never of one suit"))
        if section["run-limit"] != "none" and all(g.role != "cell" for g in self.groups.all):
            raise section.fault("run-limit", _("there are no cells; add [cells], even of 0 piles"))
        goes_round = build and build.wrap and not build.from_base
        may_repeat = is_group or goes_round or (build and build.steps == UP_OR_DOWN)
        if may_repeat and self.groups.pack.has_twins:
            reason = _(
                "what moves as one could hold both twins of a card, so a move named by that card "
                "would be ambiguous; use one pack, or runs that go one way and do not wrap"
            )
            raise section.fault("move", reason)

    def _extra_routes(self, entry: Section, routes: list[Route]) -> list[Route]:
        """Return an entry's routes between piles not yet joined. A source keeps its refill."""
        sources = self.groups.named_by(
            entry, "from", "foundation", "tableau", "cell", "reserve", "waste"
        )
        targets, refill = self._targets(entry), self._refill(entry, sources)
        if self.groups.leaving.no_return and set(sources) & set(self.groups.names("foundation")):
            raise entry.fault("from", _(self.groups.leaving.no_return))
        if not refill and any(pile.closer in sources for pile in self.piles.values()):
            raise entry.fault("from", _("that card must stay to close its foundation"))
        reach = targets_by_source(routes, self.piles)
        alike: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
        for source in sources:
            new = tuple(name for name in targets if name not in reach[source])
            usual = next((route.refill for route in routes if source in route.sources), ())
            if set(new) - {source}:
                alike.setdefault((new, refill or usual), []).append(source)
                entry.reading.noted.add(entry.path)
        return [Route(tuple(each), new, refill=fill) for (new, fill), each in alike.items()]

    def _closing_routes(self) -> Iterator[Route]:
        return (Route((pile.closer,), (pile.name,)) for pile in self.piles.values() if pile.closer)

    def restrictions(self) -> tuple[list[Restriction], dict[str, list[Condition]]]:
        """Return the restrictions on moves, and the conditions of each action."""
        on_moves = []
        on_actions: dict[str, list[Condition]] = {}
        everywhere = self.groups.names()
        for entry in self.top.entries("restrictions"):
            if action := entry["action"]:
                if action not in self.top:
                    raise entry.fault(
                        "action", _("this game has no {action}").format(action=action)
                    )
                on_actions.setdefault(action, []).extend(self._conditions(entry, on_move=False))
            else:
                sources, targets = (
                    self.groups.named_by(entry, key) if key in entry else everywhere
                    for key in ("from", "to")
                )
                if all((self._reach[name] - {name}).isdisjoint(targets) for name in sources):
                    continue
                conditions = self._conditions(entry, on_move=True)
                restrictions = [Restriction(sources, targets, each) for each in conditions]
                for restriction in restrictions:
                    self._check_restriction(entry, restriction)
                on_moves += restrictions
                if any(route.pairs_to for route in self.routes):
                    on_moves += self._from_the_other_card(entry, restrictions)
            entry.reading.noted.add(entry.path)
        return [*on_moves, *self._foundation_restrictions()], on_actions

    def _check_restriction(self, entry: Section, restriction: Restriction) -> None:
        sources, targets, (test, piles, *_rest) = restriction
        routes = [
            route
            for route in self.routes
            if set(route.sources) & set(sources) and set(route.targets) & set(targets)
        ]
        if test == "keep-first" and any(route.whole_pile for route in routes):
            raise entry.fault(test, _("a pile that moves whole cannot keep its bottom card"))
        if test == "one-or-all" and all(route.load == "one" for route in routes):
            raise entry.fault(test, _("no run makes these moves, so there is nothing to restrict"))
        if test == "outranked" and any(
            self.piles[n].facing in ("down", "uncovered") for n in piles
        ):
            raise entry.fault(test, _("this would tell what a hidden card is"))
        if test == "rank-in-previous" and any(
            self.piles[name].role != "foundation" for name in targets
        ):
            raise entry.fault(test, _('it needs to = "foundations", or some of them'))

    def _from_the_other_card(
        self, entry: Section, restrictions: list[Restriction]
    ) -> Iterator[Restriction]:
        """Either card of a pair may be named first, so a restriction must hold both ways round."""
        for sources, targets, condition in restrictions:
            ones, others = (
                tuple(name for name in names if self._reach[name]) for names in (sources, targets)
            )
            if others and condition.test not in ("empty", "occupied", "next-to", "touching"):
                reason = _("a pair can be restricted only by empty, occupied or next-to")
                raise entry.fault(None, reason)
            if others and set(ones) != set(others):
                yield Restriction(others, ones, condition)

    def _conditions(self, entry: Section, *, on_move: bool) -> list[Condition]:
        found = [
            Condition(test, self.groups.named_by(entry, test))
            for test in ("empty", "occupied")
            if test in entry
        ]
        ranked: tuple[Test, ...] = ("only-ranks", "not-only-ranks")
        if on_move:
            ranked = ("not-ranks", "not-on")
        for test in ranked:
            if test in entry:
                found.append(Condition(test, ranks=ranks_in_pack(entry, test, self.groups.pack)))
        if on_move:
            least, most = entry["target-least"], entry["target-most"]
            if least is not None or most is not None:
                least, most = least or 0, NO_LIMIT if most is None else most
                if least > most:
                    raise entry.fault("target-most", _("it is less than target-least"))
                found.append(Condition("target-holds", least=least, most=most))
            flags: tuple[Test, ...] = ("keep-first", "fits-two", "one-or-all", "rank-in-previous")
            found += [Condition(test) for test in flags if entry[test]]
            found += self._on_other_piles(entry)
        if not found:
            raise entry.fault(None, _("it gives no condition that applies here"))
        fields = (WHY_FIELDS[:3] if on_move else ()) + ("blocker",) * ("empty" in entry)
        return [each._replace(why=_why(entry, fields)) for each in found]

    def _on_other_piles(self, entry: Section) -> Iterator[Condition]:
        """Yield a move's conditions on where its piles lie, and on the cards of others."""
        if "next-to" in entry:
            yield Condition("touching" if entry["corners"] else "next-to", most=entry["next-to"])
        if (distances := entry["to-left"]) is not None:
            if not distances or not all(type(n) is int and 0 < n < MOST_PILES for n in distances):
                reason = _("it takes a list of numbers from 1 to {most}")
                raise entry.fault("to-left", reason.format(most=MOST_PILES - 1))
            yield Condition("to-left", distances=tuple(sorted(set(distances))))
        if "outranked" in entry:
            if not (piles := self.groups.named_by(entry, "outranked")):
                raise entry.fault("outranked", _("it names no pile"))
            yield Condition("outranked", piles)

    def _foundation_restrictions(self) -> Iterator[Restriction]:
        names = self.groups.names()
        for group in (each for each in self.groups.all if each.role == "foundation"):
            has_order = len(group.names) > 1 and self.groups.leaving.is_built
            in_order = has_order and group.section["order"] == "ordered"
            for pile in map(self.piles.__getitem__, group.names):
                others = tuple(name for name in names if name != pile.closer)
                if pile.closer:
                    last = pile.capacity - 1
                    yield Restriction(
                        others, (pile.name,), Condition("target-holds", most=last - 1)
                    )
                    closing = Condition("target-holds", least=last, most=last)
                    yield Restriction((pile.closer,), (pile.name,), closing)
                if pile.by_hand:
                    yield Restriction(others, (pile.name,), Condition("full-suit"))
                if in_order:
                    yield Restriction(others, (pile.name,), Condition("in-order"))
                if pile.start != "fixed":  # its first card tells the others where to start
                    yield Restriction((pile.name,), names, Condition("keep-first"))

    def refusals(self) -> Iterator[Refusal]:
        for entry in self.top.entries("refusals"):
            sources, targets = (self.groups.named_by(entry, key) for key in ("from", "to"))
            why = _why(entry, WHY_FIELDS[:3])
            assert why
            if not all((self._reach[name] | {name}).issuperset(targets) for name in sources):
                entry.reading.noted.add(entry.path)
            yield Refusal(sources, targets, why)


def _why(entry: Section, fields: tuple[str, ...]) -> Text | None:
    why: Text | None = entry["why"]
    for field in re.findall(r"\{(\w*)\}", " ".join(why or ())):
        if field not in fields:
            reason = _("{field} means nothing here").format(field=quote("{" + field + "}"))
            raise entry.fault("why", reason + did_you_mean(field, fields))
    return why
