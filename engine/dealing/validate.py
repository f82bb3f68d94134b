"""Checks that a pack or a position given by hand is one that the game can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..cards import ONE_PACK, face, rank_after
from ..errors import DealError
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.building import BaseRank, OfRank, RankAbove, followers
from ..rules.options import UNLIMITED
from ..rules.piles import FOUNDATION, TABLEAU, Piles
from ..translation import _, either, ngettext

_MOST_NAMED = 16


def check_cards(variant: Variant, cards: Iterable[str]) -> None:
    """Every card of the game's pack is there, and no other."""
    found, pack = Counter(cards), Counter(variant.rules.pack)
    if found == pack:
        return
    surplus = found - pack
    faults = [
        words.format(cards=_listed(wrong))
        for words, wrong in (
            (_("missing: {cards}"), pack - found),
            (_("doubled: {cards}"), {card: n for card, n in surplus.items() if card in pack}),
            (_("not in this pack: {cards}"), {c: n for c, n in surplus.items() if c not in pack}),
        )
        if wrong
    ]
    reason = _("the cards are not {game}'s pack ({found} given, {needed} needed); {faults}")
    raise DealError(
        reason.format(
            game=variant.game.name,
            found=found.total(),
            needed=pack.total(),
            faults="; ".join(faults),
        )
    )


def _listed(counts: dict[str, int]) -> str:
    names = [
        face(card) + (f" (x{counts[card]})" if counts[card] > 1 else "")
        for card in ONE_PACK
        if card in counts
    ]
    if len(names) <= _MOST_NAMED:
        return " ".join(names)
    return _("{cards} and {count} more").format(
        cards=" ".join(names[:_MOST_NAMED]), count=len(names) - _MOST_NAMED
    )


def check_position(position: Position) -> None:
    variant = position.variant
    check_cards(variant, chain.from_iterable(position.piles.values()))
    for name, kind in variant.kinds.items():
        for reason in _pile_faults(position, name, kind):
            raise DealError(reason, name)
    left, given = position.redeals_left, variant.redeals
    if given is not None and (left is None or left > given):
        reason = _("redeals-left is {left}, but the rules give {given}")
        raise DealError(reason.format(left=left or UNLIMITED, given=given), "redeals-left")
    if position.paired and not _is_pairing(position):
        reason = _("paired: yes needs the kings and queens alone, two on each of t1..t4")
        raise DealError(reason, "paired")


def _is_pairing(position: Position) -> bool:
    pair = position.variant.rules.pair
    return (
        pair is not None
        and all(condition.holds(position, "", "") for condition in pair.conditions)
        and all(len(pile) in (0, 2) for pile in position.row(TABLEAU))
        and not position.row(TABLEAU)[-1]
    )


def _pile_faults(position: Position, name: str, kind: Piles) -> Iterator[str]:
    pile = position.piles[name]
    if len(pile) > kind.capacity:
        yield ngettext(
            "{pile} holds at most {count} card", "{pile} holds at most {count} cards", kind.capacity
        ).format(pile=name, count=kind.capacity)
    if pile and position.unturned.get(name, 0) >= len(pile):
        yield _("the top card of {pile} must be face up").format(pile=name)
    if kind.founder and pile and pile[0][0] != kind.founder:
        reason = _("{pile} must have a card of rank {rank} at the bottom, not {card}")
        yield reason.format(pile=name, rank=kind.founder, card=face(pile[0]))
    for card in pile[bool(kind.founder) :]:
        if card[0] not in kind.holds or card[1] not in kind.suits_of(name):
            yield _("{card} can never lie there on {pile}").format(card=face(card), pile=name)
    if name[0] == FOUNDATION:
        yield from _foundation_faults(position, name, kind)


def _foundation_faults(position: Position, name: str, kind: Piles) -> Iterator[str]:
    pile, start = position.piles[name], kind.start
    ranks = start.ranks(position, name)
    if isinstance(start, BaseRank) and not ranks:
        yield _("the foundations are all empty, but the deal puts the base card on one")
    if isinstance(start, RankAbove):
        closer = start.letter + name[1:]
        if bool(position.piles[closer]) == (len(pile) == kind.capacity):
            reason = _("{closer} keeps its card until that card closes {pile} as the last one")
            yield reason.format(closer=closer, pile=name)
        ranks = ranks or rank_after(pile[-1][0])
    if not pile and kind.dealt_first_card and isinstance(start, OfRank):
        cards = either(face(ranks + suit) for suit in kind.suits_of(name))
        yield _("{pile} is empty, but the deal puts {card} there").format(pile=name, card=cards)
    if pile and pile[0][0] not in ranks:
        yield _("{pile} must start with {first}, not {card}").format(
            pile=name,
            first=either(face(ranks + suit) for suit in kind.suits_of(name)),
            card=face(pile[0]),
        )
    for lower, upper in pairwise(pile):
        if upper not in followers(kind.build)[lower]:
            reason = _("{pile} is out of order: {card} cannot lie on {top}")
            yield reason.format(pile=name, card=face(upper), top=face(lower))
