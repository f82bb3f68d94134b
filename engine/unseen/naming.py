"""Names for the cards that moves turn up: which card each is for, and whether it can be so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..cards import UNKNOWN, face, faces
from ..errors import IllegalMoveError, UnnamedCardError
from ..moves import DRAW, Move
from ..referee import make
from ..referee.position import Position
from ..referee.unknown import NamedMove, bare, names_of, unseen, waiting
from ..rules.piles import STOCK, WASTE, spans
from ..translation import _, ngettext


class TracedCard(str):
    """A card that remembers where it lay."""

    pile: str
    depth: int


class Shown(NamedTuple):
    """A card that a move brings into sight, whether or not it has been seen before."""

    card: str
    lay: tuple[str, int]  # its pile and depth before the move
    pile: str  # where it shows
    is_covered: bool = False  # by another card of the same draw, so it needs no name


class WrongNameError(IllegalMoveError):
    """A name that cannot be true. `index` counts among the names given."""

    def __init__(self, reason: str, index: int = 0) -> None:
        super().__init__(reason)
        self.index = index


def with_traces(position: Position) -> Position:
    traced = position.copy()
    for name, pile in traced.piles.items():
        for depth, card in enumerate(pile):
            pile[depth] = twin = TracedCard(card)
            twin.pile, twin.depth = name, depth
    return traced


def shown_by(position: Position, move: Move) -> list[Shown]:
    """For a legal move: in the order of the piles, and in each from the bottom up."""
    variant = position.variant
    effect = variant.actions[move.action].effect if move.action else None
    if effect == "sort":
        stock = position.piles[STOCK]
        return [Shown(stock[-1], (STOCK, len(stock) - 1), WASTE)]
    traced, hidden = with_traces(position), position.face_down()
    make(traced, bare(move))
    shown = []
    for name, pile in traced.piles.items():
        is_dealt = effect == "deal" and name in variant.tableau
        for card in pile[traced.hidden(name) :]:
            assert isinstance(card, TracedCard)
            is_uncovered = name == move.source == WASTE and card is pile[-1]
            if is_dealt or is_uncovered or card.depth < hidden.get(card.pile, 0):
                is_covered = name == WASTE and card is not pile[-1]
                shown.append(Shown(str(card), (card.pile, card.depth), name, is_covered))
    return shown


def _match(position: Position, shown: Sequence[Shown], names: Sequence[str]) -> list[int]:
    """For each name, which of the cards shown it is for.

    A card that is known already may be named again or left out, so the names are counted first.
    """
    left = unseen(position)
    unknown = sum(each.card == UNKNOWN for each in shown)
    matched: list[int] = []
    for at, each in enumerate(shown):
        if not (to_come := len(names) - len(matched)):
            break
        name = names[len(matched)]
        may_skip = to_come < len(shown) - at
        if each.card == UNKNOWN:
            unknown -= 1
            if name != UNKNOWN and left[name] < 1:
                if each.is_covered and may_skip and any(name == s.card for s in shown[at:]):
                    continue
                named = [(shown[i].pile, names[n]) for n, i in enumerate(matched)]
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
    where = ", ".join(words.get(pile) or _("on {pile}").format(pile=pile) for pile in places)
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
        return ngettext(
            "the move turns up {count} card, and {named} are named",
            "the move turns up {count} cards, and {named} are named",
            len(shown),
        ).format(count=len(shown), named=len(names))
    if len(shown) > 13:
        return _("{card} does not turn up at that point").format(card=face(names[index]))
    reason = _("the move turns up {shown}, not {named}")
    return reason.format(shown=faces(each.card for each in shown), named=faces(names))


def with_names(position: Position, move: Move, names: Sequence[str]) -> Move:
    """A legal move, with these names for the cards that it turns up. The last ones may wait."""
    if not names:
        return bare(move)
    shown = shown_by(position, move)
    given = list(zip((shown[at] for at in _match(position, shown, names)), names, strict=True))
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
    """Of the names that follow an action made several times, which time each belongs to."""
    shown: list[Shown] = []
    owners: list[int] = []
    reached = position.copy()
    for time in range(min(times, len(position.variant.rules.pack))):
        if move == DRAW and not reached.piles[STOCK]:
            break
        shown += shown_by(reached, move)
        owners += [time] * (len(shown) - len(owners))
        make(reached, move)
    try:
        return [owners[at] for at in _match(position, shown, names)]
    except WrongNameError:  # shared out plainly, so that the move to blame is the one refused
        new = [time for time, each in zip(owners, shown, strict=True) if each.card == UNKNOWN]
        owners = new if len(names) <= len(new) else owners
        return (owners + [times - 1] * len(names))[: len(names)]


def still_to_name(position: Position, move: Move) -> list[Shown]:
    """The unknown cards that a move from this position turns up, after those that it names."""
    shown = shown_by(position, move)
    done = max(_match(position, shown, names_of(move)), default=-1)
    return [each for each in shown[done + 1 :] if each.card == UNKNOWN]


def ask_for_names(position: Position) -> None:
    """Raises if a card has turned up and has no name yet."""
    if not (piles := waiting(position)):
        return
    draw = position.variant.actions.get(DRAW.action)
    if draw and draw.effect == "sort" and piles == (WASTE,):
        reason = _("the card drawn has no name yet; give it after the draw, as +7C")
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
