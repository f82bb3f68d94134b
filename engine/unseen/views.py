"""A position as the player knows it.

A *view* is a `Position` with `UNKNOWN` for each card that has never shown. A card that was seen
and is now face down, as in a stock that has been turned, keeps its name. A *world* is a position
with every card, true or sampled. Only a world has the key of any redeals that shuffle.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from ..cards import UNKNOWN
from ..moves import DRAW, Move
from ..referee import after
from ..referee.making import make, make_card_move, make_in_stages
from ..referee.position import Position
from ..referee.unknown import NamedMove, bare, unseen
from ..rules.piles import STOCK, WASTE
from ..rules.shuffles import NO_KEY, Shuffles, key_from

if TYPE_CHECKING:
    from random import Random


def first_view(start: Position) -> Position:
    """Return the view of a position in which the player has seen only what shows."""
    view = start.copy()
    view.shuffles = NO_KEY
    for name in start.variant.hiding:
        for depth in start.hidden_depths(name):
            view.piles[name][depth] = UNKNOWN
    return view


def seen_depths(world: Position, view: Position) -> dict[str, list[int]]:
    """Return, by pile, the depths of any face-down cards that the player has seen.

    Beside unknown cards every card with a name has been seen, so then none is listed.
    """
    seen = {}
    for name, height in world.face_down().items():
        pile = view.piles[name]
        if pile.count(UNKNOWN) < height or UNKNOWN in pile[height:]:
            seen[name] = [depth for depth in world.hidden_depths(name) if pile[depth] != UNKNOWN]
    return {} if seen and world.has_unknown() else {n: each for n, each in seen.items() if each}


def view_with_seen(start: Position, seen: Mapping[str, Iterable[int]]) -> Position:
    """Return the view of what shows, and of the face-down cards at these depths too."""
    view = first_view(start)
    for name, depths in seen.items():
        for depth in set(depths).intersection(start.hidden_depths(name)):
            view.piles[name][depth] = start.piles[name][depth]
    return view


def make_seen(view: Position, world: Position, move: Move) -> bool:
    """Make a legal move in a world and in its view. True if it showed a card for the first time."""
    if type(move) is NamedMove:
        move.write_names(world)
    showed, move = False, bare(move)
    if not move.action and not view.variant.shows_beyond_source:
        return _make_card_move(view, world, move)
    is_draw = move == DRAW
    effect = view.variant.actions[move.action].effect if is_draw else ""
    if effect == "to-pile" and not view.variant.leaving.full_suits:
        return _draw_to_pile(view, world)
    if effect == "sort":
        showed = view.piles[STOCK][-1] == UNKNOWN  # its rank says where it goes
        view.piles[STOCK][-1] = world.piles[STOCK][-1]
    # A card that was passed over in a draw of several stays unseen until it is on top, or is
    # drawn with a new top card.
    sizes = {name: len(pile) for name, pile in view.piles.items() if is_draw or name == WASTE}
    is_one_pile = effect == "to-pile"
    # A card that has just shown may complete a suit, so the view learns it before that leaves.
    for _stage in zip(make_in_stages(world, move), make_in_stages(view, move), strict=False):
        for name, pile in view.piles.items():
            if pile and (pile[-1] == UNKNOWN if is_one_pile else UNKNOWN in pile):
                showed |= _show_from(view, world, name, sizes.get(name, 0))
    return showed


def _make_card_move(view: Position, world: Position, move: Move) -> bool:
    """Make a card's move for `make_seen`.

    Only its source, or that pile's refill, can show a card.
    """
    card, source, target, _action = move
    make_card_move(world, card, source, target)
    make_card_move(view, card, source, target)
    showed = False
    for name in (source, *view.variant.ways[source][target].route.refill):
        if name != STOCK and (pile := view.piles[name]) and pile[-1] == UNKNOWN:
            pile[-1], showed = world.piles[name][-1], True
    return showed


def _draw_to_pile(view: Position, world: Position) -> bool:
    """Make a draw for `make_seen`, where only the stock and the pile drawn to can show a card."""
    target = view.lookups().actions[DRAW.action].pile
    sizes = {name: len(view.piles[name]) for name in (STOCK, target)}
    make(world, DRAW)
    make(view, DRAW)
    showed = False
    for name, size in sizes.items():
        if (pile := view.piles[name]) and pile[-1] == UNKNOWN:
            showed |= _show_from(view, world, name, size)
    return showed


def _show_from(view: Position, world: Position, name: str, size: int) -> bool:
    """Name the cards that show on top of a pile, or above its former size. True if any is new."""
    pile, showed = view.piles[name], False
    for place in range(max(view.hidden(name), min(size, len(pile) - 1)), len(pile)):
        showed |= pile[place] == UNKNOWN
        pile[place] = world.piles[name][place]
    return showed


def views_along(
    start: Position, moves: Iterable[Move], first: Position | None = None
) -> Iterator[Position]:
    """Yield the view before the first move, and after each. Every one is a copy of its own.

    `first` is the first view, where the player knows more at the start than shows.
    """
    world, view = start.copy(), first.copy() if first else first_view(start)
    yield view.copy()
    for move in moves:
        make_seen(view, world, move)
        yield view.copy()


def last_view(start: Position, moves: Iterable[Move], first: Position | None = None) -> Position:
    """Return the last of `views_along`, without making the others."""
    world, view = start.copy(), first.copy() if first else first_view(start)
    for move in moves:
        make_seen(view, world, move)
    return view


def unseen_cards(view: Position) -> list[str]:
    """Return the unseen cards in sorted order, which says nothing of where they lie."""
    return sorted(unseen(view).elements())


def unseen_count(view: Position) -> int:
    """Count the unseen cards, with more than a pack for each shuffle that is still to come.

    The count never rises, and it falls with each move that shows a card.
    """
    shuffles = (view.redeals_left or 0) * view.may_shuffle()
    unknown = sum(pile.count(UNKNOWN) for pile in view.piles.values())
    return unknown + shuffles * (len(view.variant.rules.pack) + 1)


def knows_every_card(view: Position) -> bool:
    """Whether the player can tell where each card lies now."""
    return len(set(unseen_cards(view))) <= 1


def hides_nothing(view: Position) -> bool:
    """Whether only one world looks like this view."""
    return knows_every_card(view) and not view.may_shuffle()


def filled(view: Position, cards: Iterable[str], seed: str = "") -> Position:
    """Return a world with these cards in the unknown places, pile by pile and bottom first.

    The key of any redeals that shuffle follows from the seed.
    """
    world, hand = view.copy(), iter(cards)
    if view.variant.shuffles:
        world.shuffles = Shuffles(key_from(seed))
    for pile in world.piles.values():
        if UNKNOWN in pile:
            pile[:] = [next(hand) if card == UNKNOWN else card for card in pile]
    return world


def any_world(view: Position) -> Position:
    """Return one world that looks like this view, for work that no unseen card affects."""
    return filled(view, unseen_cards(view))


def ends_by_showing(view: Position, *line: Move) -> bool:
    """Whether the last of these moves shows a card for the first time. No other may."""
    before = after(view, *line[:-1])
    return bool(line) and make_seen(before, any_world(before), line[-1])


def shuffled(view: Position, random: Random) -> list[str]:
    """Return the unseen cards in a uniformly random order."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    return sorted(unseen_cards(view), key=lambda _: random.random())


def sample(view: Position, random: Random) -> Position:
    """Return one of the worlds that look like this view, each as likely as another."""
    cards = shuffled(view, random)
    return filled(view, cards, repr(random.random()) if view.variant.shuffles else "")
