"""Plain signs that play could not have led to a position, which is then probably mistyped.

Each sign is certain. A position that shows none may still be out of reach.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ..cards import face
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.actions import ToWaste, TurnWaste
from ..rules.building import followers
from ..rules.conditions import Emptied
from ..rules.piles import FOUNDATION, STOCK, TABLEAU, WASTE
from ..translation import _
from .start import from_pack


def why_unreachable(position: Position) -> tuple[str, str] | None:
    """The first pile that shows such a sign, and the sign."""
    return next(_signs(position), None)


@lru_cache(maxsize=64)
def _sample_deal(variant: Variant) -> Position:
    return from_pack(variant, variant.rules.pack)


def _signs(position: Position) -> Iterator[tuple[str, str]]:
    variant = position.variant
    dealt = _sample_deal(variant)
    draw, redeal = variant.rules.draw, variant.rules.redeal
    may_be_redealt = variant.redeals is None or position.redeals_left != variant.redeals
    if position.paired or (redeal and not isinstance(redeal.effect, TurnWaste) and may_be_redealt):
        return
    talon = (STOCK, WASTE) if draw and isinstance(draw.effect, ToWaste) else (STOCK,)
    if not draw or isinstance(draw.effect, ToWaste):
        for name in position.piles:
            if name[0] != FOUNDATION and name not in talon:
                yield from ((name, sign) for sign in _pile_signs(position, dealt, name))
    found, most = (sum(len(each.piles.get(n, ())) for n in talon) for each in (position, dealt))
    if found > most:
        reason = _("there are {found} cards in {piles}, and the deal leaves only {most}")
        yield STOCK, reason.format(found=found, piles=" + ".join(talon), most=most)


def _pile_signs(position: Position, dealt: Position, name: str) -> Iterator[str]:
    variant, pile = position.variant, position.piles[name]
    hidden, most = position.unturned.get(name, 0), dealt.unturned.get(name, 0)
    if hidden > most:
        reason = _("{pile} has more cards face down, {found}, than the deal gives it, {most}")
        yield reason.format(pile=name, found=hidden, most=most)
    # Piles are often listed in another order, so each may be as deep as the deepest.
    as_dealt = hidden + 1 if name in variant.turned else max(1, *map(len, dealt.row(name[0])))
    place = _out_of_order(variant, name, pile, as_dealt)
    if place and (name in variant.turned or not _is_puzzle(position, dealt)):
        if name in variant.turned:
            reason = _(
                "{card} lies face up on {under} in {pile}, and they are no run; write each "
                "face-down card in angle brackets, as <7H>"
            )
        else:
            reason = _(
                "{card} lies on {under} in {pile}, higher than the deal reaches, and no move puts "
                "it there; list each pile from its bottom card to its top"
            )
        yield reason.format(card=face(pile[place]), under=face(pile[place - 1]), pile=name)
    if len(pile) < len(dealt.piles[name]) and (lock := _lock_on(position, name)):
        reason = _("{pile} has lost a card, though none may leave it until {lock} is empty")
        yield reason.format(pile=name, lock=lock)


def _out_of_order(variant: Variant, name: str, pile: list[str], as_dealt: int) -> int | None:
    """The place of the first card that neither the deal nor a move could have put there."""
    places = range(as_dealt, len(pile))
    return next(
        (at for at in places if not _may_be_played(variant, name, *pile[at - 1 : at + 1])), None
    )


def _is_puzzle(position: Position, dealt: Position) -> bool:
    """People compose endings freely, so one is doubted only if its piles seem upside down."""
    variant = position.variant
    return 2 * position.cards_home() > len(variant.rules.pack) and any(
        _out_of_order(variant, name, position.piles[name][::-1], max(len(dealt.piles[name]), 1))
        for name in variant.rows[TABLEAU]
    )


def _may_be_played(variant: Variant, target: str, lower: str, upper: str) -> bool:
    return any(
        upper in way.followers[lower]
        or (way.route.exception and upper in followers(way.route.exception.build)[lower])
        for ways in variant.ways.values()
        if (way := ways.get(target))
    )


def _lock_on(position: Position, source: str) -> str | None:
    """A pile that has never been empty, and must be for any card to leave this one."""
    ways = position.variant.ways
    locks = [
        {each.pile for each in way.conditions if isinstance(each, Emptied)}
        for way in ways[source].values()
    ]
    for lock in sorted(set.intersection(*locks)) if locks else ():
        is_refilled = lock in (STOCK, WASTE) or any(lock in each for each in ways.values())
        if position.piles[lock] and not is_refilled:
            return lock
    return None
