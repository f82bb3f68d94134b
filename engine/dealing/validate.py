"""Checks that a pack or a position given by hand is one that the game can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..cards import ONE_PACK, UNKNOWN, face, rank_face
from ..errors import DealError
from ..moves import DRAW, PAIR
from ..referee.conditions import holds
from ..referee.position import Position
from ..referee.variant import Variant
from ..rules.actions import turns_of
from ..rules.options import UNLIMITED
from ..rules.phrases import action_word
from ..rules.piles import STOCK, WASTE, Pile, followers, span
from ..translation import _, either, joined, ngettext
from .contents import contents_of, fixed_first_card

_MOST_NAMED = 16


def check_cards(
    variant: Variant, cards: Iterable[str], wanted: Iterable[str], left_out: int = 0
) -> None:
    """Raise unless these are the cards wanted, less any so many. An unknown card stands for any."""
    found, pack = Counter(cards), Counter(wanted)
    if found == pack and not left_out:
        return
    given, unknown = found.total(), found.pop(UNKNOWN, 0)
    surplus, missing = found - pack, pack - found
    if not surplus and unknown + left_out == missing.total():
        return
    if left_out and not surplus:
        reason = _("{game} is played with {needed} cards here, and {found} are given")
        needed = pack.total() - left_out
        raise DealError(reason.format(game=variant.game.name, needed=needed, found=given))
    faults = [
        words.format(cards=_listed(wrong))
        for words, wrong in (
            (_("missing: {cards}"), {} if unknown or left_out else missing),
            (_("doubled: {cards}"), {card: n for card, n in surplus.items() if card in pack}),
            (_("not in this pack: {cards}"), {c: n for c, n in surplus.items() if c not in pack}),
        )
        if wrong
    ]
    if unknown and not surplus:
        words = _("cards written ??: {unknown}, cards not named: {missing}")
        faults = [words.format(unknown=unknown, missing=missing.total())]
    reason = _("the cards are not {game}'s pack ({found} given, {needed} needed); {faults}")
    raise DealError(
        reason.format(
            game=variant.game.name,
            found=given,
            needed=pack.total() - left_out,
            faults=joined("; ", faults),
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
    cards = chain.from_iterable(position.piles.values())
    check_cards(variant, cards, variant.rules.cards, variant.rules.left_out)
    for name in variant.kinds:
        if reason := _misplaced_unknown(position, name):
            raise DealError(reason, name)
    for name, kind in variant.kinds.items():
        for reason in _pile_faults(position, name, kind):
            raise DealError(reason, name)
    for space, name in pairwise(variant.tableau):
        if variant.kinds[space].closes_up and position.piles[name] and not position.piles[space]:
            reason = _("{pile} is empty before {other}, but the piles close up")
            raise DealError(reason.format(pile=space, other=name), name)
    left, given = position.redeals_left, variant.redeals
    if given is not None and (left is None or left > given):
        reason = _("redeals-left is {left}, but the rules give {given}")
        raise DealError(reason.format(left=left or UNLIMITED, given=given), "redeals-left")
    if position.ended:
        _check_ending(position)
    if STOCK not in position.piles:
        _check_redeal_has_room(position)


def _misplaced_unknown(position: Position, name: str) -> str | None:
    pile, draw = position.piles[name], position.variant.actions.get(DRAW.action)
    # A draw's covered cards may be passed over, and a screen does not show those further down.
    is_drawn_to = name == WASTE and draw is not None and draw.effect == "to-pile"
    if UNKNOWN not in (pile[-1:] if is_drawn_to else position.showing(name)):
        return None
    kind = position.variant.kinds[name]
    if kind.face_up_rows and UNKNOWN not in pile[position.hidden(name) :]:
        return face_up_row(name, next(n for n in kind.face_up_rows if pile[n - 1] == UNKNOWN))
    if name == STOCK:
        return _("the stock's top card shows, so name it first, as in stock: JC unknown")
    if is_drawn_to or kind.facing in ("top", "uncovered", "turned"):
        return _("the top card of {pile} shows, so it needs its name").format(pile=name)
    return _("?? stands for a face-down card, and those of {pile} lie face up").format(pile=name)


def face_up_row(name: str, row: int) -> str:
    return _("card {row} of {pile}, counting from the bottom, is dealt face up").format(
        row=row, pile=name
    )


def _check_redeal_has_room(position: Position) -> None:
    """Refuse a position from which a redeal might gather more cards than it can deal."""
    variant = position.variant
    refills = {name for route in variant.rules.routes for name in route.refill}
    cards = sum(
        len(pile) - bool(pile and fixed_first_card(variant, name))
        for name, pile in position.piles.items()
        if name in variant.tableau or name in refills or variant.ways[name]
    )
    for name, action in variant.actions.items():
        if action.steps and (room := len(turns_of(action.steps, cards))) < cards:
            reason = _("{action} deals {count} cards, and from this position it may gather {most}")
            raise DealError(reason.format(action=action_word(name), count=room, most=cards))


def _check_ending(position: Position) -> None:
    variant = position.variant
    pair = variant.actions.get(PAIR.action)
    if not (pair and pair.step):
        raise DealError(
            _("{game} has no {action}").format(
                game=variant.game.name, action=action_word(PAIR.action)
            ),
            "paired",
        )
    sizes = Counter({name: len(position.piles[name]) for name in variant.tableau})
    # Conditions on the tableau's ranks still hold after the pairing, unless it dealt a stock too.
    lasting = (each for each in pair.conditions if not each.piles and STOCK not in position.piles)
    if sizes != pair.step.sizes(sizes.total()) or not all(holds(c, position) for c in lasting):
        reason = _("paired: yes needs the cards as pair leaves them, dealt in turn to {piles}")
        raise DealError(reason.format(piles=span(pair.step.piles)), "paired")


def _pile_faults(position: Position, name: str, kind: Pile) -> Iterator[str]:
    pile = position.piles[name]
    if len(pile) > kind.capacity:
        yield ngettext(
            "{pile} holds at most {count} card", "{pile} holds at most {count} cards", kind.capacity
        ).format(pile=name, count=kind.capacity)
    if position.unturned.get(name, 0) >= max(len(pile), 1):
        yield _("the top card of {pile} must be face up").format(pile=name)
    if position.unturned.get(name) in kind.face_up_rows:
        yield face_up_row(name, position.unturned[name])
    if not pile and not position.ended and position.is_covered(name):
        cover = next(each for each in kind.covered_by if position.piles[each])
        reason = _("{pile} is empty, but its card cannot have left while {cover} covers it")
        yield reason.format(pile=name, cover=cover)
    bottom, above = contents_of(position.variant)[name]
    if (
        pile
        and len(bottom) == 1
        and bottom != above
        and kind.role == "tableau"
        and pile[0][0] not in bottom
        and pile[0] != UNKNOWN
    ):
        reason = _("{pile} must have a card of rank {rank} at the bottom, not {card}")
        yield reason.format(pile=name, rank=rank_face(*bottom), card=face(pile[0]))
    for place, card in enumerate(pile):
        is_possible = card[0] in (above if place else bottom) or kind.role in (
            "foundation",
            "stock",
        )
        if card != UNKNOWN and (not is_possible or card[1] not in kind.suits):
            yield _("{card} can never lie there on {pile}").format(card=face(card), pile=name)
    if kind.role == "foundation":
        yield from position.variant.leaving.faults(name, pile)
        if position.variant.leaving.is_built:
            yield from _foundation_faults(position, name, kind)


def _foundation_faults(position: Position, name: str, kind: Pile) -> Iterator[str]:
    variant, pile = position.variant, position.piles[name]
    if (draw := variant.actions.get(DRAW.action)) and draw.pile == name:
        return  # any card may have been drawn onto it
    ranks = position.first_ranks(name)
    if kind.start == "base" and not ranks:
        yield _("the foundations are all empty, but the deal puts the base card on one")
    if kind.closer and pile and variant.ways[name] and not position.piles[kind.closer]:
        ranks = pile[0][0]  # it was closed, and cards may have left it since
    elif kind.closer and kind.build:
        if bool(position.piles[kind.closer]) == (len(pile) == kind.capacity):
            reason = _("{closer} keeps its card until that card closes {pile} as the last one")
            yield reason.format(closer=kind.closer, pile=name)
        ranks = ranks or kind.build.rank_after(pile[-1][0])
    firsts = [face(rank + suit) for rank in ranks for suit in kind.suits]
    if not pile and (card := fixed_first_card(variant, name)):
        yield _("{pile} is empty, but the deal puts {card} there").format(
            pile=name, card=face(card)
        )
    if pile and pile[0][0] not in ranks:
        yield _("{pile} must start with {first}, not {card}").format(
            pile=name, first=either(firsts), card=face(pile[0])
        )
    for lower, upper in () if name in variant.heaps else pairwise(pile):
        if upper not in followers(kind.build)[lower]:
            reason = _("{pile} is out of order: {card} cannot lie on {top}")
            yield reason.format(pile=name, card=face(upper), top=face(lower))
