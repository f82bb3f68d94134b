"""Whether a rule file's conditions hold. For an action, the card and its piles are empty text."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ..rules.piles import STOCK, Build, Followers, followers
from ..rules.routes import Condition, Test
from .position import Position
from .unknown import holds_only
from .ways import Check

BY_PLACE = ("next-to", "touching", "to-left")  # These tests read only the two piles' numbers.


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
def lie_as_asked(rule: Condition, source: str, target: str) -> bool:
    """Whether two piles' numbers meet a condition of `BY_PLACE`."""
    one, other = int(source[1:] or 1) - 1, int(target[1:] or 1) - 1
    if rule.test == "to-left":
        return one - other in rule.distances
    rows, columns = (
        abs(one // rule.most - other // rule.most),
        abs(one % rule.most - other % rule.most),
    )
    return (max(rows, columns) if rule.test == "touching" else rows + columns) == 1


def _by_place(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return lie_as_asked(rule, source, target)


def _not_on(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    pile = position.piles[target]
    return not pile or pile[-1][0] not in rule.ranks


def _one_or_all(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return position.piles[source][-1] == card or position.depth_of(card, source) == 0


def _outranked(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    higher = position.variant.ranks.partition(card[0])[2]
    for name in rule.piles:
        pile = position.piles[name]
        if name != source and pile and pile[-1][1] == card[1] and pile[-1][0] in higher:
            return True
    return False


def _in_previous(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    previous = position.piles.get(pile_before(target))
    return previous is None or card[0] in [each[0] for each in previous]


def _follows_left(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return bool(position.piles[target]) or card in position.next_for(target)


def _can_close(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    held = list(map(bool, position.row(position.variant.tableau)))
    return not all(held) and (any(held[held.index(False) :]) or bool(position.piles.get(STOCK)))


def _fits_two(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    return len(position.homes_for(card)) > 1


def _full_suit(rule: Condition, position: Position, card: str, source: str, target: str) -> bool:
    pile, suits = position.piles[source], position.variant.leaving.full_suits
    return pile[position.depth_of(card, source) :] == suits.get(pile[-1])


@cache
def pile_before(name: str) -> str:
    return f"{name[0]}{int(name[1:] or 1) - 1}"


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
    "next-to": _by_place,
    "touching": _by_place,
    "to-left": _by_place,
    "not-on": _not_on,
    "one-or-all": _one_or_all,
    "outranked": _outranked,
    "rank-in-previous": _in_previous,
    "follows-left": _follows_left,
    "can-close": _can_close,
    "fits-two": _fits_two,
    "full-suit": _full_suit,
    "in-order": _in_order,
    "only-ranks": _only_ranks,
    "not-only-ranks": _only_ranks,
    "from-base": _from_base,
}
