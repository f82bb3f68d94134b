"""The one place where a move is made. Unless a function asks, each must be known to be legal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..moves import Move
from ..rules.actions import Effect
from ..rules.piles import STOCK, WASTE, in_sequence
from .deal_steps import close_up, lay, turn_face_down
from .goals import is_won
from .legality import action_objection, way_objection
from .position import Position
from .unknown import NamedMove
from .ways import ReadyAction

_T = TypeVar("_T")


def make(position: Position, move: Move) -> None:
    if type(move) is NamedMove:
        move.write_names(position)
    card, source, target, action = move
    if action:
        make_action(position, action)
    else:
        make_card_move(position, card, source, target)


def after(position: Position, *moves: Move) -> Position:
    """A copy, with these moves made."""
    position = position.copy()
    for move in moves:
        make(position, move)
    return position


def _make_if_legal(position: Position, move: Move) -> bool:
    """`objection` and then `make`, in one, for millions of moves pass through here."""
    card, source, target, action = move
    if action:
        if action_objection(position, action) is not None:
            return False
        make_action(position, action)
        return True
    ways = position.lookups().ways[source]
    way = ways.get(target)
    if way is None:
        return False
    giver, taker = position.piles[source], position.piles[target]
    if way_objection(position, way, card, source, giver, taker) is not None:
        return False
    _carry(card, giver, taker, way.whole_pile)
    _settle(position, source, target, giver, True)
    return True


def make_while_legal(
    position: Position, written: Iterator[Move | _T], made: list[Move]
) -> Move | _T | None:
    """Make each, adding it to `made`, and return the first that is not a legal, bare `Move`."""
    for each in written:
        if type(each) is not Move or not _make_if_legal(position, each):
            return each
        made.append(each)
    return None


def wins(start: Position, moves: Iterable[Move]) -> bool:
    """Whether these bare moves are all legal, and win the game. `start` stays as it is."""
    position = start.copy()
    for move in moves:
        if not _make_if_legal(position, move):
            return False
    return is_won(position)


def make_in_stages(position: Position, move: Move) -> Iterator[None]:
    """As `make` for a bare move, pausing after the move itself and after each full suit leaves."""
    card, source, target, action = move
    if action:
        make_action(position, action, with_suits=False)
    else:
        make_card_move(position, card, source, target, with_suits=False)
    yield
    while position.lookups().is_automatic and _remove_full_suit(position):
        yield


def make_card_move(
    position: Position, card: str, source: str, target: str, with_suits: bool = True
) -> None:
    giver, lookups = position.piles[source], position.lookups()
    is_whole = lookups.moves_piles and lookups.ways[source][target].whole_pile
    _carry(card, giver, position.piles[target], is_whole)
    _settle(position, source, target, giver, with_suits)


def _carry(card: str, giver: list[str], taker: list[str], is_whole: bool) -> None:
    """The whole pile, or else the card and all that lie on it. Of twins, a move names the upper."""
    foot = len(giver) - 1
    if is_whole:
        foot = 0
    elif giver[foot] == card:
        taker.append(giver.pop())
        return
    while not is_whole and giver[foot] != card:
        foot -= 1
    taker += giver[foot:]
    del giver[foot:]


def _settle(
    position: Position, source: str, target: str, giver: list[str], with_suits: bool
) -> None:
    """Do what follows by itself once the cards have moved."""
    lookups = position.lookups()
    if not lookups.is_built:
        _collect(position, source, target, with_suits)
    elif not giver:
        if lookups.has_refills:
            _refill(position, source, target)
    elif position.unturned and position.unturned.get(source) == len(giver):
        _turn_up(position, source)


def _collect(position: Position, source: str, target: str, with_suits: bool) -> None:
    """Finish a card's move in a game where cards are not built on the foundations."""
    piles, ends = position.piles, [(source, target)]
    if home := position.lookups().ways[source][target].route.pairs_to:
        piles[home] += piles[target].pop(), piles[target].pop()
        ends.append((target, source))
    for name, _other in ends:
        _turn_up(position, name)
    for name, other in ends:
        if not piles[name]:
            _refill(position, name, other)
    if with_suits:
        remove_full_suits(position)


def _refill(position: Position, source: str, target: str) -> None:
    lookups = position.lookups()
    ways = lookups.ways[source]
    way = ways[target]
    if lookups.closes_up and lookups.kinds[source].closes_up:
        _close_and_fill(position, way.refill)
    else:
        _fill(position, position.piles[source], way.refill)


def _fill(position: Position, emptied: list[str], refill: tuple[str, ...]) -> None:
    for name in refill:
        if spare := position.piles[name]:
            emptied.append(spare.pop())
            _turn_up(position, name)
            return


def _close_and_fill(position: Position, refill: tuple[str, ...]) -> None:
    close_up(position)
    for pile in position.row(position.variant.tableau) if refill else ():
        if not pile:
            _fill(position, pile, refill)


def _turn_up(position: Position, name: str) -> None:
    """The top card, if it lies face down."""
    if (size := position.unturned.get(name)) and len(position.piles[name]) == size:
        position.unturned[name] = position.variant.kinds[name].highest_face_down(size - 1)


def remove_full_suits(position: Position) -> None:
    while position.lookups().is_automatic and _remove_full_suit(position):
        pass


def _remove_full_suit(position: Position) -> bool:
    """Move the first full suit on top of a pile to the first empty foundation, if there is one."""
    piles, variant = position.piles, position.variant
    suits, size = variant.leaving.full_suits, variant.leaving.home.capacity
    for name in variant.tableau:
        pile = piles[name]
        if len(pile) < size or pile[-1] not in suits or pile[-size:] != suits[pile[-1]]:
            continue
        homes = [each for each in variant.foundations if not piles[each]]
        if homes and position.hidden(name) <= len(pile) - size:
            piles[homes[0]] += pile[-size:]
            del pile[-size:]
            _turn_up(position, name)
            return True
    return False


def make_action(position: Position, name: str, with_suits: bool = True) -> None:
    action = position.lookups().actions[name]
    _EFFECTS[action.effect](position, action)
    if with_suits:
        remove_full_suits(position)
    if position.lookups().closes_up:
        close_up(position)
    if action.ends_game:
        position.ended = True
    elif action.is_redeal and position.redeals_left is not None:
        position.redeals_left -= 1


def _to_pile(position: Position, action: ReadyAction) -> None:
    stock, pile = position.piles[STOCK], position.piles[action.pile]
    pile.append(stock.pop())
    for _card in range(min(action.cards - 1, len(stock))):
        pile.append(stock.pop())


def _sort(position: Position, action: ReadyAction) -> None:
    piles = position.piles
    stock = piles[STOCK]
    card = stock.pop()
    rank = card[0]
    if rank in action.starters:
        for name in position.lookups().tableau:
            if not (pile := piles[name]):
                pile += [card, *piles[WASTE]]
                piles[WASTE].clear()
                return
    pile = piles[action.pile if rank in action.aside else WASTE]
    pile.append(card)


def _row(position: Position, action: ReadyAction) -> None:
    stock = position.piles[STOCK]
    for pile in position.row(position.variant.drawn_row)[: len(stock)]:
        pile.append(stock.pop())


def _turn_waste(position: Position, action: ReadyAction) -> None:
    stock, waste = position.piles[STOCK], position.piles[WASTE]
    stock += waste[::-1]
    waste.clear()


def _deal(position: Position, action: ReadyAction) -> None:
    cards = _pick_up(position, action)
    for step in action.steps:
        cards = lay(position, step, cards)
    if cards:
        position.piles[STOCK] += cards[::-1]
    turn_face_down(position, position.variant.tableau)


def gathered_piles(position: Position, effect: Effect) -> list[str]:
    """Return the piles that an action picks up to deal again, in the order that it takes them."""
    variant = position.variant
    if effect != "gaps":
        return [name for name in (STOCK, *variant.tableau) if name in position.piles]
    kinds = [variant.kinds[name] for name in variant.tableau]
    staying = in_sequence(kinds, position.row(variant.tableau))
    return [name for name, stays in zip(variant.tableau, staying, strict=True) if not stays]


def _pick_up(position: Position, action: ReadyAction) -> list[str]:
    """Take up the cards that an action deals again, and return them in dealing order."""
    cards: list[str] = []
    for name in gathered_piles(position, action.effect):
        pile = position.piles[name]
        cards += pile[::-1] if action.top_first or name == STOCK else pile
        pile.clear()
    return position.shuffles.ordered(cards, position.next_redeal()) if action.shuffles else cards


def _deal_with_gaps(position: Position, action: ReadyAction) -> None:
    cards, piles, kinds = _pick_up(position, action), position.piles, position.variant.kinds
    places = [
        name
        for name in position.variant.tableau
        if not piles[name] and kinds[name].left and not piles[kinds[name].left]
    ]
    for name, card in zip(places, cards, strict=False):
        piles[name].append(card)


def _close_up_from_stock(position: Position, action: ReadyAction) -> None:
    _close_and_fill(position, (STOCK,) if STOCK in position.piles else ())


def _bottom_to_top(position: Position, action: ReadyAction) -> None:
    for pile in position.row(position.variant.tableau):
        if pile:
            pile.append(pile.pop(0))


def _restock(position: Position, action: ReadyAction) -> None:
    for pile in position.row((*position.variant.tableau, WASTE)):
        position.piles[STOCK] += pile
        pile.clear()


_EFFECTS: dict[Effect, Callable[[Position, ReadyAction], None]] = {
    "to-pile": _to_pile,
    "sort": _sort,
    "row": _row,
    "turn-waste": _turn_waste,
    "deal": _deal,
    "bottom-to-top": _bottom_to_top,
    "restock": _restock,
    "repeat": _deal,
    "gaps": _deal_with_gaps,
    "close-up": _close_up_from_stock,
}
