"""Plain signs that play could not have led to a position, which is then probably mistyped.

Each sign is certain. A position that shows none may still be out of reach.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..cards import UNKNOWN, face
from ..referee.position import Position
from ..referee.variant import Variant
from ..referee.ways import Way
from ..rules.piles import NO_LIMIT, STOCK, WASTE, followers
from ..translation import _
from .start import sample_deal


def why_unreachable(position: Position) -> tuple[str, str] | None:
    """Return the first pile that shows play could not have led here, and the reason, or None."""
    return next(_signs(position), None)


_sample_deal = lru_cache(maxsize=64)(sample_deal)


def is_as_dealt(position: Position) -> bool:
    """Whether the piles are as high as a deal leaves them, in whatever order a row is listed."""
    dealt = _sample_deal(position.variant)
    return all(
        sorted(map(len, position.row(row))) == sorted(map(len, dealt.row(row)))
        for row in position.variant.rows.values()
    )


def face_up_deal(position: Position) -> tuple[str, str] | None:
    """Return a pile and a reason, if a deal's face-down cards seem to have been written face up.

    This is no certain sign, since in a very small game play can come to such a position.
    """
    dealt = _sample_deal(position.variant)
    covered = next((name for name, count in dealt.unturned.items() if count), None)
    if not covered or any(position.unturned.values()) or not is_as_dealt(position):
        return None
    return covered, _(
        "this is a whole deal with no card face down; write each face-down card in angle "
        "brackets, as <7H>"
    )


def _signs(position: Position) -> Iterator[tuple[str, str]]:
    variant = position.variant
    dealt = _sample_deal(variant)
    yield from _barred_from_home(position, dealt)
    draw, redeal = variant.actions.get("draw"), variant.actions.get("redeal")
    may_be_redealt = variant.redeals is None or position.redeals_left != variant.redeals
    if position.ended or (redeal and redeal.effect != "turn-waste" and may_be_redealt):
        return
    rules = variant.rules
    # Under these rules, a pile's height at the deal says nothing of what it may hold.
    if (
        rules.discards
        or any(step.sends_home for step in rules.deal)
        or any(route.whole_pile for route in rules.routes)
        or any(pile.closes_up for pile in rules.piles)
    ):
        return
    for name in position.piles:
        if dealt.piles[name] and not position.piles[name] and (refill := _refill(position, name)):
            reason = _("{pile} is empty, though {refill} has cards and fills it at once")
            yield name, reason.format(pile=name, refill=refill)
    names: Sequence[str] = ()
    if not draw or draw.effect == "to-pile":
        names = [name for name, role in variant.roles.items() if role in ("tableau", "reserve")]
    elif (
        draw.effect == "row"
        and not redeal
        and len(position.piles[STOCK]) == len(dealt.piles[STOCK])
    ):
        names = variant.turned  # no row has been dealt yet
    for name in names:
        yield from ((name, sign) for sign in _pile_signs(position, dealt, name))
    if any(WASTE in ways and not ways[WASTE].route.pairs_to for ways in variant.ways.values()):
        return
    drawn_from = (STOCK, WASTE) if draw and draw.pile == WASTE else (STOCK,)
    found, most = (
        sum(len(each.piles.get(n, ())) for n in drawn_from) for each in (position, dealt)
    )
    if found > most:
        reason = _("there are {found} cards in {piles}, and the deal leaves only {most}")
        yield STOCK, reason.format(found=found, piles=" + ".join(drawn_from), most=most)


def _barred_from_home(position: Position, dealt: Position) -> Iterator[tuple[str, str]]:
    """Yield each card on a foundation that every way there forbids, as an ace in Aces Up."""
    variant = position.variant
    drawn_to = {action.pile for action in variant.actions.values()}
    if any(dealt.row(variant.foundations)) or not variant.leaving.is_built:
        return
    for name in variant.foundations:
        barred = [
            {
                rank
                for each in ways[name].conditions
                if each.test == "not-ranks"
                for rank in each.ranks
            }
            for ways in variant.ways.values()
            if name in ways
        ]
        for card in position.piles[name] if barred and name not in drawn_to else ():
            if all(card[0] in ranks for ranks in barred):
                yield name, _("no move puts {card} on {pile}").format(card=face(card), pile=name)


def _pile_signs(position: Position, dealt: Position, name: str) -> Iterator[str]:
    variant, pile = position.variant, position.piles[name]
    hidden, most = position.unturned.get(name, 0), dealt.unturned.get(name, 0)
    if variant.kinds[name].face_down == NO_LIMIT and variant.leaving.full_suits:
        most = max(dealt.unturned.values())  # programs differ on which piles get the odd cards
    if hidden > most:
        reason = _("{pile} has more cards face down, {found}, than the deal gives it, {most}")
        found, most = (len(each.hidden_depths(name)) for each in (position, dealt))
        yield reason.format(pile=name, found=found, most=most)
    # Piles are often listed in another order, so each may be as deep as the deepest.
    as_dealt = max(1, *map(len, dealt.row(variant.rows[name[0]])))
    kind = variant.kinds[name]
    if kind.face_down == NO_LIMIT:
        as_dealt = hidden + 1
    elif kind.face_up_rows:  # all that lay on the card which turned up last had left by then
        as_dealt = next((row for row in kind.face_down_rows() if row > hidden), as_dealt)
    place = _out_of_order(variant, name, pile, as_dealt)
    has_turned_up = hidden < dealt.unturned.get(name, 0) and not kind.face_up_rows
    if has_turned_up and not (place or _is_ending(position)):
        place = _misfit_on_turned_card(variant, name, pile, hidden)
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
    """Return the index of the first card that neither the deal nor a move could have put there."""
    places = range(as_dealt, len(pile))
    return next(
        (at for at in places if not _may_be_played(variant, name, *pile[at - 1 : at + 1])), None
    )


def _misfit_on_turned_card(variant: Variant, name: str, pile: list[str], hidden: int) -> int | None:
    """Return the index of the card on the lowest face-up one, if no move could have put it there.

    Even where any group moves, as in Yukon, the group's first card has to fit.
    """
    ways = [way for each in variant.ways.values() if (way := each.get(name))]
    if len(pile) < hidden + 2 or (not hidden and any(pile[0] in way.starters for way in ways)):
        return None  # a bottom card may have brought the others to a space
    lower, upper = pile[hidden : hidden + 2]
    return None if any(_fits(way, lower, upper) for way in ways) else hidden + 1


def _is_ending(position: Position) -> bool:
    return 2 * position.cards_home() > len(position.variant.rules.pack)


def _fits(way: Way, lower: str, upper: str) -> bool:
    looser = way.route.uncovering
    return upper in way.followers[lower] or bool(looser and upper in followers(looser)[lower])


def _is_puzzle(position: Position, dealt: Position) -> bool:
    """Whether this is an ending whose piles would be out of order even if read upside down.

    People compose endings freely, so one is doubted only if its piles seem to be reversed.
    """
    variant = position.variant
    return _is_ending(position) and any(
        _out_of_order(variant, name, position.piles[name][::-1], max(len(dealt.piles[name]), 1))
        for name in variant.tableau
    )


def _may_be_played(variant: Variant, target: str, lower: str, upper: str) -> bool:
    return UNKNOWN in (lower, upper) or any(
        _fits(way, lower, upper)
        or (way.route.load != "one" and upper in variant.run_builds[source][lower])
        for source, ways in variant.ways.items()
        if (way := ways.get(target)) and not way.route.pairs_to
    )


def _refill(position: Position, name: str) -> str:
    """Return the pile that always refills this one, if it has never been empty, or else ""."""
    variant = position.variant
    refills = {way.route.refill for way in variant.ways[name].values()}
    if len(refills) != 1 or variant.leaving.full_suits:
        return ""
    lasting = (each for each in refills.pop() if not _may_grow(variant, each))
    return next(filter(position.piles.__getitem__, lasting), "")


def _may_grow(variant: Variant, name: str) -> bool:
    return (
        any(name in ways for ways in variant.ways.values())
        or variant.roles[name] not in ("stock", "reserve")
        or any(name in (action.pile, *action.piles) for action in variant.actions.values())
        or (name == STOCK and "redeal" in variant.actions)
    )


def _lock_on(position: Position, source: str) -> str | None:
    """Return a reserve that must be empty before any card leaves this pile, and never has been."""
    ways = position.variant.ways
    locks = [
        {pile for each in way.conditions if each.test == "empty" for pile in each.piles}
        for way in ways[source].values()
    ]
    if any(route.refill for route in position.variant.rules.routes):
        return None
    for lock in sorted(set.intersection(*locks)) if locks else ():
        is_drawn_to = lock in position.variant.drawn_row
        if position.piles[lock] and position.variant.roles[lock] == "reserve" and not is_drawn_to:
            return lock
    return None
