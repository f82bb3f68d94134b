"""Names for the cards that moves turn up: which card each is for, and whether it can be so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..cards import UNKNOWN, face, faces
from ..errors import UnnamedCardError, WrongNameError
from ..moves import DRAW, Move
from ..referee.position import Position
from ..referee.unknown import NamedMove, bare, names_of, unseen, waiting
from ..rules.piles import STOCK, WASTE, spans
from ..translation import _, joined, ngettext
from .showing import Shown as Shown
from .showing import is_shuffle, listing, shown_by_shuffle, wrong_count
from .shuffled import in_named_order


class _Done(NamedTuple):
    """How far a reading of the names has come."""

    shown: int
    matched: tuple[int, ...]


_NONE_DONE = _Done(0, ())


def _match(
    position: Position, shown: Sequence[Shown], names: Sequence[str], done: _Done
) -> list[int]:
    """Return, for each name, the index of the shown card that it is for, going on from `done`.

    A card that is known already may be named again or left out, so the names are counted first.
    """
    left = unseen(position)
    unknown = sum(each.card == UNKNOWN for each in shown[done.shown :])
    matched = list(done.matched)
    for at, each in enumerate(shown[done.shown :], done.shown):
        if not (to_come := len(names) - len(matched)):
            break
        name = names[len(matched)]
        may_skip = to_come < len(shown) - at
        if each.card == UNKNOWN:
            unknown -= 1
            if name != UNKNOWN and left[name] < 1:
                if each.is_covered and may_skip and any(name == s.card for s in shown[at:]):
                    continue
                named = [
                    (shown[i].pile, names[n]) for n, i in enumerate(matched) if i >= done.shown
                ]
                raise WrongNameError(_none_left(position, name, shown, named), len(matched))
            left[name] -= 1
        elif name not in (each.card, UNKNOWN):
            if may_skip:
                continue
            raise WrongNameError(_other_cards(shown, names, len(matched)), len(matched))
        elif to_come <= unknown and (name == UNKNOWN or left[name] > 0):
            continue
        matched.append(at)
    if len(matched) < len(names):
        raise WrongNameError(_other_cards(shown, names, len(matched)), len(matched))
    return matched


def _read(
    position: Position, move: Move, times: int, names: Sequence[str], done: _Done = _NONE_DONE
) -> tuple[list[Shown], list[int]]:
    """Return the cards shown, as far as these names tell, and which of them each name is for.

    Where a name decides whether a full suit leaves, it is written in before more is listed. Known
    cards may be named too, so each count of names is tried for those listed, the fewest first.
    """
    shown, is_whole = listing(position, move, times)
    faults = []
    used = len(done.matched)
    for count in () if is_whole else range(used + 1, used + len(shown) - done.shown + 1):
        if count > len(names):
            break
        try:
            matched = _match(position, shown, names[:count], done)
            given = dict(zip(matched, names, strict=False))
            new = list(enumerate(shown))[done.shown :]
            if any(_is_put_off(each, given.get(at, UNKNOWN)) for at, each in new):
                continue
            named = position.copy()
            for at, each in new:
                if each.card == UNKNOWN:
                    named.piles[each.lay[0]][each.lay[1]] = given.get(at, UNKNOWN)
            more, matched = _read(named, move, times, names, _Done(len(shown), tuple(matched)))
        except WrongNameError as fault:
            faults.append(fault)
        else:
            return [*shown, *more[len(shown) :]], matched
    if faults:
        raise max(faults, key=lambda fault: fault.index)
    return shown, _match(position, shown, names, done)


def _none_left(
    position: Position, card: str, shown: Sequence[Shown], named: list[tuple[str, str]]
) -> str:
    if card not in position.variant.rules.pack:
        return _("{card} is not in this game's pack").format(card=face(card))
    moved = {each.lay: each.pile for each in shown}
    piles = [
        moved.get((name, depth), name)
        for name, pile in position.piles.items()
        for depth, each in enumerate(pile)
        if each == card
    ]
    places = Counter(piles + [pile for pile, name in named if name == card])
    words = {STOCK: _("in the stock"), WASTE: _("in the waste")}
    where = joined(", ", (words.get(pile) or _("on {pile}").format(pile=pile) for pile in places))
    if places.total() == 1:
        reason = _("{card} cannot turn up: it is already {where}")
    else:
        reason = _("{card} cannot turn up: every one is already in play, {where}")
    return reason.format(card=face(card), where=where)


def _other_cards(shown: Sequence[Shown], names: Sequence[str], index: int) -> str:
    if not shown:
        reason = _("the move turns up no card, so {card} names nothing")
        return reason.format(card=face(names[index]))
    if len(names) > len(shown):
        return wrong_count(len(shown), len(names))
    if len(shown) > 13:
        return _("{card} does not turn up at that point").format(card=face(names[index]))
    reason = _("the move turns up {shown}, not {named}")
    return reason.format(shown=faces(each.card for each in shown), named=faces(names))


def with_names(position: Position, move: Move, names: Sequence[str]) -> Move:
    """Add to a legal move the names of the cards that it turns up. The last ones may wait."""
    if not names:
        return bare(move)
    if is_shuffle(position, move):
        return in_named_order(position, move, names)
    shown, matched = _read(position, move, 1, names)
    given = list(zip((shown[at] for at in matched), names, strict=True))
    while given and _is_put_off(*given[-1]):
        given.pop()
    for each, name in given:
        if _is_put_off(each, name):
            reason = _("the card on {pile} needs its name: only a covered card is passed over")
            raise UnnamedCardError(reason.format(pile=each.pile))
    named = NamedMove(*move)
    named.names = tuple(name for _each, name in given)
    named.places = tuple((*each.lay, name) for each, name in given if each.card == UNKNOWN)
    return named


def _is_put_off(shown: Shown, name: str) -> bool:
    return shown.card == name == UNKNOWN and not shown.is_covered


def share_names(position: Position, move: Move, times: int, names: Sequence[str]) -> list[int]:
    """Say which repeat of an action, such as `draw*5`, each of the names after it belongs to."""
    if is_shuffle(position, move):
        return [times - 1] * len(names)
    try:
        shown, matched = _read(position, move, times, names)
    # The names are shared out plainly, so that the move to blame is the one refused.
    except WrongNameError:
        return _shared_plainly(position, move, times, names)
    return [shown[at].time for at in matched]


def _shared_plainly(position: Position, move: Move, times: int, names: Sequence[str]) -> list[int]:
    shown, is_whole = listing(position, move, times)
    if not is_whole:  # go by the longest beginning that can be read; the next name is the wrong one
        for count in range(len(names)):
            try:
                shown, matched = _read(position, move, times, names[:count])
            except WrongNameError:
                break
        owners = [shown[at].time for at in matched]
        later = [each.time for each in shown[max(matched, default=-1) + 1 :]]
        return (owners + [min(later, default=times - 1)] * len(names))[: len(names)]
    new = [each.time for each in shown if each.card == UNKNOWN]
    owners = new if len(names) <= len(new) else [each.time for each in shown]
    return (owners + [times - 1] * len(names))[: len(names)]


def still_to_name(position: Position, move: Move) -> list[Shown]:
    """Return the unknown cards that the move turns up, after those that it names.

    Their names may complete a suit, and then there are more.
    """
    if is_shuffle(position, move):
        return shown_by_shuffle(position)[len(names_of(move)) :]
    shown, matched = _read(position, move, 1, names_of(move))
    return [each for each in shown[max(matched, default=-1) + 1 :] if each.card == UNKNOWN]


def ask_for_names(position: Position) -> None:
    """Raise `UnnamedCardError` if a card has turned up and has no name yet."""
    if not (piles := waiting(position)):
        return
    draw = position.variant.actions.get(DRAW.action)
    if draw and draw.effect == "sort" and piles == (WASTE,):
        reason = _("the card drawn has no name yet; give it after the draw, as +7C")
    elif position.variant.leaving.full_suits and len(piles) > 1 and position.cards_home():
        reason = _(
            "the cards that turned up on {piles} have no names yet; give them in that order after "
            "the move that showed them, as +7C +8D, but last any that a full suit uncovered"
        ).format(piles=", ".join(spans(piles)))
    else:
        reason = ngettext(
            "the card that turned up on {piles} has no name yet; give it after the move that "
            "showed it, as +7C",
            "the cards that turned up on {piles} have no names yet; give them in that order after "
            "the move that showed them, as +7C +8D",
            len(piles),
        ).format(piles=", ".join(spans(piles)))
    if draw and draw.cards > 1 and WASTE in piles and len(position.piles[WASTE]) > 1:
        reason += _(" (a draw's cards go in the order drawn, and +?? passes over a covered one)")
    raise UnnamedCardError(reason)
