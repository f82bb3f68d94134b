"""Whether a rule file's conditions hold. For an action, the card and its piles are empty text."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ..rules.piles import Build, Followers, followers
from ..rules.routes import Condition, Test
from .position import Position
from .unknown import holds_only
from .ways import Check


def holds(
    condition: Condition, position: Position, card: str = "", source: str = "", target: str = ""
) -> bool:
    return first_unmet([Check(condition)], position, card, source, target) is None


def first_unmet(
    checks: list[Check], position: Position, card: str, source: str, target: str
) -> Condition | None:
    for check in checks:
        if check.wants_empty or check.wants_cards:  # every draw asks, so these are spared a call
            for name in check.piles:
                if bool(position.piles[name]) != check.wants_cards:
                    return check.condition
        elif not _TESTS[check.test](check.condition, position, card, source, target):
            return check.condition
    return None


def _target_holds(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return rule.least <= len(position.piles[target]) <= rule.most


def _keeps_first(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    pile = position.piles[source]
    return len(pile) > 1 if pile[-1] == card else position.depth_of(card, source) > 0


def _not_ranks(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return card[0] not in rule.ranks


@cache
def are_neighbours(source: str, target: str, width: int) -> bool:
    """Side by side or one above the other, by their numbers, in rows of `width`."""
    row, column = divmod(int(source[1:] or 1) - 1, width)
    other_row, other_column = divmod(int(target[1:] or 1) - 1, width)
    return abs(row - other_row) + abs(column - other_column) == 1


def _next_to(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return are_neighbours(source, target, rule.most)


def _fits_two(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return len(position.homes_for(card)) > 1


def _full_suit(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    pile, suits = position.piles[source], position.variant.leaving.full_suits
    return pile[position.depth_of(card, source) :] == suits.get(pile[-1])


@cache
def pile_before(name: str) -> str:
    return f"{name[0]}{int(name[1:]) - 1}"


def _in_order(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    piles = position.piles
    return bool(piles[target] or piles.get(pile_before(target), True))


def _only_ranks(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    is_only = holds_only(position, rule.ranks)
    return position.is_hopeful if is_only is None else is_only == (rule.test == "only-ranks")


def _from_base(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    pile, build = position.piles[target], position.variant.kinds[target].build
    assert build
    cut, wrapping = _cut_and_wrapping(build, position.base_rank())
    return not pile or card in cut[pile[-1]] or card not in wrapping[pile[-1]]


@cache
def _cut_and_wrapping(build: Build, base: str) -> tuple[Followers, Followers]:
    wrapping = build._replace(match="any")
    return followers(wrapping.starting_at(base)), followers(wrapping)


_TESTS: dict[Test, Callable[[Condition, Position, str, str, str], bool]] = {
    "target-holds": _target_holds,
    "keep-first": _keeps_first,
    "not-ranks": _not_ranks,
    "next-to": _next_to,
    "fits-two": _fits_two,
    "full-suit": _full_suit,
    "in-order": _in_order,
    "only-ranks": _only_ranks,
    "not-only-ranks": _only_ranks,
    "from-base": _from_base,
}
